/** Makes the manual's pages from the README and `docs/`. */

import { readdirSync } from "node:fs";
import { deflateSync } from "node:zlib";

import { Marked, type Token, type Tokens } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

import { escape, page } from "./page.ts";
import { inRepository, read } from "./paths.ts";

interface Chapter {
  file: string;
  title: string;
  markdown: string;
}

/** In the order of the README's table. */
function chapters(): Chapter[] {
  const readme = read("README.md");
  const place = (file: string): number => readme.lastIndexOf(`](docs/${file})`) >>> 0;
  const files = readdirSync(inRepository("docs")).filter((file) => file.endsWith(".md"));
  const docs = files
    .sort((one, other) => place(one) - place(other))
    .map((file) => {
      const markdown = read(`docs/${file}`);
      return {
        file: file.replace(/md$/, "html"),
        title: /^# (.*)/.exec(markdown)?.[1]?.replaceAll("`", "") ?? file,
        markdown,
      };
    });
  return [{ file: "index.html", title: "Overview", markdown: readme }, ...docs];
}

/** Where a link in the repository leads on the site, or null for a file that is not there. */
function relink(href: string): string | null {
  if (/^(https?:|#)/.test(href)) return href;
  const path = href.replace(/^(\.\.|docs)\//, "").replace("README.md", "index.md");
  const example = /^puzzles\/(.*)\.puzzle$/.exec(path)?.[1];
  if (example) return `../index.html#example=${example}`;
  return /^(pictures\/|[\w-]+\.md)/.test(path) ? path.replace(/\.md(#|$)/, ".html$1") : null;
}

function rewrite(token: Token): void {
  if (token.type !== "link" && token.type !== "image") return;
  const href = relink((token as Tokens.Link).href);
  Object.assign(token, href === null ? { type: "text" } : { href });
}

/** A block that is a whole puzzle, or an excerpt of one, opens in the playground. */
function code({ text, lang }: Tokens.Code): string {
  const block = `<pre><code>${escape(text)}</code></pre>`;
  const file = /^puzzle (\S+)/.exec(lang ?? "")?.[1];
  if (!file) return block;
  const packed = deflateSync(`${text}\n`).toString("base64url");
  const href = file.startsWith("puzzles/") ? relink(file) : `../index.html#solve=${packed}`;
  return `${block}<a class="try" href="${href}">Open in the playground</a>`;
}

/** Each page's file name and text. */
export function manual(): [file: string, html: string][] {
  const marked = new Marked(gfmHeadingId(), { walkTokens: rewrite, renderer: { code } });
  const all = chapters();
  return all.map(({ file, title, markdown }) => {
    const links = all.map(
      (other) =>
        `<a href="${other.file}"${other.file === file ? ' aria-current="page"' : ""}>${escape(other.title)}</a>`,
    );
    const html = page({
      title: `${title} · puzzle`,
      allows: ["style-src 'self'", "img-src 'self'"],
      head: '<link rel="icon" href="../icon.svg">\n<link rel="stylesheet" href="../manual.css">',
      body: `<nav><a class="button primary" href="../index.html">Playground</a>${links.join("")}</nav>
<main>${marked.parse(markdown, { async: false })}</main>`,
    });
    return [file, html];
  });
}
