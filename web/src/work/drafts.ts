/**
 * Keeps work in the browser. Each edited puzzle is a draft under a key of its own, so opening
 * another, here or in a second tab, overwrites nothing.
 */

export const MODES = ["write", "solve", "play", "design"] as const;
export type Mode = (typeof MODES)[number];

export interface Work {
  /** The key of its draft, once it has been edited. */
  draft?: string;
  source: string;
  /** A judge's input. */
  input: string;
  level: number;
  mode: Mode;
}

export interface Draft {
  key: string;
  title: string;
  source: string;
  saved: number;
}

const DRAFT = "puzzle draft ";
const OPEN = "puzzle open";
/** A longer input is not kept, so that it cannot take the room of drafts. */
const LONGEST_INPUT = 250_000;

/** Storage can be forbidden or full. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function read<Value>(storage: () => Storage, key: string): Value | undefined {
  return attempt(() => (JSON.parse(storage().getItem(key) ?? "null") as Value | null) ?? undefined);
}

const readDraft = (key: string): Draft | undefined => read(() => localStorage, key);

/** The latest first. */
export function listDrafts(): Draft[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const drafts = keys.filter((key) => key.startsWith(DRAFT)).flatMap((key) => readDraft(key) ?? []);
  return drafts.sort((one, other) => other.saved - one.saved);
}

/** Replaces the draft of `before`, unless another tab has changed it. Gives the key, if it was saved. */
export function saveDraft(before: Work, source: string, title: string): string | undefined {
  const isOurs = before.draft && readDraft(before.draft)?.source === before.source;
  const key =
    (isOurs && before.draft) || DRAFT + crypto.getRandomValues(new Uint32Array(2)).join("");
  const draft: Draft = { key, title, source, saved: Date.now() };
  return attempt(() => (localStorage.setItem(key, JSON.stringify(draft)), key));
}

/** A title is known only some time after the edit that gave it. */
export function retitleDraft(key: string, title: string): void {
  const draft = readDraft(key);
  if (draft) attempt(() => localStorage.setItem(key, JSON.stringify({ ...draft, title })));
}

export function deleteDraft(key: string): void {
  localStorage.removeItem(key);
}

/** What this tab had open, or else any tab. */
export function lastOpen(): Work | undefined {
  return read(() => sessionStorage, OPEN) ?? read(() => localStorage, OPEN);
}

export function rememberOpen(work: Work): void {
  const kept = JSON.stringify(work.input.length > LONGEST_INPUT ? { ...work, input: "" } : work);
  attempt(() => sessionStorage.setItem(OPEN, kept));
  attempt(() => localStorage.setItem(OPEN, kept));
}
