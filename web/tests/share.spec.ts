import { pathToFileURL } from "node:url";

import { MAZE, Site, expect, linkTo, test } from "./site.ts";

const MARKUP = "</script><img src=x onerror=alert(1)>$&";
const HOSTILE = `// ${MARKUP}\n${MAZE.replace(/Halls|Bend/g, () => MARKUP)}show "${MARKUP}"\n`;

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

async function copied(site: Site, button: string) {
  await site.button("Share").click();
  await site.button(button).click();
  await expect(site.page.getByText("Copied.")).toBeVisible();
  return site.page.evaluate(() => navigator.clipboard.readText());
}

test("a link opens the same level as a game, in another browser", async ({ site, browser }) => {
  await site.open(MAZE.replace("Halls", "미로 🐒"));
  await site.button("Short").click();
  const link = await copied(site, "Copy a link to play");
  const other = new Site(await browser.newPage());
  await other.page.goto(link);
  await expect(other.page.getByRole("heading", { level: 1 })).toHaveText("미로 🐒");
  await other.press("ArrowRight");
  await expect(other.win).toBeVisible();
  await other.page.close();
});

test("the C++ program holds the rules, and reads the judge's input", async ({ site }) => {
  await site.open(MAZE);
  const program = await copied(site, "Copy C++");
  expect(program).toContain("step orthogonal");
  expect(program).toContain("int main() {\n    puzzle::read_input();");
});

test("a damaged or vast link is a message", async ({ site, page }) => {
  for (const link of [linkTo(MAZE).slice(0, -9), linkTo(" ".repeat(2 << 20))]) {
    await page.goto(link);
    await expect(page.getByRole("alert")).toContainText("cut short or damaged");
    await site.button("Dismiss").click();
    await expect(site.output).toHaveText("4");
  }
});

test("a stranger's markup stays text, here and in a game that plays offline", async ({
  site,
  page,
  context,
}, { outputDir }) => {
  await site.open(HOSTILE);
  await expect(page.locator(".caption")).toHaveText(MARKUP);
  await expect(page.locator("img[src=x]")).toHaveCount(0);

  await site.button("Share").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    site.button("Download as a game").click(),
  ]);
  const file = `${outputDir}/${download.suggestedFilename()}`;
  await download.saveAs(file);
  await context.setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(MARKUP);
  await site.press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight");
  await expect(site.win).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
});
