@group(0) @binding(0) var<storage> a: array<f32>;
@group(0) @binding(1) var<storage> b: array<f32>;
@group(0) @binding(2)
var<storage, read_write> c: array<f32>;
@group(0) @binding(3) var<uniform> m: u32;
@group(0) @binding(4) var<uniform> n: u32;
@group(0) @binding(5) var<uniform> k: u32;
var<workgroup> tileA: array<array<f32, 8>, 8>;
var<workgroup> tileB: array<array<f32, 8>, 8>;

@compute @workgroup_size(8, 8)
fn multiply(@builtin(local_invocation_id) local: vec3u,
            @builtin(global_invocation_id) id: vec3u) {
  var sum = 0.0;
  for (var start = 0u; start < k; start += 8) {
    let at = start + local.xy;
    var fromA = 0.0;
    var fromB = 0.0;
    if (id.y < m && at.x < k) { fromA = a[id.y * k + at.x]; }
    if (at.y < k && id.x < n) { fromB = b[at.y * n + id.x]; }
    tileA[local.y][local.x] = fromA;
    tileB[local.y][local.x] = fromB;
    workgroupBarrier();

    for (var i = 0u; i < 8; i++) {
      sum += tileA[local.y][i] * tileB[i][local.x];
    }
    workgroupBarrier(); // right
  }
  if (id.y < m && id.x < n) { c[id.y * n + id.x] = sum; }
}
