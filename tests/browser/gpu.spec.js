import { expect, test } from "./support/fixtures.js";

test("a million threads agree, with the evidence", async ({ app }) => {
  await app.open("numthreads=16,16&dispatch=64,64&thread=700,400");
  await app.verify("match");
  await expect(app.id("verify-result")).toHaveAttribute("data-checked", "1048576");
  await expect(app.id("verify-result")).toContainText(/software.*\(43, 25, 0\).*\(12, 0, 0\).*\(700, 400, 0\).*12.*@workgroup_size\(16, 16, 1\)/s);
  await app.id("dispatch-x").fill("63");
  await expect(app.id("verify-result")).toHaveCount(0);
});

test("several windows cover a 3D launch, and a larger one is sampled", async ({ app }) => {
  await app.open("numthreads=10,8,3&dispatch=25,25,17");
  await app.verify("match");
  await expect(app.id("verify-result")).toHaveAttribute("data-checked", "2550000");
  await app.open("numthreads=16,16&dispatch=400,400&thread=3000,3000");
  await app.verify("match");
  await expect(app.id("verify-result")).toContainText(/sample.* of 40,960,000 threads.*\(3000, 3000, 0\)/s);
});

const SABOTAGE = {
  shrunk: /32 of the 96/,
  enlarged: /0 of the 96.*48 ran outside/,
  doubled: /ran 2 times/,
  damaged: /1 of the 96/,
  zeroed: /\(0, 0, 0\) never ran/,
};

for (const [how, finding] of Object.entries(SABOTAGE)) {
  test(`a ${how} run is a mismatch`, async ({ app, page }) => {
    await page.addInitScript((how) => {
      if (!window.GPUBuffer) return;
      const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
      const { getMappedRange } = GPUBuffer.prototype;
      GPUComputePassEncoder.prototype.dispatchWorkgroups = function (x, y, z) {
        if (how === "doubled") dispatchWorkgroups.call(this, x, y, z);
        dispatchWorkgroups.call(this, x - (how === "shrunk"), y + (how === "enlarged"), z);
      };
      GPUBuffer.prototype.getMappedRange = function (...range) {
        const words = new Uint32Array(getMappedRange.apply(this, range).slice(0));
        if (how === "damaged") words[1 + 11 * 14 + 10] ^= 1;
        return (how === "zeroed" ? words.fill(0) : words).buffer;
      };
    }, how);
    await app.open();
    await app.verify("mismatch");
    await expect(app.id("verify-result")).toContainText(finding);
    if (how === "damaged") {
      await app.button(/^\(2, 1, 0\) reported/).click();
      await expect(app.id("dispatch-thread-id")).toHaveValue("2, 1, 0");
    }
  });
}

const FAILURES = {
  "no WebGPU": ["unavailable", /has no WebGPU/],
  "an insecure page": ["unavailable", /secure page/],
  "no adapter": ["unavailable", /no adapter/],
  "a throwing requestAdapter": ["unavailable", /no adapter/],
  "a refused device": ["error", /refused.*: OperationError: No\.$/],
  "a lost device": ["error", /was lost/],
};

for (const [failure, [state, message]] of Object.entries(FAILURES)) {
  test(`${failure} has its own message, and a retry works`, async ({ app, page }) => {
    await app.open();
    await page.evaluate((failure) => {
      const gpu = navigator.gpu;
      const { requestDevice } = GPUAdapter.prototype;
      const { submit } = GPUQueue.prototype;
      const requestAdapter = gpu.requestAdapter.bind(gpu);
      let device;
      window.failure = failure;
      Object.defineProperty(navigator, "gpu", { get: () => (window.failure === "no WebGPU" ? undefined : gpu) });
      Object.defineProperty(window, "isSecureContext", { get: () => window.failure !== "an insecure page" });
      gpu.requestAdapter = (options) => {
        if (window.failure === "a throwing requestAdapter") throw new TypeError("No.");
        return window.failure === "no adapter" ? Promise.resolve(null) : requestAdapter(options);
      };
      GPUAdapter.prototype.requestDevice = async function (request) {
        if (window.failure === "a refused device") throw new DOMException("No.", "OperationError");
        return (device = await requestDevice.call(this, request));
      };
      GPUQueue.prototype.submit = function (commands) {
        submit.call(this, commands);
        if (window.failure === "a lost device") device.destroy();
      };
    }, failure);
    await app.verify(state);
    await expect(app.id("verify-result")).toContainText(message);
    await page.evaluate(() => (window.failure = null));
    await app.verify("match");
  });
}

test("it runs in a browser that rejects the newest limit names", async ({ app, page }) => {
  await app.open();
  await page.evaluate(() => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (request) {
      const unknown = Object.keys(request.requiredLimits).find((name) => /In(Vertex|Fragment)Stage/.test(name));
      if (unknown) throw new DOMException(unknown, "OperationError");
      return requestDevice.call(this, request);
    };
  });
  await app.verify("match");
});

test("a result that arrives after an edit or a cancel is never shown", async ({ app, page }) => {
  await app.open();
  await page.evaluate(() => {
    const { mapAsync } = GPUBuffer.prototype;
    window.held = [];
    GPUBuffer.prototype.mapAsync = function (...range) {
      return mapAsync.apply(this, range).then(() => new Promise((release) => window.held.push(release)));
    };
  });
  for (const interrupt of [() => app.id("dispatch-x").fill("4"), () => app.button("Cancel").click()]) {
    await app.verify("running");
    await page.waitForFunction(() => window.held.length);
    await interrupt();
    await page.evaluate(async () => {
      window.held.pop()();
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    });
    await expect(app.id("verify-result")).toHaveCount(0);
  }
});

