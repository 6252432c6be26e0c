import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Refused } from "../engine/engine.ts";
import { useEngine } from "../engine/hooks.ts";

const SECONDS = 4;

interface Props {
  source: string;
  level: number;
  /** Given the puzzle with the new level at its end. */
  onFound: (source: string) => void;
  onMessage: (text: string) => void;
}

export function Harder({ source, level, onFound, onMessage }: Props): JSX.Element {
  const engine = useEngine();
  const [isSearching, setSearching] = useState(false);
  // What it would find is an edit of a text that is gone.
  useEffect(() => () => engine.stop(), [engine, source, level]);
  const search = async (): Promise<void> => {
    setSearching(true);
    onMessage("");
    try {
      const seed = Math.floor(Math.random() * 2 ** 32);
      const found = await engine.ask("harder", { source, level, seed, seconds: SECONDS });
      if (found === null) onMessage(`No harder level was found in ${SECONDS} seconds. Try again.`);
      else onFound(found);
    } catch (error) {
      const { kind, message } = Refused.from(error);
      if (kind !== "stopped") onMessage(message);
    }
    setSearching(false);
  };
  return isSearching ? (
    <button onClick={() => engine.stop()}>
      <span class="spinner" /> Stop looking
    </button>
  ) : (
    <button class="primary" onClick={() => void search()}>
      Make it harder
    </button>
  );
}
