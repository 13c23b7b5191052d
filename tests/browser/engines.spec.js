// What has to hold in every engine. These tests run in Chromium, Firefox and WebKit.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test as base } from "@playwright/test";
import { ENGINES } from "./support/engines.js";
import { listen, serve } from "./support/serve.js";

const test = base.extend({
  tab: async ({}, use, { project }) => {
    test.skip(project.name === "webkit" && process.platform === "darwin" && !process.env.WEBKIT_DRIVER, "Safari's driver is not set up");
    const tab = await ENGINES[project.name]();
    await use(tab);
    await tab.close();
  },

  /** Serves a folder until the test ends. */
  host: async ({}, use) => {
    const sites = [];
    await use(async (folder, options) => {
      sites.push(await serve(folder, options));
      return sites.at(-1);
    });
    for (const site of sites) site.close();
  },

  /** Opens an address in a frame of another origin. The frame fills the tab, so their coordinates agree. */
  openSandboxed: async ({ tab }, use) => {
    let frame;
    const post = await listen((request, response) => html(frame)(request, response));
    await use(async (address) => {
      frame = `<iframe sandbox="allow-scripts" src="${address}" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>`;
      await tab.goto(post.url);
      await tab.enterFrame();
    });
    post.close();
  },
});

const id = (name) => `[data-testid="${name}"]`;
const html = (text) => (_, response) => response.setHeader("Content-Type", "text/html").end(text);
const built = (ending) => readFileSync(`dist/${readdirSync("dist").find((name) => name.startsWith("threadgrid-") && name.endsWith(ending))}`);
const wasmRequests = (site) => site.requests.filter((path) => path.endsWith(".wasm"));

const valueOf = (tab, name) => tab.evaluate((selector) => document.querySelector(selector)?.value, id(name));
const dataOf = (tab, name) => tab.evaluate((selector) => ({ ...document.querySelector(selector)?.dataset }), id(name));
const visibleText = (tab) => tab.evaluate(() => document.body.innerText);

