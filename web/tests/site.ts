/** The playground as a user meets it. Any error on a page, or request to another host, fails a test. */

import { execFileSync } from "node:child_process";
import { deflateSync } from "node:zlib";

import { type Page, expect, test as plain } from "@playwright/test";

import { inRepository } from "../tools/paths.ts";

export { expect };

export const MAZE = `puzzle "Halls"
tile wall = '#', solid
move walk: step orthogonal
start at 'S'
goal at 'G'

level "Bend" {
  input """
    S..
    .#.
    ..G
    """
  expect 4
}

level "Short" {
  input "SG"
}
`;

export function commandLine(args: string[], input = "") {
  return execFileSync(process.env.PUZZLE ?? inRepository("target/debug/puzzle"), args, {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

export function linkTo(source: string, mode = "solve") {
  return `./#${mode}=${deflateSync(source).toString("base64url")}`;
}

export class Site {
  constructor(readonly page: Page) {}

  get editor() {
    return this.page.getByRole("textbox", { name: "The puzzle" });
  }

  get output() {
    return this.page.getByLabel("Output", { exact: true });
  }

  get state() {
    return this.page.getByLabel("State");
  }

  get levels() {
    return this.page.getByRole("navigation", { name: "Levels" }).getByRole("button");
  }

  get win() {
    return this.page.getByRole("region", { name: "Solved" });
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name });
  }

  async open(source: string, mode = "solve") {
    await this.page.goto(linkTo(source, mode));
    await expect(this.levels.first()).toBeVisible();
  }

  async mode(name: string) {
    await this.page
      .getByRole("navigation", { name: "Modes" })
      .getByRole("button", { name })
      .click();
  }

  async append(text: string) {
    await this.editor.press("Control+End");
    await this.page.keyboard.insertText(text);
  }

  async press(...keys: string[]) {
    await expect(this.state).toContainText("moves");
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The middle of a cell of a board that is wholly in view. */
  async cell(row: number, col: number) {
    const board = this.page.locator(".board-room canvas");
    const [rows = 0, cols = 0] = (await board.getAttribute("aria-label"))!
      .match(/\d+/g)!
      .map(Number);
    const { x, y, width, height } = (await board.boundingBox())!;
    const size = Math.min(width / cols, height / rows, 88);
    return [
      x + width / 2 + (col + 0.5 - cols / 2) * size,
      y + height / 2 + (row + 0.5 - rows / 2) * size,
    ] as const;
  }

  async click(row: number, col: number) {
    await this.page.mouse.click(...(await this.cell(row, col)));
  }

  async drag(from: [number, number], to: [number, number]) {
    await this.page.mouse.move(...(await this.cell(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.cell(...to)), { steps: 8 });
    await this.page.mouse.up();
  }

  async drop(name: string, contents: Buffer) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      },
      [name, [...contents]] as const,
    );
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }
}

export const test = plain.extend<{ site: Site }>({
  site: async ({ page, context, baseURL }, run) => {
    const troubles: string[] = [];
    context.on("weberror", (error) => troubles.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    context.on("request", (request) => {
      const isOwn = request.url().startsWith(baseURL!) || /^(blob|data|file):/.test(request.url());
      if (!isOwn) troubles.push(request.url());
    });
    await run(new Site(page));
    expect(troubles).toEqual([]);
  },
});
