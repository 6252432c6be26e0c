import type { Hue } from "../engine/protocol.ts";

export type Colour = readonly [red: number, green: number, blue: number];

const rgb = (hex: number): Colour => [hex >> 16, (hex >> 8) & 255, hex & 255];

export const WHITE = rgb(0xffffff);
export const BLACK = rgb(0x0b1020);

export const HUES: Record<Hue, Colour> = {
  blue: rgb(0x3d8bfd),
  orange: rgb(0xf7923a),
  purple: rgb(0x9b6cf5),
  teal: rgb(0x1cb8a8),
  pink: rgb(0xf06bab),
  yellow: rgb(0xeab919),
  green: rgb(0x35b863),
  red: rgb(0xef5350),
  cyan: rgb(0x30bfe6),
  brown: rgb(0xa9754a),
  grey: rgb(0x8b94a8),
  white: rgb(0xf1f3f8),
  black: rgb(0x353a4a),
};

export interface Theme {
  /** The two squares of the chequered floor. */
  floors: readonly [Colour, Colour];
  wall: Colour;
  ink: Colour;
}

export const LIGHT: Theme = {
  floors: [rgb(0xfffaf0), rgb(0xf6edda)],
  wall: rgb(0x6674a3),
  ink: rgb(0x3a3f58),
};

export const DARK: Theme = {
  floors: [rgb(0x39426e), rgb(0x323a62)],
  wall: rgb(0x7f8cc9),
  ink: rgb(0xd5daf5),
};

export function mix(from: Colour, to: Colour, share: number): Colour {
  const channel = (index: 0 | 1 | 2): number => from[index] + (to[index] - from[index]) * share;
  return [channel(0), channel(1), channel(2)];
}

export function css([red, green, blue]: Colour, alpha = 1): string {
  return `rgb(${red} ${green} ${blue} / ${alpha})`;
}

export const inkOn = (hue: Hue): Colour => (hue === "white" || hue === "yellow" ? BLACK : WHITE);
