import type { JSX } from "preact";

/** A message of the library's, with the lines that it quotes. */
export function Report({ text }: { text: string }): JSX.Element {
  return (
    <pre class="report" role="alert">
      {text.trimEnd()}
    </pre>
  );
}
