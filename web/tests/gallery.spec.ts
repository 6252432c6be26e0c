import { readdirSync } from "node:fs";

import { gallery } from "../tools/gallery.ts";
import { inRepository } from "../tools/paths.ts";
import { commandLine, expect, test } from "./site.ts";

interface Solved {
  cases: { level: string | null; answer: string }[];
}

test("the menu has every puzzle", () => {
  const files = readdirSync(inRepository("puzzles"), { recursive: true, encoding: "utf8" });
  const names = files
    .filter((file) => file.endsWith(".puzzle"))
    .map((file) => file.replace(".puzzle", ""));
  expect(
    gallery()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(names.sort());
});

test("every level gives the command line's answer, and is drawn", async ({ site, page }) => {
  test.setTimeout(400_000);
  for (const { name, title } of gallery()) {
    const { cases } = JSON.parse(
      commandLine(["solve", inRepository(`puzzles/${name}.puzzle`), "--json"]),
    ) as Solved;
    await page.goto(`./#example=${name}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
    for (const [index, level] of [...new Set(cases.map(({ level }) => level))].entries()) {
      const answers = cases
        .filter((found) => found.level === level)
        .map(({ answer }) => `${answer}\n`);
      await site.levels.nth(index).dispatchEvent("click");
      const shown = page.locator('[aria-busy="false"] output');
      await expect
        .poll(() => shown.textContent(), { message: `${name}: ${level}`, intervals: [20] })
        .toBe(answers.join(""));
      await expect(page.locator(".stage")).toBeVisible();
    }
  }
});
