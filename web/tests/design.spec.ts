import { MAZE, expect, test } from "./site.ts";

test("painting changes the text and the best cost, and is undone", async ({ site, page }) => {
  await site.open(MAZE);
  await site.mode("design");
  const best = page.getByLabel("Best");
  await expect(best).toHaveText("cost 4");
  await site.button("goal G").click();
  await site.click(0, 2);
  await expect(best).toHaveText("cost 2");
  await expect(page.getByText("was cost 4")).toBeVisible();
  await expect(site.editor).toContainText("S.G");
  await site.button("Undo").click();
  await expect(best).toHaveText("cost 4");

  await site.button("wall #").click();
  await site.drag([1, 0], [1, 2]);
  await expect(best).toHaveText("no solution");
  await expect(site.editor).toContainText("###");
});

test("a copy becomes the level in hand", async ({ site }) => {
  await site.open(MAZE);
  await site.mode("design");
  await site.button("Copy").click();
  await expect(site.button("Bend 2 4")).toHaveAttribute("aria-current", "true");
});

test("a harder level is added, and the old one kept", async ({ site, page }) => {
  await page.goto("./");
  await site.mode("design");
  const best = page.getByLabel("Best");
  await expect(best).toHaveText("cost 4");
  await site.button("Make it harder").click();
  await expect(site.button("Save the jump 2")).toHaveAttribute("aria-current", "true");
  await expect(best).toHaveText(/^cost ([5-9]|\d\d+)$/);
  await expect(site.levels.first()).toHaveText("Save the jump 4");
});
