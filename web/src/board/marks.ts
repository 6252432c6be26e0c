/** What is drawn over the cells and under the pieces: routes, and where a click would move. */

import type { Position, Scene } from "../engine/protocol.ts";
import { HUES, css } from "./colours.ts";
import { type Pen, disc } from "./pen.ts";
import { type View, positionOf } from "./view.ts";

export interface Marks {
  /** Draws the route of each leading piece: faint ahead of the frame, and strong behind it. */
  showsRoute?: boolean;
  reached?: number[];
  targets?: number[];
  marked?: number[];
  held?: number | null;
}

export function drawMarks(pen: Pen, view: View, scene: Scene, frame: number, marks: Marks): void {
  const centre = (cell: number): ReturnType<View["centre"]> =>
    view.centre(positionOf(view.shape, cell));
  scene.pieces.forEach((piece, index) => {
    if (!marks.showsRoute || !piece.leading || piece.offsets.length > 1) return;
    const route = scene.frames.flatMap(({ pieces }) => pieces.slice(index, index + 1));
    drawRoute(pen, view, route, css(HUES[piece.hue], 0.25));
    drawRoute(pen, view, route.slice(0, frame + 1), css(HUES[piece.hue], 0.85));
  });
  for (const cell of marks.targets ?? []) disc(pen, centre(cell), view.size * 0.1, HUES.blue, 0.6);
  for (const cell of marks.marked ?? []) drawFrame(pen, view, positionOf(view.shape, cell));
}

function drawFrame(pen: Pen, view: View, position: Position): void {
  const [{ x, y }, width] = [view.corner(position), view.size * 0.07];
  pen.beginPath();
  pen.roundRect(x + width / 2, y + width / 2, view.size - width, view.size - width, 2 * width);
  pen.lineWidth = width;
  pen.strokeStyle = css(HUES.yellow);
  pen.stroke();
}

function drawRoute(pen: Pen, view: View, route: Position[], style: string): void {
  pen.beginPath();
  route.forEach((position, index) => {
    const [before, to] = [route[index - 1], view.centre(position)];
    if (before?.[0] !== position[0]) return pen.moveTo(to.x, to.y);
    const from = view.centre(before);
    const [down, across] = [Math.abs(position[1] - before[1]), Math.abs(position[2] - before[2])];
    const arch = down * across > 1 ? view.size * 0.8 : 0;
    pen.quadraticCurveTo((from.x + to.x) / 2, (from.y + to.y) / 2 - arch, to.x, to.y);
  });
  pen.lineWidth = Math.max(2, view.size * 0.11);
  pen.lineCap = pen.lineJoin = "round";
  pen.strokeStyle = style;
  pen.stroke();
}
