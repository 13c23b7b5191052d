import { expect, test } from "./support/fixtures.js";

const FRAME = "numthreads=16,16&dispatch=120,68&thread=1337,742";

test("the figure follows each key, and a prefix leaves no trace", async ({ app, page }) => {
  await app.open(FRAME);
  await app.retype("dispatch-x", "1");
  await expect(app.id("group-count")).toHaveText("68");
  await page.keyboard.type("21");
  await expect(app.id("dispatch-thread-id")).toHaveValue("1337, 742, 0");

  await app.retype("dispatch-thread-id", "1936, 742");
  await expect(app.id("input-problem")).toContainText("Out of range");
  await page.keyboard.press("Tab");
  await app.expectIds("83, 46, 0", "9, 6, 0");
  await app.retype("numthreads-x", "70000");
  await page.keyboard.press("Enter");
  await expect(app.id("threads-per-group")).toHaveText("256");
  await expect(page).toHaveURL(/numthreads=16,16,1&dispatch=121,68,1&thread=1337,742,0$/);
});

test("a prefix in Check leaves neither a data size nor a lost pick", async ({ app, page }) => {
  await app.open("view=check&element=2,2");
  await app.retype("data-x", "12.5");
  await page.keyboard.press("Enter");
  await expect(app.id("verdict")).toHaveAttribute("data-verdict", "unchecked");
  await expect(page).toHaveURL(/thread=9,7,0&element=2,2,0$/);
});

test("another API shows a launch its own way, says so, and gives it back", async ({ app, page }) => {
  const choose = (api) => page.getByLabel("API", { exact: true }).selectOption(api);
  await app.open("api=opencl&numthreads=16,16&threads=1920,1080");
  await choose("cuda");
  await expect(app.id("rounded-up")).toContainText("1920 × 1080");
  await choose("opencl");
  await expect(app.id("threads-y")).toHaveValue("1080");
  await app.open("dispatch=3,2");
  for (const api of ["opencl", "metal"]) await choose(api);
  await expect(page.getByLabel("Which call")).toHaveValue("dispatchThreadgroups");
});

const NEAR_MISSES = [
  [7, { "dispatch-x": "3", "dispatch-y": "20" }],
  [7, { "dispatch-x": "3", "dispatch-y": "2.5" }],
  [1, { "dispatch-x": "1280" }],
  [5, { "group-index": "210" }],
  [2, { "numthreads-x": "16" }],
  [4, { "dispatch-thread-id": "26, 130" }],
  [1, { "dispatch-x": "1,1,1", "numthreads-x": "numthreads(2048,1024,1)" }],
];

for (const [step, entries] of NEAR_MISSES) {
  test(`step ${step} stays open after ${Object.values(entries).join(" and ")}`, async ({ app, page }) => {
    await app.open(`view=learn&step=${step}`);
    for (const [field, text] of Object.entries(entries)) {
      await app.retype(field, text);
      await page.keyboard.press("Enter");
    }
    await expect(app.id("goal")).toHaveAttribute("data-state", "open");
    await expect(page.locator(".steps .reached")).toHaveCount(0);
  });
}

test("a goal waits for Enter and says so, and Reset opens it again", async ({ app, page }) => {
  await app.open("view=learn&step=7&dispatch=3,1");
  await app.retype("dispatch-y", "2");
  await expect(app.id("goal")).toContainText("Press Enter");
  await page.keyboard.press("Enter");
  await expect(app.id("goal")).toHaveAttribute("data-state", "reached");
  await app.button("Reset this step").click();
  await expect(app.id("goal")).toHaveAttribute("data-state", "open");
});

test("step 8 takes right answers, and is not the whole lesson by itself", async ({ app }) => {
  await app.open("view=learn&step=8");
  for (const answer of ["1", "1", "1, 1", "1"]) await app.answer(answer, "wrong").then(() => app.id("next").click());
  await expect(app.id("goal")).toHaveAttribute("data-state", "open");
  await app.id("retry").click();
  for (const answer of ["6", "16", "9, 7", "13"]) await app.answer(answer, "right").then(() => app.id("next").click());
  await expect(app.id("goal")).toContainText("still open");
});

