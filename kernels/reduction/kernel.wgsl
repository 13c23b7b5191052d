@group(0) @binding(0) var<storage, read> numbers: array<f32>;
@group(0) @binding(1) var<storage, read_write> sums: array<f32>;
@group(0) @binding(2) var<uniform> count: u32;
var<workgroup> partial: array<f32, 64>;

@compute @workgroup_size(64)
fn sum(@builtin(workgroup_id) group: vec3u,
       @builtin(global_invocation_id) id: vec3u,
       @builtin(local_invocation_index) index: u32) {
  if (id.x < count) { partial[index] = numbers[id.x]; }
  workgroupBarrier();

  for (var stride = 32u; stride > 0; stride /= 2) {
    if (index < stride) { partial[index] += partial[index + stride]; }
    workgroupBarrier();
  }
  if (index == 0) { sums[group.x] = partial[0]; }
}
