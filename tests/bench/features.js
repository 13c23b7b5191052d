// Every other interaction.
import { count, medianOf, ms, ratio, row } from "./report.js";

const INTERACTIONS = {
  "Hover": ["numthreads=8,8&dispatch=3,2", (run) => probe.id("grid").dispatchEvent(new PointerEvent("pointermove", { clientX: 200 + run * 30, clientY: 400, pointerType: "mouse" }))],
  "Step through z": ["numthreads=6,5,4&dispatch=3,2,90&thread=7,7,100", () => probe.key("PageDown")],
  "Turn the 3D overview": ["numthreads=12,12,7&dispatch=40,40,40", (run) => probe.key(run % 2 ? "ArrowLeft" : "ArrowRight", "overview")],
  "Change the lesson's step": ["view=learn", (run) => document.querySelectorAll(".steps button")[(run + 1) % 8].click()],
  "Switch the language": ["numthreads=8,8&dispatch=3,2", () => document.querySelector("header button[lang]").click()],
  "Mark an answer, or go on": [
    "view=quiz&level=real&length=50&kinds=dispatch-thread-id,group-index",
    async (run) => {
      if (run % 2 === 0) probe.type("answer", probe.id("question").dataset.kind === "group-index" ? "7" : "3, 2, 0");
      await probe.nextTask();
      probe.key("Enter", "answer");
    },
  ],
  "Check an edit, 1080p": ["view=check&numthreads=16,16&dispatch=120,67&data=1920,1080", (run) => probe.type("data-y", 1070 + run)],
  "Check an edit, 10¹⁵ elements": ["view=check&api=cuda&numthreads=32,8&dispatch=3125000,1249&data=100000000,10000,1000", (run) => probe.type("data-y", 9990 + run)],
};

export async function features({ page, open }) {
  for (const [name, [fragment, act]] of Object.entries(INTERACTIONS)) {
    await open(fragment);
    const time = await page.evaluate(`probe.frames(21, ${act})`);
    ratio(name, time, await page.evaluate(() => probe.frames(21, () => {})), 1.5);
  }
  await open("numthreads=10,8,3&dispatch=5,3,2&lang=en");
  row("Open Share", ms(await page.evaluate(() => probe.frames(1, () => probe.button("Share").click()))));
  for (const format of ["svg", "png"]) {
    const time = await medianOf(5, () =>
      page.evaluate(async (format) => {
        const saved = new Promise((resolve) => (HTMLAnchorElement.prototype.click = resolve));
        const began = performance.now();
        probe.id(`download-${format}`).click();
        await saved;
        return performance.now() - began;
      }, format),
    );
    row(`Export as ${format.toUpperCase()}`, ms(time));
  }
}

/** Shader-like text of about `bytes`, with one kernel and one launch at the very end. */
function source(bytes, piece) {
  let text = "#define TILE 8\n";
  for (let at = 0; text.length < bytes - 250; at++) text += piece(at);
  return `${text}[numthreads(TILE, TILE, 1)] void Main() {}\nlist->Dispatch(1920 / TILE, 1080 / TILE, 1);\n`;
}

const helper = (at) =>
  `// 도움 함수\n#define WEIGHT_${at} (${at} * TILE)\nfloat blend${at}(float a, float b) {\n  float t = saturate(a / WEIGHT_${at});\n  return lerp(a, b, t);\n}\n`;

export async function paste({ page, open }) {
  const files = [500, 90_000, 900_000].map((bytes) => ["shader", source(bytes, helper)]);
  for (const [kind, text] of [...files, ["minified file", source(999_000, () => "a=b+c;")]]) {
    const time = await medianOf(3, async () => {
      await open();
      await page.evaluate((text) => (window.dropped = new File([text], "pass.usf")), text);
      return page.evaluate(() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(window.dropped);
        return probe.job(() => dispatchEvent(new DragEvent("drop", { dataTransfer })), () => probe.id("paste-pair"));
      });
    });
    row(`Find the launch in a dropped ${kind} of ${count(Math.ceil(Buffer.byteLength(text) / 1000))} KB`, ms(time));
  }
}
