// What the page downloads, and how soon it shows.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { listen, serve } from "../browser/support/serve.js";
import { budget, medianOf, ms, row } from "./report.js";

const gzipped = (file) => gzipSync(readFileSync(join("dist", file)), { level: 9 });

export async function download({ page, open, site }) {
  site.requests.length = 0;
  await open();
  const report = (what, allowed) => {
    // A browser with no window asks for no icon.
    const files = new Set(["icon.svg", ...site.requests.map((path) => path.slice(1) || "index.html")]);
    const kilobytes = [...files].reduce((sum, file) => sum + gzipped(file).length, 0) / 1000;
    budget(what, `${kilobytes.toFixed(0)} KB`, "", `${allowed} KB`, kilobytes <= allowed);
  };
  report("Downloaded for the first picture, gzipped", 250);
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByTestId("finding").waitFor();
  report("Downloaded in all for a first run, gzipped", 600);
}

const LINKS = {
  "on loopback": { latency: 0, downloadThroughput: -1 },
  "at 1.6 Mbit/s with 150 ms of latency": { latency: 150, downloadThroughput: 200_000 },
};

export async function startup({ page }) {
  const folder = mkdtempSync(join(tmpdir(), "threadgrid-"));
  for (const file of readdirSync("dist")) writeFileSync(join(folder, `${file}.gz`), gzipped(file));
  const site = await serve(folder);
  const network = await page.context().newCDPSession(page);
  await network.send("Network.enable");
  for (const [name, conditions] of Object.entries(LINKS)) {
    await network.send("Network.emulateNetworkConditions", { offline: false, uploadThroughput: -1, ...conditions });
    const time = await medianOf(3, async () => {
      await network.send("Network.clearBrowserCache");
      await page.goto("about:blank");
      await page.goto(site.url, { waitUntil: "commit" });
      return page.evaluate(() => probe.started());
    });
    row(`First picture, uncached, ${name}`, ms(time));
  }
  site.close();
  rmSync(folder, { recursive: true });
}

export async function embeds({ page, site }) {
  const frames = Array.from({ length: 10 }, (_, at) => `<iframe src="${site.url}#embed=1&dispatch=${3 ** at},2" width="400" height="400"></iframe>`);
  const post = await listen((_, response) => response.setHeader("Content-Type", "text/html").end(frames.join("")));
  site.requests.length = 0;
  const began = performance.now();
  await page.goto(post.url);
  await Promise.all(page.mainFrame().childFrames().map((frame) => frame.evaluate(() => probe.until(() => probe.id("grid")?.firstChild))));
  const downloads = site.requests.filter((path) => path.endsWith(".wasm")).length;
  row("Ten embeds, until all are drawn", `${ms(performance.now() - began)}, with ${downloads} download of the wasm`);
  post.close();
}