test("neither a hint nor a new limit moves the page under a click", async ({ app, page }) => {
  const click = async (target) => {
    const { x, y, width, height } = await target.boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2, { delay: 80 });
  };
  await app.open();
  const before = await app.id("grid").boundingBox();
  await app.retype("dispatch-x", "3,2,1");
  await expect(page.locator(".remark")).toBeVisible();
  expect(await app.id("grid").boundingBox()).toEqual(before);
  await click(app.id("grid").getByText("3,0").first());
  await app.expectIds("0, 0, 0", "3, 0, 0");

  await app.retype("numthreads-x", "64,64,1");
  await click(app.button("Waves"));
  await expect(app.id("limit-problem")).toBeVisible();
  await expect(app.button("Waves")).toHaveAttribute("aria-pressed", "true");
});

test("Examples can be browsed from the keyboard, and offers keep the focus nearby", async ({ app, page }) => {
  await app.open("dispatch=7,7");
  await page.getByLabel("Examples").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect(app.id("group-count")).toHaveText("49");
  await page.keyboard.press("Escape");
  await page.getByLabel("Examples").selectOption({ index: 2 });
  await expect(app.id("group-count")).toHaveText("8");
  await expect(page.getByLabel("Examples")).toBeFocused();

  for (const [fragment, region] of [["numthreads=64,64", ".limits"], ["view=check&data=100,8", ".outcome"]]) {
    await app.open(fragment);
    await app.button(/^Use /).press("Enter");
    await expect(page.locator(region)).toBeFocused();
  }
});

test("a line of code goes to the field that it names, and labels to their axes", async ({ app, page }) => {
  await app.open("view=check");
  for (const [field, text] of [["dispatch-x", "[numthreads(8,8,1)]"], ["numthreads-y", "Dispatch(240, 135, 1);"], ["data-x", "width=1920, height=1000"], ["data-x", "height=1080"]]) {
    await app.retype(field, text);
    await page.keyboard.press("Enter");
  }
  await expect(page).toHaveURL(/numthreads=8,8,1&dispatch=240,135,1&.*data=1920,1080,1$/);
  await app.retype("data-x", "1 920");
  await page.keyboard.press("Enter");
  await expect(app.id("input-problem")).toContainText(/1920 or as \(1, 920\)/);
  await expect(app.id("verdict")).toHaveAttribute("data-verdict", "right");
});

test("the page's own hint is a right answer, and text with two meanings costs nothing", async ({ app, page }) => {
  await app.open("view=quiz&numthreads=5&dispatch=200&ask=dispatch-thread-id,total-threads,group-count&group=1&local=3");
  for (let hint = 0; hint < 3; hint++) await app.id("hint").click();
  await app.answer(await page.locator(".hint .working").innerText(), "right");
  await app.id("next").click();
  await app.answer("2.000", "unreadable");
  await expect(app.id("feedback")).toContainText(/2 or as 2000.*does not count/);
  await app.answer("1.000", "right");
  await app.id("next").click();
  await app.answer("그룹 \u202a200\u202c개입니다", "right");
  await app.id("next").click();
  await expect(app.id("score")).toHaveText(/^3 of 3/);
});

test("a refused ID does not come back with its selection", async ({ app, page }) => {
  await app.open("");
  await app.retype("group-id", "99, 0");
  await expect(app.id("input-problem")).toBeVisible();
  await app.id("grid").focus();
  await page.keyboard.press("ArrowLeft");
  await app.expectIds("2, 1, 0", "0, 3, 0");
  await page.keyboard.press("ArrowRight");
  await app.expectIds("2, 1, 0", "1, 3, 0");
  await expect(app.id("input-problem")).toHaveCount(0);
});
