import { expect, test } from "./support/fixtures.js";

test("a black strip: the cause, the picture and the fix", async ({ app, page }) => {
  await app.open("view=check&numthreads=16,16&dispatch=120,67&data=1920,1080");
  await app.expectTexts({ "needed-dispatch": "120, 68, 1", missed: "15,360", spare: "0" });
  await expect(app.id("verdict")).toContainText(/last 8 rows never run.*1080 \/ 16 rounds down/);
  await expect(app.id("grid")).toContainText("y = 1072–1079: no thread runs");
  await app.id("fix").click();
  await app.expectTexts({ missed: "0", spare: "15,360" });
  await expect(page.getByText("Still seeing a bug?")).toBeVisible();
  await page.getByLabel("Engine or API").selectOption("webgpu");
  await expect(app.id("shader-code")).toContainText("@workgroup_size(16, 16, 1)");
});

// Kinds of bug from public reports, with the numbers worked out for them.
const CASES = {
  "zero groups": ["numthreads=64&dispatch=0&data=50&api=wgsl", { "needed-dispatch": "1, 1, 1", missed: "50" }, /nothing runs/],
  "always plus one": ["numthreads=8,8&dispatch=2,2&data=32,32&per=4,4", { spare: "192" }, /\+ 1/],
  "threads as groups": ["numthreads=8,8&dispatch=1280,720&data=1280,720", { spare: "58,060,800" }, /threads were passed as groups/],
  "groups as threads": ["api=metal&numthreads=256&threads=24,64&data=6144,64", { "needed-dispatch": "24, 64, 1", "needed-threads": "6144, 64, 1" }, /passed as threads/],
  "no multiple": ["api=opencl&numthreads=12&threads=1024&data=1024", { "needed-dispatch": "86, 1, 1", "needed-threads": "1032, 1, 1" }, /not a multiple/],
  "too many blocks on z": ["api=cuda&numthreads=4,4&dispatch=8,1,150000", { "group-count": "1,200,000" }, /breaks a limit.*150000, 1, 8/],
  "no guard": ["numthreads=64&dispatch=1&data=42&index=id.x", { "written-once": "42", "out-of-bounds": "22" }, /Add a guard/],
  "global ID as group ID": ["numthreads=256&dispatch=4&data=1024&index=localId.x%2Bid.x*256", { "written-once": "4", "written-never": "1,020", "out-of-bounds": "1,020" }, /skips ahead/],
  "wrong ID in the guard": ["numthreads=64&dispatch=4&data=4&index=groupId.x&guard=id.x==0", { "written-once": "1", "written-never": "3" }, /guard stops too many/],
  "x alone": ["numthreads=16,16&dispatch=16384&data=262144&index=id.x", { "written-many": "262,144" }, /leaves out an axis/],
  "wrong stride": ["numthreads=16,16&dispatch=4&data=1024&index=id.x%2Bid.y*16", { "written-once": "32", "written-many": "272", "written-never": "720" }, /stride/],
  "off by one": ["data=12,8&index=id.y*width%2Bid.x-1", { "written-never": "1" }, /off by one/],
  "a guard with <=": ["numthreads=64&dispatch=2&data=100&index=id.x&guard=id.x<=count", { "out-of-bounds": "1" }, /Look for <=/],
  "an early return's test": ["data=12,8&index=id.y*width%2Bid.x&guard=id.x>=width", { "written-once": "0" }, /its opposite/],
  "a loop that a formula cannot show": ["numthreads=64&dispatch=4&data=1024&loop=1&index=id.x", { "written-never": "768" }, /may still be right/],
  "a 1D launch over 2D data": ["numthreads=64&dispatch=32400&data=1920,1080", {}, /enough threads in all/],
  "past 32 bits": ["api=cuda&numthreads=1024&dispatch=4195328&data=4296015872&index=id.x", { "overflow-warning": /4,296,015,871/ }, /not with 32-bit indices.*Past 32 bits/],
};

