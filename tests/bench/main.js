// Measures the release build through the page. docs/performance.md explains each row.
import { chromium } from "@playwright/test";
import { cpus } from "node:os";
import { chromiumOptions, serve } from "../browser/support/serve.js";
import { baseline, drawing } from "./drawing.js";
import { features, paste } from "./features.js";
import { analysis, memory, verification } from "./jobs.js";
import { download, embeds, startup } from "./loading.js";
import { pictures } from "./pictures.js";
import { installProbe } from "./probe.js";
import { budget } from "./report.js";
import { cost, course, files, oclgrind, scaling, typing } from "./run.js";

const BENCHMARKS = { download, startup, embeds, drawing, baseline, features, paste, verification, analysis, memory, oclgrind, scaling, typing, files, cost, course, pictures };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
if (!names.every((name) => name in BENCHMARKS)) {
  console.error(`Choose from: ${Object.keys(BENCHMARKS).join(", ")}`);
  process.exit(2);
}

const [site, browser] = await Promise.all([serve("dist"), chromium.launch(chromiumOptions)]);
console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log("| What | Measured | Baseline | Budget | |\n|---|---|---|---|---|");

const longTasks = [];
for (const name of names) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, locale: "en-US" });
  await context.exposeFunction("noteLongTask", (duration, link) => longTasks.push({ duration, name, link }));
  await context.addInitScript(installProbe);
  const page = await context.newPage();
  page.on("pageerror", (error) => {
    throw error;
  });
  const open = async (fragment = "") => {
    await page.goto("about:blank");
    await page.goto(`${site.url}#${fragment}`);
    await page.evaluate(() => probe.started());
  };
  await BENCHMARKS[name]({ page, open, site, browser });
  await context.close();
}

longTasks.sort((a, b) => b.duration - a.duration);
const [longest] = longTasks;
const measured = longest ? `${longest.duration} ms, in ${longest.name} (${longTasks.length} reached 50 ms)` : "under 50 ms";
budget("Longest task after start-up", measured, "", "50 ms", !longest);
if (process.env.VERBOSE) console.table(longTasks);

await browser.close();
site.close();
