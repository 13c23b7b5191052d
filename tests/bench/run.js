// Run, from an edit to the painted verdict, beside Oclgrind on the same kernels.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { budget, count, median, medianOf, ms, row } from "./report.js";

const APIS = ["hlsl", "wgsl", "glsl", "metal", "cuda", "opencl"];
const source = (file) => readFileSync(new URL(`kernels/${file}`, import.meta.url), "utf8");

// `buffers` and `values` are in the order of the kernel's parameters. `scale` multiplies the threads.
const KERNELS = {
  "a 3×3 blur of 1024²": (scale) => ({
    name: "blur",
    group: [16, 16, 1],
    threads: [1024, 1024 * scale, 1],
    buffers: { source: 2 ** 20 * scale, result: 2 ** 20 * scale },
    values: { width: 1024, height: 1024 * scale },
  }),
  "a shared-memory sum of 2²⁰": (scale) => ({
    name: "sum",
    group: [256, 1, 1],
    threads: [2 ** 20 * scale, 1, 1],
    buffers: { numbers: 2 ** 20 * scale, sums: 2 ** 12 * scale },
    values: { count: 2 ** 20 * scale },
  }),
  "a tiled 192³ product": (scale) => ({
    name: "product",
    group: [16, 16, 1],
    threads: [192, 192 * scale, 1],
    buffers: { a: 192 ** 2 * scale, b: 192 ** 2, c: 192 ** 2 * scale },
    values: { n: 192 },
  }),
};

function linkTo({ name, group, threads, buffers, values }) {
  const pairs = (prefix, numbers) => Object.entries(numbers).map(([key, number]) => `${prefix}.${key}=${number}`);
  const code = encodeURIComponent(source(`${name}.cl`));
  return [`view=run&api=opencl&numthreads=${group}&threads=${threads}&code=${code}`, ...pairs("size", buffers), ...pairs("value", values)].join("&");
}

/** It uses every core by default. */
function timeOclgrind({ name, group, threads, buffers, values }) {
  const folder = mkdtempSync(join(tmpdir(), "threadgrid-"));
  const lines = [`${name}.cl`, name, threads.join(" "), group.join(" ")];
  for (const elements of Object.values(buffers)) lines.push(`<size=${elements * 4} fill=1 float>`);
  for (const value of Object.values(values)) lines.push(`<size=4 int> ${value}`);
  writeFileSync(join(folder, `${name}.cl`), source(`${name}.cl`));
  writeFileSync(join(folder, "run.sim"), `${lines.join("\n")}\n`);
  const began = performance.now();
  const { status, stderr } = spawnSync("oclgrind-kernel", ["--data-races", "--uninitialized", "run.sim"], { cwd: folder, encoding: "utf8" });
  const time = performance.now() - began;
  rmSync(folder, { recursive: true });
  if (status !== 0 || stderr) throw new Error(`Oclgrind did not pass ${name}: ${stderr}`);
  return time;
}

/** Runs in the page. Adds a space to the code, as a key would. */
async function typeKey(waitsForPictures) {
  const state = () => probe.id("run-result").dataset.state;
  await probe.until(() => state() !== "running");
  probe.id("code").focus();
  await probe.painted();
  const began = performance.now();
  document.execCommand("insertText", false, " ");
  await probe.nextTask();
  await probe.until(() => (waitsForPictures ? probe.id("pictures").ariaBusy === "false" : state() !== "running"));
  await probe.painted();
  return { time: performance.now() - began, state: state(), megabytes: probe.workerMegabytes() };
}

/** The first run compiles the hot code, so it is not among the timed ones. The memory is with the pictures. */
async function measureClean({ page, open }, link, runs) {
  await open(link);
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await page.evaluate(typeKey));
  const { state, megabytes } = await page.evaluate(typeKey, true);
  if (state !== "clean") throw new Error(`The run ended in ${state}`);
  return { time: median(results.map(({ time }) => time)), megabytes };
}

export async function oclgrind(bench) {
  for (const [title, kernelAt] of Object.entries(KERNELS)) {
    const { time } = await measureClean(bench, linkTo(kernelAt(1)), 7);
    const theirs = timeOclgrind(kernelAt(1));
    budget(`Run ${title}, against Oclgrind`, `${ms(time)}, ${count(Math.round(theirs / time))}× faster`, ms(theirs), "100× faster", theirs / time >= 100);
  }
}

export async function scaling(bench) {
  const both = ({ time, megabytes }) => `${ms(time)}, ${megabytes.toFixed(0)} MB`;
  for (const [title, kernelAt] of Object.entries(KERNELS)) {
    const small = await measureClean(bench, linkTo(kernelAt(1)), 7);
    const large = await measureClean(bench, linkTo(kernelAt(10)), 3);
    const factors = [large.time / small.time, large.megabytes / small.megabytes];
    const measured = `${both(large)}: ${factors.map((factor) => `${factor.toFixed(1)}×`).join(" and ")}`;
    budget(`Run ${title}, with ten times the threads`, measured, both(small), "12×", Math.max(...factors) <= 12);
  }
  const frame = `view=run&dispatch=240,135&size.source=1920,1080&size.result=1920,1080&code=${encodeURIComponent(source("invert.hlsl"))}`;
  const result = await measureClean(bench, frame, 3);
  budget("Run with a 1080p RGBA texture in and another out", both(result), "", "256 MB", result.megabytes <= 256);
}

