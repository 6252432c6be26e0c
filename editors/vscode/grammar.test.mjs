// Runs the TextMate grammar through the engine that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const require = createRequire(import.meta.url);
await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => require("./syntaxes/puzzle.tmLanguage.json"),
}).loadGrammar("source.puzzle");

/** The innermost scope at the `|` in a text. */
function scopeAt(text) {
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line.replace("|", ""), state);
    if (line.includes("|")) {
      return tokens.find((token) => token.endIndex > line.indexOf("|")).scopes.at(-1);
    }
    state = ruleStack;
  }
}

for (const [text, scope] of [
  ["move |걷기: step east", "entity.name"],
  ["move a: step east, |spend fuel", "keyword"],
  ["goal |step == 1", "source"],
  ["tile a = '\"'  // |a", "comment"],
  ['answer "a{join(x, "}")} {|1}"', "constant.numeric"],
  ['input { ignoring "{" r = records 2 { a } |board chars }', "keyword"],
  ['level "{" {\n  input """\n  //|#}\n  """\n}', "string.quoted.triple"],
  ['level "a" { input "{" }\n|goal true', "keyword.control"],
]) {
  test(text, () => assert.ok(scopeAt(text).startsWith(scope), scopeAt(text)));
}
