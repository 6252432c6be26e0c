import { readLink } from "../share/link.ts";
import { type Work, lastOpen } from "./drafts.ts";
import { FIRST_EXAMPLE, examples } from "./examples.ts";

export function workOn(source: string, rest: Partial<Work> = {}): Work {
  // The editor has one kind of line end, and offsets must agree with it.
  return { source: source.replace(/\r\n?/g, "\n"), input: "", level: 0, mode: "solve", ...rest };
}

function example(name: string): Work {
  const found = examples.find((example) => example.name === name);
  if (!found) throw new Error(`The gallery has no puzzle ${name}.`);
  return workOn(found.source);
}

export function usualWork(): Work {
  return lastOpen() ?? example(FIRST_EXAMPLE);
}

/** What the address asks for. It is then cleared, so that a reload keeps any edits. */
export async function linkedWork(): Promise<Work | undefined> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
  const name = fragment.get("example");
  if (name !== null) return example(name);
  const shared = await readLink(fragment);
  return shared && workOn(shared.source, { level: shared.level, mode: shared.mode });
}

const MOST_BYTES = 64 << 20;

/** As the command line reads it: UTF-8, or UTF-16 with a byte-order mark. */
export async function readFile(file: File): Promise<string> {
  if (file.size > MOST_BYTES)
    throw new Error(`${file.name} is larger than ${MOST_BYTES >> 20} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(encoding ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not text in UTF-8 or UTF-16.`);
  }
}
