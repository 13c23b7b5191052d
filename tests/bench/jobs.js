// The long jobs, each beside plain JavaScript that does the least that the job needs.
import { budget, median, medianOf, ms, ratio, row } from "./report.js";

async function verify() {
  const state = () => probe.id("verify-result")?.dataset.state;
  const time = await probe.job(() => probe.id("verify-run").click(), () => state() !== "running");
  if (state() !== "match") throw new Error(`The GPU check ended in ${state()}`);
  return time;
}

/** Dispatches a million threads that write 44 bytes each, as ours do, and reads them back. */
async function plainDispatch() {
  const began = performance.now();
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const code = `
    @group(0) @binding(0) var<storage, read_write> records: array<array<u32, 11>>;
    @compute @workgroup_size(16, 16)
    fn main(@builtin(workgroup_id) g: vec3u, @builtin(local_invocation_id) l: vec3u,
            @builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
      records[id.y * 1024 + id.x] = array(1, g.x, g.y, g.z, l.x, l.y, l.z, id.x, id.y, id.z, i);
    }`;
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module: device.createShaderModule({ code }) } });
  const size = 44 << 20;
  const buffer = device.createBuffer({ size, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });
  const staging = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries: [{ binding: 0, resource: { buffer } }] }));
  pass.dispatchWorkgroups(64, 64);
  pass.end();
  encoder.copyBufferToBuffer(buffer, 0, staging, 0, size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(GPUMapMode.READ);
  if (new Uint32Array(staging.getMappedRange().slice()).at(-1) !== 255) throw new Error("The baseline did not run");
  device.destroy();
  return performance.now() - began;
}

/** Takes turns between the page and its baseline, so that both meet the same noise. */
async function inTurns({ page, site }, runs, ours, theirs) {
  const plain = await page.context().newPage();
  await plain.goto(`${site.url}icon.svg`);
  const times = [[], []];
  for (let run = 0; run < runs; run++) {
    await page.bringToFront();
    times[0].push(await ours(run));
    await plain.bringToFront();
    times[1].push(await plain.evaluate(theirs));
  }
  await plain.close();
  return times.map(median);
}

export async function verification(bench) {
  const { page, open } = bench;
  await open();
  row("Verify 96 threads", ms(await medianOf(5, () => page.evaluate(verify))));
  await open("numthreads=16,16&dispatch=64,64");
  ratio("Verify 1,048,576 threads", ...(await inTurns(bench, 7, () => page.evaluate(verify), plainDispatch)), 2);
}

function analyse(index) {
  return probe.job(() => probe.type("index", index), () => probe.id("written-once"));
}

function plainLoop() {
  const began = performance.now();
  const [width, height] = [1920, 1080];
  const writes = new Uint8Array(width * height);
  for (let y = 0; y < 1088; y++) {
    for (let x = 0; x < 1920; x++) {
      if (x < width && y < height && writes[y * width + x] < 2) writes[y * width + x]++;
    }
  }
  const tally = [0, 0, 0];
  for (let at = 0; at < writes.length; at++) tally[writes[at]]++;
  if (tally[1] !== writes.length) throw new Error("The baseline miscounted");
  return performance.now() - began;
}

const guarded = (width, height) =>
  `view=check&numthreads=16,16&dispatch=${Math.ceil(width / 16)},${Math.ceil(height / 16)}&data=${width},${height}&guard=${encodeURIComponent("id.x < width && id.y < height")}`;

export async function analysis(bench) {
  const { page, open } = bench;
  // Each edit has to differ from the last to start a run.
  const rowMajor = (run) => page.evaluate(analyse, run % 2 ? "id.y * width + id.x" : "id.x + id.y * width");
  await open(guarded(1920, 1080));
  const [time, plain] = await inTurns(bench, 11, rowMajor, plainLoop);
  ratio("Analyse an index at 1920×1080", time, plain, 5);
  await open(guarded(6072, 3415));
  ratio("The same at ten times the size", await medianOf(5, rowMajor), time, 10);
  await open(guarded(2560, 1440));
  const tiled = (run) => `(id.y / 8 * (width / 8) + id.x / 8) * 64 + id.y % 8 * 8 + id.x % 8 + ${run}`;
  row("Analyse a tiled index, with division, at 2560×1440", ms(await medianOf(5, (run) => page.evaluate(analyse, tiled(run)))));
}

export async function memory({ page, open }) {
  const megabytes = () => page.evaluate(() => probe.megabytes());
  const edit = (edits) =>
    page.evaluate(async (edits) => {
      for (let at = 0; at < edits; at++) {
        probe.type(["dispatch-x", "numthreads-y", "dispatch-z"][at % 3], 1 + ((at * 7) % 31));
        await probe.nextTask();
      }
    }, edits);
  await open();
  await edit(500);
  const before = await megabytes();
  await edit(10_000);
  const after = await megabytes();
  budget("wasm memory after 10,000 more edits", `${after.toFixed(1)} MB`, `${before.toFixed(1)} MB after 500`, "16 MB, flat", after <= 16 && after === before);

  await page.evaluate(() => (location.hash = "numthreads=16,16&dispatch=480,270"));
  await page.getByText("33,177,600").waitFor();
  row("Verify an 8K frame, 33,177,600 threads", ms(await page.evaluate(verify)));
  await page.evaluate((fragment) => (location.hash = fragment), guarded(8192, 8192));
  await page.getByTestId("index").waitFor();
  row("Analyse a transpose of 2²⁶ elements", ms(await page.evaluate(analyse, "id.x * height + id.y")));
  const largest = await megabytes();
  budget("wasm memory after both", `${largest.toFixed(1)} MB`, "", "256 MB", largest <= 256);
}
