import { expect, test } from "./support/fixtures.js";

const KERNEL = `#include "/Plugin/Private/Tile.ush"
RWBuffer<int> Out;
[numthreads(4, 1, 1)]
void MainCS(uint i : SV_GroupIndex) {
    Out[i] = Swap(i);
}`;
const HEADER = `groupshared int tile[4];
int Swap(uint i) {
    tile[i] = i;
    return tile[3 - i];
}`;

test("a header that is dropped later is followed, and its race is found and mended there", async ({ app, page }) => {
  await app.open("view=run");
  await app.drop({ "Main.usf": KERNEL.replaceAll("\n", "\r\n") });
  await expect(app.id("code")).toHaveValue(KERNEL);
  await expect(app.id("missing-files")).toContainText("Tile.ush");
  await app.drop({ "Tile.ush": HEADER });
  const race = page.locator('[data-testid="finding"][data-resource="tile"]');
  await expect(race).toHaveAttribute("data-lines", "3,4");
  await expect(app.id("missing-files")).toHaveCount(0);

  await race.getByRole("button", { name: "Tile.ush:4", exact: true }).first().click();
  await expect(app.id("code")).toHaveValue(HEADER);
  await expect.poll(() => app.id("code").evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd))).toBe("    return tile[3 - i];");
  await expect(app.id("line-note").last()).toHaveAttribute("data-line", "4");
  await race.getByTestId("fix").click();
  await expect(race).toHaveCount(0);
  await expect(app.id("code")).toHaveValue(/GroupMemoryBarrierWithGroupSync/);

  await page.reload();
  await expect(app.id("code")).toHaveValue(/GroupMemoryBarrierWithGroupSync/);
  await app.button("Main.usf").click();
  await expect(app.id("code")).toHaveValue(KERNEL);
  await app.button("Close Tile.ush").click();
  await expect(app.id("missing-files")).toBeVisible();
  await app.id("take-back").click();
  await expect(app.id("file")).toHaveText(["Main.usf", "Tile.ush"]);
});

test("a missing header can be added and typed, and undo stays in its file", async ({ app, page }) => {
  await app.open("view=run");
  await app.id("code").fill(KERNEL);
  await app.button("+ Tile.ush").click();
  await expect(app.id("code")).toHaveValue("");
  await app.id("code").pressSequentially("int Swap(uint i) { return i; }");
  await expect(app.id("run-result")).not.toContainText("Swap");
  await app.id("file").first().click();
  await app.id("code").focus();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.id("code")).toHaveValue(KERNEL);
});

test("long comments, strings and names take no stack", async ({ app }) => {
  await app.open("view=run");
  const long = ["// a line\n".repeat(20_000), `/*${"*\n".repeat(50_000)}*/`, `static int ${"n".repeat(100_000)};`, `#define S "${"\\\"".repeat(50_000)}"`];
  await app.drop({ "Long.hlsl": `${long.join("\n")}\n[numthreads(1, 1, 1)] void Main() {}` });
  await app.expectRun("partial");
});
