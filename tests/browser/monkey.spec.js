import { blockStorage, expect, test } from "./support/fixtures.js";

const STEPS = Number(process.env.MONKEY_STEPS ?? 250);
const KEYS = ["ArrowLeft", "ArrowDown", "Shift+ArrowRight", "PageDown", "PageUp", "End", "Home", "+", "+", "-", "0", "s", "Enter", "Escape", "Tab"];
const TEXTS = ["", "0", "1", "3", "17", "-1", "65535", "4294967295", "8x8x8", "1, 2, 0", "1e9", "가", "id.y*width+id.x", "8/localId.x", "[numthreads(N,2,1)] Dispatch(9/2,1,1);"];
const LINKS = [
  "view=learn&step=7",
  "view=learn&step=8&api=opencl",
  "view=learn&step=reduce&api=wgsl",
  "view=learn&step=banks",
  "view=run&example=scan&cost=1",
  "view=quiz&level=real&kinds=find-thread,spare-threads,place-from-index",
  "view=quiz&dispatch=0",
  "view=check&data=18446744073709551615&numthreads=3&per=7",
  "view=check&data=300,2,5&index=id.x*3&writers=1&camera=99999999999.00,0.00,0.01",
  "numthreads=65535,256&dispatch=4294967295,4294967295,4294967295&thread=281470681677824,9,9",
  "numthreads=1021&threads=5000&api=metal",
  "embed=1&numthreads=1,1,9",
  "view=run&example=missing-guard&api=metal",
  "%&=&view=",
];

/** What a person would see of their work by visiting each view, which leaves them where they were. */
async function work(page) {
  await page.locator("main").waitFor();
  return page.evaluate(async () => {
    const settled = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const all = (selector) => [...document.querySelectorAll(selector)];
    /** An exercise comes with a download and a mark. */
    const rested = async () => {
      await settled();
      while (document.querySelector('.exercise:not(:has([data-state="open"], [data-state="reached"]))')) await settled();
      await settled();
    };
    const onScreen = () => ({
      settings: [document.documentElement.lang, document.documentElement.dataset.theme, document.querySelector("header select")?.value],
      texts: all("main :is(.totals, .given, .tally, .hint, .prose h2, .steps .reached, [data-testid=question], [data-testid=score])").map((part) => part.textContent),
      // A field may show half-typed text, so the selection is read from the line that announces it.
      selection: all("main:not(.check) > * > .figure > [role=status], .work > .figure > [role=status]").map((line) => line.textContent),
      fields: all("[data-testid=answer], [data-testid=index], [data-testid=guard], [data-testid=code]").map((field) => field.value),
      goal: document.querySelector("[data-testid=goal]")?.dataset.state,
    });
    document.querySelector("dialog")?.close();
    document.activeElement.blur();
    await rested();
    const tabs = all("header nav button");
    const current = tabs.find((tab) => tab.ariaCurrent);
    const seen = tabs.length ? [] : [onScreen()];
    // Looking around must not add entries of its own to the history that is being tested.
    history.pushState = history.replaceState;
    for (const tab of tabs) {
      tab.click();
      await rested();
      seen.push(onScreen());
    }
    current?.click();
    await settled();
    delete history.pushState;
    return seen;
  });
}

async function keepsWork(page, act) {
  const before = await work(page);
  await act();
  expect(await work(page)).toEqual(before);
}

/** Back loses nothing. Where it leads past a link, the work is one step forward. */
async function goBack(page) {
  if (!(await page.evaluate(() => navigation.canGoBack))) return;
  const visit = () => page.evaluate(() => history.state[0]);
  await keepsWork(page, async () => {
    const before = await visit();
    await page.goBack();
    if ((await visit()) !== before) await page.goForward();
  });
}

for (const seed of (process.env.MONKEY_SEEDS ?? "1,2").split(",").map(Number)) {
  test(`random use finds no panic, error, stuck state or lost work (seed ${seed})`, async ({ app, page, faults }) => {
    test.setTimeout(STEPS * 1000);
    let state = seed;
    const below = (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
    const pick = (options) => options[below(options.length)];
    /** Calls `act` on a random visible element, within the dialog if one is open. */
    const onAny = (selector, act, value) =>
      page.evaluate(async ([selector, act, value, choice]) => {
        // A resize or a native menu takes effect in the next frame, and is not this move's doing.
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        const all = [...(document.querySelector("dialog") ?? document).querySelectorAll(selector)].filter((element) => element.checkVisibility());
        const element = all[choice % all.length];
        if (!element || /^(download-|verify-run)/.test(element.dataset.testid ?? "")) return;
        element.focus();
        if (act === "click") element.click();
        if (act === "type" && !element.readOnly) element.value = value;
        if (act === "choose") element.selectedIndex = choice % element.length;
        if (act === "type" || act === "choose") element.dispatchEvent(new Event(act === "type" ? "input" : "change", { bubbles: true }));
        await new Promise(requestAnimationFrame);
        const mayGo = element.closest(".need") || element.dataset.testid === "guard";
        if (act === "type" && !mayGo && !element.isConnected) throw new Error(`Typing removed the field ${element.outerHTML}`);
      }, [selector, act, value, below(1000)]);
    // A link takes effect a task later, and would seem to remove whatever field is typed in next.
    const follow = (link) =>
      page.evaluate((link) => new Promise((resolve) => {
        const before = location.href;
        addEventListener("hashchange", () => resolve(), { once: true });
        location.hash = link;
        if (location.href === before) resolve();
      }), link);
    const point = () => [below(page.viewportSize().width), 60 + below(500)];
    const moves = [
      () => onAny("button, summary, [type=checkbox]", "click"),
      () => onAny("button", "click"),
      () => onAny("[type=text], textarea", "type", pick(TEXTS)),
      () => onAny("[type=text]", "type", pick(TEXTS)).then(() => page.keyboard.press("Enter")),
      () => onAny("select", "choose"),
      () => onAny("svg[tabindex]", "focus").then(() => page.keyboard.press(pick(KEYS))),
      () => page.mouse.move(...point()).then(() => page.mouse.wheel(0, below(900) - 600)),
      () => page.mouse.down().then(() => page.mouse.move(...point())).then(() => page.mouse.up()),
      () => (below(3) ? page.keyboard.press("Escape") : page.setViewportSize({ width: 320 + below(1200), height: 400 + below(500) })),
      () => below(2) || follow(pick(LINKS)),
      () => below(2) || keepsWork(page, () => page.reload()),
      () => below(2) || goBack(page),
    ];
    if (seed % 2 === 0) await page.addInitScript(blockStorage);
    await app.open();
    for (let step = 0; step < STEPS && faults.length === 0; step++) await pick(moves)();
    await page.evaluate(() => (location.hash = "dispatch=5,7"));
    await expect(app.id("group-count")).toHaveText("35");
  });
}
