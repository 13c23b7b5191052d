import { ALL_KINDS, blockStorage, expect, miss, test } from "./support/fixtures.js";

const chooseApi = (page, api) => page.getByLabel("API", { exact: true }).selectOption(api);

for (const storage of ["open", "blocked"]) {
  test.describe(`with storage ${storage}`, () => {
    test.beforeEach(({ page }) => storage === "blocked" && page.addInitScript(blockStorage));

    test("a set survives Back and a reload, and so does its score", async ({ app, page }) => {
      await app.open("view=quiz&length=4");
      await miss(app);
      await miss(app);
      await app.id("answer").pressSequentially("1, 2");
      const given = await app.id("given").textContent();
      await app.button("Learn").click();
      for (const leave of [() => page.goBack(), () => page.reload()]) {
        await leave();
        await expect(page.getByText("Question 3 of 4")).toBeVisible();
        await expect(app.id("given")).toHaveText(given);
        await expect(app.id("answer")).toHaveValue("1, 2");
      }
      await miss(app);
      await miss(app);
      await app.button("Check").click();
      await page.reload();
      await page.goBack();
      await expect(app.id("score")).toHaveText(/^0 of 4/);
    });

    test("Back keeps the launch and the formula", async ({ app, page }) => {
      await app.open("view=learn");
      await app.button("Check").click();
      await app.id("index").fill("id.x");
      await app.button("Explore").click();
      await app.retype("dispatch-x", "17");
      for (const view of ["Learn", "Quiz"]) await app.button(view).click();
      await page.goBack();
      await app.button("Explore").click();
      await expect(app.id("group-count")).toHaveText("34");
      await page.evaluate(() => history.go(-3));
      await expect(app.id("index")).toHaveValue("id.x");
      await expect(app.id("group-count")).toHaveText("34");
      await page.reload();
      await expect(app.id("group-count")).toHaveText("34");
    });

    test("Back never undoes the language, the theme or the API", async ({ app, page }) => {
      await app.open();
      await app.button("Quiz").click();
      await chooseApi(page, "cuda");
      await app.button("Dark theme").click();
      await app.button("한국어").click();
      for (const leave of [() => page.goBack(), () => page.reload()]) {
        await leave();
        await expect(page.locator(".ids")).toContainText(/blockIdx.*블록/s);
        await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
      }
    });

    test("a step's tick and its figure survive a reload", async ({ app, page }) => {
      await app.open("view=learn&step=2");
      await app.clickCell("3,1");
      await app.button("Next").click();
      await page.reload();
      await expect(page.locator(".steps .reached")).toHaveText(["2"]);
      await app.button("Back").click();
      await expect(app.id("goal")).toHaveAttribute("data-state", "reached");
      await app.expectIds("3, 1, 0");
    });

    test("Back finishes the text that was being typed", async ({ app, page }) => {
      await app.open("view=check");
      await app.button("Explore").click();
      await app.retype("dispatch-x", "60x34");
      await page.goBack();
      await expect(app.id("verdict")).toBeVisible();
      await expect(app.id("group-count")).toHaveText("2,040");
    });

    test("going back past a link gives the work from before it, and forward the link", async ({ app, page }) => {
      await app.open("dispatch=7,7&api=cuda");
      await app.retype("dispatch-y", "9");
      await page.evaluate(() => (location.hash = "dispatch=5,5"));
      await expect(page.locator(".launch")).toContainText(/Dispatch.*25 groups/s);
      await app.button("한국어").click();
      await page.goBack();
      await expect(page.locator(".launch")).toContainText("블록 63개");
      await page.goForward();
      await expect(page.locator(".launch")).toContainText("그룹 25개");
    });
  });
}

test("a reload finishes the text that was being typed", async ({ app, page }) => {
  const typeAndReload = async (text) => {
    await app.retype("dispatch-x", text);
    // Chromium takes a moment to hear of a new address, and no hand reaches F5 sooner.
    await page.waitForTimeout(500);
    await page.reload();
  };
  await app.open("view=learn&step=1");
  await typeAndReload("128");
  await expect(app.id("goal")).toHaveAttribute("data-state", "reached");
  await app.button("Explore").click();
  await typeAndReload("60x34");
  await expect(app.id("group-count")).toHaveText("2,040");
});

