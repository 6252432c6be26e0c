import type { JSX } from "preact";

import { Board } from "../board/Board.tsx";
import type { Brush } from "../engine/protocol.ts";

interface Props {
  brushes: Brush[];
  chosen: string;
  onChoose: (value: string) => void;
}

export function Brushes({ brushes, chosen, onChoose }: Props): JSX.Element {
  const isListed = brushes.some(({ value }) => value === chosen);
  return (
    <div class="brushes" role="group" aria-label="Brushes">
      {brushes.map(({ value, name, scene }) => (
        <button
          key={value}
          aria-label={name}
          aria-pressed={value === chosen}
          onClick={() => onChoose(value)}
        >
          <span class="swatch">
            <Board scene={scene} />
          </span>
          {name}
        </button>
      ))}
      <input
        aria-label="Another char or number"
        placeholder="other"
        value={isListed ? "" : chosen}
        onChange={({ currentTarget }) => onChoose(currentTarget.value)}
      />
    </div>
  );
}
