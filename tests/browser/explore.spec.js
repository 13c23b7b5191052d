import { expect, PHONE, test } from "./support/fixtures.js";

test("the home example, a click and the link", async ({ app, page }) => {
  await app.open();
  await app.expectTexts({ "group-count": "6", "threads-per-group": "16", "total-threads": "96" });
  await app.expectIds("2, 1, 0", "1, 3, 0", "9, 7, 0", "13");
  expect(await app.labels()).toEqual(expect.arrayContaining(["2 groups × 4", "+1", "1 group × 4", "+3"]));
  await app.clickCell("2,1", 1);
  await app.expectIds("1, 0, 0", "2, 1, 0", "6, 1, 0", "6");
  await expect(page).toHaveURL(/#view=explore&numthreads=4,4,1&dispatch=3,2,1&thread=6,1,0$/);
  await page.evaluate(() => (location.hash = "numthreads=10,8,3&dispatch=5,3,2&thread=27,13"));
  await app.expectIds("2, 1, 0", "7, 5, 0", "27, 13, 0", "57");
  await app.expectTexts({ "group-count": "30", "threads-per-group": "240", "total-threads": "7,200" });
});

test("bad sizes are named at the field, and nothing is lost", async ({ app }) => {
  await app.open();
  for (const [text, cause] of [["", /empty/], ["-2", /negative/], ["2.5", /fraction/], ["0", /zero/], ["70000", /65,535/], ["9".repeat(50), /too large/]]) {
    await app.id("numthreads-x").fill(text);
    await app.id("numthreads-x").blur();
    await expect(app.id("input-problem")).toHaveText(cause);
    await expect(app.id("numthreads-x")).toHaveValue(text);
    await expect(app.id("total-threads")).toHaveText("96");
  }
  await app.id("numthreads-x").fill("65535");
  await app.id("numthreads-y").fill("65535");
  await expect(app.id("input-problem")).toHaveText(/16,777,216/);
  await app.id("numthreads-x").fill("2");
  await expect(app.id("threads-per-group")).toHaveText("131,070");
  await expect(app.id("input-problem")).toHaveCount(0);
});

test("a tuple fills all three axes on Enter or paste, never mid-typing", async ({ app, page, context }) => {
  await app.open();
  await app.id("numthreads-x").fill("");
  await app.id("numthreads-x").pressSequentially("8x16");
  await expect(app.id("numthreads-y")).toHaveValue("4");
  await page.keyboard.press("Enter");
  await expect(app.id("numthreads-y")).toHaveValue("16");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("[numthreads(5,3,2)]"));
  await app.id("numthreads-y").selectText();
  await page.keyboard.press("ControlOrMeta+v");
  await expect(app.id("threads-per-group")).toHaveText("30");
  await app.id("dispatch-y").fill("1080/16");
  await expect(page.locator(".remark")).toHaveText(/1080 \/ 16 = 67/);
  await expect(app.id("group-count")).toHaveText("201");
});

test("a new link replaces what was being typed", async ({ app, page }) => {
  await app.open();
  await app.id("dispatch-x").fill("9x9");
  await page.evaluate(() => (location.hash = "dispatch=5,7"));
  await expect(app.id("dispatch-x")).toHaveValue("5");
  await expect(app.id("group-count")).toHaveText("35");
});

test("a message keeps the focus in its field, and a dialog keeps the GPU's result", async ({ app, page }) => {
  await app.open();
  await app.id("group-index").fill("99");
  await expect(app.id("input-problem")).toBeVisible();
  await expect(app.id("group-index")).toBeFocused();
  await app.verify("match");
  await app.button("Share").click();
  await page.keyboard.press("Escape");
  await expect(app.button("Share")).toBeFocused();
  await expect(app.id("verify-result")).toHaveAttribute("data-state", "match");
});

test("zero groups is an empty launch", async ({ app }) => {
  await app.open("dispatch=0,2");
  await expect(app.id("total-threads")).toHaveText("0");
  await expect(app.id("verify-run")).toBeDisabled();
  await expect(app.id("group-id")).toHaveCount(0);
  await expect(app.id("input-problem")).toHaveCount(0);
});

test("a damaged link names its fault and opens the rest", async ({ app }) => {
  await app.open("numthreads=<b>x</b>&dispatch=5,5&thread=99");
  await expect(app.id("input-problem")).toHaveText([/numthreads=<b>x<\/b>/, /thread.*\(19, 0, 0\)/]);
  await expect(app.id("group-count")).toHaveText("25");
});

