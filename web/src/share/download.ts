import { pack } from "./packing.ts";

export async function fetchOwn(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be loaded: ${response.status}.`);
  return response;
}

/** One page that plays the puzzle offline. The puzzle is in it only as packed data. */
export async function gamePage(source: string): Promise<string> {
  const [template, module] = await Promise.all([fetchOwn("game.txt"), fetchOwn("puzzle.wasm")]);
  const data = { source: await pack(source), module: await pack(await module.blob()) };
  return (await template.text()).replace("<!--data-->", () => JSON.stringify(data));
}

export function download(title: string, extension: string, contents: string): void {
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "puzzle";
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
