import { readFileSync } from "node:fs";
import { expect, PHONE, test } from "./support/fixtures.js";

const tile = (scope, name) => scope.locator(`[data-testid="resource"][data-name="${name}"]`);
const note = (scope, line) => scope.locator(`[data-testid="line-note"][data-line="${line}"]`);
const drawn = (app) => expect(app.id("pictures")).toHaveAttribute("aria-busy", "false", { timeout: 90_000 });
const cuda = (code, rest) => `view=run&api=cuda&code=${encodeURIComponent(code)}&${rest}`;

/** The red, green and blue of one cell of a picture that is on show whole. */
const colourAt = (picture, x, y) =>
  picture.getByTestId("raster").evaluate((canvas, [x, y]) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)], [x, y]);

/** The middle of a cell, in a picture that has a pixel for each. */
async function middleOf(picture, x, y) {
  const raster = picture.getByTestId("raster");
  await raster.scrollIntoViewIfNeeded();
  const box = await raster.boundingBox();
  const [columns, rows] = await raster.evaluate((canvas) => [canvas.width, canvas.height]);
  return [box.x + ((x + 0.5) * box.width) / columns, box.y + ((y + 0.5) * box.height) / rows];
}

test("notes follow the thread that is typed, stepped to or clicked", async ({ app, page }) => {
  await app.open("view=run");
  await expect(note(page, 9)).toHaveText("(17, 11, 0)");
  await expect(note(page, 13)).toHaveText("25, 89 · 2 turns");
  await expect(page.locator(".copy > div").nth(20).locator(".text .id-local")).toHaveText(["local", "local"]);

  await app.retype("followed", "(39, 7)");
  await expect(note(page, 13)).toHaveText("63 · 1 turn");
  await expect(app.id("spoken-thread")).toContainText("Thread (39, 7) is thread (7, 7) of group (4, 0). Line 16: reads source[(34, 5)] · writes tile[6][3].");
  await app.id("threads").getByTestId("grid").press("ArrowDown");
  await expect(app.id("followed")).toHaveValue("39, 8");
  await expect(tile(page, "tile")).toContainText("shared by group (4, 1)");
  await app.id("threads").getByTestId("grid").click();
  await expect(note(page, 7)).toHaveText("(2, 1, 0)");
});

test("a spare thread's skipped lines are dimmed, and notes leave code that cannot be read", async ({ app, page }) => {
  await app.open("view=run&example=gradient&thread=3,30");
  await expect(page.locator(".copy .skipped .number")).toHaveText(["8", "9"]);
  await expect(note(page, 7)).toHaveText("true");
  await app.id("code").press("Control+End");
  await app.id("code").press("Backspace");
  await app.id("code").press("Backspace");
  await app.expectRun("unreadable");
  await expect(app.id("line-note")).toHaveCount(0);
  await expect(tile(page, "result").getByTestId("raster")).toBeVisible();
});

test("a note with little room counts the accesses of all its resources together", async ({ app, page }) => {
  await app.open("view=run&example=missing-guard&thread=70");
  await expect(note(page, 9)).toHaveText("2 reads · writes [70]");
});

test("an element names its threads, which can be followed, and all outlasts Back and a reload", async ({ app, page }) => {
  await app.open("view=run&example=transpose");
  await drawn(app);
  await page.mouse.click(...(await middleOf(tile(page, "source"), 9, 2)));
  await expect(app.id("element")).toContainText(/source\[73\] = 73.*reads it 1 time/);
  await app.button("thread (9, 2)").click();
  await expect(app.id("followed")).toHaveValue("9, 2");
  await tile(page, "source").getByTestId("grid").press("ArrowRight");
  await expect(app.id("element")).toContainText("source[74]");

  await app.button("Quiz").click();
  await page.goBack();
  await page.reload();
  await expect(app.id("element")).toContainText("source[74]");
  await expect(app.id("followed")).toHaveValue("9, 2");
  await app.button("Deselect the element").click();
  await expect(app.id("element")).toHaveCount(0);
});

