import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures.js";

const BRIGHTEN = `__global__ void brighten(float* image, int width, int height) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  int col = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < height && col < width)
    image[row * width + col] *= 1.5f;
}`;
const brighten = `view=run&api=cuda&numthreads=16,16&dispatch=3,3&value.width=48&value.height=40&size.image=48,40&code=${encodeURIComponent(BRIGHTEN)}`;
const access = (page, resource, op) => page.locator(`[data-testid="access"][data-resource="${resource}"][data-op="${op}"]`);

test("cost names swapped axes, follows an edit, and is no fault", async ({ app, page }) => {
  await app.open(brighten);
  await app.expectRun("clean");
  await expect(app.id("access")).toHaveCount(0);
  await app.button("Cost").click();
  await expect(access(page, "image", "write")).toHaveAttribute("data-requests", "72");
  await expect(access(page, "image", "write")).toHaveAttribute("data-sectors", "960");
  await expect(app.id("branch")).toHaveAttribute("data-splits", "24");
  await expect(app.id("cost")).toContainText("x and y are swapped");
  await expect(app.id("wave-count")).toHaveText("16 sectors, 25% of the bytes used");
  await expect(page.locator('[data-testid="line-note"][data-line="5"]')).toHaveText("13.3 sectors a request");
  await app.expectRun("clean");

  await app.id("code").fill(BRIGHTEN.replace("int row", "int COL").replace("int col", "int row").replace("COL", "col"));
  await expect(access(page, "image", "read")).toHaveAttribute("data-sectors", "240");
  await expect(app.id("cost")).toContainText("Every counted request takes the fewest it can");
  await app.button("Cost").click();
  await expect(app.id("cost")).toHaveCount(0);
  await expect(app.id("wave")).toHaveCount(0);
});

test("a request is stepped by wave and by turn, and outlasts a reload, an export and an embed", async ({ app, page, post }) => {
  await app.open("view=run&example=blur&cost=1");
  await expect(access(page, "tile", "read")).toHaveAttribute("data-passes", "540");
  await expect(access(page, "source", "read")).toContainText("a texture's layout");
  await expect(access(page, "source", "read")).not.toHaveAttribute("data-sectors");
  for (const name of ["Next turn", "Next wave", "Next wave"]) {
    await app.button(name).click();
    await expect(app.id("pictures")).toHaveAttribute("aria-busy", "false");
  }
  const shown = /wave 0 of group \(1, 0\).*turn 2 of 9/s;
  await expect(app.id("wave")).toContainText(shown);
  await page.reload();
  await expect(app.id("wave")).toContainText(shown);

  await app.share();
  await expect(app.id("poster")).toContainText(/Line\s22\sreads\stile.*turn\s2\sof\s9.*NVIDIA/s);
  const [download] = await Promise.all([page.waitForEvent("download"), app.id("download-svg").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain(">banks<");
  await page.getByRole("combobox", { name: "Where are you posting?" }).selectOption({ label: "My own site (HTML)" });
  await expect(app.id("snippet")).toContainText("<iframe");
  const [embed] = await post(await app.id("snippet").textContent());
  await expect(embed.id("wave")).toContainText(shown);
  await embed.button("Line 16 writes tile").click();
  await expect(embed.id("wave-count")).toHaveText("1 pass, no bank conflict");
});

test("a kernel that takes a wave to have 32 threads is told so", async ({ app, page }) => {
  const code = (lanes) => `RWStructuredBuffer<uint> sums;
[numthreads(128, 1, 1)] void Main(uint i : SV_GroupIndex) {
  uint sum = WaveActiveSum(i);
  if (i % ${lanes} == 0) InterlockedAdd(sums[0], sum);
}`;
  await app.open(`view=run&dispatch=1&size.sums=1&contents.sums=zeros&code=${encodeURIComponent(code(32))}`);
  await app.id("try-waves").click();
  await expect(app.id("sizes-result")).toHaveAttribute("data-state", "caution");
  await expect(app.id("trial").nth(4)).toContainText("sums[0] is 16256, and not 8128");
  await app.id("trial").nth(4).getByRole("button").click();
  await expect(page).toHaveURL(/wave=64/);

  await app.id("code").fill(code("WaveGetLaneCount()"));
  await app.id("try-waves").click();
  await expect(app.id("sizes-result")).toHaveAttribute("data-state", "clean");
});
