export interface Example {
  /** Its path below `puzzles/`, less the extension. */
  name: string;
  title: string;
  /** Its section and its line in `docs/gallery.md`. */
  section: string;
  summary: string;
  source: string;
}

/** Filled in by `tools/bundle.ts`. */
declare const GALLERY: Example[];
declare const STARTER: string;

export const examples = GALLERY;
export const starter = STARTER.replace("TITLE", "My puzzle");
export const FIRST_EXAMPLE = "boj/1600";
