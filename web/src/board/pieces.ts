/** Draws a piece: one of a kind as a creature, and any other as a block. */

import type { Piece, Position } from "../engine/protocol.ts";
import { BLACK, type Colour, HUES, WHITE, css, inkOn, mix } from "./colours.ts";
import { type Pen, disc, write } from "./pen.ts";
import { type Point, type View, add } from "./view.ts";

export interface Pose {
  at: Position;
  /** The way that it last went, at unit length. */
  gaze: Point;
  /** How far it is off the ground, in cells. */
  lift: number;
}

export interface Standing {
  isHeld: boolean;
  isHome: boolean;
}

const SMALLEST_RADIUS = 4;

export function drawPiece(
  pen: Pen,
  view: View,
  piece: Piece,
  pose: Pose,
  standing: Standing,
): void {
  const colour = HUES[piece.hue];
  const isCreature = piece.leading && piece.offsets.length === 1;
  const body = (inset: number, drop: number, shade: Colour): void => {
    pen.fillStyle = css(shade);
    pen.fill(outline(view, piece, pose.at, inset, drop - pose.lift, isCreature));
  };
  if (standing.isHeld) body(0.005, 0, mix(colour, WHITE, 0.65));
  body(0.1, 0.04, mix(colour, BLACK, 0.36));
  body(0.1, -0.035, colour);
  const { x, y } = view.centre(add(pose.at, middleOf(piece)));
  const centre = { x, y: y - view.size * (pose.lift + 0.035) };
  if (!isCreature)
    body(0.22, -0.035, standing.isHome ? mix(colour, HUES.green, 0.85) : mix(colour, WHITE, 0.18));
  if (piece.leading) drawEyes(pen, centre, view.size, pose.gaze);
  else if (piece.label) write(pen, piece.label, centre, view.size, inkOn(piece.hue));
  else if (standing.isHome) write(pen, "✓", centre, view.size, WHITE);
}

/** The middle of a piece that is a full rectangle, or else one of its cells. */
function middleOf({ offsets }: Piece): Position {
  const [first = [0, 0, 0], last = first] = [offsets[0], offsets.at(-1)];
  const isRectangle = (last[1] - first[1] + 1) * (last[2] - first[2] + 1) === offsets.length;
  if (isRectangle) return [first[0], (first[1] + last[1]) / 2, (first[2] + last[2]) / 2];
  return offsets[offsets.length >> 1] ?? first;
}

/** Each run of cells to the right, down, or both, is a rounded box. Together they are the shape. */
function outline(
  view: View,
  piece: Piece,
  at: Position,
  inset: number,
  drop: number,
  isRound: boolean,
): Path2D {
  const path = new Path2D();
  const { size } = view;
  const gap = Math.min(inset * size, size / 2 - SMALLEST_RADIUS);
  const cells = new Set(piece.offsets.map(String));
  for (const offset of piece.offsets) {
    const has = (down: number, across: number): boolean =>
      cells.has(String(add(offset, [0, down, across])));
    const { x, y } = view.corner(add(at, offset));
    const box = (rows: number, cols: number): void => {
      const radius = isRound ? size / 2 - gap : Math.max(0, size * 0.24 - gap * 0.7);
      path.roundRect(
        x + gap,
        y + gap + drop * size,
        cols * size - 2 * gap,
        rows * size - 2 * gap,
        radius,
      );
    };
    box(has(1, 0) ? 2 : 1, has(1, 0) && has(0, 1) && has(1, 1) ? 2 : 1);
    if (has(0, 1)) box(1, 2);
  }
  return path;
}

function drawEyes(pen: Pen, centre: Point, size: number, gaze: Point): void {
  for (const side of [-1, 1]) {
    const x = centre.x + size * (side * 0.14 + gaze.x * 0.06);
    const y = centre.y + size * (gaze.y * 0.06 - 0.04);
    disc(pen, { x, y }, size * 0.115, WHITE);
    disc(pen, { x: x + gaze.x * size * 0.04, y: y + gaze.y * size * 0.04 }, size * 0.06, BLACK);
  }
}
