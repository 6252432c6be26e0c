import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Stage } from "../board/Stage.tsx";
import type { Shown } from "../engine/protocol.ts";
import { CasePicker } from "../parts/CasePicker.tsx";
import { Replay } from "./Replay.tsx";
import { SearchStatus } from "./SearchStatus.tsx";
import { useSearch } from "./useSearch.ts";

interface Props {
  source: string;
  input: string;
}

export function SolvePanel({ source, input }: Props): JSX.Element {
  const [shownCase, setShownCase] = useState(0);
  const search = useSearch(source, input, shownCase);
  const { solution, milliseconds } = search;
  return (
    <div class="panel" aria-busy={search.isRunning}>
      <SearchStatus search={search} />
      {solution && (
        <div class="answer">
          <span class="faint">Output</span>
          <output aria-label="Output">{solution.output}</output>
          <CasePicker
            index={Math.min(shownCase, solution.cases - 1)}
            count={solution.cases}
            onPick={setShownCase}
          />
          {milliseconds !== undefined && (
            <span class="faint time">{Math.ceil(milliseconds)} ms</span>
          )}
        </div>
      )}
      {solution?.shown && <ShownCase key={shownCase} shown={solution.shown} />}
    </div>
  );
}

function ShownCase({ shown }: { shown: Shown }): JSX.Element {
  const { scene, hasGoal, best, why, reached } = shown;
  if (best !== null) return <Replay scene={scene} />;
  return (
    <>
      <Stage scene={scene} marks={{ reached }} />
      {hasGoal && (
        <section class="why" aria-label="Why">
          <h2>No solution</h2>
          <ul>
            {why.map((sentence, index) => (
              <li key={index}>{sentence}</li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