test("a finding takes the pictures and the code to it, however large the run", async ({ app, page }) => {
  const code = `${"\n".repeat(80)}__global__ void k(int* a) { a[blockIdx.x * 256 + threadIdx.x] = 1; }`;
  await app.open(cuda(code, "numthreads=256&dispatch=4096&size.a=1048575&thread=0"));
  await drawn(app);
  await app.id("code").evaluate((area) => (area.scrollTop = 0));
  await app.id("show-finding").click();
  await expect(app.id("element")).toContainText("a[1048575] is out of bounds");
  await expect(note(page, 81)).toBeAttached();
  await expect(page.locator(".copy .fault")).toBeInViewport();
  await expect(app.id("legend")).toContainText("out of bounds");
  await expect(tile(page, "a").getByRole("button", { name: "Fit" })).toBeVisible();
  await expect(page).toHaveURL(/camera\.a=.*code=/);
});

test("values make an image, in which a black strip and a race's damage show until they are mended", async ({ app, page }) => {
  const result = tile(page, "result");
  await app.open("view=run&example=black-strip");
  await expect.poll(() => colourAt(result, 20, 26)).toEqual([0, 0, 0]);
  await app.id("fix").click();
  await expect.poll(() => colourAt(result, 20, 26)).toEqual([128, 237, 128]);

  await app.open("view=run");
  await drawn(app);
  const [damaged] = await colourAt(result, 12, 10);
  await page.getByLabel("Racing reads get the older value").uncheck();
  await expect.poll(async () => (await colourAt(result, 12, 10))[0]).toBeGreaterThan(damaged + 50);
});

test("every colouring has its scale, and groups are numbered where they write", async ({ app, page }) => {
  await app.open("view=run&example=swizzle");
  const labels = () => tile(page, "result").locator("svg svg text").allTextContents();
  await expect.poll(async () => (await labels()).slice(0, 8).join(" ")).toBe("0 1 2 15 16 17 30 31");
  for (const [name, scale] of [["Value", "value 0"], ["Accesses", "accesses 1"], ["Wave", "wave 0"], ["Group", "group 0"]]) {
    await app.button(name).click();
    await expect(tile(page, "result").getByText(scale, { exact: true })).toBeVisible();
  }
});

test("a picture zooms and pans, and can be enlarged", async ({ app, page }) => {
  await app.open("view=run&value.width=1920&value.height=1080");
  await drawn(app);
  const source = tile(page, "source");
  const columns = () => source.getByTestId("raster").evaluate((canvas) => canvas.width);
  await source.getByTestId("grid").press("s");
  await expect.poll(columns).toBeLessThan(10);
  await expect(page).toHaveURL(/camera\.source=/);
  const before = page.url();
  await source.getByTestId("grid").dragTo(app.id("threads"));
  await expect(page).not.toHaveURL(before);
  await source.getByRole("button", { name: "Fit" }).click();
  await expect.poll(columns).toBe(240);

  await app.button("Enlarge: source").click();
  await expect(tile(page, "result")).toBeHidden();
  await expect.poll(columns).toBe(480);
  await app.button("Show all pictures").click();
  await expect(tile(page, "result")).toBeVisible();
});

test("a reduction steps from barrier to barrier, both ways", async ({ app, page }) => {
  await app.open("view=run&example=reduction&contents.numbers=ramp");
  await expect(app.id("phase")).toHaveText("Whole run");
  for (const threads of [16, 8, 4]) {
    await app.button("On to the next barrier").click();
    await expect(app.id("pictures")).toContainText(`${threads} threads of the group touch memory`);
  }
  await expect(tile(page, "partial").getByText("152", { exact: true })).toBeVisible();
  await app.button("Back one barrier").click();
  await expect(app.id("phase")).toHaveText("Phase 2 of 6");
  await expect(tile(page, "partial").getByText("152", { exact: true })).toHaveCount(0);
  await expect(note(page, 16)).toHaveText("8 · 1 turn");
});

test("contents are set behind a picture's menu", async ({ app, page }) => {
  await app.open("view=run&example=reduction&thread=0");
  await app.button("Contents of numbers").click();
  await page.getByRole("combobox", { name: "Contents of numbers" }).selectOption("zeros");
  await page.getByLabel("First elements of numbers").pressSequentially("400, 21");
  await expect(tile(page, "sums").getByText("421", { exact: true }).first()).toBeVisible();
});

