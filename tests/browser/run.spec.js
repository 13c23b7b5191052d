import { expect, test } from "./support/fixtures.js";
import { serve } from "./support/serve.js";

const FILL = `RWStructuredBuffer<float> Out;
uint n;
float gain, bias, power;
[numthreads(64, 1, 1)]
void Fill(uint3 id : SV_DispatchThreadID) {
  if (id.x < n) Out[id.x] = pow(gain, power) + bias;
}`;

/** Takes many seconds on any machine, and is within every limit. */
const SLOW = `RWStructuredBuffer<uint> Out;
[numthreads(256, 1, 1)]
void Churn(uint3 id : SV_DispatchThreadID) {
  uint x = id.x;
  for (uint i = 0; i < 20000; i++) x = x / (i % 7 + 1) + x % (id.x + 3) + i;
  Out[id.x] = x;
}`;

const linkTo = (code, rest = "") => `view=run&code=${encodeURIComponent(code)}&${rest}`;
const named = (page, testId, name) => page.locator(`[data-testid="${testId}"][data-name="${name}"]`);
const pickExample = (page, name) => page.getByRole("combobox", { name: "Examples" }).selectOption(name);

test("Run opens on a race, downloads the runner only then, and fixes it in one undoable click", async ({ app, page }) => {
  const downloads = [];
  page.on("request", (request) => request.url().includes("/runner") && downloads.push(new URL(request.url()).pathname));
  await app.open();
  await app.button("Check").click();
  await app.id("verdict").waitFor();
  expect(downloads).toEqual([]);

  await app.button("Run").click();
  await app.expectRun("fault");
  const finding = app.id("finding");
  expect(await finding.evaluate((element) => ({ ...element.dataset }))).toMatchObject({ kind: "race", resource: "tile", level: "fault", lines: "16,21" });
  await expect(page.locator(".copy .fault .number")).toHaveText(["16", "21"]);
  await finding.getByRole("button", { name: "21", exact: true }).first().click();
  await expect(app.id("code")).toBeFocused();
  expect(await app.id("code").evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd))).toContain("sum += tile");

  const before = await app.id("code").inputValue();
  await app.id("fix").click();
  await app.expectRun("clean");
  await expect(app.id("code")).toHaveValue(/GroupMemoryBarrierWithGroupSync/);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.id("code")).toHaveValue(before);
  await app.expectRun("fault");

  await app.button("Explore").click();
  await app.button("Run").click();
  await app.expectRun("fault");
  expect(downloads.sort()).toEqual([expect.stringMatching(/^\/runner-\d+\.js$/), expect.stringMatching(/^\/runner-\d+_bg\.wasm$/)]);
});

test("a kernel typed key by key runs on assumed inputs, until they are confirmed", async ({ app, page }) => {
  await app.open("view=run");
  await app.expectRun("fault");
  await app.id("code").selectText();
  await page.keyboard.type(FILL);
  await expect(app.id("code")).toHaveValue(FILL);
  await app.expectRun("partial");
  await expect(app.id("unjudged")).toContainText("The bounds of Out on line 6");
  await expect(app.id("resource")).toContainText("Without a size, bounds are not checked");
  await expect(named(page, "value", "gain")).toBeHidden();

  await app.button("Confirm: Group count").click();
  await app.button("Confirm: n").click();
  await app.id("likely-size").first().click();
  await app.expectRun("clean");
  await expect(app.id("assumed").filter({ visible: true })).toHaveCount(0);
  await app.id("more-values").click();
  await expect(named(page, "value", "gain")).toBeVisible();
});

