import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The place of a file, given its path in the repository. */
export function inRepository(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function read(path: string): string {
  return readFileSync(inRepository(path), "utf8");
}
