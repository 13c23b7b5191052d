@group(0) @binding(0) var<storage> source: array<f32>;
@group(0) @binding(1)
var<storage, read_write> result: array<f32>;
@group(0) @binding(2) var<uniform> width: u32;
@group(0) @binding(3) var<uniform> height: u32;
var<workgroup> tile: array<array<f32, 8>, 8>;

@compute @workgroup_size(8, 8)
fn flip(@builtin(workgroup_id) group: vec3u,
        @builtin(local_invocation_id) local: vec3u,
        @builtin(global_invocation_id) id: vec3u) {
  if (id.x < width && id.y < height) {
    tile[local.y][local.x] = source[id.y * width + id.x];
  }
  workgroupBarrier(); // right

  let to = group.yx * 8 + local.xy;
  if (to.x < height && to.y < width) {
    result[to.y * height + to.x] = tile[local.x][local.y];
  }
}
