#version 430
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, r32f) uniform readonly image2D source;
layout(binding = 1, r32f) uniform writeonly image2D result;
uniform int width;
uniform int height;

void main() {
  ivec2 group = ivec2(gl_WorkGroupID.xy);
  ivec2 local = ivec2(gl_LocalInvocationID.xy);
  ivec2 groups = (ivec2(width, height) + 7) / 8;
  int number = group.y * groups.x + group.x;
  int strip = number / (3 * groups.y);
  int place = number % (3 * groups.y);
  int across = min(3, groups.x - strip * 3); // right
  int across = 3; // bug
  int column = strip * 3 + place % across;
  int row = place / across;

  ivec2 at = ivec2(column, row) * 8 + local;
  if (at.x >= width || at.y >= height) return;
  imageStore(result, at, imageLoad(source, at));
}
