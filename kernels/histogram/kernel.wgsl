@group(0) @binding(0) var<storage> numbers: array<u32>;
@group(0) @binding(1)
var<storage, read_write> totals: array<atomic<u32>>;
@group(0) @binding(2) var<uniform> count: u32;
// Workgroup memory starts at zero.
var<workgroup> bins: array<atomic<u32>, 16>; // right
var<workgroup> bins: array<u32, 16>; // bug

@compute @workgroup_size(64)
fn histogram(@builtin(global_invocation_id) id: vec3u,
             @builtin(local_invocation_index) index: u32) {
  if (id.x < count) {
    let bin = numbers[id.x] % 16;
    atomicAdd(&bins[bin], 1u); // right
    bins[bin] += 1; // bug
  }
  workgroupBarrier();

  if (index < 16) {
    atomicAdd(&totals[index], atomicLoad(&bins[index])); // right
    atomicAdd(&totals[index], bins[index]); // bug
  }
}
