import { MAZE, expect, test } from "./site.ts";

test("a level is played by keys, with undo, to a win and the next level", async ({ site }) => {
  await site.open(MAZE, "play");
  await site.press("ArrowRight", "ArrowRight", "z");
  await expect(site.state).toContainText("moves 1");
  await site.press("ArrowRight", "s", "ArrowDown");
  await expect(site.win).toContainText("That is the best");
  await site.button("Next level").click();
  await expect(site.levels.last()).toHaveAttribute("aria-current", "true");
  await expect(site.levels.first()).toContainText("★");
});

test("a level is played by mouse", async ({ site }) => {
  await site.open(MAZE, "play");
  await site.click(1, 0);
  await site.drag([1, 0], [2, 0]);
  await site.click(2, 1);
  await site.click(2, 2);
  await expect(site.win).toContainText("cost 4");
});

test("hints lead to the goal", async ({ site, page }) => {
  await page.goto("./");
  await site.mode("play");
  for (const left of ["4 moves", "3 moves", "2 moves", "1 move"]) {
    await site.button("Hint").click();
    await expect(page.getByText(`with ${left} to the goal`)).toBeVisible();
    await site.press("Enter");
  }
  await expect(site.win).toBeVisible();
});

test("a lost game says so, and can be restarted", async ({ site, page }) => {
  await page.goto("./#example=classic/sokoban");
  await site.mode("play");
  await site.press("ArrowRight");
  await expect(page.getByText("can no longer be reached")).toBeVisible();
  await site.button("Restart").click();
  await expect(site.state).toContainText("moves 0");
});

test("a puzzle with no board is played by its buttons", async ({ site }) => {
  await site.open(
    "input {}\ncounter x = 1 in 0..9\nmove double: set x = x * 2\nmove add: set x += 3\ngoal x == 5",
    "play",
  );
  await site.button(/^double/).click();
  await site.button(/^add, x = 5/).click();
  await expect(site.win).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({
    viewport: { width: 375, height: 667 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark",
  });

  test("a level is played by touch", async ({ site, page }) => {
    await site.open(MAZE, "play");
    await page.touchscreen.tap(...(await site.cell(0, 1)));
    for (const way of ["right", "down", "down"]) await site.button(`Go ${way}`).tap();
    await expect(site.win).toBeInViewport();
  });

  test("no mode is wider than the screen", async ({ site, page }) => {
    await page.goto("./");
    for (const mode of ["write", "solve", "play", "design"]) {
      await site.mode(mode);
      await expect(mode === "write" ? site.editor : page.locator(".board-room")).toBeInViewport();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    }
  });
});