test("fields take expressions, grouped digits and whole tuples", async ({ app, page }) => {
  await app.open(linkTo(FILL));
  await named(page, "value", "n").selectText();
  await page.keyboard.type("1,030");
  await named(page, "size", "Out").fill("n");
  await app.retype("dispatch-x", "n / 64");
  await app.expectRun("caution");
  await expect(app.id("finding")).toHaveAttribute("data-count", "6");
  await expect(named(page, "value", "n")).toHaveValue("1030");

  await app.retype("dispatch-x", "oops");
  await app.expectRun("needs");
  await expect(app.id("dispatch-x")).toHaveAttribute("aria-invalid", "true");
  await app.retype("dispatch-x", "１７x２");
  await page.keyboard.press("Enter");
  await expect(app.id("dispatch-y")).toHaveValue("2");
  await expect(page).toHaveURL(/#view=run&dispatch=17,2,1&value.n=1030&size.Out=n$/);

  await app.id("dispatch-x").fill("1");
  await app.id("dispatch-y").fill("70000");
  await expect(app.id("limit-problem")).toContainText("65,535");
});

test("the state is `running` from the moment of an edit, and unreadable code keeps the old result", async ({ app, page }) => {
  await app.open("view=run");
  await app.expectRun("fault");
  const stateAfterEdit = await app.id("code").evaluate((area) => new Promise((resolve) => {
    const result = document.querySelector("[data-testid=run-result]");
    new MutationObserver(() => resolve(result.dataset.state)).observe(result, { attributeFilter: ["data-state"] });
    area.value = area.value.replace("float sum = 0;", "float sum = ;");
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }));
  expect(stateAfterEdit).toBe("running");
  await app.expectRun("unreadable");
  await expect(app.id("run-problem")).toContainText(/Line 19 could not be understood.*Expected an expression/);
  await expect(app.id("old-result")).toBeVisible();
  await expect(app.id("finding")).toHaveAttribute("data-kind", "race");
  await expect(app.id("fix")).toHaveCount(0);
  await expect(named(page, "value", "width")).toHaveValue("40");
});

test("an open #if asks for its macro, and the field keeps the focus", async ({ app, page }) => {
  await app.open(linkTo(FILL.replace("  if", "#if SHIFT > 9\n  id.x++;\n#endif\n  if"), "dispatch=1&value.n=64&size.Out=64"));
  await app.expectRun("needs");
  await named(page, "value", "SHIFT").press("1");
  await app.expectRun("clean");
  await page.keyboard.press("0");
  await app.expectRun("caution");
});

test("each API has its own launch, and the entry point and the wave size can be chosen", async ({ app, page }) => {
  await app.open("view=run&example=missing-guard&api=opencl");
  await expect(app.id("threads-x")).toHaveValue("1024");
  await page.getByRole("combobox", { name: "API" }).selectOption("metal");
  await expect(app.id("code")).toHaveValue(/thread_position_in_grid/);
  await app.expectRun("fault");
  await page.getByRole("combobox", { name: "Which call" }).selectOption("dispatchThreads");
  await app.id("threads-x").fill("count");
  await app.expectRun("clean");

  const second = "[numthreads(64, 1, 1)] void Waves(uint i : SV_GroupIndex) { if (WaveIsFirstLane()) Out[i / 32] = 1; }";
  await app.open(linkTo(`${FILL}\n${second}`, "dispatch=1&size.Out=2"));
  await page.getByRole("combobox", { name: "Entry point" }).selectOption("Waves");
  await app.expectRun("clean");
  await page.getByRole("combobox", { name: "Threads in a wave" }).selectOption("64");
  await app.expectRun("caution");
});

test("a long run shows progress, gives way to an edit, and can be cancelled", async ({ app, page }) => {
  await app.open(linkTo(SLOW, "dispatch=400&size.Out=102400"));
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^[1-9]/);
  await app.id("cancel").click();
  await app.expectRun("stopped");
  await expect.poll(() => page.workers().length).toBe(0);

  await app.id("run-again").click();
  await expect(app.id("cancel")).toBeVisible();
  await app.id("code").fill(SLOW.replace("20000", "2"));
  await app.expectRun("clean");
  await expect.poll(() => page.workers().length).toBe(1);
});

test("an endless loop is named by its line, and too large a run offers a smaller one", async ({ app }) => {
  await app.open(linkTo(FILL.replace("  if", "  for (uint i = 9; i >= 0; i--) id.y++;\n  if"), "dispatch=1&value.n=64"));
  await app.expectRun("stopped");
  await expect(app.id("run-problem")).toContainText("The loop on line 6");

  await app.open("view=run&example=missing-guard&value.count=2000000040");
  await app.expectRun("stopped");
  await app.id("scale-down").click();
  await app.expectRun("fault");
  await expect(app.id("finding").first()).toHaveAttribute("data-count", "24");
});

