/** Which command a key, a tap or a swipe stands for. */

import type { Touch } from "../board/Board.tsx";
import type { Command, Position } from "../engine/protocol.ts";

const SWIPE_PIXELS = 24;

export const WAYS = {
  up: [0, -1, 0],
  left: [0, 0, -1],
  down: [0, 1, 0],
  right: [0, 0, 1],
} satisfies Record<string, Position>;

const go = (way: Position): Command => ({ do: "go", way });

const KEYS = new Map<string, Command>([
  ["arrowup", go(WAYS.up)],
  ["w", go(WAYS.up)],
  ["arrowleft", go(WAYS.left)],
  ["a", go(WAYS.left)],
  ["arrowdown", go(WAYS.down)],
  ["s", go(WAYS.down)],
  ["arrowright", go(WAYS.right)],
  ["d", go(WAYS.right)],
  ["pageup", go([1, 0, 0])],
  ["pagedown", go([-1, 0, 0])],
  ["enter", { do: "confirm" }],
  ["c", { do: "switchArrows" }],
  [" ", { do: "nextPiece" }],
  ["z", { do: "undo" }],
  ["u", { do: "undo" }],
  ["backspace", { do: "undo" }],
  ["r", { do: "restart" }],
  ["h", { do: "hint" }],
]);

export function readKey(key: string): Command | undefined {
  return /^\d$/.test(key) ? { do: "digit", digit: key } : KEYS.get(key.toLowerCase());
}

export function readTouch(down: Touch, up: Touch): Command | undefined {
  const [across, downwards] = [up.x - down.x, up.y - down.y];
  if (Math.hypot(across, downwards) < SWIPE_PIXELS) {
    return down.cell === undefined ? undefined : { do: "tap", cell: down.cell };
  }
  const isSideways = Math.abs(across) > Math.abs(downwards);
  const way: Position = isSideways ? [0, 0, Math.sign(across)] : [0, Math.sign(downwards), 0];
  return { do: "swipe", from: down.cell, to: up.cell, way };
}
