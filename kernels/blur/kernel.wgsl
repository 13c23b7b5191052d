@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var result: texture_storage_2d<r32float, write>;
@group(0) @binding(2) var<uniform> width: i32;
@group(0) @binding(3) var<uniform> height: i32;
var<workgroup> tile: array<array<f32, 10>, 10>;

@compute @workgroup_size(8, 8)
fn blur(@builtin(workgroup_id) group: vec3u,
        @builtin(local_invocation_id) local: vec3u,
        @builtin(global_invocation_id) id: vec3u,
        @builtin(local_invocation_index) index: u32) {
  let corner = vec2i(group.xy) * 8 - 1;
  for (var i = index; i < 100; i += 64) {
    var at = corner + vec2i(vec2u(i % 10, i / 10));
    at = clamp(at, vec2i(0), vec2i(width, height) - 1);
    tile[i / 10][i % 10] = textureLoad(source, at, 0).r;
  }
  workgroupBarrier(); // right

  var sum = 0.0;
  for (var k = 0u; k < 9; k++) {
    sum += tile[local.y + k / 3][local.x + k % 3];
  }
  if (all(vec2i(id.xy) < vec2i(width, height))) {
    textureStore(result, id.xy, vec4f(sum / 9));
  }
}
