/** Connects the editor to the library's answers. Nothing here knows the language. */

import {
  type CompletionContext,
  type CompletionResult,
  autocompletion,
} from "@codemirror/autocomplete";
import { type Diagnostic, linter } from "@codemirror/lint";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  type Tooltip,
  ViewPlugin,
  hoverTooltip,
} from "@codemirror/view";

import type { Engine } from "../engine/engine.ts";
import type { Problem } from "../engine/protocol.ts";

const setColours = StateEffect.define<DecorationSet>();

const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(setColours))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function colouring(engine: Engine): Extension {
  return ViewPlugin.define((view) => {
    let isAsking = false;
    const refresh = async (): Promise<void> => {
      if (isAsking) return;
      isAsking = true;
      const { doc } = view.state;
      const tokens = await engine.ask("tokens", { source: doc.toString() }).catch(() => []);
      isAsking = false;
      if (doc !== view.state.doc) return refresh();
      const marks = tokens.map(({ from, to, kind }) =>
        Decoration.mark({ class: `token-${kind}` }).range(from, to),
      );
      view.dispatch({ effects: setColours.of(Decoration.set(marks, true)) });
    };
    void refresh();
    return { update: ({ docChanged }) => void (docChanged && refresh()) };
  });
}

function diagnostic({ fix, ...problem }: Problem, source: string): Diagnostic {
  if (!fix) return problem;
  const apply = (view: EditorView): void => {
    if (view.state.doc.toString() === source) view.dispatch({ changes: fix });
  };
  return { ...problem, actions: [{ name: `Write ${fix.insert}`, apply }] };
}

function element(tag: string, ...contents: (string | Node)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...contents);
  return made;
}

/** A line of the manual, whose only markup is `code`. */
function prose(markdown: string): HTMLElement {
  return element(
    "p",
    ...markdown.split("`").map((part, at) => (at % 2 ? element("code", part) : part)),
  );
}

async function problems(engine: Engine, view: EditorView): Promise<Diagnostic[]> {
  const source = view.state.doc.toString();
  const found = await engine.ask("problems", { source }).catch(() => []);
  return found.map((problem) => diagnostic(problem, source));
}

async function hover(engine: Engine, view: EditorView, at: number): Promise<Tooltip | null> {
  const found = await engine
    .ask("hover", { source: view.state.doc.toString(), at })
    .catch(() => null);
  if (!found) return null;
  const dom = element(
    "div",
    ...found.code.map((line) => element("pre", line)),
    prose(found.manual ?? ""),
  );
  dom.className = "hover";
  return { pos: found.from, end: found.to, above: true, create: () => ({ dom }) };
}

async function complete(
  engine: Engine,
  context: CompletionContext,
): Promise<CompletionResult | null> {
  const { state, pos: at, explicit } = context;
  const found = await engine
    .ask("complete", { source: state.doc.toString(), at })
    .catch(() => null);
  if (!found || (!explicit && found.from === at)) return null;
  const options = found.options.map(({ info, ...option }) => ({
    ...option,
    info: () => (info ? prose(info) : null),
  }));
  return { from: found.from, options };
}

export function language(engine: Engine): Extension {
  return [
    colours,
    colouring(engine),
    linter((view) => problems(engine, view), { delay: 250 }),
    hoverTooltip((view, at) => hover(engine, view, at), { hideOnChange: true }),
    autocompletion({ override: [(context) => complete(engine, context)], icons: false }),
  ];
}
