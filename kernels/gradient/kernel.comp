#version 430
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) uniform writeonly image2D result;
uniform uint width;
uniform uint height;

void main() {
  uvec2 id = gl_GlobalInvocationID.xy;
  if (id.x >= width || id.y >= height) return;
  vec2 uv = vec2(id) / vec2(width, height);
  imageStore(result, ivec2(id), vec4(uv, 0.5, 1.0));
}
