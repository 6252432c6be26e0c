import { defineConfig } from "@playwright/test";

const PORT = 8731;

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  // From the folder above, so that the site is tested below a path.
  webServer: { command: `sirv . --dev --quiet --host 127.0.0.1 --port ${PORT}`, port: PORT },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/dist/`,
    launchOptions: { executablePath: process.env.CHROMIUM },
    viewport: { width: 1280, height: 800 },
    // With no graphics card, drawing the endless replay takes most of the tests' time.
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 20_000,
  },
});
