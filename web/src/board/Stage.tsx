import type { ComponentProps, JSX } from "preact";

import { Board } from "./Board.tsx";

/** One state: its variables, its board and its captions. */
export function Stage(board: ComponentProps<typeof Board>): JSX.Element {
  const { scene } = board;
  const frame = scene.frames[board.frame ?? 0];
  return (
    <div class={scene.shape ? "stage" : "stage boardless"}>
      <dl class="facts" aria-label="State">
        {frame?.facts.map(([name, value], index) => (
          <div key={index}>
            <dt>{name}</dt> <dd>{value}</dd>{" "}
          </div>
        ))}
      </dl>
      {scene.shape && (
        <div class="board-room">
          <Board {...board} />
        </div>
      )}
      {frame?.captions.map((caption, index) => (
        <p key={index} class="caption">
          {caption}
        </p>
      ))}
      {scene.note && <p class="faint">{scene.note}</p>}
    </div>
  );
}