for (const [name, [fragment, values, cause]] of Object.entries(CASES)) {
  test(name, async ({ app }) => {
    await app.open(`view=check&${fragment}`);
    await app.expectTexts(values);
    await expect(app.id("verdict")).toContainText(cause);
  });
}

test("with a formula, only a fix that helps it is offered", async ({ app }) => {
  await app.open("view=check&numthreads=16,16&dispatch=4&data=1024&index=id.x%2Bid.y*64");
  await expect(app.id("verdict")).toHaveAttribute("data-verdict", "right");
  await expect(app.id("fix")).toHaveCount(0);
  await app.open("view=check&numthreads=64&dispatch=1&data=100&index=id.x");
  await expect(app.id("inspection")).toContainText("by 0 threads");
  await app.id("fix").click();
  await expect(app.id("guard")).toHaveValue("index < count");
  await expect(app.id("written-once")).toHaveText("100");
  await expect(app.id("verdict")).toHaveAttribute("data-verdict", "right");
  await app.id("index").fill("id.x / 2");
  await expect(app.id("no-fix")).toContainText("look at the index");
});

test("a folded dispatch comes with its index", async ({ app, page }) => {
  await app.open("view=check&numthreads=8&dispatch=125000&data=1000000");
  await expect(app.id("limit-problem")).toContainText("65,535");
  await app.button(/folded/).click();
  await app.expectTexts({ "written-once": "1,000,000", "out-of-bounds": "0", "shader-code": /Id\.y \* Groups\.x \* 8 \+ Id\.x/ });
  await expect(app.id("limit-problem")).toHaveCount(0);
  await app.open("view=check&numthreads=1024&dispatch=97657&data=100000000");
  await expect(page.getByText("would break a limit")).toBeVisible();
  await app.button(/folded/).click();
  await expect(app.id("verdict")).toHaveAttribute("data-verdict", "right");
});

test("an element leads to its writers, and a thread to its element", async ({ app, page }) => {
  await app.open("view=check");
  await page.getByLabel("Examples").selectOption({ label: "Index: spilling into the next row" });
  await expect(app.id("written-many")).toHaveText("12");
  await app.clickCell("2+", 3);
  await expect(app.id("inspection")).toContainText("Element (1, 2), at index 21, is written by 2 threads");
  await app.button("(11, 1, 0)").click();
  await expect(app.id("inspection")).toContainText("Thread (11, 1, 0) writes index 21");
  await app.id("grid").press("End");
  await expect(app.id("inspection")).toContainText("the guard stops it");
});

test("formula errors are pointed at, in both languages", async ({ app, page }) => {
  await app.open("view=check&index=id.y*widht");
  await expect(page.locator("mark")).toHaveText("widht");
  await expect(app.id("input-problem")).toContainText("Unknown name");
  await app.button("한국어").click();
  await app.id("index").fill("8 / (id.x - 2)");
  await expect(page.locator("mark")).toHaveText("(id.x - 2)");
  await expect(app.id("input-problem")).toContainText("(2, 0, 0) 스레드");
});

test("a new edit cancels a long run, and past the limit a smaller launch is offered", async ({ app }) => {
  await app.open("view=check&numthreads=16,16&dispatch=512,512&data=8192,8192");
  await app.id("index").fill(`id.x${"%(id.y+9)".repeat(30)}`);
  await expect(app.id("verdict")).toHaveAttribute("data-verdict", "running");
  await app.id("index").fill("id.y * width + id.x");
  await expect(app.id("written-once")).toHaveText("67,108,864");
  await app.id("dispatch-y").fill("513");
  await expect(app.id("verdict")).toHaveAttribute("data-verdict", "unchecked");
  await expect(app.id("written-once")).toHaveCount(0);
  await app.id("scale-down").click();
  await expect(app.id("out-of-bounds")).not.toHaveText("0");
});

