import { useLayoutEffect } from "preact/hooks";

const TYPED_IN = "input, textarea, dialog, .cm-editor";
const PRESSED = "button, a, summary";

/** Hears the keys that nothing else on the page has a use for. `onKey` says whether it had one. */
export function useKeys(onKey: (key: string) => boolean): void {
  useLayoutEffect(leaveButton, []);
  useLayoutEffect(() => {
    const hear = (event: KeyboardEvent): void => {
      const isPress = event.key === "Enter" || event.key === " ";
      const isTaken = isFocusOn(TYPED_IN) || (isPress && isFocusOn(PRESSED));
      if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !onKey(event.key)) return;
      event.preventDefault();
      leaveButton();
    };
    const listening = new AbortController();
    addEventListener("keydown", hear, { signal: listening.signal });
    addEventListener("pointerup", leaveButton, { signal: listening.signal });
    return () => listening.abort();
  });
}

function isFocusOn(selector: string): boolean {
  return !!document.activeElement?.closest(selector);
}

/** A button that kept the focus would take Enter and Space from the game. */
function leaveButton(): void {
  if (isFocusOn(PRESSED) && !isFocusOn(TYPED_IN)) (document.activeElement as HTMLElement).blur();
}