test("a launch that cannot run gets a reason and an offer, and nothing runs in its place", async ({ app }) => {
  for (const [fragment, reason] of [
    ["numthreads=64,32&dispatch=2,2", /2,048 threads.*more than this device allows/],
    ["numthreads=256&dispatch=65535,65535", /watchdog/],
    ["api=metal&numthreads=8,8&threads=20,20", /whole threadgroups only/],
  ]) {
    await app.open(fragment);
    await app.verify("unavailable");
    await expect(app.id("verify-result")).toContainText(reason);
    await app.id("verify-result").getByRole("button").click();
    await expect(app.id("verify-result")).toHaveCount(0);
  }
  await app.verify("match");
});

test("order is drawn and replayed", async ({ app, page }) => {
  await app.open();
  await app.button("Order").click();
  const turns = async () => (await app.labels()).filter((label) => label.startsWith("#")).sort();
  await expect.poll(turns).toEqual(["#1", "#2", "#3", "#4", "#5", "#6"]);
  await page.getByLabel("Position in the replay").fill("20");
  await expect.poll(turns).toEqual(["#1", "#2"]);
  await app.button("Replay").click();
  await expect(page.getByLabel("Position in the replay")).toHaveValue("60");
  await app.open("dispatch=1,1");
  await app.button("Order").click();
  await expect(app.id("overlay")).toContainText("no promise");
  await app.id("overlay").getByRole("button", { name: /^Use/ }).click();
  await expect(app.id("group-count")).toHaveText("4,096");
});

test("waves are measured, or else labelled as typical", async ({ app, page }) => {
  await app.open("numthreads=13,5&dispatch=1,1");
  await app.button("Waves").click();
  await expect(app.id("overlay")).toContainText(/Measured/);
  const [, waves, lanes, empty] = (await app.id("overlay").innerText()).match(/(\d+) waves? of (\d+) lanes, and leaves (\d+)/).map(Number);
  expect([waves * lanes - empty, new Set((await app.labels()).filter((label) => /^w\d/.test(label))).size]).toEqual([65, waves]);
  await page.getByRole("combobox", { name: "Lanes in a wave" }).selectOption("64");
  await expect(app.id("overlay")).toContainText(/2 waves of 64 lanes, and leaves 63.*not a measurement/);
});

test("it runs in a browser with no adapter info", async ({ app, page }) => {
  await app.open();
  await page.evaluate(() => delete GPUAdapter.prototype.info);
  await app.verify("match");
  await expect(app.id("verify-result")).toContainText("unnamed");
});

test("a double click runs, and a cancel says so and frees its device", async ({ app, page }) => {
  await app.open();
  await page.evaluate(() => {
    const { requestDevice } = GPUAdapter.prototype;
    window.held = [];
    GPUAdapter.prototype.requestDevice = async function (request) {
      const device = await requestDevice.call(this, request);
      device.lost.then(({ reason }) => (window.lost = reason));
      await new Promise((release) => window.held.push(release));
      return device;
    };
  });
  await app.id("verify-run").dblclick();
  await page.waitForFunction(() => window.held.length);
  await expect(app.id("verify-result")).toHaveAttribute("data-state", "running");
  await app.button("Cancel").click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await page.evaluate(() => window.held.pop()());
  await expect.poll(() => page.evaluate(() => window.lost)).toBe("destroyed");
});

test("the launch offered in place of the longest row runs", async ({ app }) => {
  await app.open("numthreads=65535&dispatch=4294967295");
  await app.verify("unavailable");
  await app.id("verify-result").getByRole("button").click();
  await app.verify("match");
});

test("retyping a launch starts no GPU work", async ({ app, page }) => {
  await app.open();
  await app.button("Order").click();
  await expect(app.button("Replay")).toBeVisible();
  await page.evaluate(() => {
    window.requests = 0;
    navigator.gpu.requestAdapter = async () => void window.requests++;
  });
  for (const count of ["4", "3"]) await app.retype("dispatch-x", count);
  await expect(app.button("Order")).toHaveAttribute("aria-pressed", "false");
  expect(await page.evaluate(() => window.requests)).toBe(0);
});

test("zoomed out, the order keeps all of its colours", async ({ app, page }) => {
  await app.open("numthreads=256&dispatch=4096");
  await page.evaluate(() => {
    const { getMappedRange } = GPUBuffer.prototype;
    // Two cores take the groups in alternate runs of six, which is one row of the figure.
    GPUBuffer.prototype.getMappedRange = function (...range) {
      const words = new Uint32Array(getMappedRange.apply(this, range).slice(0));
      const groups = Array.from({ length: 4096 }, (_, group) => group);
      const core = (group) => Math.floor(group / 6) % 2;
      groups.sort((a, b) => core(a) - core(b)).forEach((group, turn) => (words[1 + group] = turn + 1));
      return words.buffer;
    };
  });
  await app.button("Order").click();
  await expect(app.button("Replay")).toBeVisible();
  for (let shade = 0; shade < 6; shade++) {
    const colour = await page.locator("html").evaluate((root, shade) => root.style.getPropertyValue(`--ramp${shade}`), shade);
    await expect(app.id("grid").locator(`path[fill="${colour}"]`)).toHaveCount(1);
  }
});
