import type { JSX } from "preact";
import { useCallback, useState } from "preact/hooks";

import type { Level } from "../engine/protocol.ts";
import { LevelStrip } from "../parts/LevelStrip.tsx";
import { PlayPanel } from "./PlayPanel.tsx";

interface Props {
  source: string;
  about: string;
  levels: Level[];
  chosen: number;
  onChoose: (level: number) => void;
}

/** A puzzle as a game: its levels, with a star on those won, and the one in play. */
export function Levels({ source, about, levels, chosen, onChoose }: Props): JSX.Element {
  const [won, setWon] = useState<string[]>([]);
  const index = Math.min(chosen, levels.length - 1);
  const input = levels[index]?.input;
  const onWin = useCallback(
    () => setWon((won) => (input === undefined || won.includes(input) ? won : [...won, input])),
    [input],
  );
  if (input === undefined) return <p class="empty">This puzzle has no level to play yet.</p>;
  const hasWon = (level: number): boolean => won.some((input) => input === levels[level]?.input);
  return (
    <>
      <LevelStrip
        names={levels.map(({ name }) => name)}
        chosen={index}
        badge={(level) =>
          hasWon(level) && (
            <span class="star" aria-label="won">
              ★
            </span>
          )
        }
        onChoose={onChoose}
      />
      <details class="about">
        <summary>How to play</summary>
        <p>{about}</p>
        <p class="faint">
          Move with the arrow keys, a swipe, or a tap. Space takes the next piece, Z undoes, R
          restarts, H gives a hint, and N goes to the next level.
        </p>
      </details>
      <PlayPanel
        key={index}
        source={source}
        input={input}
        onWin={onWin}
        onNextLevel={index + 1 < levels.length ? () => onChoose(index + 1) : undefined}
      />
    </>
  );
}
