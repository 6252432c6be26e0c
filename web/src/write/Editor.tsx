import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, undo } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { type ChangeSpec, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  drawSelection,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Engine } from "../engine/engine.ts";
import { useEngine } from "../engine/hooks.ts";
import { language } from "./language.ts";

/** The editor owns the text, so every change goes through it and can be undone. */
export interface EditorHandle {
  replace: (source: string) => void;
  undo: () => void;
}

interface Props {
  firstSource: string;
  handle: RefObject<EditorHandle | null>;
  onChange: (source: string) => void;
}

export function Editor({ firstSource, handle, onChange }: Props): JSX.Element {
  const engine = useEngine();
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onChange(state.doc.toString());
    });
    const view = new EditorView({
      doc: firstSource,
      extensions: [setup(engine), listener],
      parent: parent.current!,
    });
    handle.current = { replace: (source) => replace(view, source), undo: () => void undo(view) };
    return () => view.destroy();
  }, [engine, firstSource, handle, onChange]);
  const format = (): void => {
    const view = parent.current && EditorView.findFromDOM(parent.current);
    if (view) void formatIn(view, engine);
  };
  return (
    <div class="editor" ref={parent}>
      <button class="format" onClick={format}>
        Format
      </button>
    </div>
  );
}

function setup(engine: Engine): Extension {
  return [
    EditorView.lineWrapping,
    lineNumbers(),
    lintGutter(),
    history(),
    drawSelection(),
    highlightActiveLine(),
    bracketMatching(),
    closeBrackets(),
    language(engine),
    keymap.of([
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      ...lintKeymap,
    ]),
    EditorState.languageData.of(() => [
      { commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "[", "{"] } },
    ]),
    EditorView.contentAttributes.of({ "aria-label": "The puzzle" }),
    // A dropped file is the page's to open.
    EditorView.domEventHandlers({ drop: ({ dataTransfer }) => !!dataTransfer?.files.length }),
  ];
}

/** A faulty text is left as it is, with its errors already marked. */
async function formatIn(view: EditorView, engine: Engine): Promise<void> {
  const { doc } = view.state;
  const formatted = await engine.ask("format", { source: doc.toString() }).catch(() => null);
  if (formatted !== null && doc === view.state.doc) replace(view, formatted);
}

function replace(view: EditorView, after: string): void {
  const before = view.state.doc.toString();
  if (before !== after) view.dispatch({ changes: difference(before, after) });
}

/** One change that spares the common start and end, and so the cursor. */
function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shorter && before[from] === after[from]) from++;
  while (from + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}
