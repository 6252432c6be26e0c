import type { Look, Scene, Shape } from "../engine/protocol.ts";
import { DARK, LIGHT } from "./colours.ts";
import { type Marks, drawMarks } from "./marks.ts";
import { Motion } from "./motion.ts";
import { drawPiece } from "./pieces.ts";
import { drawTerrain } from "./terrain.ts";
import { View } from "./view.ts";

export interface Picture {
  scene: Scene;
  frame: number;
  marks: Marks;
  /** Scrolls a large board with the piece in hand, in place of shrinking it. */
  follows: boolean;
}

/** Keeps a canvas showing the latest picture, at its size and in the system's theme. */
export class Painter {
  view: View | undefined;
  private picture: Picture | undefined;
  private motions: Motion[] = [];
  private readonly terrain = document.createElement("canvas");
  /** What `terrain` was drawn from. */
  private terrainInputs: unknown[] = [];
  private request = 0;
  private readonly darkness = matchMedia("(prefers-color-scheme: dark)");
  private readonly sizes = new ResizeObserver(() => this.schedule());

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.sizes.observe(canvas);
    this.darkness.onchange = (): void => this.schedule();
  }

  close(): void {
    cancelAnimationFrame(this.request);
    this.sizes.disconnect();
    this.darkness.onchange = null;
  }

  show(picture: Picture): void {
    const positions = picture.scene.frames[picture.frame]?.pieces ?? [];
    if (positions.length !== this.motions.length)
      this.motions = positions.map((at) => new Motion(at));
    positions.forEach((at, index) => this.motions[index]?.headFor(at, performance.now()));
    this.picture = picture;
    this.schedule();
  }

  private schedule(): void {
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.paint(performance.now()));
  }

  private paint(now: number): void {
    const { canvas, picture } = this;
    const [pen, shape] = [canvas.getContext("2d"), picture?.scene.shape];
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    if (!pen || !picture || !shape || canvas.width * canvas.height === 0) return;
    const { scene, frame, marks } = picture;
    const poses = this.motions.map((motion) => motion.pose(now));
    const focus = picture.follows ? poses[marks.held ?? 0]?.at : undefined;
    const view = (this.view = new View(
      shape,
      canvas.width,
      canvas.height,
      devicePixelRatio,
      focus,
    ));
    this.refreshTerrain(view, picture);
    pen.drawImage(this.terrain, 0, 0);
    drawMarks(pen, view, scene, frame, marks);
    const home = new Set(scene.frames[frame]?.home);
    scene.pieces.forEach((piece, index) => {
      const standing = { isHeld: index === marks.held, isHome: home.has(index) };
      if (poses[index]) drawPiece(pen, view, piece, poses[index], standing);
    });
    if (this.motions.some((motion) => motion.isMoving(now))) this.schedule();
  }

  private refreshTerrain(view: View, { scene, frame, marks }: Picture): void {
    const theme = this.darkness.matches ? DARK : LIGHT;
    const lastChange = scene.frames.findLastIndex(
      ({ changes }, at) => at <= frame && changes.length > 0,
    );
    const inputs = [scene, lastChange, theme, view.left, view.top, view.width, view.height];
    if (inputs.every((input, index) => input === this.terrainInputs[index])) return;
    this.terrainInputs = inputs;
    this.terrain.width = view.width;
    this.terrain.height = view.height;
    const pen = this.terrain.getContext("2d");
    const lookOf = looksAt(scene, view.shape, frame);
    if (pen) drawTerrain(pen, view, { lookOf, reached: new Set(marks.reached), theme });
  }
}

function looksAt(scene: Scene, shape: Shape, frame: number): (cell: number) => Look {
  const looks = new Uint32Array(shape.floors * shape.height * shape.width);
  for (const { changes } of scene.frames.slice(0, frame + 1)) {
    for (let pair = 0; pair < changes.length; pair += 2) looks[changes[pair]!] = changes[pair + 1]!;
  }
  return (cell) => scene.looks[looks[cell]!]!;
}
