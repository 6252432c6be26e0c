import { type JSX, render } from "preact";

import { RuntimeContext } from "./engine/hooks.ts";
import { Report } from "./parts/Report.tsx";

/** The script of `engine/worker.ts`, filled in by `tools/bundle.ts`. */
declare const WORKER: string;

/** Shows the page once the library has loaded, or says why it did not. */
export async function start(library: Promise<ArrayBuffer>, page: JSX.Element): Promise<void> {
  const workerUrl = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
  const content = await library
    .then((bytes) => WebAssembly.compile(bytes))
    .then(
      (module) => (
        <RuntimeContext.Provider value={{ module, workerUrl }}>{page}</RuntimeContext.Provider>
      ),
      (error) => <Report text={`The solver could not be loaded. ${String(error)}`} />,
    );
  document.body.replaceChildren();
  render(content, document.body);
}
