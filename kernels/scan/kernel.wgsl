@group(0) @binding(0) var<storage> numbers: array<u32>;
@group(0) @binding(1)
var<storage, read_write> sums: array<u32>;
@group(0) @binding(2) var<uniform> count: u32;
var<workgroup> partial: array<u32, 16>;

@compute @workgroup_size(16)
fn scan(@builtin(global_invocation_id) id: vec3u,
        @builtin(local_invocation_index) index: u32) {
  var value = 0u;
  if (id.x < count) { value = numbers[id.x]; }
  partial[index] = value;
  workgroupBarrier();

  for (var stride = 1u; stride < 16; stride *= 2) {
    var left = 0u;
    if (index >= stride) { left = partial[index - stride]; }
    workgroupBarrier(); // right
    partial[index] += left;
    workgroupBarrier();
  }
  if (id.x < count) { sums[id.x] = partial[index]; }
}