test("the user's text outlasts Back, a reload, another API and an example", async ({ app, page }) => {
  await app.open(linkTo(FILL));
  await app.id("code").press("ControlOrMeta+End");
  await page.keyboard.type("// mine");
  await expect(page).not.toHaveURL(/code=/);
  const mine = `${FILL}// mine`;

  await app.button("Quiz").click();
  await page.goBack();
  await expect(app.id("code")).toHaveValue(mine);
  await page.reload();
  await expect(app.id("code")).toHaveValue(mine);
  await page.getByRole("combobox", { name: "API" }).selectOption("wgsl");
  await app.expectRun("unreadable");
  await expect(app.id("code")).toHaveValue(mine);

  await pickExample(page, "reduction");
  await app.expectRun("clean");
  await page.reload();
  await app.id("take-back").click();
  await expect(app.id("code")).toHaveValue(mine);
  expect(page.url()).not.toContain("mine");
});

test("in a sandboxed frame, the last key outlasts a reload", async ({ post, page }) => {
  const [embed] = await post('<iframe sandbox="allow-scripts" src="http://127.0.0.1:8080/#view=run&embed=1" width="900" height="700"></iframe>');
  await embed.id("code").fill(FILL);
  await page.keyboard.type(" // last");
  const frame = page.frames()[1];
  await frame.evaluate(() => (document.documentElement.dataset.before = ""));
  await frame.evaluate(() => location.reload());
  await expect(embed.element.contentFrame().locator("html[data-before]")).toHaveCount(0);
  await expect(embed.id("code")).toHaveValue(`${FILL} // last`);
  await expect(embed.element.contentFrame().locator(".address")).not.toContainText("code=");
});

test("Share says that the link holds the code, and refuses too much code", async ({ app, page }) => {
  await app.open("view=run");
  await app.id("code").fill(FILL);
  await app.share();
  await expect(app.id("holds-code")).toBeVisible();
  await expect(app.id("snippet")).toContainText("&code=");
  await app.open(new URL(await app.id("snippet").textContent()).hash.slice(1));
  await expect(app.id("code")).toHaveValue(FILL);

  await app.share("My own site (HTML)");
  const preview = page.frameLocator("iframe").getByTestId("code");
  await preview.fill(`${FILL}//edited`);
  await expect(app.id("snippet")).toContainText("edited");
  await page.getByLabel("Lock the code and its inputs").check();
  await expect(preview).not.toBeEditable();

  await app.open("view=run");
  await app.id("code").fill(`// ${"x".repeat(70_000)}`);
  await app.share();
  await expect(page.getByRole("dialog")).toContainText("up to 64 KB");
});

test("the editor shows text as text, follows its scroll, takes Korean input, and lets Tab out", async ({ app, page, context }) => {
  const markup = '<img src=x onerror="document.title=1"> **{0}** `';
  await app.open(linkTo(`#error ${markup}\n${"// filler\n".repeat(3000)}int last;`));
  await expect(app.id("run-problem")).toContainText(/< ?img src/);
  await expect(page.locator(".copy .text").first()).toHaveText(`#error ${markup}`);
  await expect(page.locator("main img")).toHaveCount(0);

  await app.id("code").press("ControlOrMeta+End");
  const input = await context.newCDPSession(page);
  for (const text of ["ㅎ", "하", "한"]) {
    await input.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
    await expect(page.locator(".copy > div").last()).toHaveText(`3002int last;${text}`);
    await app.expectRun("unreadable");
  }
  await input.send("Input.insertText", { text: "한" });
  await expect(app.id("code")).toHaveValue(/int last;한$/);
  await expect(page.locator(".copy > div").last()).toBeInViewport();
  expect(await page.locator(".copy > div").count()).toBeLessThan(60);

  await page.keyboard.press("Tab");
  await expect(app.id("code")).not.toBeFocused();
});

