#version 430
layout(local_size_x = 8, local_size_y = 8) in;
layout(std430) buffer;
layout(binding = 0) readonly buffer In { float source[]; };
layout(binding = 1) buffer Out { float result[]; };
uniform uint width;
uniform uint height;
shared float tile[8][8];

void main() {
  uvec2 id = gl_GlobalInvocationID.xy;
  uvec2 local = gl_LocalInvocationID.xy;
  if (id.x < width && id.y < height) {
    tile[local.y][local.x] = source[id.y * width + id.x];
  }
  barrier(); // right

  uvec2 to = gl_WorkGroupID.yx * 8 + local;
  if (to.x < height && to.y < width) {
    result[to.y * height + to.x] = tile[local.x][local.y];
  }
}
