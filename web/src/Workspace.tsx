import type { JSX } from "preact";
import { useCallback, useEffect, useMemo, useRef, useState } from "preact/hooks";

import { useAnswer, useEngine } from "./engine/hooks.ts";
import { Panels } from "./Panels.tsx";
import { Icon } from "./parts/Icon.tsx";
import { Report } from "./parts/Report.tsx";
import { useSettled } from "./parts/useSettled.ts";
import { ShareDialog } from "./share/ShareDialog.tsx";
import { MODES, type Work, rememberOpen, retitleDraft, saveDraft } from "./work/drafts.ts";
import { GalleryDialog } from "./work/GalleryDialog.tsx";
import { readFile, workOn } from "./work/opening.ts";
import { useDroppedFile } from "./work/useDroppedFile.ts";
import { Editor, type EditorHandle } from "./write/Editor.tsx";

const TYPING_MS = 120;
const UNSAVED =
  "The browser has no room to keep this work. Download it from Share before you leave it.";

interface Props {
  opened: Work;
  onOpen: (work: Work) => void;
  onTrouble: (message: string) => void;
}

/** One puzzle, from its opening until another's. */
export function Workspace({ opened, onOpen, onTrouble }: Props): JSX.Element {
  const [work, setWork] = useState(opened);
  const [dialog, setDialog] = useState<"gallery" | "share">();
  const editor = useRef<EditorHandle | null>(null);
  const source = useSettled(work.source, TYPING_MS);
  const {
    asked,
    answer: outline,
    refused,
  } = useAnswer(
    useEngine(),
    "outline",
    useMemo(() => ({ source }), [source]),
  );
  const title = outline?.title ?? "Untitled";

  // Saving does not wait for a render, so that nothing typed is lost to a reload.
  const latest = useRef({ work, title });
  latest.current.title = title;
  const change = useCallback((changed: Partial<Work>): void => {
    const next = (latest.current.work = { ...latest.current.work, ...changed });
    rememberOpen(next);
    setWork(next);
  }, []);
  const edit = useCallback(
    (source: string): void => {
      const draft = saveDraft(latest.current.work, source, latest.current.title);
      if (!draft) onTrouble(UNSAVED);
      change({ source, draft });
    },
    [change, onTrouble],
  );
  useEffect(() => change({}), [change]);
  useEffect(() => void (document.title = `${title} · puzzle`), [title]);
  useEffect(() => {
    if (work.draft && outline) retitleDraft(work.draft, title);
  }, [work.draft, outline, title]);

  const take = (file: File): void => {
    const open = (text: string): void =>
      file.name.endsWith(".puzzle")
        ? onOpen(workOn(text))
        : change({ input: text, level: outline?.levels.length ?? 0, mode: "solve" });
    readFile(file).then(open, ({ message }: Error) => onTrouble(message));
  };
  useDroppedFile(take);

  const close = (): void => setDialog(undefined);
  return (
    <div class="workspace" data-mode={work.mode}>
      <header class="bar">
        <img src="icon.svg" alt="puzzle" />
        <h1>{outline && title}</h1>
        <button onClick={() => setDialog("gallery")}>
          <Icon name="gallery" /> <span>Gallery</span>
        </button>
        <a class="button" href="manual/index.html" target="_blank" rel="noopener">
          <Icon name="manual" /> <span>Manual</span>
        </a>
        <button class="primary" onClick={() => setDialog("share")}>
          <Icon name="share" /> <span>Share</span>
        </button>
      </header>
      <nav class="modes" aria-label="Modes">
        {MODES.map((mode) => (
          <button
            key={mode}
            class={mode}
            aria-current={mode === work.mode}
            onClick={() => change({ mode })}
          >
            <Icon name={mode} /> {mode}
          </button>
        ))}
      </nav>
      <Editor firstSource={opened.source} handle={editor} onChange={edit} />
      <main>
        {refused && <Report text={refused.message} />}
        {asked && outline && (
          <div class="panels" inert={!!refused}>
            <Panels
              work={work}
              source={asked.source}
              outline={outline}
              editor={editor}
              onChange={change}
              onInputFile={take}
            />
          </div>
        )}
      </main>
      {dialog === "gallery" && <GalleryDialog onOpen={onOpen} onClose={close} />}
      {dialog === "share" && (
        <ShareDialog source={work.source} title={title} level={work.level} onClose={close} />
      )}
    </div>
  );
}
