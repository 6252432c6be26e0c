import type { Position } from "../engine/protocol.ts";
import type { Pose } from "./pieces.ts";

const STEP_MS = 130;

/** A piece on its way from one cell to another. */
export class Motion {
  private from: Position;
  private began = -Infinity;
  private isLeap = false;
  private gaze = { x: 0, y: 0.4 };

  constructor(private to: Position) {
    this.from = to;
  }

  headFor(to: Position, now: number): void {
    const [down, across] = [to[1] - this.to[1], to[2] - this.to[2]];
    const length = Math.hypot(down, across);
    if (length === 0 && to[0] === this.to[0]) return;
    if (length > 0) this.gaze = { x: across / length, y: down / length };
    this.isLeap = to[0] !== this.to[0] || (down * across !== 0 && length > 1.5);
    this.from = this.pose(now).at;
    this.to = to;
    this.began = matchMedia("(prefers-reduced-motion: reduce)").matches ? -Infinity : now;
  }

  isMoving(now: number): boolean {
    return this.progress(now) < 1;
  }

  pose(now: number): Pose {
    const progress = this.progress(now);
    const eased = 1 - (1 - progress) ** 2;
    const along = (axis: 0 | 1 | 2): number =>
      this.from[axis] + (this.to[axis] - this.from[axis]) * eased;
    const lift = this.isLeap ? 0.5 * Math.sin(Math.PI * progress) : 0;
    return { at: [along(0), along(1), along(2)], gaze: this.gaze, lift };
  }

  private progress(now: number): number {
    return Math.min(1, (now - this.began) / (this.isLeap ? 2 * STEP_MS : STEP_MS));
  }
}
