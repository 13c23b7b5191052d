import { readFileSync } from "node:fs";
import { drive, expect, test as base } from "./support/fixtures.js";
import { listen } from "./support/serve.js";

const test = base.extend({
  /** Opens HTML on an origin of its own, and gives its frames. */
  post: async ({ page, site }, use) => {
    let html;
    const host = await listen((_, response) => response.setHeader("Content-Type", "text/html").end(html));
    await use(async (body) => {
      html = body.replaceAll("http://127.0.0.1:8080/", site.url);
      await page.goto(host.url);
      return (await page.locator("iframe").all()).map((frame) => ({ element: frame, ...drive(frame.contentFrame()) }));
    });
    host.close();
  },
});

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

for (const fragment of ["", "api=cuda", "numthreads=10,8,3&dispatch=5,3,2", "view=learn&step=4", "view=quiz", "view=check&dispatch=2,2&data=10,8"]) {
  test(`the snippet's height leaves nothing to scroll: #${fragment}`, async ({ app, post, page }) => {
    await app.open(fragment);
    await app.button("Share").click();
    await page.getByLabel("Where are you posting?").selectOption({ label: "My own site (HTML)" });
    const [{ element }] = await post(`<body style="margin: 0">${await app.id("snippet").textContent()}`);
    await element.contentFrame().locator("footer").waitFor();
    for (const width of [360, 600, 760, 900]) {
      await page.setViewportSize({ width, height: 1200 });
      const excess = () => element.contentFrame().locator("html").evaluate((root) => [innerWidth, root.scrollWidth, root.scrollHeight - innerHeight]);
      await expect.poll(excess).toEqual([width, width, 0]);
    }
  });
}
