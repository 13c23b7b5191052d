@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1)
var result: texture_storage_2d<r32float, write>;
@group(0) @binding(2) var<uniform> width: u32;
@group(0) @binding(3) var<uniform> height: u32;

@compute @workgroup_size(8, 8)
fn copy(@builtin(workgroup_id) group: vec3u,
        @builtin(local_invocation_id) local: vec3u) {
  let groups = (vec2u(width, height) + 7) / 8;
  let number = group.y * groups.x + group.x;
  let strip = number / (3 * groups.y);
  let place = number % (3 * groups.y);
  let across = min(3u, groups.x - strip * 3); // right
  let across = 3u; // bug
  let column = strip * 3 + place % across;
  let row = place / across;

  let at = vec2u(column, row) * 8 + local.xy;
  if (at.x >= width || at.y >= height) { return; }
  textureStore(result, at, textureLoad(source, at, 0));
}
