import puppeteer from "puppeteer-core";
import { expect, test } from "./support/fixtures.js";

// Playwright can only drive a Firefox of its own making, so this one is driven over WebDriver BiDi.
test("the main job passes in Firefox", async ({ site }) => {
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    extraPrefsFirefox: { "dom.webgpu.enabled": true, "gfx.webgpu.ignore-blocklist": true },
  });
  try {
    const page = await firefox.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    const id = (name) => `[data-testid="${name}"]`;
    const read = (name, attribute) => page.$eval(id(name), (element, attribute) => (attribute ? element.getAttribute(attribute) : element.value), attribute).catch(() => null);
    await page.setViewport({ width: 1366, height: 768 });
    await page.goto(`${site.url}#lang=en`);
    await expect.poll(() => read("dispatch-thread-id")).toBe("9, 7, 0");

    const cell = await (await page.waitForSelector(`${id("grid")} svg text`)).boundingBox();
    await page.mouse.click(cell.x + cell.width / 2, cell.y + cell.height / 2);
    await page.keyboard.press("ArrowDown");
    await expect.poll(() => read("group-index")).toBe("4");

    await page.evaluate(() => (location.hash = "numthreads=16,16&dispatch=64,64"));
    await expect.poll(() => read("dispatch-x")).toBe("64");
    await page.click(id("verify-run"));
    await expect.poll(() => read("verify-result", "data-state"), { timeout: 60_000 }).toBe("match");
    expect(await read("verify-result", "data-checked")).toBe("1048576");

    await page.evaluate(() => (location.hash = "view=quiz&ask=dispatch-thread-id"));
    await (await page.waitForSelector(id("answer"))).type("9 7 0");
    await page.keyboard.press("Enter");
    await expect.poll(() => read("feedback", "data-verdict")).toBe("right");
    expect(errors).toEqual([]);
  } finally {
    await firefox.close();
  }
});
