import type { JSX } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";

import { IconButton } from "./parts/Icon.tsx";
import type { Work } from "./work/drafts.ts";
import { linkedWork, usualWork } from "./work/opening.ts";
import { Workspace } from "./Workspace.tsx";

export function App(): JSX.Element {
  const [opening, setOpening] = useState<{ work: Work; count: number }>();
  const [trouble, setTrouble] = useState("");
  const open = useCallback(
    (work: Work) => setOpening((last) => ({ work, count: (last?.count ?? 0) + 1 })),
    [],
  );
  useEffect(() => {
    const follow = async (): Promise<void> => {
      const work = await linkedWork().catch(({ message }: Error) => setTrouble(message));
      if (work) open(work);
      else setOpening((last) => last ?? { work: usualWork(), count: 0 });
    };
    void follow();
    window.onhashchange = follow;
  }, [open]);
  return (
    <>
      {opening && (
        <Workspace key={opening.count} opened={opening.work} onOpen={open} onTrouble={setTrouble} />
      )}
      {trouble && (
        <div class="toast" role="alert">
          {trouble} <IconButton icon="close" label="Dismiss" onClick={() => setTrouble("")} />
        </div>
      )}
    </>
  );
}
