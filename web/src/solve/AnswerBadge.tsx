import type { JSX } from "preact";

import type { Refused } from "../engine/engine.ts";

interface Props {
  answer: string | Refused | undefined;
  expect: string | null;
}

export function AnswerBadge({ answer, expect }: Props): JSX.Element {
  if (answer === undefined) return <span class="badge">…</span>;
  if (typeof answer !== "string") {
    const isFault = answer.kind === "fault";
    return (
      <span class={isFault ? "badge bad" : "badge"} title={answer.message}>
        {isFault ? "error" : "long"}
      </span>
    );
  }
  if (expect === null || expect === answer) {
    return (
      <span class={expect === null ? "badge" : "badge good"} title={answer}>
        {answer}
      </span>
    );
  }
  return (
    <span class="badge bad" title={`It expects ${expect}`}>
      {answer} ≠ {expect}
    </span>
  );
}
