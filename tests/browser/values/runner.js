import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** SwiftShader's. */
const SUBGROUP_SIZE = 4;

function request({ code, groups, input, outputLength, textures }) {
  const values = { input: input.join(", ") };
  const sizes = { input: String(input.length), output: String(outputLength) };
  for (const { name, size, bytes } of textures) {
    sizes[name] = size.join(", ");
    if (bytes) values[name] = bytes.map((byte) => byte / 255).join(", ");
  }
  const dispatch = groups.join(", ");
  return { api: "Wgsl", code, dispatch, unit: "Groups", values, sizes, contents: { output: "Zeros" }, wave: SUBGROUP_SIZE };
}

/** For each kernel, the runner's report and what the kernel wrote. */
export function runInRunner(kernels) {
  const command = "run --locked -q -p threadgrid-kernel --example run -- --contents";
  const answers = execFileSync("cargo", command.split(" "), {
    cwd: join(import.meta.dirname, "../../.."),
    input: kernels.map((kernel) => JSON.stringify(request(kernel))).join("\n"),
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return answers.trim().split("\n").map((line) => JSON.parse(line));
}