test("legality, coverage and the formula each have their say", async ({ app }) => {
  await app.open("view=check&numthreads=2048&dispatch=2&data=100&index=id.x&guard=i<N");
  await expect(app.id("verdict")).toHaveAttribute("data-verdict", "wrong");
  await app.expectTexts({ legality: /^✕.*illegal/, formula: /^✓.*exactly once/ });
  await app.open("view=check&numthreads=2048&dispatch=1&data=4000");
  await app.expectTexts({ legality: /^✕.*illegal/, coverage: /^✕.*last 1,952 elements/, formula: /not checked/ });
  await app.open("view=check&numthreads=64&dispatch=78125&data=5000000");
  await app.expectTexts({ legality: /not run on every device/, "limit-problem": /^Not on every device/ });
  await app.open("view=check&numthreads=256&dispatch=4&data=5000000003");
  await expect(app.id("no-fix")).toContainText("32-bit");
});

test("a pasted kernel gets no tick, and its own engine's code", async ({ app }) => {
  await app.open();
  await app.id("paste-open").click();
  await app.id("paste-input").fill("#pragma kernel K\n[numthreads(64,1,1)] void K() { sum[0] += 1; }\nshader.Dispatch(k, (1000 + 63) / 64, 1, 1);");
  await app.id("paste-pair").getByTestId("paste-check").click();
  await expect(app.id("verdict")).toHaveAttribute("data-verdict", "unchecked");
  await app.expectTexts({ formula: /kernel is not checked/, "host-code": /FindKernel/ });
});

test("WebGPU takes a barrier where the handed-out code allows one", async ({ app, page }) => {
  const errorsIn = (code) =>
    page.evaluate(async (code) => {
      const device = await (await navigator.gpu.requestAdapter()).requestDevice();
      device.pushErrorScope("validation");
      const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
      await device.popErrorScope();
      return messages.filter(({ type }) => type === "error").length;
    }, code);
  for (const rest of ["data=100", "data=100&loop=1&per=3", "data=30,20&loop=1", "data=30,20,9&per=2,2"]) {
    await app.open(`view=check&api=wgsl&${rest}`);
    const code = await app.id("shader-code").textContent();
    expect(code).toContain("// A barrier");
    expect(await errorsIn(code.replace("// A barrier", "workgroupBarrier(); //"))).toBe(0);
    expect(await errorsIn(code.replace(/(if \(.*\{)/, "$1 workgroupBarrier();"))).toBe(1);
  }
});

test("the code comes with its own target's limits", async ({ app, page }) => {
  await app.open("view=check&numthreads=32,32&data=1920,1080&target=vulkan");
  await expect(page.getByText("Vulkan 1.4 promises only 256")).toBeVisible();
  await app.open("view=check&api=opencl&numthreads=256&data=5000000000");
  await expect(page.getByText("the code's integers overflow")).toBeVisible();
  await expect(page.getByText("follows any resolution")).toHaveCount(0);
});

test("a formula with declarations is signed where it says so, and opens in Run with the same result", async ({ app, page }) => {
  await app.open("view=check&api=cuda&numthreads=4&dispatch=3&data=10");
  await app.id("index").pressSequentially("int idx = blockIdx.x * blockDim.x + threadIdx.x - 1;");
  await app.id("guard").pressSequentially("if (idx >= 0)");
  await app.expectTexts({ "written-once": "10", "out-of-bounds": "1" });
  await app.id("open-in-run").click();
  await app.expectRun("fault");
  await expect(app.id("finding")).toHaveAttribute("data-count", "1");
  await expect(app.id("code")).toHaveValue(/__global__[^]*int idx = /);
  await page.goBack();
  await expect(app.id("guard")).toHaveValue("if (idx >= 0)");
});

test.describe("without the runner", () => {
  test.use({ expectedErrors: /Failed to load/ });

  test("a formula is not checked, says why, and can be tried again", async ({ app, page }) => {
    await page.route(/runner.*\.wasm/, (route) => route.abort());
    await app.open("view=check&numthreads=4&dispatch=3&data=12&index=id.x");
    await expect(app.id("verdict")).toHaveAttribute("data-verdict", "unchecked");
    await expect(app.id("verdict")).toContainText("could not be downloaded");
    await page.unrouteAll();
    await app.id("run-again").click();
    await expect(app.id("verdict")).toHaveAttribute("data-verdict", "right");
  });
});
