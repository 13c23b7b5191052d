@group(0) @binding(0) var<storage, read> velocities: array<f32>;
@group(0) @binding(1) var<storage, read_write> positions: array<f32>;
@group(0) @binding(2) var<uniform> count: u32;
@group(0) @binding(3) var<uniform> seconds: f32;

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= count) { return; } // right
  positions[id.x] += velocities[id.x] * seconds;
}