export async function typing({ page, open }) {
  const keyTime = () => medianOf(7, async () => (await page.evaluate(typeKey, true)).time);
  let slowest = { time: 0 };
  for (const example of [...readdirSync("kernels"), "halo", "matmul-race"]) {
    for (const api of APIS) {
      await open(`view=run&example=${example}&api=${api}`);
      const time = await keyTime();
      if (time > slowest.time) slowest = { time, example, api };
    }
  }
  budget(`From a key to the verdict and pictures, in the slowest example (${slowest.example}, ${slowest.api})`, ms(slowest.time), "", "100 ms", slowest.time <= 100);

  // Any long task that this brings shows in the last row.
  const helpers = Array.from({ length: 2000 }, (_, at) => `float Helper${at}(float x) { return x * ${at}.0 + sqrt(x); } // unused\n`).join("");
  await open("view=run");
  await page.evaluate((helpers) => probe.type("code", helpers + probe.id("code").value), helpers);
  row(`From a key to the verdict and pictures, in ${Math.round(helpers.length / 1000)} KB of code`, ms(await keyTime()));
}

/** The kernel calls every helper, so none of the text can be passed over. */
function longShader(bytes) {
  const helper = (at) => `// Mixes the bits once more, as round ${at} of the hash.\nuint Round${at}(uint x) { return (x ^ (x >> ${1 + (at % 31)})) * ${2 * at + 1}u; }\n`;
  const rounds = Array.from({ length: Math.floor(bytes / 135) }, (_, at) => at);
  const calls = rounds.map((at) => `x = Round${at}(x);\n`).join("");
  const kernel = `[numthreads(64, 1, 1)]\nvoid Main(uint3 id : SV_DispatchThreadID) {\nuint x = id.x;\n${calls}result[id.x] = x;\n}\n`;
  return `RWStructuredBuffer<uint> result;\n${rounds.map(helper).join("")}${kernel}`;
}

export async function files({ page, open }) {
  let smallest;
  for (const text of [100_000, 950_000].map(longShader)) {
    const time = await medianOf(3, async () => {
      await open("view=run");
      return page.evaluate(async (text) => {
        await probe.until(() => probe.id("pictures")?.ariaBusy === "false");
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "hash.hlsl"));
        const isRun = () => probe.id("code").value.includes("Round0") && probe.id("run-result").dataset.state === "partial";
        return probe.job(() => dispatchEvent(new DragEvent("drop", { dataTransfer })), isRun);
      }, text);
    });
    const title = `Read and run a dropped shader of ${count(Math.round(text.length / 1000))} KB`;
    if (smallest) budget(title, `${ms(time)}, ${(time / smallest).toFixed(1)}×`, ms(smallest), "10×", time / smallest <= 10);
    else budget(title, ms(time), "", "1,000 ms", time <= 1000);
    smallest ??= time;
  }
}

/** Runs in the page. Until the counts and the wave's picture are painted. */
async function switchCostOn() {
  const isDrawn = () => probe.id("pictures").ariaBusy === "false";
  return probe.job(() => probe.id("cost-switch").click(), () => probe.id("access") && isDrawn());
}

export async function cost(bench) {
  const gather = { name: "gather", group: [256, 1, 1], threads: [2 ** 20, 1, 1], buffers: { source: 2 ** 20, result: 2 ** 20 }, values: { count: 2 ** 20 } };
  for (const [title, kernelAt] of Object.entries({ ...KERNELS, "a random gather of 2²⁰": () => gather })) {
    const run = await measureClean(bench, linkTo(kernelAt(1)), 5);
    const time = await medianOf(5, async () => {
      await bench.page.evaluate(typeKey, true);
      const time = await bench.page.evaluate(switchCostOn);
      await bench.page.getByTestId("cost-switch").click();
      return time;
    });
    budget(`Switch cost on, in ${title}`, `${ms(time)}, ${(time / run.time).toFixed(2)}×`, ms(run.time), "2×", time <= 2 * run.time);
  }
}

/** Runs in the page. Until the mark and the pictures are painted. */
async function typeInExercise(solution) {
  const isDone = () => ["open", "reached"].includes(probe.id("goal")?.dataset.state) && probe.id("pictures").ariaBusy === "false";
  await probe.until(isDone);
  if (solution) {
    for (; probe.id("hint"); await probe.painted()) probe.id("hint").click();
    probe.id("solution").click();
    return probe.until(() => probe.id("goal").dataset.state === "reached");
  }
  probe.id("code").focus();
  probe.id("code").setSelectionRange(1e6, 1e6);
  await probe.painted();
  const began = performance.now();
  document.execCommand("insertText", false, " ");
  await probe.nextTask();
  await probe.until(isDone);
  await probe.painted();
  return performance.now() - began;
}

/** A solution is the slowest case, as it runs at every size. */
export async function course({ page, open }) {
  const times = [];
  for (const step of readdirSync("course").map((file) => file.replace(".txt", ""))) {
    await open(`view=learn&step=${step}`);
    await page.evaluate(typeInExercise, true);
    times.push({ step, time: await medianOf(7, () => page.evaluate(typeInExercise)) });
  }
  times.sort((a, b) => a.time - b.time);
  if (process.env.VERBOSE) console.table(times);
  for (const [title, { step, time }] of [["median", times[times.length / 2]], ["slowest", times.at(-1)]]) {
    budget(`From a key to the mark and pictures, in the ${title} exercise (${step})`, ms(time), "", "100 ms", time <= 100);
  }
}
