import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { SearchStatus } from "../solve/SearchStatus.tsx";
import { useSearch } from "../solve/useSearch.ts";

interface Props {
  source: string;
  input: string;
  index: number;
}

/** The best totals of one case, beside what they were before they last changed. */
export function BestCost({ source, input, index }: Props): JSX.Element {
  const search = useSearch(source, input, index);
  const { shown, output } = search.solution ?? {};
  const best = shown?.hasGoal ? (shown.best ?? "no solution") : output?.trim();
  const [[now, before], setHistory] = useState<string[]>([]);
  useEffect(() => {
    if (best !== undefined)
      setHistory((history) => (history[0] === best ? history : [best, ...history.slice(0, 1)]));
  }, [best]);
  return (
    <div class="best">
      <SearchStatus search={search} />
      {best !== undefined && (
        <div class="answer">
          <span class="faint">{shown?.hasGoal ? "Best" : "Output"}</span>
          <output aria-label="Best">{now}</output>
          {before !== undefined && <span class="faint">was {before}</span>}
        </div>
      )}
    </div>
  );
}
