import { expect, test } from "./support/fixtures.js";

const SHADER = "// 블러\n[numthreads(TILE, TILE, 1)]\nvoid BlurCS(uint3 id : SV_DispatchThreadID) {}\n";
const HOST = 'Env.SetDefine(TEXT("TILE"), 16);\nRHICmdList.DispatchComputeShader(1920 / 16, 1080 / 16, 1);\n';

test("from pasted Unreal code to the fix, with no code in the link", async ({ app, page }) => {
  await app.open("api=cuda");
  await app.id("paste-open").click();
  await app.id("paste-input").fill(SHADER + HOST);
  await expect(app.id("paste-finding").first()).toHaveAttribute("data-numthreads", "16,16,1");
  await expect(app.id("paste-finding").last()).toHaveAttribute("data-dispatch", "120,67,1");
  await expect(app.id("paste-pair").getByTestId("paste-warning")).toHaveText([/happens to be exact/, /remainder never runs/]);
  await app.id("paste-pair").getByTestId("paste-check").click();
  await app.id("fix").click();
  await expect(page).toHaveURL(/#view=check&numthreads=16,16,1&dispatch=120,68,1&thread=[\d,]+&data=1920,1080,1&kernel=1$/);
  await app.id("paste-open").click();
  await expect(app.id("paste-input")).toHaveValue(SHADER + HOST);
});

test("an open name becomes a field, and a default can be changed", async ({ app, page }) => {
  await app.open();
  await app.id("paste-open").click();
  await app.id("paste-input").fill("override rows = 2; // <img src=x>\n@compute @workgroup_size(lanes, rows) fn k() {} // <img src=x>");
  await expect(app.id("paste-needs")).toHaveAttribute("data-name", "lanes");
  await expect(app.id("paste-finding")).not.toHaveAttribute("data-numthreads");
  await app.id("paste-needs").getByRole("textbox").pressSequentially("32");
  await expect(app.id("paste-finding")).toHaveAttribute("data-numthreads", "32,2,1");
  await app.id("paste-default").getByRole("textbox").fill("4");
  await expect(app.id("paste-finding")).toHaveAttribute("data-numthreads", "32,4,1");
  await expect(page.locator("img")).toHaveCount(0);
  await app.id("paste-apply").click();
  await expect(page).toHaveURL(/numthreads=32,4,1.*api=wgsl/);
});

test("files that are dropped one after another add up, and one over the limit is refused", async ({ app }) => {
  await app.open();
  await app.drop({ "Blur.usf": [...Buffer.from(`\ufeff${SHADER}`, "utf16le")] });
  await expect(app.id("paste-needs")).toHaveAttribute("data-name", "TILE");
  await app.drop({ "Blur.cpp": HOST.replaceAll("\n", "\r\n") });
  await expect(app.id("paste-pair")).toContainText("[numthreads(16, 16, 1)]");
  await app.drop({ "huge.txt": 1_100_000 });
  await expect(app.id("input-problem")).toContainText("1 MB");
  await app.button("Blur.usf").click();
  await expect(app.id("paste-input")).toHaveValue(/블러/);
});

test("the first offer for a kernel is to run it, with its launch and its arguments", async ({ app, page }) => {
  await app.open();
  await app.id("paste-open").click();
  await app.id("paste-input").fill(`__global__ void clear(int* a) { a[0] = 0; }
__global__ void fill(int* a, int count) { a[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
int main() { const int n = 1000; fill<<<(n + 255) / 256, 256>>>(a, n); }`);
  await expect(app.id("paste-result").getByRole("button").first()).toHaveText("Run fill");
  await app.id("paste-run").click();
  await app.expectRun("partial");
  await app.id("size").pressSequentially("count");
  await expect(app.id("finding")).toHaveAttribute("data-count", "24");
  await expect(page).toHaveURL(/api=cuda/);
  await expect(page).not.toHaveURL(/code=/);
});

test("a call alone asks for what it does not say, and the answers outlast the dialog", async ({ app, page }) => {
  await app.open("view=check&data=12,8");
  await app.id("paste-open").click();
  await app.id("paste-input").fill("context->Dispatch(30, 17, 1);");
  const field = (name) => page.locator(`[data-name="${name}"]`).getByRole("textbox");
  await field("numthreads").waitFor();
  await expect(app.id("paste-apply")).toHaveCount(0);
  await field("numthreads").pressSequentially("8x8");
  await expect(app.id("paste-check")).toHaveCount(0);
  await field("data").pressSequentially("240x140");
  await page.keyboard.press("Escape");
  await app.id("paste-open").click();
  await app.id("paste-check").click();
  await expect(app.id("missed")).toHaveText("960");
});

test("a call that does not say which kernel it launches is paired only by the user", async ({ app }) => {
  await app.open();
  await app.id("paste-open").click();
  await app.id("paste-input").fill("[numthreads(64,1,1)] void Clear() {}\n[numthreads(8,8,1)] void Blur() {}\ncs.Dispatch(kernel, 64 / 8, 64 / 8, 1);");
  await expect(app.id("paste-pairing")).toContainText("Choose one");
  await expect(app.id("paste-warning")).toHaveCount(0);
  await app.id("paste-pair").getByRole("combobox").selectOption({ label: "Line 2: Blur" });
  await expect(app.id("paste-pair")).toContainText("[numthreads(8, 8, 1)]");
});

test("long code stays out of the box, and is read with what is typed there", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open();
  await app.id("paste-open").click();
  const paste = async (text) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await app.id("paste-input").press("ControlOrMeta+v");
  };
  await paste(HOST);
  await paste("// filler\n".repeat(5000) + SHADER);
  await expect(app.id("paste-held")).toContainText("5,003");
  await expect(app.id("paste-input")).toHaveValue(HOST);
  await expect(app.id("paste-finding").first()).toContainText("5,002");
  await paste("x".repeat(1_100_000));
  await expect(app.id("input-problem")).toContainText("1 MB");
  await expect(app.id("paste-pair")).toContainText("[numthreads(16, 16, 1)]");
  await app.button("Remove").click();
  await expect(app.id("paste-finding")).toHaveCount(1);
});
