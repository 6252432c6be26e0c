import { useLayoutEffect } from "preact/hooks";

/** Takes a file that is dropped anywhere on the page. */
export function useDroppedFile(onFile: (file: File) => void): void {
  useLayoutEffect(() => {
    const accept = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (event.type === "drop" && file) onFile(file);
    };
    const listening = new AbortController();
    addEventListener("dragover", accept, { signal: listening.signal });
    addEventListener("drop", accept, { signal: listening.signal });
    return () => listening.abort();
  });
}
