import { useEffect, useState } from "preact/hooks";

import { Refused } from "../engine/engine.ts";
import { useEngine } from "../engine/hooks.ts";
import type { Progress, Solution } from "../engine/protocol.ts";

export interface Search {
  /** While a search runs, this is the last one's. */
  solution?: Solution;
  refused?: Refused;
  isRunning: boolean;
  progress?: Progress;
  milliseconds?: number;
}

export interface Searching extends Search {
  stop: () => void;
  retry: () => void;
}

/** Solves an input with no limit on time, and begins again whenever it changes. */
export function useSearch(source: string, input: string, show: number): Searching {
  const engine = useEngine();
  const [search, setSearch] = useState<Search>({ isRunning: true });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isWanted = true;
    const began = performance.now();
    const end = (ended: Partial<Search>): void => {
      if (isWanted)
        setSearch({ ...ended, isRunning: false, milliseconds: performance.now() - began });
    };
    setSearch(({ solution }) => ({ solution, isRunning: true }));
    engine
      .ask("solve", { source, input, show, seconds: null }, (progress) =>
        setSearch({ progress, isRunning: true }),
      )
      .then(
        (solution) => end({ solution }),
        (error) => end({ refused: Refused.from(error) }),
      );
    return () => {
      isWanted = false;
      engine.stop();
    };
  }, [engine, source, input, show, attempt]);
  return { ...search, stop: () => engine.stop(), retry: () => setAttempt(attempt + 1) };
}
