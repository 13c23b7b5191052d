// What the runner computes for WGSL, against what WebGPU computes. It needs no built page.

import { expect, test } from "@playwright/test";
import { listen } from "./support/serve.js";
import { runOnGpu } from "./values/gpu.js";
import { expressionTables, programs } from "./values/kernels.js";
import { runInRunner } from "./values/runner.js";

let server;

// WebGPU is offered only to a secure page, and one on loopback is that.
test.beforeAll(async () => {
  server = await listen((_, response) => response.setHeader("Content-Type", "text/html").end());
});

test.afterAll(() => server.close());

function agrees(expected, got, tolerance) {
  return Math.abs(expected - got) <= tolerance * Math.max(1, Math.abs(expected));
}

test("the runner computes what WebGPU does", async ({ page }) => {
  // The runner may have to be compiled first.
  test.setTimeout(600_000);
  await page.goto(server.url);

  // The GPU takes a whole table at once. The runner takes each expression by itself, so that one
  // it cannot read hides no others.
  const checks = [];
  for (const { kernel, parts } of [...expressionTables(), ...programs()]) {
    const numbers = await page.evaluate(runOnGpu, kernel);
    const length = numbers.length / parts.length;
    for (const [at, part] of parts.entries()) {
      checks.push({ ...part, expected: numbers.slice(at * length, (at + 1) * length) });
    }
    expect(numbers.some((number) => number !== 0), `${parts[0].name} writes something`).toBe(true);
  }

  const answers = runInRunner(checks.map((check) => check.kernel));
  const differences = [];
  for (const [index, { name, expected, tolerance, describe }] of checks.entries()) {
    const { contents, report } = answers[index];
    const got = contents?.output;
    if (got?.length !== expected.length) {
      differences.push(`${name}: ${JSON.stringify(report.outcome)}`);
      continue;
    }
    // JSON has null for a NaN or an infinity, and no kernel here should give one.
    const at = expected.findIndex((number, at) => !agrees(number, got[at] ?? NaN, tolerance));
    if (at >= 0) differences.push(`${name}: for ${describe(at)} expected ${expected[at]}, got ${got[at]}`);
  }
  expect(checks.length).toBeGreaterThan(300);
  expect(differences).toEqual([]);
});
