import { expect, expectGoal, PHONE, showSolution, test } from "./support/fixtures.js";

const STEPS = "first-kernel guard rows downsample neighbours stride-loop barrier halo reduce scan histogram matmul waves coalesce transpose banks".split(" ");

/** Selects some of the code, and types over it key by key. */
async function typeOver(app, old, text) {
  await app.id("code").evaluate((area, old) => {
    area.focus();
    area.setSelectionRange(area.value.indexOf(old), area.value.indexOf(old) + old.length);
  }, old);
  await app.id("code").pressSequentially(text);
}

test("chapter 1 leads through every exercise, and on to Run with the last kernel", async ({ app, page }) => {
  test.slow();
  await app.open("view=learn&step=8&api=cuda");
  await app.button("Next").click();
  for (const step of STEPS) {
    await expect(page).toHaveURL(new RegExp(`step=${step}&api=cuda`));
    await expectGoal(app, "open");
    await expect(app.id("resource").first().getByTestId("raster")).toBeVisible();
    await showSolution(app);
    await expectGoal(app, "reached");
    await app.id("next-step").click();
  }
  await app.expectRun("clean");
  await expect(app.id("code")).toHaveValue(/tile\[32\]\[33\]/);
  await expect(app.id("cost")).toContainText("Every counted request takes the fewest it can");
});

test("a failure is named, and shows its smallest size, its first wrong element and its writer", async ({ app }) => {
  await app.open("view=learn&step=first-kernel");
  await expectGoal(app, "open");
  await expect(app.id("mistake")).toBeHidden();
  await typeOver(app, "0;", "local.x;");
  await expect(app.id("mistake")).toContainText("the ID within the group");
  await expect(app.id("failing-size")).toContainText("count = 16");
  await expect(app.id("first-wrong")).toContainText("first at 8. No thread wrote that one.");
  await expect(app.id("comparison").locator("tr").last().locator("td")).toHaveText([/\d/, /\d/, "–", "–", "–", "–", "–"]);
  await app.button("Draw this size").click();
  await expect(app.id("threads")).toContainText("16 ran");

  await typeOver(app, "local.x;", "id.x;");
  await expectGoal(app, "reached");
  await typeOver(app, "* 2", "* (2 + i / 40)");
  await expect(app.id("first-wrong")).toContainText("first at 40. Thread 40 wrote that one last, on line 11.");
  await expectGoal(app, "open");
  await expect(app.button("1. Your first kernel")).toHaveClass("reached");
  await typeOver(app, "* (", "* ((");
  await expect(app.id("run-problem")).toBeVisible();
  await expectGoal(app, "open");
});

test("work and ticks are kept for each step and language, and Reset asks first", async ({ app, page, context }) => {
  await app.open("view=learn&step=guard");
  const starter = await app.id("code").inputValue();
  await typeOver(app, "result[i]", "if (i < count) result[i]");
  await expectGoal(app, "reached");
  const api = page.locator("header select");
  await api.selectOption("wgsl");
  await expectGoal(app, "open");
  await expect(app.id("code")).toHaveValue(/@compute/);
  await expect(page.locator(".steps .reached")).toHaveCount(0);
  await api.selectOption("hlsl");
  await app.button("Explore").click();
  await page.goBack();
  await page.reload();
  await expectGoal(app, "reached");

  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByTestId("code")).toHaveValue(/if \(i < count\) result/);
  await other.close();

  await app.id("reset").click();
  await app.button("Cancel").click();
  await expectGoal(app, "reached");
  await app.id("reset").click();
  await app.id("confirm-reset").click();
  await expect(app.id("code")).toHaveValue(starter);
  await page.reload();
  await expect(app.id("code")).toHaveValue(starter);
  await expect(page.locator(".steps .reached")).toHaveCount(1);
});

test("hints come one at a time, and undo takes the solution back", async ({ app }) => {
  await app.open("view=learn&step=guard");
  await typeOver(app, "uint i", "/* mine */ uint i");
  await expect(app.id("solution")).toHaveCount(0);
  await app.id("hint").click();
  await expect(app.id("hint-text")).toHaveCount(1);
  await showSolution(app);
  await expectGoal(app, "reached");
  await app.id("code").press("ControlOrMeta+z");
  await expect(app.id("code")).toHaveValue(/mine/);
});

test("a step opens in Run without taking the place of the learner's own kernel for good", async ({ app }) => {
  await app.open("view=run");
  await app.id("code").fill("// mine");
  await app.button("Learn").click();
  await app.chapters().selectOption({ index: 2 });
  await app.id("open-in-run").click();
  await app.expectRun("fault");
  await expect(app.id("finding")).toHaveAttribute("data-kind", "race");
  await app.id("take-back").click();
  await expect(app.id("code")).toHaveValue("// mine");
});

test("a step is a self-check in a sandboxed post, and its link has none of the author's code", async ({ app, page, post }) => {
  await app.open("view=learn&step=neighbours");
  await showSolution(app);
  await expectGoal(app, "reached");
  await app.share("My own site (HTML)");
  const snippet = await app.id("snippet").textContent();
  expect(snippet).toContain('title="Left of element 0');
  expect(snippet).not.toContain("code=");
  await expect(page.frameLocator("dialog iframe").getByTestId("goal")).toHaveAttribute("data-state", "open");

  const [embed] = await post(snippet.replace("<iframe", '<iframe sandbox="allow-scripts"'));
  await expectGoal(embed, "open");
  await typeOver(embed, "max(i - 1, 0u)", "i == 0 ? 0 : i - 1");
  await expectGoal(embed, "reached");
});

test.describe("its files", () => {
  test.use({ expectedErrors: /Failed to (fetch|load)/ });

  test("come only once the course is opened, and one that fails can be tried again", async ({ app, page }) => {
    const fetched = [];
    page.on("response", (response) => response.url().includes("/course-") && fetched.push(response.url().split("/").pop()));
    await app.open("view=run");
    await app.expectRun("fault");
    expect(fetched).toEqual([]);

    await page.route("**/halo.txt", (route) => route.abort(), { times: 1 });
    await app.open("view=learn&step=halo");
    await expect(app.id("input-problem")).toContainText("could not be downloaded");
    await app.button("Try again").click();
    await expectGoal(app, "open");
    await expect.poll(() => fetched).toEqual(["halo.txt", "reduce.txt"]);
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a step is done in Korean, with its verdict under the code", async ({ app }) => {
    await app.open("view=learn&step=coalesce&api=opencl&lang=ko");
    await expect(app.id("check").last()).toContainText("요청당 섹터 16개");
    await showSolution(app);
    await expectGoal(app, "reached");
    await expect(app.id("wave-count")).toContainText("섹터 4개");
  });
});
