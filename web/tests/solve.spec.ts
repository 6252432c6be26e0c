import { MAZE, commandLine, expect, test } from "./site.ts";
import { inRepository } from "../tools/paths.ts";

const ENDLESS = `input {}
counter x = 1 in 0..999999999999
move a: set x = (x * 31 + 7) % 999999999989
move b: set x = (x * 17 + 3) % 999999999989
goal x == 999999999999
`;

test("levels are solved as they are typed", async ({ site }) => {
  await site.open(MAZE);
  await expect(site.levels).toHaveText(["Bend 4", "Short 1", "Judge's input"]);
  await site.append("move leap: step diagonal\n");
  await expect(site.output).toHaveText("3");
  await expect(site.levels.first()).toHaveText("Bend 3 ≠ 4");
});

test("the scrubber shows the state at each move", async ({ site, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("./");
  await expect(page.getByText("Move 1 of 4")).toBeVisible();
  await page.getByRole("slider").fill("3");
  await expect(site.state).toHaveText("cost 3 jumps 1");
  await site.button("Next move").click();
  await expect(site.state).toHaveText("cost 4 jumps 0");
  await expect(page.getByText("Move 4 of 4: jump")).toBeVisible();
});

test("a level with no solution says why", async ({ site, page }) => {
  await page.goto("./");
  await site.button("One jump short").click();
  await expect(page.getByRole("region", { name: "Why" })).toContainText("solvable with jumps = 2");
});

test("a judge's input is pasted or dropped, and a faulty one is quoted", async ({ site, page }) => {
  await page.goto("./");
  await expect(site.output).toHaveText("4");
  await site.drop("1.in", Buffer.from("\ufeff1\r\n3 2\r\n0 1 1\r\n1 1 0\r\n", "utf16le"));
  await expect(site.output).toHaveText("1");

  const path = inRepository("puzzles/boj/1600.puzzle");
  const largest = ["--with", "W == 200", "--with", "H == 200", "--with", "K == 30"];
  const input = commandLine(["generate", path, "--seed", "1", ...largest]);
  await page.getByLabel("The judge's input").fill(input);
  await expect(site.output).toHaveText(commandLine(["run", path], input));

  await page.getByLabel("The judge's input").fill("1\n2 1\n0 oops");
  await expect(page.getByRole("alert")).toContainText("0 oops");
});

test("a long search shows progress, leaves the page alive, and stops", async ({ site, page }) => {
  await site.open(ENDLESS);
  await expect(page.getByText(/Searching for .* states/)).toBeVisible();
  await site.button("Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
  await site.editor.fill(ENDLESS.replace("== 999999999999", "== 38"));
  await expect(site.output).toHaveText("1");
});

test("running out of memory is a message, and the next search works", async ({ site, page }) => {
  const wide = (size: number) => `input {}
array a[i in 1..${size}] = 0 of 0..1000000000
counter n = 0 in 0..1000000000
move grow for i in 1..${size}: set a[i] += i, set n += 1
goal n == ${size}`;
  await site.open(wide(2000));
  await expect(page.getByRole("alert")).toContainText("memory", { timeout: 80_000 });
  await site.editor.fill(wide(2));
  await expect(site.output).toHaveText("2");
});
