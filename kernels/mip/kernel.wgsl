@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1)
var result: texture_storage_2d<r32float, write>;
@group(0) @binding(2) var<uniform> width: u32;
@group(0) @binding(3) var<uniform> height: u32;

@compute @workgroup_size(8, 8)
fn halve(@builtin(global_invocation_id) id: vec3u) {
  let size = vec2u(width, height);
  let first = id.xy * 2;
  if (any(first >= size)) { return; }
  let last = min(first + 1, size - 1); // right
  let last = first + 1; // bug

  var sum = textureLoad(source, first, 0).r;
  sum += textureLoad(source, vec2u(last.x, first.y), 0).r;
  sum += textureLoad(source, vec2u(first.x, last.y), 0).r;
  sum += textureLoad(source, last, 0).r;
  textureStore(result, id.xy, vec4f(sum / 4));
}
