import { readFileSync } from "node:fs";
import { expect, PHONE, test } from "./support/fixtures.js";

const POST = readFileSync("examples/post.html", "utf8");

for (const sandbox of ["", 'sandbox="allow-scripts" ']) {
  test(`a post's figure, lesson step and quiz all work ${sandbox}`, async ({ post, page }) => {
    const [figure, lesson, quiz] = await post(POST.replaceAll("<iframe ", `<iframe ${sandbox}`));
    await figure.expectIds("2, 1, 0");
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe("BODY");
    const entries = await page.evaluate(() => history.length);
    await figure.clickCell("3,0");
    await figure.expectIds("0, 0, 0", "3, 0, 0");
    await expect(figure.element.contentFrame().locator(".address")).toHaveText(/^http.*thread=3,0,0&lang=en&theme=light$/);
    await figure.verify("match");

    await figure.id("grid").hover();
    const scrolled = await page.evaluate(() => scrollY);
    await expect(async () => {
      await page.mouse.wheel(0, 60);
      expect(await page.evaluate(() => scrollY)).toBeGreaterThan(scrolled);
    }).toPass();
    await expect(figure.button("Zoom out")).toHaveAttribute("aria-disabled", "true");

    await lesson.element.scrollIntoViewIfNeeded();
    await lesson.clickCell("3,1");
    await expect(lesson.id("goal")).toHaveAttribute("data-state", "reached");
    await quiz.element.scrollIntoViewIfNeeded();
    await quiz.answer("9,7,0", "right");
    expect(await page.evaluate(() => history.length)).toBe(entries);
  });
}

test("ten embeds stay independent and share one download", async ({ post, site }) => {
  const frame = (n) => `<iframe src="http://127.0.0.1:8080/#embed=1&dispatch=${n}" width="360" height="300"></iframe>`;
  site.requests.length = 0;
  const frames = await post(Array.from({ length: 10 }, (_, at) => frame(at + 1)).join(""));
  await frames[0].id("dispatch-x").fill("77");
  for (const [at, each] of frames.entries()) await expect(each.id("group-count")).toHaveText(String(at ? at + 1 : 77));
  expect(site.requests.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
});

test("the script fits frames to their content, and heeds no other sender", async ({ post, page }) => {
  const [, , quiz] = await post(`${POST}<iframe height="50" srcdoc="x"></iframe><script async src="http://127.0.0.1:8080/embed.js"></script>`);
  const height = async () => Number(await quiz.element.getAttribute("height"));
  await quiz.element.scrollIntoViewIfNeeded();
  await expect.poll(height).toBeLessThan(400);
  await quiz.answer("7,5,0", "wrong");
  await expect.poll(height).toBeGreaterThan(550);
  await page.locator("iframe").last().contentFrame().locator("body").evaluate(() => parent.postMessage({ threadgridHeight: 999 }, "*"));
  await page.evaluate(() => new Promise((resolve) => {
    addEventListener("message", ({ data }) => data.threadgridHeight === 998 && resolve());
    postMessage({ threadgridHeight: 998 }, "*");
  }));
  await expect(page.locator('iframe[height="999"], iframe[height="998"]')).toHaveCount(0);
});

/** What Share gives for a link. */
async function snippetOf(app, page, fragment) {
  await app.open(fragment);
  await page.locator("header .primary").click();
  await page.locator("dialog select").first().selectOption({ index: 1 });
  await expect(app.id("snippet")).toContainText("<iframe");
  return app.id("snippet").textContent();
}

const FIGURES = [
  "view=explore",
  "numthreads=16,16&dispatch=120,68&thread=1337,742",
  "numthreads=10,8,3&dispatch=5,3,2",
  "numthreads=65535,2000,70&dispatch=70000,70000,70000",
  "threads=1000,700&numthreads=16,8&overlay=waves&wave=32",
  ...[1, 2, 3, 4, 5, 6, 7, 8].map((step) => `view=learn&step=${step}`),
  "view=quiz&level=3d&ask=dispatch-thread-id&numthreads=5,4,3&dispatch=4,3,2",
  "view=quiz&ask=find-thread&numthreads=16,16&dispatch=120,68",
  "view=check&numthreads=16,16&dispatch=120,67&data=1920,1080",
  "view=check&data=10,7&index=id.y*height%2Bid.x&guard=id.x<width",
  "view=check&numthreads=2048&dispatch=2&data=5000",
  "view=check&numthreads=8,8,4&dispatch=12,6,2&data=100,50,9",
  "view=run&example=missing-guard",
  "view=run&example=halo&cost=1",
  "view=learn&step=halo",
  "view=learn&step=banks",
];

test.describe("with a touch screen, whose fields are the largest", () => {
  test.use({ hasTouch: true });

  for (const api of ["hlsl", "wgsl", "glsl", "metal", "cuda", "opencl"]) {
    test(`the snippet's height leaves nothing to scroll from 320 px, in ${api}`, async ({ app, post, page }) => {
      test.slow();
      for (const fragment of FIGURES.flatMap((figure) => ["en", "ko"].map((lang) => `${figure}&api=${api}&lang=${lang}`))) {
        await page.setViewportSize({ width: 900, height: 1600 });
        const [embed] = await post(`<body style="margin: 0; overflow: hidden">${await snippetOf(app, page, fragment)}`);
        const frame = embed.element.contentFrame();
        await frame.locator("footer").waitFor();
        if (fragment.includes("ask=dispatch")) await embed.answer("1, 1, 1", "wrong");
        if (fragment.includes("view=run")) await embed.expectRun("fault");
        if (/step=[a-z]/.test(fragment)) await embed.id("reasons").waitFor();
        for (const width of [320, 360, 420, 570, 700, 880]) {
          await page.setViewportSize({ width, height: 1600 });
          await expect.poll(() => frame.locator("html").evaluate(() => innerWidth)).toBe(width);
          const excess = await frame.locator("html").evaluate((root) => [root.scrollWidth - innerWidth, root.scrollHeight - innerHeight]);
          expect.soft(excess, `${fragment} at ${width} px`).toEqual([0, 0]);
        }
      }
    });
  }
});

test("answering never scrolls the article, and a missed question can be tried again", async ({ app, post, page }) => {
  await app.open("view=quiz&ask=total-threads");
  await app.answer("1", "wrong");
  const snippet = await snippetOf(app, page, "view=quiz&ask=dispatch-thread-id");
  const [quiz] = await post(`<div style="height: 450px"></div>${snippet}<div style="height: 2000px"></div>`);
  await quiz.answer("7, 5", "wrong");
  await page.keyboard.press("Enter");
  await expect(quiz.id("score")).toBeFocused();
  await expect(quiz.element.contentFrame().locator(".summary li")).toHaveText(["Global ID"]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await quiz.answer("9, 7", "right");
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("Copy works in a frame on another origin", async ({ app, post, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const [check] = await post(await snippetOf(app, page, "view=check&data=12,8"));
  await check.element.contentFrame().locator(".side > details > summary").click();
  await check.button("Copy").last().click();
  await expect(check.element.contentFrame().getByText("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("[numthreads(4, 4, 1)]");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("an author's close-up leaves swipes to the article", async ({ post }) => {
    const [figure] = await post('<iframe src="http://127.0.0.1:8080/#embed=1&dispatch=90,90&camera=50.00,50.00,9.00" height="720"></iframe>');
    await expect(figure.id("grid")).toHaveCSS("touch-action", "pan-y");
  });
});
