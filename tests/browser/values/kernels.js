// Turns expressions.txt and programs.txt into kernels. Each entry has a `kernel` for the GPU, and
// the `parts` that its output divides into, each with a kernel of its own for the runner.

import { readFileSync } from "node:fs";
import { join } from "node:path";

/** WGSL leaves NaN, infinity and subnormal numbers open, so there are none here. */
const INPUTS = {
  i32: [0, 1, -1, 2, -7, 31, 32, 33, 100_000, -123_456_789, 2 ** 31 - 1, -(2 ** 31)],
  u32: [0, 1, 2, 7, 31, 32, 33, 100_000, 0x9e3779b9, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1],
  f32: [0, 0.5, 1, -0.25, 2.5, -2.5, 0.75, 1.5, 3.125, -1, 0.1875, -1.875],
};
const COUNT = INPUTS.i32.length;

/** What comes before the first `=== heading`, and then each heading with its body. */
function read(name) {
  const [prelude, ...parts] = readFileSync(join(import.meta.dirname, name), "utf8").split("\n=== ");
  const sections = parts.map((part) => {
    const [heading, ...lines] = part.split("\n");
    const [title, tolerance = 0] = heading.split(", within ");
    return { title, tolerance: Number(tolerance), lines };
  });
  return { prelude, sections };
}

function numericType(name) {
  const [, length = 1, letter = name[0]] = name.match(/^vec(\d)(\w)$/) ?? [];
  return { name, scalar: `${letter}32`, length: Number(length) };
}

function times(count, make) {
  return Array.from({ length: count }, (_, at) => make(at));
}

/** The components of `a`, `b` and `c`. Over all threads, `a` and `b` take every pair of inputs. */
function operands(type, thread) {
  const row = Math.floor(thread / COUNT);
  const starts = [thread, row, thread * 7 + row];
  return starts.map((start) => times(type.length, (at) => INPUTS[type.scalar][(start + at * 5) % COUNT]));
}

function expressionKernel(input, result, expressions) {
  const threads = COUNT * COUNT;
  const loads = ["a", "b", "c"].map((name, which) => {
    const components = times(input.length, (at) => `input[(id.x * 3 + ${which}) * ${input.length} + ${at}]`);
    return `let ${name} = T(${components.join(", ")});`;
  });
  const stores = expressions.map((expression, row) => {
    const lines = times(result.length, (at) => {
      const component = result.length > 1 ? `result[${at}]` : "result";
      return `output[(${row * threads} + id.x) * ${result.length} + ${at}] = ${component};`;
    });
    return `{ let result = ${result.name}(${expression}); ${lines.join(" ")} }`;
  });
  const code = `
    alias T = ${input.name};
    @group(0) @binding(0) var<storage> input: array<${input.scalar}>;
    @group(0) @binding(1) var<storage, read_write> output: array<${result.scalar}>;
    @compute @workgroup_size(${COUNT})
    fn main(@builtin(global_invocation_id) id: vec3u) {
      ${[...loads, ...stores].join("\n")}
    }`;
  return {
    code,
    groups: [COUNT],
    input: times(threads, (thread) => operands(input, thread)).flat(2),
    inputType: input.scalar,
    outputLength: expressions.length * threads * result.length,
    outputType: result.scalar,
    textures: [],
    samplers: [],
  };
}

export function expressionTables() {
  return read("expressions.txt").sections.flatMap(({ title, tolerance, lines }) => {
    const [inputNames, resultName] = title.split(" -> ");
    const expressions = lines.filter((line) => line && !line.startsWith("#"));
    return inputNames.split(" ").map((inputName) => {
      const input = numericType(inputName);
      const result = resultName === "T" ? input : numericType(resultName);
      const parts = expressions.map((expression) => ({
        name: `${inputName}: ${expression}`,
        kernel: expressionKernel(input, result, [expression]),
        tolerance,
        describe: (at) => JSON.stringify(operands(input, Math.floor(at / result.length))),
      }));
      return { kernel: expressionKernel(input, result, expressions), parts };
    });
  });
}

const TEXTURE_SIZES = { "1d": [5], "2d": [4, 3], "2d-array": [3, 2, 3], "3d": [3, 2, 4] };

function declaredTextures(code) {
  const declarations = code.matchAll(/@binding\((\d+)\) var (\w+): texture_(storage_)?(\w+)/g);
  return [...declarations].map(([, binding, name, storage, kind]) => {
    const view = kind.replace("_", "-");
    const size = TEXTURE_SIZES[view];
    const texels = size.reduce((product, length) => product * length);
    const bytes = storage ? undefined : times(texels * 4, (at) => (at * at * 37 + at * 11) % 256);
    return { binding: Number(binding), name, view, size, bytes };
  });
}

/** The runner reads a sampler's settings from its name. */
function declaredSamplers(code) {
  const ADDRESS_MODES = { clamp: "clamp-to-edge", repeat: "repeat", mirror: "mirror-repeat" };
  const declarations = code.matchAll(/@binding\((\d+)\) var (point|linear)_(\w+): sampler/g);
  return [...declarations].map(([, binding, filter, address]) => ({
    binding: Number(binding),
    filter: filter === "point" ? "nearest" : "linear",
    address: ADDRESS_MODES[address],
  }));
}

export function programs() {
  const { prelude, sections } = read("programs.txt");
  return sections.map(({ title, tolerance, lines }) => {
    const code = [prelude, ...lines].join("\n");
    const kernel = {
      code,
      groups: [2, 2],
      input: times(64, (at) => (at * at * 7919 + at * 31 + 5) % 1009),
      inputType: "u32",
      outputLength: 32 * 48,
      outputType: "f32",
      textures: declaredTextures(code),
      samplers: declaredSamplers(code),
    };
    const describe = (at) => `put ${Math.floor(at / 32)} of thread ${at % 32}`;
    return { kernel, parts: [{ name: title, kernel, tolerance, describe }] };
  });
}
