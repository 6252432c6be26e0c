import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Dialog } from "../parts/Dialog.tsx";
import { IconButton } from "../parts/Icon.tsx";
import { type Draft, type Work, deleteDraft, listDrafts } from "./drafts.ts";
import { examples, starter } from "./examples.ts";
import { workOn } from "./opening.ts";

interface Props {
  onOpen: (work: Work) => void;
  onClose: () => void;
}

export function GalleryDialog({ onOpen, onClose }: Props): JSX.Element {
  const [query, setQuery] = useState("");
  const [allDrafts, setDrafts] = useState(listDrafts);
  const matches = (...texts: string[]): boolean => {
    const text = texts.join(" ").toLowerCase();
    return query
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.includes(word));
  };
  const drafts = allDrafts.filter(({ title }) => matches(title));
  const found = examples.filter(({ name, title, section, summary }) =>
    matches(name, title, section, summary),
  );
  const sections = [...new Set(found.map(({ section }) => section))];
  const discard = ({ key, title }: Draft): void => {
    if (!confirm(`Delete "${title}" for good?`)) return;
    deleteDraft(key);
    setDrafts(listDrafts());
  };
  return (
    <Dialog title="Gallery" onClose={onClose}>
      <div class="row">
        <input
          type="search"
          aria-label="Search"
          placeholder="Search: sokoban, keys, 1600…"
          autofocus
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
        <button class="primary" onClick={() => onOpen(workOn(starter))}>
          New puzzle
        </button>
      </div>
      <div class="shelves">
        {drafts.length > 0 && (
          <section aria-label="Your work">
            <h3>Your work</h3>
            {drafts.map((draft) => (
              <div key={draft.key} class="draft">
                <button
                  class="entry"
                  onClick={() => onOpen(workOn(draft.source, { draft: draft.key }))}
                >
                  <b>{draft.title}</b> <small>{new Date(draft.saved).toLocaleString()}</small>
                </button>
                <IconButton icon="close" label="Delete" onClick={() => discard(draft)} />
              </div>
            ))}
          </section>
        )}
        {sections.map((section) => (
          <section key={section} aria-label={section}>
            <h3>{section}</h3>
            {found
              .filter((example) => example.section === section)
              .map(({ name, title, summary, source }) => (
                <button key={name} class="entry" onClick={() => onOpen(workOn(source))}>
                  <b>{title}</b> <small>{summary}</small> <code>{name}</code>
                </button>
              ))}
          </section>
        ))}
        {drafts.length + found.length === 0 && <p class="empty">Nothing matches.</p>}
      </div>
    </Dialog>
  );
}
