import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Stage } from "../board/Stage.tsx";
import type { Frame, Scene } from "../engine/protocol.ts";
import { IconButton } from "../parts/Icon.tsx";

const FRAME_MS = 420;
const LONGEST_LOOP_MS = 15_000;
const SHORTEST_PAUSE_MS = 40;
const REST_MS = 1400;

function describe({ turn, move, forced }: Frame, turns: number): string {
  return move === null ? "Start" : `Move ${turn} of ${turns}: ${forced ? "then " : ""}${move}`;
}

/** A route that plays in a loop, until it is scrubbed. */
export function Replay({ scene }: { scene: Scene }): JSX.Element {
  const last = scene.frames.length - 1;
  const [wanted, setWanted] = useState(0);
  const [isPlaying, setPlaying] = useState(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  const index = Math.min(wanted, last);
  useEffect(() => {
    if (!isPlaying || last < 1) return;
    const even = Math.min(FRAME_MS, LONGEST_LOOP_MS / last);
    const pause = index === last ? REST_MS : Math.max(even, SHORTEST_PAUSE_MS);
    const next = index === last ? 0 : Math.min(last, index + Math.round(pause / even));
    const timer = setTimeout(() => setWanted(next), pause);
    return () => clearTimeout(timer);
  }, [isPlaying, index, last]);
  const seek = (to: number): void => {
    setPlaying(false);
    setWanted(Math.max(0, Math.min(last, to)));
  };
  const frame = scene.frames[index];
  return (
    <>
      <Stage scene={scene} frame={index} marks={{ showsRoute: true }} />
      {frame && last > 0 && (
        <div class="scrubber">
          <IconButton
            icon={isPlaying ? "pause" : "play"}
            label={isPlaying ? "Pause" : "Animate"}
            onClick={() => setPlaying(!isPlaying)}
          />
          <IconButton icon="left" label="Previous move" onClick={() => seek(index - 1)} />
          <input
            type="range"
            aria-label="Move"
            min={0}
            max={last}
            value={index}
            onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
          />
          <IconButton icon="right" label="Next move" onClick={() => seek(index + 1)} />
          <p class="move">{describe(frame, scene.frames[last]?.turn ?? 0)}</p>
        </div>
      )}
    </>
  );
}
