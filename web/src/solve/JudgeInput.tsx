import type { JSX } from "preact";

/** A text area lays out all of its text, which at this length stalls the page. */
const LONGEST_SHOWN = 200_000;

interface Props {
  text: string;
  onText: (text: string) => void;
  onFile: (file: File) => void;
}

export function JudgeInput({ text, onText, onFile }: Props): JSX.Element {
  const isLong = text.length > LONGEST_SHOWN;
  const takeLongPaste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    onText(pasted);
  };
  return (
    <div class="judge">
      <textarea
        aria-label="The judge's input"
        placeholder={
          isLong
            ? `${text.length.toLocaleString("en")} characters, too many to show`
            : "Paste a judge's input here, or drop a file on the page"
        }
        spellcheck={false}
        wrap="off"
        value={isLong ? "" : text}
        onPaste={takeLongPaste}
        onInput={({ currentTarget }) => onText(currentTarget.value)}
      />
      <label class="button">
        Open a file
        <input
          type="file"
          class="unseen"
          onChange={({ currentTarget: { files } }) => files?.[0] && onFile(files[0])}
        />
      </label>
    </div>
  );
}
