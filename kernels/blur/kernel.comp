#version 430
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, r32f) uniform readonly image2D source;
layout(binding = 1, r32f) uniform writeonly image2D result;
uniform int width;
uniform int height;
shared float tile[10][10];

void main() {
  ivec2 corner = ivec2(gl_WorkGroupID.xy) * 8 - 1;
  for (uint i = gl_LocalInvocationIndex; i < 100; i += 64) {
    ivec2 at = corner + ivec2(i % 10, i / 10);
    at = clamp(at, ivec2(0), ivec2(width, height) - 1);
    tile[i / 10][i % 10] = imageLoad(source, at).r;
  }
  barrier(); // right

  uvec2 local = gl_LocalInvocationID.xy;
  float sum = 0.0;
  for (uint k = 0; k < 9; k++) {
    sum += tile[local.y + k / 3][local.x + k % 3];
  }
  if (all(lessThan(gl_GlobalInvocationID.xy, uvec2(width, height)))) {
    imageStore(result, ivec2(gl_GlobalInvocationID.xy), vec4(sum / 9.0));
  }
}