test.describe("when the runner fails, the page says so and keeps the text", () => {
  test.use({ expectedErrors: /Failed to load|unreachable/ });

  for (const [fault, ending, answer] of [
    ["its wasm is missing", ".wasm", (response) => response.writeHead(404).end()],
    ["its wasm is cut short, and cached", ".wasm", (response) => response.writeHead(200, { "Cache-Control": "max-age=600" }).end("\0asm")],
    ["its script is a page", ".js", (response) => response.end("<!doctype html>")],
  ]) {
    test(fault, async ({ app, page }) => {
      const overrides = {};
      const site = await serve("dist", { overrides });
      await page.goto(site.url);
      await page.locator("main").waitFor();
      overrides[ending] = (_, response) => answer(response);
      await app.button("Run").click();
      await expect(app.id("run-problem")).toContainText("could not be downloaded");
      delete overrides[ending];
      await app.id("run-again").click();
      await app.expectRun("fault");
      site.close();
    });
  }

  test("the browser has no SIMD", async ({ app, page }) => {
    await page.addInitScript(() => {
      WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError("invalid value type 's128'"));
      WebAssembly.validate = () => false;
    });
    await app.open("view=run");
    await expect(app.id("run-problem")).toContainText("need WebAssembly SIMD");
  });

  test("it panics", async ({ app, page }) => {
    await app.open("view=run");
    await expect(app.id("fix")).toBeEnabled();
    // The runner panics on a request that it cannot decode.
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function () {
        Worker.prototype.postMessage = postMessage;
        this.postMessage(Uint8Array.of(255));
      };
    });
    await app.id("code").fill(FILL);
    await expect(app.id("run-problem")).toContainText("stopped unexpectedly");
    await expect(app.id("code")).toHaveValue(FILL);
    await app.id("run-again").click();
    await app.expectRun("partial");
  });
});

for (const [api, code] of Object.entries({
  cuda: "__global__ void k(float* a, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; a[i] = 1; }",
  opencl: "__kernel void k(__global float* a, int n) { int i = get_global_id(0); a[i] = 1; }",
})) {
  test(`taking every suggestion shows a missing guard, and its repair ends clean, in ${api}`, async ({ app }) => {
    await app.open(`view=run&api=${api}&code=${encodeURIComponent(code)}`);
    await app.expectRun("partial");
    await app.id("confirm-all").click();
    await expect(app.id("confirm-all")).toHaveCount(0);
    await app.button("n").click();
    await app.expectRun("fault");
    await expect(app.id("finding")).toHaveAttribute("data-count", "3");
    await app.id("fix").click();
    await app.expectRun("clean");
  });
}

test("the API follows pasted code, but not against the user's own choice", async ({ app, page }) => {
  const api = page.getByRole("combobox", { name: "API" });
  await app.open("view=run");
  await app.expectRun("fault");
  await app.id("code").selectText();
  await page.keyboard.insertText("module = SourceModule('''\n__global__ void k() {\n  __shared__ int s[%(n)d];\n  s[-1] = 1;\n}''' % sizes)\n");
  await expect(api).toHaveValue("cuda");
  await expect(app.id("finding")).toHaveAttribute("data-lines", "4");

  await page.keyboard.press("ControlOrMeta+z");
  await expect(api).toHaveValue("hlsl");
  await expect(app.id("finding")).toHaveAttribute("data-kind", "race");

  await app.id("code").press("ArrowRight");
  await api.selectOption("metal");
  await expect(app.id("run-problem")).toContainText("This code is HLSL");
  await app.id("code").pressSequentially("  ");
  await app.expectRun("unreadable");
  await expect(api).toHaveValue("metal");
  await app.id("read-as").click();
  await app.expectRun("fault");
});

test("a link's API stays, whatever its code is", async ({ app, page }) => {
  await app.open(`view=run&code=${encodeURIComponent("__global__ void k() {}")}`);
  await expect(app.id("read-as")).toHaveText("Switch to CUDA");
  await expect(page.getByRole("combobox", { name: "API" })).toHaveValue("hlsl");
});
