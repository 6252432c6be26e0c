/** Writes `web/dist`, given the library in `web/generated`. */

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";

import { buildSync } from "esbuild";

import { gallery } from "./gallery.ts";
import { manual } from "./manual.ts";
import { page } from "./page.ts";
import { inRepository, read } from "./paths.ts";

const inSite = (path: string): string => inRepository(`web/dist/${path}`);

/** An entry point's script and style sheet, with these constants filled in. */
function bundle(
  entry: string,
  constants: Record<string, unknown> = {},
): { js: string; css: string } {
  const { outputFiles } = buildSync({
    entryPoints: [inRepository(`web/src/${entry}`)],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    outdir: inSite(""),
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
  });
  const text = (extension: string): string =>
    outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";
  return { js: text(".js"), css: text(".css") };
}

const LOADING = '<p class="empty">Loading…</p>\n<noscript>This page needs JavaScript.</noscript>';
const WORKER = bundle("engine/worker.ts").js;

function playground(): [file: string, contents: string][] {
  const { js, css } = bundle("main.tsx", {
    WORKER,
    GALLERY: gallery(),
    STARTER: read("src/cli/starter.puzzle"),
  });
  const html = page({
    title: "puzzle",
    // CodeMirror writes its own style element.
    allows: [
      "script-src 'self' 'wasm-unsafe-eval'",
      "style-src 'self' 'unsafe-inline'",
      "worker-src blob:",
      "connect-src 'self'",
      "img-src 'self' data:",
    ],
    head: `<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="main.css">
<script defer src="main.js"></script>`,
    body: LOADING,
  });
  return [
    ["index.html", html],
    ["main.js", js],
    ["main.css", css],
  ];
}

/** The one script that it may run is named by its hash. */
function gameTemplate(): string {
  const { js, css } = bundle("game.tsx", { WORKER });
  const hash = createHash("sha256").update(js).digest("base64");
  return page({
    title: "A puzzle",
    allows: [
      `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
      "style-src 'unsafe-inline'",
      "worker-src blob:",
    ],
    head: `<style>${css}</style>\n<script type="application/json" id="data"><!--data--></script>`,
    body: `${LOADING}\n<script>${js}</script>`,
  });
}

const files: [file: string, contents: string][] = [
  ...playground(),
  // Not `.html`, into which some hosts write scripts of their own.
  ["game.txt", gameTemplate()],
  ["manual.css", bundle("styles/manual.css").css],
  ...manual().map(([file, html]): [string, string] => [`manual/${file}`, html]),
];
rmSync(inSite(""), { recursive: true, force: true });
mkdirSync(inSite("manual"), { recursive: true });
for (const [file, contents] of files) writeFileSync(inSite(file), contents);
cpSync(inRepository("docs/pictures"), inSite("manual/pictures"), { recursive: true });
cpSync(inRepository("web/src/icon.svg"), inSite("icon.svg"));
cpSync(inRepository("web/generated/puzzle_wasm_bg.wasm"), inSite("puzzle.wasm"));
