import type { Position, Shape } from "../engine/protocol.ts";

const LARGEST_CELL = 88;
/** A board that follows a piece scrolls rather than shrink below this. */
const SMALLEST_FOLLOWED_CELL = 22;

export interface Point {
  x: number;
  y: number;
}

export function cellOf(shape: Shape, [floor, row, col]: Position): number {
  return (floor * shape.height + row) * shape.width + col;
}

export function positionOf({ height, width }: Shape, cell: number): Position {
  return [Math.floor(cell / (height * width)), Math.floor(cell / width) % height, cell % width];
}

export function add(a: Position, b: Position): Position {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

/** Where a board lies on a canvas, in device pixels. Its floors stand side by side. */
export class View {
  readonly size: number;
  readonly left: number;
  readonly top: number;

  constructor(
    readonly shape: Shape,
    readonly width: number,
    readonly height: number,
    pixelRatio: number,
    focus?: Position,
  ) {
    const columns = shape.floors * (shape.width + 1) - 1;
    const fitting = Math.min(width / columns, height / shape.height, LARGEST_CELL * pixelRatio);
    const size = focus ? Math.max(fitting, SMALLEST_FOLLOWED_CELL * pixelRatio) : fitting;
    this.size = size < 4 ? size : Math.floor(size);
    this.left = origin(width, columns * this.size, (focus ? this.column(focus) : 0) * size);
    this.top = origin(height, shape.height * this.size, (focus?.[1] ?? 0) * size);
  }

  private column([floor, , col]: Position): number {
    return floor * (this.shape.width + 1) + col;
  }

  corner(position: Position): Point {
    return {
      x: this.left + this.column(position) * this.size,
      y: this.top + position[1] * this.size,
    };
  }

  centre(position: Position): Point {
    const { x, y } = this.corner(position);
    return { x: x + this.size / 2, y: y + this.size / 2 };
  }

  cellAt(x: number, y: number): number | undefined {
    const { floors, height, width } = this.shape;
    const column = Math.floor((x - this.left) / this.size);
    const row = Math.floor((y - this.top) / this.size);
    const [floor, col] = [Math.floor(column / (width + 1)), column % (width + 1)];
    const isInside = column >= 0 && floor < floors && col < width && row >= 0 && row < height;
    return isInside ? cellOf(this.shape, [floor, row, col]) : undefined;
  }

  *visibleCells(): Generator<number> {
    const { size } = this;
    for (let y = (this.top % size) - size / 2; y < this.height + size; y += size) {
      for (let x = (this.left % size) - size / 2; x < this.width + size; x += size) {
        const cell = this.cellAt(x, y);
        if (cell !== undefined) yield cell;
      }
    }
  }
}

/** Centres what fits, and otherwise keeps the focus in the middle. */
function origin(room: number, extent: number, focus: number): number {
  if (extent <= room) return Math.round((room - extent) / 2);
  return Math.round(Math.min(0, Math.max(room - extent, room / 2 - focus)));
}
