#version 430
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, r32f) uniform readonly image2D source;
layout(binding = 1, r32f) uniform writeonly image2D result;
uniform int width;
uniform int height;

void main() {
  ivec2 id = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = ivec2(width, height);
  ivec2 first = id * 2;
  if (any(greaterThanEqual(first, size))) return;
  ivec2 last = min(first + 1, size - 1); // right
  ivec2 last = first + 1; // bug

  float sum = imageLoad(source, first).r;
  sum += imageLoad(source, ivec2(last.x, first.y)).r;
  sum += imageLoad(source, ivec2(first.x, last.y)).r;
  sum += imageLoad(source, last).r;
  imageStore(result, id, vec4(sum / 4.0));
}
