import { useEffect, useState } from "preact/hooks";

import { Refused } from "../engine/engine.ts";
import { useEngine } from "../engine/hooks.ts";
import type { Level } from "../engine/protocol.ts";

/** A level that needs longer is solved when it is chosen. */
const SECONDS_PER_LEVEL = 2;

/** What each level prints, in order, as far as that is known yet. */
export function useAnswers(source: string, levels: Level[]): (string | Refused)[] {
  const engine = useEngine();
  const [answers, setAnswers] = useState<(string | Refused)[]>([]);
  useEffect(() => {
    let isWanted = true;
    setAnswers([]);
    for (const { input } of levels) {
      void engine
        .ask("solve", { source, input, show: null, seconds: SECONDS_PER_LEVEL })
        .then(
          ({ output }) => output.replace(/\n$/, ""),
          (error) => Refused.from(error),
        )
        .then((answer) => isWanted && setAnswers((earlier) => [...earlier, answer]));
    }
    return () => {
      isWanted = false;
      engine.stop();
    };
  }, [engine, source, levels]);
  return answers;
}
