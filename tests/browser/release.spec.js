import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, mainJob, test as base } from "./support/fixtures.js";
import { serve } from "./support/serve.js";

const test = base.extend({
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "threadgrid-"));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
});

test("the zip runs under a sub-path of a plain host", async ({ app, page, folder }) => {
  mkdirSync(join(folder, "course/week 3"), { recursive: true });
  execFileSync("unzip", ["-q", join("release", readdirSync("release").find((name) => name.endsWith(".zip"))), "-d", join(folder, "course/week 3")]);
  const host = await serve(folder, { cors: false });
  await page.goto(`${host.url}course/week 3/`);
  await mainJob(app);
  for (const [selector, attribute] of [["link[rel=icon]", "href"], ["meta[property='og:image']", "content"]]) {
    expect((await page.request.get(new URL(await page.locator(selector).getAttribute(attribute), page.url()).href)).ok()).toBe(true);
  }
  host.close();
});

test("the single file runs from disk with no network", async ({ app, page, context, folder }) => {
  copyFileSync("release/threadgrid.html", join(folder, "threadgrid.html"));
  await context.setOffline(true);
  await page.goto(pathToFileURL(join(folder, "threadgrid.html")).href);
  await mainJob(app);
  await app.button("Share").click();
  await expect(page.getByText("readers cannot reach it")).toBeVisible();
});

test.describe("when things go wrong", () => {
  test.use({ expectedErrors: /Content Security Policy|Failed to (fetch|load)|panicked|unreachable|already (mutably )?borrowed/ });

  test("the policy allows no other script", async ({ app, page }) => {
    await app.open();
    await page.evaluate(() => document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" })));
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
  });

  test("the page says that it is loading, and that it could not", async ({ page, site }) => {
    let fail;
    const failed = new Promise((resolve) => (fail = resolve));
    await page.route("**/*.wasm", (route) => failed.then(() => route.abort()));
    await page.goto(site.url, { waitUntil: "domcontentloaded" });
    await expect(page.getByText("Loading Threadgrid")).toBeVisible();
    fail();
    await expect(page.getByText("missing or was cut short")).toBeVisible();
  });

  test("a panic is owned up to, and a reload keeps the link", async ({ app, page }) => {
    await app.open("dispatch=7,7");
    // Yew panics when the DOM refuses an attribute.
    await page.evaluate(() => (Element.prototype.setAttribute = () => JSON.parse("")));
    await app.id("grid").press("ArrowRight");
    await expect(page.getByText("hit a bug")).toBeVisible();
    await app.button(/Reload/).click();
    await expect(app.id("group-count")).toHaveText("49");
  });
});

test("./dev gives its help to whoever asks, and refuses other words", () => {
  for (const words of [[], ["help"], ["--help"]]) {
    expect(execFileSync("./dev", words, { encoding: "utf8" })).toContain("Usage: ./dev COMMAND");
  }
  expect(() => execFileSync("./dev", ["tset"], { stdio: "pipe" })).toThrow(/Usage/);
});
