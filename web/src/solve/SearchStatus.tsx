import type { JSX } from "preact";

import type { Progress } from "../engine/protocol.ts";
import { Report } from "../parts/Report.tsx";
import type { Searching } from "./useSearch.ts";

function describe({ seconds, states, cost, bytes }: Progress): string {
  const megabytes = Math.round(bytes / 2 ** 20);
  return `Searching for ${seconds.toFixed(1)} s: ${states.toLocaleString("en")} states, cost ${cost}, ${megabytes} MB`;
}

/** How far a search has come, or what ended it without an answer. */
export function SearchStatus({ search }: { search: Searching }): JSX.Element | null {
  const { refused, progress, isRunning, solution } = search;
  if (isRunning && !solution) {
    return (
      <div class="row searching">
        <span class="spinner" />
        <span>{progress ? describe(progress) : "Searching…"}</span>
        <button onClick={search.stop}>Stop</button>
      </div>
    );
  }
  if (refused?.kind === "stopped") {
    return (
      <div class="row searching">
        <span>Stopped.</span>
        <button onClick={search.retry}>Search again</button>
      </div>
    );
  }
  const text = refused?.message ?? solution?.warning;
  return text ? <Report text={text} /> : null;
}
