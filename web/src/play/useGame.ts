import { useCallback, useEffect, useRef, useState } from "preact/hooks";

import { Refused } from "../engine/engine.ts";
import { useEngine } from "../engine/hooks.ts";
import type { Command, Turn } from "../engine/protocol.ts";

/** A search holds up the next move, so it waits for a pause in the play. */
const PAUSE_MS = 120;
const STAGE_MS = 140;
const LONGEST_TURN_MS = 1200;

export interface Game {
  turn?: Turn;
  /** The stage of the last move that is being shown. */
  frame: number;
  refused?: Refused;
  send: (command: Command) => void;
}

/** One case in play. The library keeps the game, and this its latest turn. */
export function useGame(source: string, input: string, index: number): Game {
  const engine = useEngine(true);
  const [{ turn, frame, refused }, setShown] = useState<Omit<Game, "send">>({ frame: 0 });
  const latest = useRef<Promise<Turn> | null>(null);
  const show = useCallback((next: Promise<Turn>): void => {
    latest.current = next;
    next.then(
      (turn) => setShown({ turn, frame: 0 }),
      (error) => latest.current === next && setShown({ refused: Refused.from(error), frame: 0 }),
    );
  }, []);
  const begin = useCallback((): void => {
    engine.stop();
    show(engine.ask("begin", { source, input, case: index }));
  }, [engine, show, source, input, index]);
  const command = useCallback(
    (command: Command): void => show(engine.ask("command", { command })),
    [engine, show],
  );
  useEffect(begin, [begin]);
  useEffect(() => {
    const stages = turn?.scene.frames.length ?? 0;
    const pause = Math.min(STAGE_MS, LONGEST_TURN_MS / stages);
    let timer: ReturnType<typeof setTimeout> | undefined;
    if (frame + 1 < stages) timer = setTimeout(() => setShown({ turn, frame: frame + 1 }), pause);
    else if (turn?.wantsSearch) timer = setTimeout(() => command({ do: "search" }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [turn, frame, command]);
  return { turn, frame, refused, send: refused ? begin : command };
}
