import { test as base, expect } from "@playwright/test";
import { listen, serve } from "./serve.js";

export { expect };

export const ID_FIELDS = ["group-id", "group-thread-id", "dispatch-thread-id", "group-index"];
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** The page, or a frame of it, in the words that tests use. */
export function drive(scope) {
  const id = (name) => scope.getByTestId(name);
  return {
    id,
    button: (name) => scope.getByRole("button", { name, exact: typeof name === "string" }),
    chapters: () => scope.getByRole("combobox", { name: "Chapter" }),
    labels: () => id("grid").locator("text").allTextContents(),
    async expectIds(...values) {
      for (const [at, value] of values.entries()) await expect(id(ID_FIELDS[at])).toHaveValue(value);
    },
    async expectTexts(texts) {
      for (const [name, text] of Object.entries(texts)) await expect(id(name)).toHaveText(text);
    },
    /** Clicks the nth cell that carries a label. The labels themselves take no clicks. */
    async clickCell(label, nth = 0) {
      await id("grid").locator("svg text").getByText(label, { exact: true }).nth(nth).click({ force: true });
    },
    async answer(text, verdict) {
      await id("answer").fill(text);
      await id("answer").press("Enter");
      await expect(id("feedback")).toHaveAttribute("data-verdict", verdict);
    },
    /** Types over a field's text, key by key. */
    async retype(name, text) {
      await id(name).selectText();
      await id(name).pressSequentially(text);
    },
    async share(platform) {
      await scope.getByRole("button", { name: "Share", exact: true }).click();
      if (!platform) return;
      await scope.getByRole("combobox", { name: "Where are you posting?" }).selectOption({ label: platform });
      // The dialog opens on a bare link, and the platform's markup follows a moment later.
      await expect(id("snippet")).toHaveText(/^[<[]/);
    },
    /** Waits for the verdict on what is now in Run's fields. */
    expectRun: (state) => expect(id("run-result")).toHaveAttribute("data-state", state, { timeout: 90_000 }),
    async verify(state) {
      await id("verify-run").click();
      await expect(id("verify-result")).toHaveAttribute("data-state", state, { timeout: 90_000 });
    },
  };
}

export const ALL_KINDS =
  "group-count,threads-per-group,dispatch-thread-id,group-index,total-threads,last-group-id,last-group-thread-id,last-dispatch-thread-id,find-thread,group-id,group-thread-id,place-from-index,dispatch-for-data,spare-threads";

/** Makes every touch of storage throw, as a sandbox or a strict browser does. */
export function blockStorage() {
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    });
  }
}

/** Answers the question in hand wrongly, whatever its kind, and goes on. */
export async function miss(app) {
  const isOneNumber = (await app.id("answer").getAttribute("placeholder")) === "a number";
  await app.answer(isOneNumber ? "99999999" : "9999, 9999, 0", "wrong");
  await app.id("next").click();
}

export const expectGoal = (app, state) => expect(app.id("goal")).toHaveAttribute("data-state", state, { timeout: 90_000 });

/** Takes the hints that are left, and then the solution. */
export async function showSolution(app) {
  await app.id("reset").waitFor();
  for (let shown = await app.id("hint-text").count(); await app.id("hint").count(); ) {
    await app.id("hint").click();
    await expect(app.id("hint-text")).toHaveCount(++shown);
  }
  await app.id("solution").click();
}

/** Grid, GPU check, quiz, a run and an exercise, from the home example. */
export async function mainJob(app) {
  await app.expectTexts({ "group-count": "6", "threads-per-group": "16" });
  await app.expectIds("2, 1, 0", "1, 3, 0", "9, 7, 0", "13");
  await app.verify("match");
  await app.button("Quiz").click();
  await app.answer("999999", "wrong");
  await app.button("Run").click();
  await app.expectRun("fault");
  await app.button("Learn").click();
  await app.chapters().selectOption({ index: 1 });
  await showSolution(app);
  await expectGoal(app, "reached");
}

export const test = base.extend({
  site: [
    async ({}, use) => {
      const site = await serve("dist");
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],

  /** Errors that a test brings about on purpose. Any other fails it. */
  expectedErrors: [null, { option: true }],

  faults: [
    async ({ page, expectedErrors }, use) => {
      const faults = [];
      const note = (text) => expectedErrors?.test(text) || faults.push(text);
      page.on("pageerror", (error) => note(error.message));
      page.on("console", (message) => message.type() === "error" && note(message.text()));
      page.on("request", (request) => /^(http:\/\/127\.0\.0\.1|data:|file:|blob:)/.test(request.url()) || note(request.url()));
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],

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

  app: async ({ page, site }, use) => {
    const open = async (fragment = "") => {
      await page.goto("about:blank");
      await page.goto(`${site.url}#${fragment}`);
      await page.locator("main").waitFor();
    };
    /** Each file is its name with its text, its bytes or its length. */
    const drop = async (files) => {
      const dataTransfer = await page.evaluateHandle((files) => {
        const transfer = new DataTransfer();
        for (const [name, content] of Object.entries(files)) {
          transfer.items.add(new File([typeof content === "string" ? content : new Uint8Array(content)], name));
        }
        return transfer;
      }, files);
      await page.dispatchEvent("body", "drop", { dataTransfer });
    };
    await use({ ...drive(page), open, drop });
  },
});
