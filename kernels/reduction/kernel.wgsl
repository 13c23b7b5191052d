@group(0) @binding(0) var<storage> numbers: array<u32>;
@group(0) @binding(1)
var<storage, read_write> sums: array<u32>;
@group(0) @binding(2) var<uniform> count: u32;
var<workgroup> partial: array<u32, 16>;

@compute @workgroup_size(16)
fn sum(@builtin(workgroup_id) group: vec3u,
       @builtin(global_invocation_id) id: vec3u,
       @builtin(local_invocation_index) index: u32) {
  var value = 0u;
  if (id.x < count) { value = numbers[id.x]; }
  partial[index] = value;
  workgroupBarrier();

  for (var stride = 8u; stride > 0; stride /= 2) {
    if (index < stride) {
      partial[index] += partial[index + stride];
    }
    workgroupBarrier(); // right
  }
  if (index == 0) { sums[group.x] = partial[0]; }
}