test("each ID can be typed, with the way back shown", async ({ app, page }) => {
  await app.open("numthreads=16,16&dispatch=120,68");
  await app.id("dispatch-thread-id").fill("1234, 567");
  await app.expectIds("77, 35, 0", "2, 7, 0");
  await expect(page.locator(".ids")).toContainText("x: 1234 ÷ 16 = 77 remainder 2");
  await app.id("group-index").fill("35");
  await app.id("group-id").fill("1 2 0");
  await app.expectIds("1 2 0", "3, 2, 0", "19, 34, 0", "35");
  await app.id("group-thread-id").fill("16,0");
  await expect(app.id("input-problem")).toHaveText(/\(0, 0, 0\) to \(15, 15, 0\)/);
  await app.id("dispatch-x").fill("1");
  await app.expectIds("0, 2, 0", "15, 2, 0", "15, 34, 0", "47");
});

test("the far corner of the largest launch is exact", async ({ app }) => {
  await app.open("numthreads=1024&dispatch=65535,65535,65535&cells=dispatch-thread-id");
  await expect(app.id("total-threads")).toHaveText("288,217,182,213,504,000");
  await expect(app.id("grid")).toContainText(/1 square = [\d,]+ × [\d,]+ groups/);
  await app.id("grid").press("End");
  await app.button("Zoom to the selection").click();
  // The first row may be cut off by the edge.
  await app.clickCell("67107838", 1);
  await expect(app.id("dispatch-thread-id")).toHaveValue(/^67107838, 655\d\d, 65534$/);
  await app.button("Fit").click();
  await expect(app.id("grid")).toContainText("1 square");
});

test("wheel and drag move the camera, which enters the link", async ({ app, page }) => {
  await app.open("numthreads=16,16&dispatch=64,64&cells=dispatch-thread-id");
  await page.mouse.move(500, 400);
  await expect(app.id("hover")).toContainText("SV_GroupIndex");
  for (let turn = 0; turn < 7; turn++) await page.mouse.wheel(0, -300);
  await expect(page).toHaveURL(/camera=/);
  const [before, link] = [await app.labels(), page.url()];
  await page.mouse.down();
  await page.mouse.move(200, 300, { steps: 4 });
  await page.mouse.up();
  await expect(page).not.toHaveURL(link);
  await app.expectIds("0, 0, 0", "0, 0, 0");
  const after = await app.labels();
  expect(after).not.toEqual(before);
  await page.reload();
  await expect.poll(app.labels).toEqual(after);
});

test("a long 1D launch wraps, and the arrows follow its rows", async ({ app }) => {
  await app.open("numthreads=256&dispatch=4096&thread=1535");
  await expect(app.id("grid")).toContainText("wrapped every 1,536");
  for (const [key, id] of [["ArrowRight", 1536], ["ArrowDown", 3072], ["Shift+ArrowLeft", 2816]]) {
    await app.id("grid").press(key);
    await expect(app.id("dispatch-thread-id")).toHaveValue(`${id}, 0, 0`);
  }
});

test("z enters both formulas, and the overview turns", async ({ app, page }) => {
  await app.open();
  await page.getByLabel("Examples").selectOption({ index: 4 });
  await app.id("grid").press("PageDown");
  await app.id("grid").press("Shift+PageDown");
  await app.expectIds("2, 1, 1", "7, 5, 1", "27, 13, 4", "137");
  await expect(page.locator(".ids")).toContainText("1 × 10 × 8 + 5 × 10 + 7");
  await expect(page.locator(".figure [role=status]")).toContainText("SV_DispatchThreadID (27, 13, 4)");
  await app.id("grid").getByText("5", { exact: true }).click({ force: true });
  await expect(app.id("dispatch-thread-id")).toHaveValue("27, 13, 5");
  const outline = app.id("overview").first().locator("path").last();
  const before = await outline.getAttribute("d");
  await app.id("overview").first().press("ArrowLeft");
  await expect(outline).not.toHaveAttribute("d", before);
});

