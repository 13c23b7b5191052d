@group(0) @binding(0) var result: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(1) var<uniform> width: u32;
@group(0) @binding(2) var<uniform> height: u32;

@compute @workgroup_size(8, 8)
fn gradient(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= width || id.y >= height) { return; }
  let uv = vec2f(id.xy) / vec2f(f32(width), f32(height));
  textureStore(result, id.xy, vec4f(uv, 0.5, 1));
}
