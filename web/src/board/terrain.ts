/** Draws the cells of a board. */

import type { Look, Position } from "../engine/protocol.ts";
import { BLACK, type Colour, HUES, type Theme, WHITE, css, inkOn, mix } from "./colours.ts";
import { type Pen, disc, ring, write } from "./pen.ts";
import { type View, cellOf, positionOf } from "./view.ts";

/** Smaller cells are flat squares of one colour. */
const DETAILED_CELL = 12;

export interface Terrain {
  lookOf: (cell: number) => Look;
  reached: ReadonlySet<number>;
  theme: Theme;
}

export function drawTerrain(pen: Pen, view: View, terrain: Terrain): void {
  if (view.size < DETAILED_CELL) return drawFlat(pen, view, terrain);
  for (const cell of view.visibleCells()) drawCell(pen, view, terrain, cell);
}

function floorColour({ lookOf, reached, theme }: Terrain, cell: number, isOdd: boolean): Colour {
  const { ground, tint, closed } = lookOf(cell);
  let colour = theme.floors[isOdd ? 1 : 0];
  if (tint && ground === "tile") colour = mix(colour, HUES[tint], 0.34);
  if (reached.has(cell)) colour = mix(colour, HUES.blue, 0.3);
  return closed ? mix(colour, HUES.red, 0.55) : colour;
}

function wallColour({ tint }: Look, theme: Theme): Colour {
  return tint ? mix(theme.wall, HUES[tint], 0.75) : theme.wall;
}

function flatColour(terrain: Terrain, cell: number): Colour {
  const look = terrain.lookOf(cell);
  const hue = look.hue ?? look.goal;
  if (look.ground === "solid") return wallColour(look, terrain.theme);
  if (hue) return HUES[hue];
  return look.ground === "sink" ? BLACK : floorColour(terrain, cell, false);
}

/** A pixel for each cell, enlarged: far quicker than a rectangle for each. */
function drawFlat(pen: Pen, view: View, terrain: Terrain): void {
  const { floors, height, width } = view.shape;
  const image = new ImageData(width, floors * height);
  for (let cell = 0; cell < floors * height * width; cell++) {
    if (terrain.lookOf(cell).ground === "void") continue;
    image.data.set(flatColour(terrain, cell), 4 * cell);
    image.data[4 * cell + 3] = 255;
  }
  const small = new OffscreenCanvas(image.width, image.height);
  small.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = view.size < 1;
  for (let floor = 0; floor < floors; floor++) {
    const { x, y } = view.corner([floor, 0, 0]);
    const [across, down] = [width * view.size, height * view.size];
    pen.drawImage(small, 0, floor * height, width, height, x, y, across, down);
  }
}

function drawCell(pen: Pen, view: View, terrain: Terrain, cell: number): void {
  const look = terrain.lookOf(cell);
  if (look.ground === "void") return;
  const position = positionOf(view.shape, cell);
  const [{ x, y }, centre, { size }] = [view.corner(position), view.centre(position), view];
  const floor = floorColour(terrain, cell, (position[1] + position[2]) % 2 === 1);
  pen.beginPath();
  pen.roundRect(x, y, size, size, outerCorners(view, terrain, position));
  pen.fillStyle = css(floor);
  pen.fill();
  if (look.ground === "solid") drawWall(pen, view, position, wallColour(look, terrain.theme));
  if (look.ground === "sink") {
    disc(pen, centre, size * 0.38, mix(floor, BLACK, 0.55));
    disc(pen, { x: centre.x, y: centre.y + size * 0.04 }, size * 0.33, BLACK);
  }
  if (look.goal) {
    disc(pen, centre, size * 0.36, HUES[look.goal], 0.2);
    ring(pen, centre, size * 0.36, size * 0.07, HUES[look.goal]);
    if (!look.glyph) disc(pen, centre, size * 0.12, HUES[look.goal]);
  }
  if (look.hue) {
    const { x, y } = centre;
    disc(pen, { x, y: y + size * 0.04 }, size * 0.36, mix(HUES[look.hue], BLACK, 0.35));
    disc(pen, { x, y: y - size * 0.02 }, size * 0.36, HUES[look.hue]);
  }
  // A letter tells colours apart for those who cannot. A sign on a disc says nothing more.
  const isSignOnDisc = look.hue && /^[*@o]$/.test(look.glyph ?? "");
  if (look.glyph && !isSignOnDisc)
    write(pen, look.glyph, centre, size, glyphColour(look, terrain.theme));
}

function glyphColour({ ground, hue }: Look, theme: Theme): Colour {
  if (hue) return inkOn(hue);
  return ground === "solid" || ground === "sink" ? WHITE : theme.ink;
}

/** The radius of each corner of a cell: round where the board's outline turns. */
function outerCorners(view: View, { lookOf }: Terrain, [floor, row, col]: Position): number[] {
  const { height, width } = view.shape;
  const isOutside = (row: number, col: number): boolean =>
    row < 0 ||
    row >= height ||
    col < 0 ||
    col >= width ||
    lookOf(cellOf(view.shape, [floor, row, col])).ground === "void";
  const radius = (down: number, across: number): number =>
    isOutside(row + down, col) && isOutside(row, col + across) ? view.size * 0.18 : 0;
  return [radius(-1, -1), radius(-1, 1), radius(1, 1), radius(1, -1)];
}

/** A block that stands above the floor. */
function drawWall(pen: Pen, view: View, position: Position, colour: Colour): void {
  const [{ x, y }, { size }] = [view.corner(position), view];
  const slab = (inset: number, top: number, bottom: number, shade: Colour): void => {
    pen.beginPath();
    pen.roundRect(
      x + inset * size,
      y + top * size,
      size * (1 - 2 * inset),
      size * (bottom - top),
      size * 0.15,
    );
    pen.fillStyle = css(shade);
    pen.fill();
  };
  slab(0.025, 0.1, 0.975, mix(colour, BLACK, 0.38));
  slab(0.025, 0.025, 0.84, colour);
  slab(0.14, 0.12, 0.2, mix(colour, WHITE, 0.16));
}