test("each API has its own names, call and limits", async ({ app, page }) => {
  await app.open("numthreads=32,32&dispatch=3,2");
  const choose = (api) => page.getByLabel("API", { exact: true }).selectOption(api);
  await expect(app.id("limit-problem")).toHaveCount(0);
  await choose("cuda");
  await expect(page.locator(".ids")).toContainText("blockIdx * blockDim + threadIdx");
  await choose("opencl");
  await expect(app.id("threads-x")).toHaveValue("96");
  await expect(app.id("dispatch-x")).toHaveCount(0);
  await app.id("threads-x").fill("100");
  await expect(app.id("limit-problem")).toContainText("no multiple");
  await choose("metal");
  await expect(app.id("total-threads")).toHaveText("6,400");
  await page.getByLabel("Which call").selectOption("dispatchThreadgroups");
  await expect(app.id("dispatch-x")).toHaveValue("4");
  await choose("wgsl");
  await expect(app.id("limit-problem")).toHaveText(/Not on every device.*1,024.*256/);
  await app.id("limit-problem").getByRole("button").click();
  await app.expectTexts({ "threads-per-group": "256", "total-threads": "8,192" });
  await choose("hlsl");
  await app.id("numthreads-z").fill("65");
  await expect(app.id("limit-problem")).toHaveText([/Illegal.*1,024/, /Illegal.*64/]);
  await page.getByText("The same IDs in all six APIs").click();
  await expect(page.getByRole("row", { name: /Global ID/ })).toContainText(/SV_DispatchThreadID.*global_invocation_id.*gl_GlobalInvocationID.*thread_position_in_grid.*no built-in.*get_global_id/);
});

test.describe("a Korean reader with a dark screen", () => {
  test.use({ locale: "ko-KR", colorScheme: "dark" });

  test("gets both, and can switch", async ({ app, page }) => {
    await app.open();
    await expect(page.locator("html")).toHaveAttribute("lang", "ko");
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 23, 28)");
    await app.button("밝은 테마").click();
    await app.button("English").click();
    await expect(app.id("verify-run")).toHaveText("Run on my GPU");
    await expect(page).toHaveURL(/lang=en&theme=light/);
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap selects, a swipe scrolls, and after a pinch it pans", async ({ app, page }) => {
    await app.open();
    const cdp = await page.context().newCDPSession(page);
    const { height: lower } = await app.id("welcome").boundingBox();
    const touch = async (...fingers) => {
      for (let step = 0; step <= 8; step++) {
        const touchPoints = fingers.map(([x, y, dx, dy], id) => ({ x: x + (dx * step) / 8, y: lower + y + (dy * step) / 8, id }));
        await cdp.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      }
      // A finger that lifts while moving starts a fling, and the next tap would only stop that.
      await page.waitForTimeout(150);
      await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await app.id("grid").getByText("0,0").first().tap({ force: true });
    await expect(app.id("id-strip")).toContainText("Global ID(0, 0, 0)");
    await expect(app.id("id-strip")).toBeInViewport({ ratio: 1 });
    await touch([160, 330, -60, 0], [220, 330, 60, 0]);
    await expect(page).toHaveURL(/camera=/);
    await page.reload();
    await app.id("grid").locator("path").first().waitFor();
    const zoomed = page.url();
    await touch([200, 360, 0, -80]);
    await expect(page).not.toHaveURL(zoomed);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await app.button("Fit").tap();
    await expect(app.id("grid")).toHaveCSS("touch-action", "pan-y");
    // The compositor learns of that with the next frame.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await touch([200, 360, 0, -150]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
  });
});

test("a print has the whole figure, dark on white", async ({ app, page }) => {
  await app.open("theme=dark");
  await app.id("grid").locator("text").first().waitFor();
  // The printer lays the page out narrower, and the page gets no chance to measure it.
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator("body")).toHaveCSS("color", "rgb(28, 32, 38)");
  const fits = await app.id("grid").evaluate((grid) => {
    grid.style.width = "400px";
    return grid.firstElementChild.getBoundingClientRect().right <= grid.getBoundingClientRect().right;
  });
  expect(fits).toBe(true);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("under forced colours the figure keeps the background that its rulers are drawn for", async ({ app, page }) => {
  await page.emulateMedia({ forcedColors: "active", colorScheme: "dark" });
  await app.open("theme=light");
  await expect(app.id("grid")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});

test("the header keeps to one row from 320 px", async ({ app, page }) => {
  for (const lang of ["en", "ko"]) {
    await app.open(`lang=${lang}`);
    // The narrowest width of each layout.
    for (const width of [320, 350, 420, 700, 840]) {
      await page.setViewportSize({ width, height: 640 });
      await expect.poll(async () => (await page.locator("header").boundingBox()).height, `${lang} at ${width} px`).toBeLessThan(60);
    }
  }
});
