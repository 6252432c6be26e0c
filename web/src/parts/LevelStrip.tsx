import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  names: string[];
  chosen: number;
  badge?: (level: number) => ComponentChildren;
  onChoose: (level: number) => void;
}

export function LevelStrip({ names, chosen, badge, onChoose }: Props): JSX.Element {
  const current = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    current.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen]);
  return (
    <nav class="levels" aria-label="Levels">
      {names.map((name, level) => (
        <button
          key={level}
          ref={level === chosen ? current : null}
          aria-current={level === chosen}
          onClick={() => onChoose(level)}
        >
          {name} {badge?.(level)}
        </button>
      ))}
    </nav>
  );
}
