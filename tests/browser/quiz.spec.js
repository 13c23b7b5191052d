import { expect, PHONE, test } from "./support/fixtures.js";

const KEY = "threadgrid.progress";

/** The classic four, worked out from what the page shows. */
async function solve(app) {
  const lines = (await app.id("given").innerText()).trim().split(/\n+/);
  const [size, count, group, local] = lines.map((line) => line.match(/\d+/g).map(Number));
  const product = (axes) => String(axes.reduce((a, b) => a * b));
  return [product(count), product(size), group.map((g, axis) => g * size[axis] + local[axis]).join(", "), String((local[2] * size[1] + local[1]) * size[0] + local[0])];
}

test("a random quiz can be passed from the keyboard, and failed", async ({ app, page }) => {
  await app.open("view=quiz&level=3d");
  const first = await app.id("given").innerText();
  await app.id("answer").focus();
  for (const answer of await solve(app)) {
    await expect(app.id("answer")).toBeFocused();
    await page.keyboard.type(answer);
    await page.keyboard.press("Enter");
    await expect(app.id("feedback")).toHaveAttribute("data-verdict", "right");
    await page.keyboard.press("Enter");
  }
  await expect(app.id("score")).toHaveText(/^4 of 4/);
  await app.id("next").click();
  await expect(app.id("given")).not.toHaveText(first);
  for (const answer of ["9999", "9999", "99 99 99", "9999"]) {
    await app.answer(answer, "wrong");
    await expect(app.id("feedback")).not.toHaveAttribute("data-mistake");
    await app.id("next").click();
  }
  await expect(app.id("score")).toHaveText(/^0 of 4/);
  await app.button("Lesson").last().click();
  await expect(page).toHaveURL(/view=learn&step=5/);
});

test("a wrong answer gets its cause, the working and both marks", async ({ app, page }) => {
  await app.open("view=quiz&ask=dispatch-thread-id&api=cuda");
  await expect(app.id("question")).toHaveText("What is this thread's computed global ID?");
  for (let hint = 0; hint < 3; hint++) await app.id("hint").click();
  expect(await page.locator("main").innerHTML()).not.toMatch(/9, ?7/);
  await app.answer("nine", "unreadable");
  await app.answer("７，５", "wrong");
  await expect(app.id("feedback")).toHaveAttribute("data-mistake", "count-for-size");
  await expect(app.id("feedback")).toContainText(/number of blocks.*= \(9, 7, 0\)/s);
  expect(await app.labels()).toEqual(expect.arrayContaining(["✕", "✓"]));
});

test("a thread is found on a grid that gives nothing away", async ({ app, page }) => {
  await app.open("view=quiz&ask=find-thread&numthreads=3,2,2&dispatch=2,2,2&group=1,0,1&local=0,1,0");
  await expect(app.id("grid").locator("path").first()).toBeVisible();
  expect((await app.labels()).join("")).not.toMatch(/\d/);
  await app.id("grid").focus();
  for (const key of ["Home", "Shift+ArrowRight", "ArrowDown", "Shift+PageDown", "Enter"]) await page.keyboard.press(key);
  await expect(app.id("feedback")).toHaveAttribute("data-verdict", "right");
});

test("a missed kind is saved, comes back, and can be reset", async ({ app, page }) => {
  await app.open("view=quiz&ask=total-threads");
  await app.answer("16", "wrong");
  await app.open("view=quiz");
  await expect(page.getByText("Question 1 of 5")).toBeVisible();
  await app.open("view=quiz&ask=group-count");
  await app.answer("6 groups", "right");
  await app.id("next").click();
  await expect(page.locator(".summary")).toContainText(/To revisit.*Threads in all.*Solid.*Number of groups/s);
  await app.button("Reset progress").click();
  await app.id("confirm-reset").click();
  await app.open("view=quiz");
  await expect(page.getByText("Question 1 of 4")).toBeVisible();
});

for (const [name, stored, isKept] of [["damaged", "{oops", false], ["newer", '{"version":9}', true]]) {
  test(`${name} storage does not stop a quiz`, async ({ app, page }) => {
    await page.addInitScript(([key, value]) => location.hash && localStorage.setItem(key, value), [KEY, stored]);
    await app.open("view=quiz&ask=group-count");
    await app.answer("3 × 2 × 1", "right");
    expect((await page.evaluate((key) => localStorage.getItem(key), KEY)) === stored).toBe(isKept);
  });
}

