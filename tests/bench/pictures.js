// Run's pictures: following, colouring, panning and zooming, on small and large runs.
import { readdirSync } from "node:fs";
import { budget, count, ms, ratio, row } from "./report.js";

const LARGE = {
  "a 1080p blur": "example=blur&value.width=1920&value.height=1080",
  "a 1080p blur with a race": "example=halo&value.width=1920&value.height=1080",
  "a sum of 3,000,017": "example=reduction&value.count=3000017",
  "a 4K gradient with a black strip": "example=black-strip&value.width=3839&value.height=2159",
};

/** Runs in the page. The median time from each act until its pictures have been painted. */
async function timeFollowing(runs) {
  const { frames, id, nextTask, until } = probe;
  const isDrawn = () => id("pictures").ariaBusy === "false";
  const press = (tile, key) => tile.querySelector("svg").dispatchEvent(new KeyboardEvent("keydown", { key }));
  const last = [...document.querySelectorAll("[data-testid=resource]")].at(-1);
  const acts = {
    thread: (run) => press(id("threads"), run % 2 ? "ArrowLeft" : "ArrowRight"),
    phase: () => probe.button("On to the next barrier")?.click(),
    element: (run) => press(last, run % 2 ? "ArrowLeft" : "ArrowRight"),
    colouring: (run) => probe.button(run % 2 ? "Value" : "Group").click(),
  };
  const times = {};
  for (const [name, act] of Object.entries(acts)) {
    if (name === "colouring") probe.button("Deselect the element").click();
    times[name] = await frames(runs, async (run) => {
      act(run);
      await nextTask();
      await until(isDrawn);
    });
  }
  return { times, idle: await frames(21, () => {}) };
}

/** Runs in the page. Pans and zooms the last picture at every zoom level. */
async function timeGestures() {
  const { frames } = probe;
  const tile = [...document.querySelectorAll("[data-testid=resource]")].at(-1);
  const grid = tile.querySelector("svg");
  grid.focus();
  const { x, y, width, height } = grid.getBoundingClientRect();
  const at = (dx) => ({ clientX: x + width / 2 + dx, clientY: y + height / 2 + dx });
  const pointer = (name, dx = 0) => grid.dispatchEvent(new PointerEvent(name, { ...at(dx), pointerId: 1, pointerType: "mouse" }));
  const wheel = (deltaY) => grid.dispatchEvent(new WheelEvent("wheel", { deltaY, ...at(0) }));
  let slowest = 0;
  let elements = 0;
  for (let isClosest = false; !isClosest; grid.dispatchEvent(new KeyboardEvent("keydown", { key: "+" }))) {
    pointer("pointerdown");
    slowest = Math.max(slowest, await frames(6, (run) => pointer("pointermove", run % 2 ? 0 : 47)));
    pointer("pointerup");
    elements = Math.max(elements, tile.querySelectorAll("svg *").length);
    isClosest = tile.querySelector("[aria-label='Zoom in']").ariaDisabled === "true";
    slowest = Math.max(slowest, await frames(6, (run) => wheel((run % 2 ? 25 : -25) * (isClosest ? -1 : 1))));
  }
  return { slowest, elements, idle: await frames(21, () => {}) };
}

export async function pictures({ page, open }) {
  const openDrawn = async (keys) => {
    await open(`view=run&${keys}`);
    await page.evaluate(() => probe.until(() => probe.id("pictures").ariaBusy === "false" && !document.querySelector(".finding button.change:disabled")));
    // Repairs may still be running, and no control says so where there are none yet.
    await page.waitForTimeout(keys.includes("value.") ? 8000 : 200);
  };
  const slowest = {};
  for (const example of [...readdirSync("kernels"), "halo", "matmul-race"]) {
    await openDrawn(`example=${example}`);
    const { times, idle } = await page.evaluate(timeFollowing, 7);
    for (const [name, time] of Object.entries(times)) {
      if (!(slowest[name]?.time > time)) slowest[name] = { time, idle, example };
    }
  }
  for (const [name, { time, idle, example }] of Object.entries(slowest)) {
    ratio(`Another ${name}, in the slowest example (${example})`, time, idle, 3);
  }

  let most = 0;
  for (const [name, keys] of Object.entries({ "the blur": "example=halo", ...LARGE })) {
    await openDrawn(keys);
    if (name in LARGE) {
      const { times } = await page.evaluate(timeFollowing, 3);
      row(`Another thread, element and colouring, in ${name}`, [times.thread, times.element, times.colouring].map(ms).join(", "));
    }
    for (const picture of ["", keys.includes("reduction") ? "&picture=sums" : "&picture=result"]) {
      if (picture) await openDrawn(keys + picture);
      const { slowest, elements, idle } = await page.evaluate(timeGestures);
      ratio(`Slowest pan or zoom, in ${name}${picture && ", enlarged"}`, slowest, idle, 1.5);
      most = Math.max(most, elements);
    }
  }
  budget("Most elements in one of Run's pictures", count(most), "", "2,000", most <= 2000);
}
