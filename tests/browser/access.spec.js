import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/fixtures.js";

const click = (name) => (app) => app.id(name).click();

const SCREENS = {
  explore: ["numthreads=10,8,3&dispatch=5,3,2&thread=99&api=glsl", (app) => app.verify("match")],
  names: ["api=metal&numthreads=4096,4096&dispatch=4294967295,4294967295,4294967295", (_, page) => page.locator(".names summary").click()],
  learn: ["view=learn&step=6&api=cuda"],
  exercise: ["view=learn&step=halo&api=metal", (app) => app.id("reasons").locator("summary").click().then(() => click("hint")(app))],
  cost: ["view=run&example=blur&cost=1", (app) => app.id("wave").waitFor()],
  quiz: ["view=quiz&ask=dispatch-thread-id&api=metal", (app) => app.answer("7,5", "wrong")],
  summary: ["view=quiz&ask=group-count", (app) => app.answer("5", "wrong").then(() => click("next")(app))],
  check: ["view=check&numthreads=16,16&dispatch=120,67&data=1920,1080", (_, page) => page.locator(".walk summary").click()],
  formula: ["view=check&data=10,7&index=id.y*width%2Bid.x", (app) => app.id("written-many").waitFor()],
  paste: ["", (app) => click("paste-open")(app).then(() => app.id("paste-input").fill("[numthreads(N,8,1)] void A(){}\n[numthreads(8,8,1)] void B(){}\nDispatch(100/8,1,1);"))],
  share: ["", async (_, page) => {
    if (await page.locator(".more").isVisible()) await page.locator(".more").click();
    await page.locator("header .primary").click();
    await page.locator("dialog select").first().selectOption({ label: "velog" });
  }],
  run: ["view=run&api=metal", (app) => expect(app.id("fix")).toBeEnabled()],
  assumed: [`view=run&api=cuda&code=${encodeURIComponent("__global__ void k(float* a, int n, float gain) { if (threadIdx.x < n) a[0] += gain; }")}`, (app) => app.id("likely-size").first().waitFor()],
  phase: ["view=run&example=scan&phase=3&element.partial=9&thread=61&api=glsl", (app) => app.id("element").waitFor()],
  sizes: ["view=run&example=mip-edge&colour=group&picture=result", (app) => click("try-sizes")(app).then(() => app.id("trial").first().waitFor())],
  unreadable: ["view=run&example=missing-guard", async (app) => {
    await app.expectRun("fault");
    await app.id("code").fill("[numthreads(1, 1, 1)] void Main() { int a = ; }");
    await app.expectRun("unreadable");
  }],
  "embedded run": ["view=run&embed=1&lock=1", (app) => app.expectRun("fault")],
  embed: ["embed=1&lock=1"],
};

for (const [lang, theme, width] of [["en", "light", 1366], ["ko", "dark", 1366], ["ko", "light", 360], ["en", "dark", 360]]) {
  test(`no axe violation or sideways scroll: ${lang}, ${theme}, ${width} px`, async ({ app, page }) => {
    test.slow();
    await page.setViewportSize({ width, height: 768 });
    await page.emulateMedia({ reducedMotion: "reduce" });
    for (const [name, [fragment, prepare]] of Object.entries(SCREENS)) {
      await app.open(`${fragment}&lang=${lang}&theme=${theme}`);
      await prepare?.(app, page);
      const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]).analyze();
      expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)), name).toEqual([]);
      const overflow = await page.evaluate(() => Math.max(...[...document.querySelectorAll("html, dialog")].map((box) => box.scrollWidth - box.clientWidth)));
      expect.soft(overflow, name).toBe(0);
    }
  });
}
