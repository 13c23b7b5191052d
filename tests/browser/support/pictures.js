// Redraws the pictures that the repository keeps of the page.
import { chromium } from "@playwright/test";
import { chromiumOptions, serve } from "./serve.js";

const PICTURES = [
  ["docs/explore.png", 1366, 768, "lang=en"],
  ["docs/explore.ko.png", 1366, 768, "lang=ko"],
  ["static/preview.png", 1200, 630, "lang=en"],
];

const [site, browser] = await Promise.all([serve("dist"), chromium.launch(chromiumOptions)]);
for (const [path, width, height, fragment] of PICTURES) {
  const page = await browser.newPage({ viewport: { width, height } });
  await page.goto(`${site.url}#${fragment}`);
  await page.locator("[data-testid=grid] text").first().waitFor();
  await page.screenshot({ path });
}
await browser.close();
site.close();
