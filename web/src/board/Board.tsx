import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Scene } from "../engine/protocol.ts";
import type { Marks } from "./marks.ts";
import { Painter } from "./painter.ts";

/** A pointer over the board, in CSS pixels. */
export interface Touch {
  phase: "down" | "drag" | "up";
  cell: number | undefined;
  x: number;
  y: number;
}

interface Props {
  scene: Scene;
  frame?: number;
  marks?: Marks;
  follows?: boolean;
  onTouch?: (touch: Touch) => void;
}

export function Board({
  scene,
  frame = 0,
  marks = {},
  follows = false,
  onTouch,
}: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter | null>(null);
  useLayoutEffect(() => {
    painter.current = canvas.current && new Painter(canvas.current);
    return () => painter.current?.close();
  }, []);
  useLayoutEffect(() => painter.current?.show({ scene, frame, marks, follows }));

  const report =
    (phase: Touch["phase"]) =>
    (event: PointerEvent): void => {
      if (!onTouch || !event.isPrimary || event.button > 0) return;
      if (phase === "down") canvas.current?.setPointerCapture(event.pointerId);
      else if (!canvas.current?.hasPointerCapture(event.pointerId)) return;
      const { offsetX: x, offsetY: y } = event;
      const cell = painter.current?.view?.cellAt(x * devicePixelRatio, y * devicePixelRatio);
      onTouch({ phase, cell, x, y });
    };

  return (
    <canvas
      ref={canvas}
      class={onTouch ? "board touchable" : "board"}
      role="img"
      aria-label={`A board of ${scene.shape?.height} rows and ${scene.shape?.width} columns`}
      onPointerDown={report("down")}
      onPointerMove={report("drag")}
      onPointerUp={report("up")}
    />
  );
}
