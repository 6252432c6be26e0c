import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import type { Command, Turn } from "../engine/protocol.ts";
import { Icon, IconButton } from "../parts/Icon.tsx";
import { WAYS } from "./gestures.ts";

interface Props {
  turn: Turn;
  send: (command: Command) => void;
}

export function Controls({ turn, send }: Props): JSX.Element {
  // Their row stays once it has been needed, so that the board does not jump.
  const hasHadButtons = useRef(false);
  hasHadButtons.current ||= turn.buttons.length > 0;
  return (
    <div class={hasHadButtons.current ? "controls with-buttons" : "controls"}>
      <div class="offers" role="group" aria-label="Moves">
        {turn.buttons.map(({ entry, words, digit, isMarked }, place) => (
          <button
            key={place}
            class={isMarked ? "hinted" : ""}
            onClick={() => send({ do: "choose", entry })}
          >
            {digit && <kbd aria-hidden="true">{digit}</kbd>}
            {words}
          </button>
        ))}
      </div>
      <div class="row">
        <div class="actions">
          <button title="Z" onClick={() => send({ do: "undo" })}>
            <Icon name="undo" /> Undo
          </button>
          <button title="R" onClick={() => send({ do: "restart" })}>
            <Icon name="restart" /> Restart
          </button>
          <button title="H" onClick={() => send({ do: "hint" })}>
            <Icon name="hint" /> Hint
          </button>
          {turn.starts > 1 && (
            <button onClick={() => send({ do: "nextStart" })}>Another start</button>
          )}
        </div>
        {turn.hasArrows && (
          <div class="pad">
            {(["up", "left", "down", "right"] as const).map((name) => (
              <IconButton
                key={name}
                icon={name}
                label={`Go ${name}`}
                onClick={() => send({ do: "go", way: WAYS[name] })}
              />
            ))}
          </div>
        )}
      </div>
    </div>
  );
}
