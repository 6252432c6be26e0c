import { MAZE, expect, test } from "./site.ts";

test("the page opens on BOJ 1600, solved", async ({ site, page }) => {
  await page.goto("./");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("A monkey");
  await expect(site.output).toHaveText("4");
});

test("colours fall on the right text after Korean and emoji", async ({ site, page }) => {
  await site.open(`// 원숭이 🐒\n${MAZE}`);
  await expect(page.locator(".token-comment")).toHaveText("// 원숭이 🐒");
  await expect(page.locator(".token-keyword").first()).toHaveText("puzzle");
});

test("an error is marked, explained and mended", async ({ site, page }) => {
  await site.open(MAZE);
  await site.append("move hop: knigt\n");
  await expect(page.getByRole("alert")).toContainText("knigt");
  await page.locator(".cm-lintRange-error").hover();
  await page.locator(".cm-diagnosticAction").click();
  await expect(site.editor).toContainText("move hop: knight");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("names are completed, and have a hover", async ({ site, page }) => {
  await site.open(MAZE);
  await site.append("move hop: step dia");
  await page.keyboard.type("g");
  await page.getByRole("option", { name: /^diagonal/ }).click();
  await site.editor.getByText("diagonal").hover();
  await expect(page.locator(".hover")).toContainText("diagonal");
});

test("the text is formatted", async ({ site }) => {
  await site.open(MAZE.replace("start at", "start    at"));
  await site.button("Format").click();
  await expect.poll(() => site.editor.textContent()).toContain("start at 'S'");
});

test("the gallery is searched by title and by number", async ({ site, page }) => {
  await page.goto("./");
  await site.button("Gallery").click();
  await page.getByLabel("Search").fill("1194");
  await expect(page.locator(".entry")).toHaveCount(1);
  await page.getByLabel("Search").fill("RUSH hour");
  await page.locator(".entry").first().click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Rush Hour");
});

test("work survives a reload, an example and a link", async ({ site, page }) => {
  await site.open(MAZE);
  await site.append("// mine");
  await page.reload();
  await expect(site.editor).toContainText("// mine");

  await page.goto("./#example=classic/sokoban");
  await expect(site.editor).toContainText("keeper");
  await site.append("// also mine");
  await expect(site.output).toBeVisible();
  await site.open(MAZE);
  await expect(site.editor).not.toContainText("mine");

  await site.button("Gallery").click();
  const drafts = page.getByRole("region", { name: "Your work" }).locator(".entry");
  await expect(drafts).toHaveText([/Sokoban/, /Halls/]);
  await drafts.last().click();
  await expect(site.editor).toContainText("// mine");
});

test("two tabs on one draft keep the edits of both", async ({ site, page, context }) => {
  await site.open(MAZE);
  await site.append("// first");
  const other = await context.newPage();
  await other.goto("./");
  await other.getByRole("textbox", { name: "The puzzle" }).pressSequentially("// second\n");
  await site.append(" again");
  await site.button("Gallery").click();
  await expect(page.getByRole("region", { name: "Your work" }).locator(".entry")).toHaveCount(2);
});