test("a kernel that is right at 1024 is caught at other sizes in one click", async ({ app, page }) => {
  const code = "__global__ void k(float* a, int n) {\n  int i = blockIdx.x * blockDim.x + threadIdx.x;\n  a[i] = 1;\n}";
  await app.open(cuda(code, "numthreads=64&dispatch=16&value.n=1024&size.a=1024"));
  await app.expectRun("clean");
  await app.id("try-sizes").click();
  await expect(app.id("sizes-result")).toHaveAttribute("data-state", "fault");
  await expect(app.id("sizes-result")).toContainText(/A fault at 4 of 5 sizes.*the grid is \(n \+ 63\) \/ 64/);

  await app.button("n = 257").click();
  await app.expectRun("fault");
  await expect(app.id("dispatch-x")).toHaveValue("(n + 63) / 64");
  await app.button("n = 1024").click();
  await app.expectRun("clean");
  await app.button("n = 257").click();
  await app.id("fix").click();
  await expect(app.id("sizes-result")).toHaveCount(0);
  await app.id("try-sizes").click();
  await expect(app.id("sizes-result")).toHaveAttribute("data-state", "clean");
  await page.getByRole("button", { name: "Close" }).click();
  await expect(app.id("sizes-result")).toHaveCount(0);
});

test("every example in the menu runs, and is drawn", async ({ app, page }) => {
  await app.open("view=run&api=wgsl");
  const menu = page.getByRole("combobox", { name: "Examples" });
  const options = await menu.locator("option[value]").evaluateAll((all) => all.map(({ value, text }) => [value, text]));
  expect(options).toHaveLength(20);
  for (const [example, name] of options) {
    await menu.selectOption(example);
    await app.expectRun(name.startsWith("✕") ? /fault|caution/ : "clean");
    await drawn(app);
    await expect(app.id("raster")).toHaveCount((await app.id("resource").count()) + Number(example.startsWith("swizzle")));
  }
});

test("a link, an image and a locked embed hold the selection, the colouring and the phase", async ({ app, page, post }) => {
  await app.open("view=run&example=blur");
  await app.retype("followed", "9, 20");
  await app.button("Accesses").click();
  await app.button("On to the next barrier").click();
  await drawn(app);
  await app.share();
  await expect(app.id("poster")).toContainText(/Thread\s\(9,\s20\).*Phase\s1\sof\s2/s);
  for (const format of ["svg", "png"]) {
    const [download] = await Promise.all([page.waitForEvent("download"), app.id(`download-${format}`).click()]);
    const bytes = readFileSync(await download.path());
    if (format === "png") expect(bytes.readUInt32BE(16)).toBe(1760);
    else expect(bytes.toString().match(/<image [^>]*href="data:image\/png/g)).toHaveLength(4);
  }

  await page.getByRole("combobox", { name: "Where are you posting?" }).selectOption({ label: "My own site (HTML)" });
  await page.getByLabel("Lock the code and its inputs").check();
  await expect(app.id("snippet")).toContainText("lock=1");
  const [embed] = await post(await app.id("snippet").textContent());
  await expect(embed.id("phase")).toHaveText("Phase 1 of 2");
  await expect(embed.id("followed")).toHaveValue("9, 20");
  await expect(embed.button("Accesses")).toHaveAttribute("aria-pressed", "true");
  await expect(embed.id("code")).not.toBeEditable();
  await embed.button("On to the next barrier").click();
  await expect(embed.id("phase")).toHaveText("Phase 2 of 2");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("one picture shows at a time, and a tap picks in it", async ({ app, page }) => {
    await app.open("view=run");
    await drawn(app);
    await expect(app.id("grid").filter({ visible: true })).toHaveCount(1);
    await expect(tile(page, "tile")).toBeVisible();
    await app.button("result").tap();
    await page.touchscreen.tap(...(await middleOf(tile(page, "result"), 30, 4)));
    await expect(app.id("element")).toContainText("result[(30, 4)]");
    await app.id("show-finding").tap();
    await expect(tile(page, "tile")).toBeInViewport();
    await page.getByText("This thread, line by line").tap();
    await expect(page.getByRole("listitem").filter({ hasText: "Line 13:" })).toHaveText("Line 13: i = 8, 72 · 2 turns.");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test("a reduction opens on the array that halves", async ({ app, page }) => {
    await app.open("view=run&example=reduction");
    await drawn(app);
    await expect(tile(page, "partial")).toBeVisible();
  });
});
