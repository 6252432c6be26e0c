/** A link is `#solve=PUZZLE` or `#play=PUZZLE`, and then perhaps `&level=N`, counting from 1. */

import { pack, unpackText } from "./packing.ts";

/** The limit on a puzzle file. */
const MOST_BYTES = 1 << 20;
const MODES = ["solve", "play"] as const;

export interface Shared {
  source: string;
  level: number;
  mode: (typeof MODES)[number];
}

export async function writeLink({ source, level, mode }: Shared): Promise<string> {
  const hash = `#${mode}=${await pack(source)}${level > 0 ? `&level=${level + 1}` : ""}`;
  return new URL(hash, location.href).href;
}

export async function readLink(fragment: URLSearchParams): Promise<Shared | undefined> {
  const mode = MODES.find((mode) => fragment.has(mode));
  if (!mode) return undefined;
  const source = await unpackText(fragment.get(mode) ?? "", MOST_BYTES).catch(() => {
    throw new Error("This link is cut short or damaged, or holds more than 1 MB.");
  });
  const level = Number(fragment.get("level"));
  return { source, mode, level: Number.isInteger(level) && level > 0 ? level - 1 : 0 };
}
