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

test("dropped files are read together, and one over the limit is refused", async ({ app, page }) => {
  await app.open();
  const drop = async (...files) => {
    const dataTransfer = await page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const bytes of files) transfer.items.add(new File([new Uint8Array(bytes)], "code.txt"));
      return transfer;
    }, files);
    await page.dispatchEvent("body", "drop", { dataTransfer });
  };
  await drop([...Buffer.from(`\ufeff${SHADER}`, "utf16le")], [...Buffer.from(HOST.replaceAll("\n", "\r\n"))]);
  await expect(app.id("paste-pair")).toContainText("[numthreads(16, 16, 1)]");
  await drop(1_000_001);
  await expect(app.id("input-problem")).toContainText("1 MB");
  await expect(app.id("paste-input")).toHaveValue(/블러/);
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
  await paste("x".repeat(1_000_001));
  await expect(app.id("input-problem")).toContainText("1 MB");
  await expect(app.id("paste-pair")).toContainText("[numthreads(16, 16, 1)]");
  await app.button("Remove").click();
  await expect(app.id("paste-finding")).toHaveCount(1);
});
