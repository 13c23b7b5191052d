#version 430
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Input { float velocities[]; };
layout(std430, binding = 1) buffer Output { float positions[]; };
uniform uint count;
uniform float seconds;

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= count) return; // right
  positions[i] += velocities[i] * seconds;
}
