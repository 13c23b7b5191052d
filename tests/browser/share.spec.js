import { readFileSync } from "node:fs";
import { ALL_KINDS, expect, miss, test } from "./support/fixtures.js";

async function download(app, page, format) {
  const [file] = await Promise.all([page.waitForEvent("download"), app.id(`download-${format}`).click()]);
  return readFileSync(await file.path());
}

test("velog gets a linked image, with the public address and the look pinned", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open("numthreads=8,8&dispatch=4,2&thread=19,10");
  await app.share("velog");
  await expect(page.getByText("readers cannot reach it")).toBeVisible();
  await app.id("public-address").fill("me.example.org/threadgrid/");
  await app.id("image-address").fill("![](https://cdn.example.org/a.png)");
  await page.getByRole("combobox", { name: "Language" }).selectOption({ label: "한국어" });
  await expect(app.id("snippet")).toContainText("lang=ko");
  await app.button("Copy").click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toMatch(/^\[!\[.*선택한 스레드.*\(19, 10, 0\).*\]\(https:\/\/cdn\.example\.org\/a\.png\)\]\(https:\/\/me\.example\.org\/threadgrid\/#view=explore&numthreads=8,8,1&dispatch=4,2,1&thread=19,10,0&lang=ko&theme=light&api=hlsl\)$/);
  const png = await download(app, page, "png");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1760]);
});

test("an iframe keeps the camera and labels, and its preview adds no history", async ({ app, page }) => {
  await app.open("numthreads=8,8&dispatch=40,20&cells=group-index&camera=100.50,60.50,10.00");
  const entries = await page.evaluate(() => history.length);
  await app.share("GitHub Pages, Jekyll, mdBook");
  await page.getByLabel("Lock the launch").check();
  await expect(app.id("snippet")).toHaveText(/^<iframe src=".*cells=group-index&amp;camera=100.50,60.50,10.00.*embed=1&amp;lock=1.*loading="lazy"/);
  await expect(page.frameLocator("iframe").getByTestId("numthreads-x")).not.toBeEditable();
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("a blocked clipboard leaves the text selected", async ({ app, page }) => {
  await app.open();
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("blocked"))));
  await app.button("Share").click();
  await app.button("Copy").click();
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toMatch(/^http.*#view=explore/);
});

test("the SVG stands alone, and text from a link stays text in it", async ({ app, page }) => {
  const hostile = '"><script>alert(1)</script>\u0001';
  await app.open(`view=check&data=10,7&index=${encodeURIComponent(hostile)}`);
  await app.share("WordPress.com");
  expect(await app.id("snippet").innerText()).not.toContain("<script");
  const svg = (await download(app, page, "svg")).toString();
  const parsed = await page.evaluate((svg) => {
    const image = new DOMParser().parseFromString(svg, "image/svg+xml");
    return { tags: [...new Set([...image.querySelectorAll("*")].map((element) => element.tagName))].sort(), text: image.documentElement.textContent };
  }, svg);
  expect(parsed.tags).toEqual(["g", "path", "svg", "text", "tspan"]);
  expect(parsed.text.replaceAll("\u00a0", " ")).toMatch(/Dispatch\(3, 2, 1\).*<script>alert\(1\)/);
  expect(svg).not.toMatch(/var\(|class=/);
});

test("a quiz's image, alt text and link hold no answer, and a set can be linked", async ({ app, page }) => {
  await app.open("view=quiz&ask=threads-per-group,dispatch-thread-id,group-index");
  await app.answer("16", "right");
  await app.share("GitHub README");
  for (const text of [await app.id("poster").textContent(), await app.id("snippet").innerText()]) {
    const words = text.replace(/127\.0\.0\.1:\d+/, "");
    expect(words).toMatch(/How\smany\sthreads/);
    expect(words).not.toMatch(/16|13|9,\s?7/);
  }
  await page.getByRole("combobox", { name: "What to share" }).selectOption({ index: 1 });
  await page.getByRole("dialog").getByLabel("Spare threads").check();
  await expect(app.id("snippet")).toHaveText(/#view=quiz&kinds=[\w,-]+,spare-threads&length=10&/);
});

test("a whole quiz is shared, from the score too", async ({ app, page }) => {
  await app.open(`view=quiz&kinds=${ALL_KINDS}`);
  const asked = [];
  for (let question = 0; question < 14; question++) {
    asked.push((await app.id("given").textContent()) + (await app.id("question").textContent()));
    await miss(app);
  }
  await app.share();
  await expect(app.id("poster")).toContainText(/14\.\s/);
  await app.open(new URL(await app.id("snippet").textContent()).hash.slice(1));
  for (const text of asked) {
    expect((await app.id("given").textContent()) + (await app.id("question").textContent())).toBe(text);
    await miss(app);
  }
  await expect(page.getByText("0 of 14")).toBeVisible();
});

test("a picked element, the waves and a turned overview are in the link and the image", async ({ app, page }) => {
  await app.open("view=check&data=10,7&index=id.y*width%2Bid.x");
  await app.clickCell("2+", 3);
  await app.share();
  await expect(app.id("snippet")).toHaveText(/element=1,2,0/);

  await app.open("numthreads=4,4,2&dispatch=2,1,2");
  await app.id("overview").first().press("ArrowLeft");
  await app.button("Waves").click();
  await expect(app.id("overlay")).toContainText("Measured");
  await app.share();
  await expect(app.id("poster")).toContainText(/w0.*as\smeasured.*slice\sby\sslice/s);
  await expect(app.id("snippet")).not.toHaveText(/wave=/);
  await page.keyboard.press("Escape");
  await page.getByRole("combobox", { name: "Lanes in a wave" }).selectOption("8");
  await app.share();
  await expect(app.id("snippet")).toHaveText(/rotation=49,32&overlay=waves&wave=8/);
});

test("an image's path is kept", async ({ app }) => {
  await app.open();
  await app.share("GitHub README");
  await app.id("image-address").fill('![](./images/a.png "A grid")');
  await expect(app.id("snippet")).toContainText("](./images/a.png)](");
});

test("an edit in the preview reaches the snippet, and Escape there closes the dialog", async ({ app, page }) => {
  await app.open();
  await app.share("My own site (HTML)");
  const field = page.frameLocator("iframe").getByTestId("dispatch-x");
  await field.selectText();
  await page.keyboard.type("12");
  await expect(app.id("snippet")).toHaveText(/dispatch=12,2,1/);
  await expect(field).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toHaveCount(0);
  await expect(app.id("group-count")).toHaveText("24");
});

test.describe("in a sandbox that blocks downloads", () => {
  test.use({ expectedErrors: /Download is disallowed/ });

  test("the PNG is shown, with the reason", async ({ post }) => {
    const [frame] = await post('<iframe sandbox="allow-scripts" src="http://127.0.0.1:8080/" width="1200" height="700"></iframe>');
    await frame.share();
    await frame.id("download-png").click();
    const dialog = frame.element.contentFrame().locator("dialog");
    await expect(dialog).toContainText("barred from downloading");
    await expect(dialog.locator("img")).toHaveJSProperty("naturalWidth", 1760);
  });
});
