/** The few shapes that everything on a board is made of. */

import { type Colour, css } from "./colours.ts";
import type { Point } from "./view.ts";

export type Pen = CanvasRenderingContext2D;

export function disc(pen: Pen, { x, y }: Point, radius: number, colour: Colour, alpha = 1): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = css(colour, alpha);
  pen.fill();
}

export function ring(pen: Pen, at: Point, radius: number, width: number, colour: Colour): void {
  pen.beginPath();
  pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  pen.lineWidth = width;
  pen.strokeStyle = css(colour);
  pen.stroke();
}

/** Writes within a cell of this size, unless that would be too small to read. */
export function write(pen: Pen, text: string, at: Point, size: number, colour: Colour): void {
  const height = size * Math.min(0.46, 1.2 / text.length);
  if (height < 6) return;
  pen.font = `700 ${height}px ui-rounded, system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = css(colour);
  pen.fillText(text, at.x, at.y + height * 0.05);
}
