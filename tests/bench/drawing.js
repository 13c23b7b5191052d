// Edits, selection, panning and zooming, from the whole launch down to one thread.
import { budget, count, ms, ratio } from "./report.js";

const LAUNCHES = {
  "96 threads": "numthreads=4,4&dispatch=3,2",
  "7,200 in 3D": "numthreads=10,8,3&dispatch=5,3,2&thread=27,13,4",
  "65,536": "numthreads=16,16&dispatch=16,16",
  "1,048,576 in 1D": "numthreads=256&dispatch=4096&thread=700001",
  "an odd 3D launch": "numthreads=7,13,5&dispatch=311,97,23&thread=1500,801,77",
  "1024 by 65535³": "numthreads=1024&dispatch=65535,65535,65535&thread=67107839,65534,65534",
  "the largest launch": "numthreads=65535,256&dispatch=4294967295,4294967295,4294967295&thread=281470681677824,9,9",
};

/** Runs in the page. Gives each gesture's time at the zoom level where it is slowest. */
async function sweep() {
  const { frames, id, key } = probe;
  const grid = id("grid");
  const { x, y, width, height } = grid.getBoundingClientRect();
  const pointer = (name, dx = 0) =>
    grid.dispatchEvent(new PointerEvent(name, { clientX: x + width / 2 + dx, clientY: y + height / 2 + dx, pointerId: 1, pointerType: "mouse" }));
  const wheel = (deltaY) => grid.dispatchEvent(new WheelEvent("wheel", { deltaY, clientX: x + width / 2, clientY: y + height / 2 }));
  const groups = Number(id("dispatch-x").value);
  const slowest = { edit: await frames(22, (run) => probe.type("dispatch-x", groups - ((run + 1) % 2))), select: 0, pan: 0, zoom: 0 };
  const note = (gesture, time) => (slowest[gesture] = Math.max(slowest[gesture], time));
  let elements = 0;
  for (let isClosest = false; !isClosest; key("+")) {
    note("select", await frames(6, (run) => key(run % 2 ? "ArrowRight" : "ArrowLeft")));
    pointer("pointerdown");
    note("pan", await frames(6, (run) => pointer("pointermove", run % 2 ? 0 : 47)));
    pointer("pointerup");
    elements = Math.max(elements, document.querySelectorAll(".scenes *").length);
    isClosest = probe.button("Zoom in").ariaDisabled === "true";
    note("zoom", await frames(6, (run) => wheel((run % 2 ? 25 : -25) * (isClosest ? -1 : 1))));
  }
  return { slowest, elements, idle: await frames(21, () => {}) };
}

export async function drawing({ page, open }) {
  let most = 0;
  for (const [name, fragment] of Object.entries(LAUNCHES)) {
    await open(`${fragment}&cells=dispatch-thread-id`);
    const { slowest, elements, idle } = await page.evaluate(sweep);
    const [gesture, time] = Object.entries(slowest).sort((a, b) => b[1] - a[1])[0];
    ratio(`Slowest gesture at any zoom, ${name} (${gesture})`, time, idle, 1.5);
    most = Math.max(most, elements);
  }
  for (const overlay of ["Order", "Waves"]) {
    await open("numthreads=8,4,2&dispatch=37,29,3&thread=150,60,3");
    await page.getByRole("button", { name: overlay, exact: true }).click();
    await page.getByTestId("overlay").locator("select, input").waitFor();
    most = Math.max(most, await page.evaluate(async () => {
      let elements = 0;
      for (let step = 0; step < 60; step++) {
        const { x, y } = probe.id("grid").getBoundingClientRect();
        probe.id("grid").dispatchEvent(new WheelEvent("wheel", { deltaY: -20, clientX: x + 380, clientY: y + 260 }));
        await probe.painted();
        elements = Math.max(elements, document.querySelectorAll(".scenes *").length);
      }
      return elements;
    }));
  }
  budget("Most elements in the figure, with overlays and 3D", count(most), "", "2,000", most <= 2000);
}

export async function baseline({ page, open }) {
  await open(LAUNCHES["65,536"]);
  const ours = await page.evaluate(() => probe.frames(21, (run) => probe.type("dispatch-x", 15 + (run % 2))));
  await page.goto("about:blank");
  const theirs = await page.evaluate(() =>
    probe.frames(5, (run) => {
      const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
      svg.setAttribute("viewBox", "0 0 256 256");
      svg.setAttribute("height", "600");
      for (let thread = 0; thread < 65536; thread++) {
        const cell = svg.appendChild(document.createElementNS(svg.namespaceURI, "rect"));
        const attributes = { x: thread % 256, y: thread >> 8, width: 1, height: 1, fill: ((thread >> 4) + run) % 2 ? "#ddd" : "#eee", stroke: "#fff", "stroke-width": 0.1 };
        for (const name in attributes) cell.setAttribute(name, attributes[name]);
      }
      document.body.replaceChildren(svg);
    }),
  );
  budget("An edit at 65,536 threads, against one `<rect>` each", `${ms(ours)}, ${Math.floor(theirs / ours)}× faster`, ms(theirs), "30× faster", theirs >= ours * 30);
}