test("a teacher's set ends with a score to copy", async ({ app, page }) => {
  await app.open("view=quiz&level=1d&kinds=group-count&length=2");
  await app.answer((await app.id("given").innerText()).match(/Dispatch\((\d+)/)[1], "right");
  await app.id("next").click();
  await app.answer("777", "wrong");
  await app.id("next").click();
  await expect(app.id("score-text")).toHaveText(/1 of 2 right on the first try.*length=2/);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("the lesson confirms each step's goal", async ({ app, page }) => {
  await app.open();
  await app.button("Learn it").click();
  const press = async (...keys) => {
    for (const key of keys) await app.id("grid").press(key);
  };
  const tries = [
    () => app.id("dispatch-x").fill("128").then(() => page.keyboard.press("Enter")),
    () => app.clickCell("3,1"),
    () => press("End"),
    () => app.id("dispatch-thread-id").fill("26, 13").then(() => page.keyboard.press("Tab")),
    () => app.clickCell("5,2"),
    () => press("PageDown", "PageDown", "PageDown"),
    () => app.id("dispatch-x").fill("3,2").then(() => page.keyboard.press("Enter")),
    async () => {
      for (const answer of ["6", "16", "9,7,0", "13"]) await app.answer(answer, "right").then(() => app.id("next").click());
    },
  ];
  for (const [at, attempt] of tries.entries()) {
    await expect(page).toHaveURL(new RegExp(`step=${at + 1}$`));
    await expect(app.id("goal")).toHaveAttribute("data-state", "open");
    await attempt();
    await expect(app.id("goal")).toHaveAttribute("data-state", "reached");
    await app.button(at < 7 ? "Next" : /^Practise/).click();
  }
  await expect(page).toHaveURL(/view=quiz/);
  for (const shortcut of ["api=opencl&threads=20,10", "numthreads=20,10&dispatch=1"]) {
    await app.open(`view=learn&step=7&${shortcut}`);
    await expect(app.id("goal")).toHaveAttribute("data-state", "open");
  }
  await app.open("view=learn&step=2&api=opencl&lang=ko");
  await expect(page.locator(".prose")).toContainText(/global_work_size = \{12, 8, 1\}.*get_group_id/);
});

test("at real sizes, a thread can be found by the rulers and clicked", async ({ app, page }) => {
  await app.open("view=quiz&ask=find-thread&numthreads=16,8&dispatch=120,135&group=43,25&local=5,3");
  const middle = async (label) => {
    const { x, y, width, height } = await app.id("grid").getByText(label, { exact: true }).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await expect.poll(app.labels).toEqual(expect.arrayContaining(["693", "203"]));
  const [[x], [, y]] = [await middle("693"), await middle("203")];
  await page.mouse.click(x, y);
  await app.id("submit").click();
  await expect(app.id("feedback")).toHaveAttribute("data-verdict", "right");
});

for (const viewport of [{ width: 360, height: 640 }, { width: 1366, height: 650 }]) {
  test(`the question and its verdict are in view at ${viewport.width}×${viewport.height}`, async ({ app, page }) => {
    await page.setViewportSize(viewport);
    for (const view of ["view=quiz&ask=dispatch-thread-id", "view=learn&step=8"]) {
      await app.open(view);
      await app.answer(view.includes("ask") ? "7, 5" : "5", "wrong");
      for (const part of [app.id("question"), app.id("feedback").locator(".verdict"), app.id("next")]) {
        const isOnTop = (element) => {
          const { x, y, height } = element.getBoundingClientRect();
          return element.contains(document.elementFromPoint(x + 20, y + height / 2));
        };
        await expect.poll(() => part.evaluate(isOnTop)).toBe(true);
      }
    }
  });
}

test("on a phone, Next shows the new title, and the task stays above the figure", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await app.open("view=learn&step=3");
  await app.button("Next").click();
  await expect(page.locator(".prose h2")).toHaveText(/^4\./);
  await expect(page.locator(".prose h2")).toBeInViewport({ ratio: 1 });
  await page.locator(".work > .figure").evaluate((figure) => figure.scrollIntoView({ block: "end" }));
  await expect(app.id("goal")).toBeInViewport({ ratio: 0.99 });
  const [goal, grid] = [await app.id("goal").boundingBox(), await app.id("grid").boundingBox()];
  expect(goal.y + goal.height).toBeLessThan(grid.y);
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, viewport: { width: 360, height: 400 } });

  test("the givens stay in view above the keyboard", async ({ app }) => {
    await app.open("view=quiz&ask=dispatch-thread-id&lang=ko");
    await app.id("answer").fill("7, 5, 0");
    await app.id("submit").tap();
    await app.id("next").scrollIntoViewIfNeeded();
    await expect(app.id("given")).toBeInViewport({ ratio: 1 });
  });
});
