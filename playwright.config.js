import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/browser/support/serve.js";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { viewport: { width: 1366, height: 768 }, locale: "en-US", actionTimeout: 20_000, launchOptions: chromiumOptions },
  projects: [
    { name: "chromium" },
    { name: "firefox", testMatch: "engines.spec.js" },
    // Safari allows one session at a time.
    { name: "webkit", testMatch: "engines.spec.js", workers: process.platform === "darwin" ? 1 : undefined },
  ],
});