test("a goal's remark is shown only over the figure that it describes", async ({ app, page }) => {
  await app.open("view=learn&step=7&dispatch=3,1");
  await app.retype("dispatch-y", "2");
  await page.keyboard.press("Enter");
  await expect(app.id("goal")).toContainText("Every pixel has a thread");
  await app.retype("dispatch-y", "1");
  await expect(app.id("goal").getByRole("status")).toHaveText("✓ Done earlier.");
  await page.goto("about:blank");
  await app.open("view=learn&step=7");
  await expect(page.locator(".steps .reached")).toHaveText(["7"]);
  await expect(app.id("goal")).toHaveAttribute("data-state", "open");
});

test("a long quiz reloads at the same question", async ({ app, page }) => {
  await app.open(`view=quiz&kinds=${ALL_KINDS}`);
  for (let question = 1; question < 10; question++) await miss(app);
  const shown = await page.locator(".session").textContent();
  await page.reload();
  await expect(page.locator(".session")).toHaveText(shown);
  expect(shown).toContain("Question 10 of 14");
});

test("an answer that was just shown earns no credit", async ({ app, page }) => {
  await app.open("view=quiz&ask=group-count");
  await miss(app);
  await page.reload();
  await expect(app.id("score")).toHaveText(/^0 of 1/);
  await app.id("retry").click();
  await app.answer("6", "right");
  await app.id("next").click();
  await expect(app.id("score")).toHaveText("1 of 1 right on another try");
  await expect(page.locator(".summary")).toContainText(/To revisit.*Number of groups/s);
});

test("a new visit remembers preferences and ticks, and a link still means what it says", async ({ app, page }) => {
  await app.open("view=learn&step=2");
  await app.clickCell("3,1");
  await app.share();
  await app.id("public-address").fill("me.example.org/grid/");
  await page.keyboard.press("Escape");
  await chooseApi(page, "cuda");
  await app.button("Dark theme").click();
  await app.button("한국어").click();

  await app.open();
  await expect(page.locator(".ids")).toContainText(/blockIdx.*블록/s);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await app.open("view=learn&lang=en&theme=light");
  await expect(page.locator(".launch")).toContainText("numthreads");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  await expect(page.locator(".steps .reached")).toHaveText(["2"]);
  await app.share();
  await expect(app.id("snippet")).toHaveText(/^https:\/\/me\.example\.org\/grid\/#/);
});

test("an unfinished tuple and quick clicks leave the right entries", async ({ app, page }) => {
  await app.open();
  await app.retype("dispatch-x", "60x34");
  await app.button("Check").click();
  await page.evaluate(async () => {
    for (const tab of [0, 2]) await document.querySelectorAll("header nav button")[tab].click();
  });
  await expect(page).toHaveURL(/view=quiz/);
  for (const view of ["learn", "check", "explore"]) {
    await page.goBack();
    await expect(page.locator("main")).toHaveClass(view);
    await expect(page).toHaveURL(new RegExp(`view=${view}`));
  }
  await expect(app.id("group-count")).toHaveText("2,040");
});

test("a burst of edits stays under Safari's limit on history writes, and a reload loses none", async ({ app, page }) => {
  await app.open("dispatch=900");
  const writes = await page.evaluate(async () => {
    let count = 0;
    const { replaceState } = History.prototype;
    History.prototype.replaceState = function (...entry) {
      count++;
      return replaceState.apply(this, entry);
    };
    // With the clock stopped, the whole burst falls in one instant on any machine.
    const now = performance.now();
    performance.now = () => now;
    for (let press = 0; press < 150; press++) {
      document.querySelector("[data-testid=grid]").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      await new Promise((resolve) => setTimeout(resolve));
    }
    return count;
  });
  expect(writes).toBeLessThan(100);
  await page.reload();
  await expect(app.id("dispatch-thread-id")).toHaveValue("150, 0, 0");
});

test("practice leads out of a set", async ({ app, page }) => {
  for (const leave of [/^Practise/, /^Leave this set/]) {
    await app.open("view=quiz&length=10");
    if (leave.test("Practise")) {
      await app.button("Learn").click();
      await app.button(/^8\./).click();
    }
    await app.button(leave).click();
    await expect(page.getByText("Question 1 of 4")).toBeVisible();
    await expect(page.getByText("Level and questions")).toBeVisible();
  }
});
