import { Marked, type Tokens } from "marked";

import type { Example } from "../src/work/examples.ts";
import { read } from "./paths.ts";

/** The puzzles as `docs/gallery.md` lists them. A test of the crate's holds that page complete. */
export function gallery(): Example[] {
  const examples = new Map<string, Example>();
  let section = "";
  for (const token of new Marked().lexer(read("docs/gallery.md"))) {
    if (token.type === "heading") section = (token as Tokens.Heading).text;
    if (token.type !== "table") continue;
    for (const [link, problem] of (token as Tokens.Table).rows) {
      const name = link?.text.match(/\(\.\.\/puzzles\/(.+?)\.puzzle\)/)?.[1];
      if (!name || examples.has(name)) continue;
      const source = read(`puzzles/${name}.puzzle`);
      const title = /^puzzle "(.*)"$/m.exec(source)?.[1] ?? name;
      const summary = problem?.text.replaceAll("`", "") ?? "";
      examples.set(name, { name, title, section, summary, source });
    }
  }
  return [...examples.values()];
}
