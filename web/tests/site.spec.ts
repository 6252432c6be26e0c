import { existsSync, readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { inRepository, read } from "../tools/paths.ts";
import { expect, test } from "./site.ts";

test("the first load is under 2 MB compressed", async ({ site, page }) => {
  const paths = new Set<string>();
  page.on(
    "request",
    (request) => request.url().startsWith("http") && paths.add(new URL(request.url()).pathname),
  );
  await page.goto("index.html");
  await expect(site.output).toHaveText("4");
  const sizes = [...paths].map((path) => gzipSync(readFileSync(inRepository(`web${path}`))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`The first load is ${total} bytes with gzip.`);
  expect(total).toBeLessThan(2_000_000);
});

test("the manual is readable, and its examples open", async ({ site, page }) => {
  await page.goto("manual/index.html");
  await page.getByRole("navigation").getByRole("link", { name: "Tutorial" }).click();
  await page.getByRole("link", { name: "Open in the playground" }).first().click();
  await expect(site.levels.first()).toBeVisible();
  await expect(site.editor).toContainText("move");
});

test("the manual's links lead to its files and headings", () => {
  const broken = [];
  for (const file of readdirSync(inRepository("web/dist/manual")).filter((file) =>
    file.endsWith(".html"),
  )) {
    for (const [link, path, anchor] of read(`web/dist/manual/${file}`).matchAll(
      / (?:href|src)="(?!http)([^"#]*)(?:#([^"]*))?"/g,
    )) {
      const target = `web/dist/manual/${path || file}`;
      const isHeading = anchor && !anchor.includes("=");
      if (
        !existsSync(inRepository(target)) ||
        (isHeading && !read(target).includes(`id="${anchor}"`))
      )
        broken.push(file + link);
    }
  }
  expect(broken).toEqual([]);
});
