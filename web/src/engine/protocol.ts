/** What the page asks of the library, and what comes back. The other side is `src/playground`. */

export type Hue =
  | "blue"
  | "orange"
  | "purple"
  | "teal"
  | "pink"
  | "yellow"
  | "green"
  | "red"
  | "cyan"
  | "brown"
  | "grey"
  | "white"
  | "black";

export type Position = [floor: number, row: number, col: number];

export interface Shape {
  floors: number;
  height: number;
  width: number;
}

/** What a cell shows, apart from any piece on it. */
export interface Look {
  ground: "void" | "floor" | "tile" | "sink" | "solid";
  tint: Hue | null;
  glyph: string | null;
  /** Set where the glyph is a thing that comes and goes, such as a peg. */
  hue: Hue | null;
  goal: Hue | null;
  /** Its deadline has passed. */
  closed: boolean;
}

export interface Piece {
  hue: Hue;
  label: string | null;
  /** It is one of a kind, and is drawn with a face. */
  leading: boolean;
  offsets: Position[];
}

/** One state. */
export interface Frame {
  /** Pairs of a cell and its look, where that differs from the frame before, or from look 0. */
  changes: number[];
  pieces: Position[];
  /** The pieces that stand where the goal wants them. */
  home: number[];
  facts: [name: string, value: string][];
  captions: string[];
  /** How many moves the player has made, and what led here. */
  turn: number;
  move: string | null;
  forced: boolean;
}

export interface Scene {
  /** Null with no board, or one too large to draw. */
  shape: Shape | null;
  looks: Look[];
  pieces: Piece[];
  frames: Frame[];
  /** What is left out. */
  note: string | null;
}

export interface Level {
  name: string;
  input: string;
  expect: string | null;
}

export interface Outline {
  title: string | null;
  /** The comment at the top of the file. */
  about: string;
  /** A puzzle that reads nothing has one level that is not written in it. */
  levels: Level[];
}

export interface Shown {
  scene: Scene;
  hasGoal: boolean;
  /** The best totals in words, or null with no solution. */
  best: string | null;
  /** With no solution: why, and the cells that can be reached. */
  why: string[];
  reached: number[];
}

export interface Solution {
  output: string;
  cases: number;
  warning: string | null;
  shown: Shown | null;
}

/** A move, or one choice of a move, that neither an arrow nor a cell stands for. */
export interface MoveButton {
  entry: number;
  words: string;
  digit: string | null;
  isMarked: boolean;
}

export interface Turn {
  /** The stages of the last move, or only the present state. */
  scene: Scene;
  cases: number;
  buttons: MoveButton[];
  /** The cells that a tap plays, and those of the hint, the cursor or a move that is half made. */
  targets: number[];
  marked: number[];
  /** The piece in hand, where there is a choice. */
  held: number | null;
  starts: number;
  solved: boolean;
  hasArrows: boolean;
  tone: "plain" | "quiet" | "won" | "lost" | "hint" | "no_hint";
  notice: string;
  /** A `search` would tell more. */
  wantsSearch: boolean;
}

export type Command =
  | { do: "go"; way: Position }
  | { do: "digit"; digit: string }
  | { do: "choose"; entry: number }
  | { do: "tap"; cell: number }
  | { do: "swipe"; from?: number; to?: number; way: Position }
  | { do: "confirm" | "nextPiece" | "switchArrows" | "nextStart" }
  | { do: "undo" | "restart" | "hint" | "search" };

export interface Brush {
  value: string;
  name: string;
  scene: Scene;
}

export interface Canvas {
  scene: Scene;
  cases: number;
  brushes: Brush[];
}

/** In UTF-16 units, as JavaScript counts. */
export interface Range {
  from: number;
  to: number;
}

export interface Problem extends Range {
  severity: "error" | "warning";
  message: string;
  fix: (Range & { insert: string }) | null;
}

export interface Progress {
  seconds: number;
  states: number;
  cost: number;
  bytes: number;
}

interface Source {
  source: string;
}

/** Cases count from 0. */
interface Subject extends Source {
  input: string;
  case: number;
}

interface WrittenLevel extends Source {
  level: number;
}

interface Cursor extends Source {
  at: number;
}

/** Each question's arguments and its answer. */
export interface Questions {
  outline: [Source, Outline];
  solve: [Source & { input: string; show: number | null; seconds: number | null }, Solution];
  begin: [Subject, Turn];
  command: [{ command: Command }, Turn];
  canvas: [WrittenLevel & { case: number }, Canvas];
  paint: [WrittenLevel & { case: number; cell: number; value: string }, string];
  copyLevel: [WrittenLevel, string];
  harder: [WrittenLevel & { seed: number; seconds: number }, string | null];
  emit: [Source, { text: string; notes: string[] }];
  tokens: [Source, (Range & { kind: string })[]];
  problems: [Source, Problem[]];
  hover: [Cursor, (Range & { code: string[]; manual: string | null }) | null];
  complete: [
    Cursor,
    { from: number; options: { label: string; detail: string; info: string | null }[] },
  ];
  format: [Source, string];
}

export interface Refusal {
  kind: "fault" | "time" | "memory" | "crash" | "stopped";
  text: string;
}

export type ToWorker = { module: WebAssembly.Module } | { request: string };

export type FromWorker =
  | { progress: Progress }
  /** `isSpent`: the instance has trapped, or holds much memory that it can never give back. */
  | { reply: { ok: unknown } | { refusal: Refusal }; isSpent: boolean };