/** Clicks, with the mouse, the first element that matches and, if `text` is given, reads so. */
async function click(tab, selector, text = null) {
  const findCentre = ([selector, text]) => {
    const element = [...document.querySelectorAll(selector)].find((each) => text === null || each.textContent.trim() === text);
    if (!element) return null;
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  await expect.poll(() => tab.evaluate(findCentre, [selector, text])).not.toBeNull();
  await tab.clickAt(...(await tab.evaluate(findCentre, [selector, text])));
}

async function expectIds(tab, ...values) {
  const fields = ["group-id", "group-thread-id", "dispatch-thread-id", "group-index"];
  for (const [at, value] of values.entries()) await expect.poll(() => valueOf(tab, fields[at])).toBe(value);
}

/** Picks a thread of the home example with the mouse, then the one below it with a key. */
async function useGrid(tab) {
  await expectIds(tab, "2, 1, 0", "1, 3, 0", "9, 7, 0", "13");
  await click(tab, `${id("grid")} svg text`, "3,0");
  await expectIds(tab, "0, 0, 0", "3, 0, 0", "3, 0, 0", "3");
  await tab.press("ArrowDown");
  await expectIds(tab, "0, 0, 0", "3, 1, 0", "3, 1, 0", "7");
}

test("the grid, the GPU check and a quiz work", async ({ tab, host }, { project }) => {
  const site = await host("dist");
  await tab.goto(`${site.url}#lang=en`);
  await tab.evaluate(() => {
    window.errors = [];
    addEventListener("error", (event) => window.errors.push(event.message));
    addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
  });
  await useGrid(tab);

  await tab.evaluate(() => (location.hash = "numthreads=16,16&dispatch=64,64&lang=en"));
  await expect.poll(() => valueOf(tab, "dispatch-x")).toBe("64");
  await click(tab, id("verify-run"));
  if (project.name === "webkit" && !(await tab.evaluate(() => "gpu" in navigator))) {
    await expect.poll(() => dataOf(tab, "verify-result")).toMatchObject({ state: "unavailable" });
    expect(await visibleText(tab)).toContain("has no WebGPU");
  } else {
    await expect.poll(() => dataOf(tab, "verify-result"), { timeout: 90_000 }).toMatchObject({ state: "match", checked: "1048576" });
  }

  await tab.evaluate(() => (location.hash = "view=quiz&ask=dispatch-thread-id"));
  await click(tab, id("answer"));
  await tab.type("9 7 0");
  await tab.press("Enter");
  await expect.poll(() => dataOf(tab, "feedback")).toMatchObject({ verdict: "right" });
  expect(await tab.evaluate(() => window.errors)).toEqual([]);
});

test("Back and a reload keep the chosen thread", async ({ tab, host }) => {
  const site = await host("dist");
  const link = () => tab.evaluate(() => location.hash);
  await tab.goto(`${site.url}#lang=en`);
  await useGrid(tab);
  await expect.poll(link).toContain("thread=3,1,0");
  await click(tab, "button", "Quiz");
  await expect.poll(link).toContain("view=quiz");
  await tab.evaluate(() => history.back());
  await expect.poll(link).not.toContain("view=quiz");
  await expectIds(tab, "0, 0, 0", "3, 1, 0");
  await tab.reload();
  await expectIds(tab, "0, 0, 0", "3, 1, 0");
});

test("the wasm is downloaded once", async ({ tab, host }) => {
  // No cache may hide a second request.
  const uncached = (_, response) => response.writeHead(200, { "Content-Type": "application/wasm", "Cache-Control": "no-store" }).end(built(".wasm"));
  const site = await host("dist", { overrides: { ".wasm": uncached } });
  await tab.goto(site.url);
  await expectIds(tab, "2, 1, 0");
  expect(wasmRequests(site)).toHaveLength(1);
});

test("ten embeds share one download", async ({ tab, host }) => {
  const site = await host("dist");
  // An embed tells its parent its height once it is drawn.
  const counter = `<script>drawn = new Set(); onmessage = ({ data, source }) => data.threadgridHeight && drawn.add(source)</script>`;
  const frames = `<iframe src="${site.url}#embed=1" width="250" height="300"></iframe>`.repeat(10);
  const post = await host("dist", { overrides: { "/": html(counter + frames) } });
  await tab.goto(post.url);
  await expect.poll(() => tab.evaluate(() => window.drawn.size)).toBe(10);
  expect(wasmRequests(site)).toHaveLength(1);
});

test("the wasm's download waits for no script", async ({ tab, host }) => {
  const afterWasm = async (request, response) => {
    await expect.poll(() => wasmRequests(site)).not.toEqual([]);
    response.setHeader("Content-Type", "text/javascript").end(readFileSync(`dist${request.url}`));
  };
  const site = await host("dist", { overrides: { ".js": afterWasm } });
  await tab.goto(site.url);
  await expectIds(tab, "2, 1, 0");
});

test("the page works in a sandboxed frame", async ({ tab, host, openSandboxed }) => {
  const site = await host("dist");
  await openSandboxed(`${site.url}#embed=1`);
  await useGrid(tab);
  expect(wasmRequests(site)).toHaveLength(1);
});

test("without CORS, a sandboxed frame points to the single file, which works there", async ({ tab, host, openSandboxed }) => {
  const site = await host("dist", { cors: false, overrides: { "/threadgrid.html": html(readFileSync("release/threadgrid.html")) } });
  await openSandboxed(`${site.url}#embed=1`);
  await expect.poll(() => visibleText(tab)).toMatch(/CORS.*threadgrid\.html/);
  await openSandboxed(`${site.url}threadgrid.html#embed=1`);
  await useGrid(tab);
});

for (const [folder, file] of [["dist", "index.html"], ["release", "threadgrid.html"]]) {
  for (const place of ["a tab", "a sandboxed frame"]) {
    test(`${file} in ${place} runs no other script and calls no other host`, async ({ tab, host, openSandboxed }) => {
      const site = await host(folder);
      const stranger = await host("dist");
      const open = place === "a tab" ? tab.goto : openSandboxed;
      await open(site.url + file);
      await expectIds(tab, "2, 1, 0");
      const outcomes = await tab.evaluate(async (stranger) => {
        const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
        const load = (tag, src) => new Promise((resolve) => add(tag, { src, onload: () => resolve("loaded"), onerror: () => resolve("refused") }));
        add("script", { text: "document.title = 'ran'" });
        return {
          inline: document.title === "ran" ? "loaded" : "refused",
          script: await load("script", `${stranger}embed.js`),
          image: await load("img", `${stranger}icon.svg`),
          fetch: await fetch(stranger).then(() => "loaded", () => "refused"),
        };
      }, stranger.url);
      expect(outcomes).toEqual({ inline: "refused", script: "refused", image: "refused", fetch: "refused" });
      expect(stranger.requests).toEqual([]);
    });
  }
}

test.describe("a page that cannot start says why", () => {
  const missing = (_, response) => response.writeHead(404).end();
  const halfOf = (ending) => built(ending).subarray(0, built(ending).length / 2);
  const shortened = (ending, type) => (_, response) => response.setHeader("Content-Type", type).end(halfOf(ending));
  const dropped = (_, response) => {
    response.writeHead(200, { "Content-Type": "application/wasm", "Content-Length": built(".wasm").length });
    response.write(halfOf(".wasm"), () => response.destroy());
  };
  const pageAfter = (markup) => (request, response) => html(readFileSync("dist/index.html", "utf8").replace(/<meta charset.*?>/, `$&${markup}`))(request, response);

  const INCOMPLETE = /missing or was cut short/;
  const FAULTS = [
    ["the scripts are missing", { ".js": missing }, INCOMPLETE],
    ["the glue script is cut short", { ".js": shortened(".js", "text/javascript") }, INCOMPLETE],
    ["the wasm is missing", { ".wasm": missing }, INCOMPLETE],
    ["the wasm is cut short", { ".wasm": shortened(".wasm", "application/wasm") }, INCOMPLETE],
    ["the connection drops", { ".wasm": dropped }, INCOMPLETE],
    ["there is no WebAssembly", { "/": pageAfter("<script>delete window.WebAssembly</script>") }, /needs WebAssembly/],
    ["scripts are blocked", { "/": pageAfter(`<meta http-equiv="Content-Security-Policy" content="script-src 'none'">`) }, /needs JavaScript/],
  ];

  async function expectOnly(tab, message) {
    await expect.poll(() => visibleText(tab)).toMatch(message);
    const text = await visibleText(tab);
    expect(text).toMatch(/요\./);
    expect(text.replace(message, "")).not.toMatch(/Loading|CORS|needs/);
  }

  for (const [fault, overrides, message] of FAULTS) {
    test(fault, async ({ tab, host }) => {
      await tab.goto((await host("dist", { overrides })).url);
      await expectOnly(tab, message);
    });
  }

  test("the wasm is missing in a sandboxed frame", async ({ tab, host, openSandboxed }) => {
    // Many hosts leave their CORS header off error pages.
    const bare = (request, response) => {
      response.removeHeader("Access-Control-Allow-Origin");
      missing(request, response);
    };
    await openSandboxed((await host("dist", { overrides: { ".wasm": bare } })).url);
    await expectOnly(tab, INCOMPLETE);
  });

  test("the single file is cut short", async ({ tab }, testInfo) => {
    const whole = readFileSync("release/threadgrid.html");
    const path = testInfo.outputPath("threadgrid.html");
    writeFileSync(path, whole.subarray(0, whole.length / 2));
    await tab.goto(pathToFileURL(path).href);
    await expectOnly(tab, INCOMPLETE);
  });

  test("the site is opened from disk", async ({ tab }) => {
    await tab.goto(pathToFileURL("dist/index.html").href);
    await expectOnly(tab, /from disk.*threadgrid\.html/);
  });
});

test("the wasm may be served as any type", async ({ tab, host }) => {
  const untyped = (_, response) => response.setHeader("Content-Type", "application/octet-stream").end(built(".wasm"));
  await tab.goto((await host("dist", { overrides: { ".wasm": untyped } })).url);
  await expectIds(tab, "2, 1, 0");
});

test.describe("Run finds the example's race, and the fix can be undone", () => {
  const expectState = (tab, state) => expect.poll(() => dataOf(tab, "run-result")).toMatchObject({ state });

  async function expectToRun(tab) {
    await expectState(tab, "fault");
    expect(await dataOf(tab, "finding")).toMatchObject({ kind: "race", resource: "tile" });
    await click(tab, `${id("fix")}:enabled`);
    await expectState(tab, "clean");
    await tab.evaluate(() => document.execCommand("undo"));
    await expectState(tab, "fault");
    await tab.type("=)");
    await expectState(tab, "unreadable");
  }

  test("in a tab", async ({ tab, host }) => {
    await tab.goto(`${(await host("dist")).url}#view=run`);
    await expectToRun(tab);
  });

  test("in a sandboxed frame", async ({ tab, host, openSandboxed }) => {
    await openSandboxed(`${(await host("dist")).url}#view=run&embed=1`);
    await expectToRun(tab);
  });

  test("in the single file, in a sandboxed frame without CORS", async ({ tab, host, openSandboxed }) => {
    await openSandboxed(`${(await host("release", { cors: false })).url}threadgrid.html#view=run&embed=1`);
    await expectToRun(tab);
  });

  test("in the single file, from disk", async ({ tab }) => {
    await tab.goto(`${pathToFileURL("release/threadgrid.html").href}#view=run`);
    await expectToRun(tab);
  });
});

test("Run paints the black strip, on screen and in the image to share", async ({ tab, host }) => {
  await tab.goto(`${(await host("dist")).url}#view=run&example=black-strip&lang=en`);
  const blueAt = (selector, down) =>
    tab.evaluate(
      ([selector, down]) => {
        const picture = document.querySelector(selector);
        if (!picture) return null;
        const context = document.createElement("canvas").getContext("2d");
        context.drawImage(picture, 0, 0, 100, 100);
        return context.getImageData(50, down, 1, 1).data[2];
      },
      [selector, down],
    );
  const expectStrip = async (selector) => {
    await expect.poll(() => blueAt(selector, 50)).toBeGreaterThan(100);
    expect(await blueAt(selector, 95)).toBeLessThan(30);
  };
  await expectStrip(`[data-name="result"] ${id("raster")}`);
  await click(tab, "button", "Share");
  await expectStrip(".preview image");
});

test("Run says so when the host forbids workers", async ({ tab, host }) => {
  const forbidding = (request, response) => {
    response.setHeader("Content-Security-Policy", "worker-src 'none'");
    html(readFileSync("dist/index.html"))(request, response);
  };
  await tab.goto(`${(await host("dist", { overrides: { "/": forbidding } })).url}#view=run&lang=en`);
  await expect.poll(() => visibleText(tab)).toMatch(/not allowed to start/);
});
