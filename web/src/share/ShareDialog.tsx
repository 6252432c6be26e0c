import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { useEngine } from "../engine/hooks.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { Report } from "../parts/Report.tsx";
import { download, gamePage } from "./download.ts";
import { writeLink } from "./link.ts";

interface Props {
  source: string;
  title: string;
  level: number;
  onClose: () => void;
}

interface Result {
  status?: string;
  /** What was to be copied. A browser may refuse the clipboard. */
  text?: string;
  error?: string;
}

async function copy(text: string): Promise<Result> {
  try {
    await navigator.clipboard.writeText(text);
    return { status: "Copied.", text };
  } catch {
    return { status: "The browser keeps its clipboard to itself. Copy this by hand.", text };
  }
}

export function ShareDialog({ source, title, level, onClose }: Props): JSX.Element {
  const engine = useEngine();
  const [{ status, text, error }, setResult] = useState<Result>({});
  const save = (extension: string, contents: string): Result => {
    download(title, extension, contents);
    return { status: "Downloaded." };
  };
  const saveGame = async (): Promise<Result> => {
    await engine.ask("outline", { source });
    return save("html", await gamePage(source));
  };
  const copyProgram = async (): Promise<Result> => {
    const { text, notes } = await engine.ask("emit", { source });
    const { status } = await copy(text);
    return { status: [status, ...notes.map((note) => `Note: ${note}.`)].join(" "), text };
  };
  const ways: [name: string, use: string, share: () => Promise<Result>][] = [
    [
      "Copy a link to play",
      "Opens as a game",
      () => writeLink({ source, level, mode: "play" }).then(copy),
    ],
    [
      "Copy a link to edit",
      "Opens with the rules and a solution",
      () => writeLink({ source, level, mode: "solve" }).then(copy),
    ],
    ["Download as a game", "One HTML file that plays offline", saveGame],
    [
      "Download the puzzle",
      "The .puzzle file, for the command line",
      () => Promise.resolve(save("puzzle", source)),
    ],
    ["Copy C++", "One file for a judge that allows generated code", copyProgram],
  ];
  const run = (share: () => Promise<Result>): void => {
    setResult({ status: "Working…" });
    share().then(setResult, ({ message }: Error) => setResult({ error: message }));
  };
  return (
    <Dialog title="Share" onClose={onClose}>
      <p class="faint">A link holds the whole puzzle. Nothing is sent to a server.</p>
      <div class="shelves">
        <section>
          {ways.map(([name, use, share]) => (
            <button key={name} class="entry" onClick={() => run(share)}>
              <b>{name}</b> <small>{use}</small>
            </button>
          ))}
        </section>
      </div>
      <p role="status">{status}</p>
      {text && (
        <textarea
          aria-label="Copied text"
          readOnly
          value={text}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
      {error && <Report text={error} />}
    </Dialog>
  );
}
