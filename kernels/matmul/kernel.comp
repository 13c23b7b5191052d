#version 430
layout(local_size_x = 8, local_size_y = 8) in;
layout(std430) buffer;
layout(binding = 0) readonly buffer A { float a[]; };
layout(binding = 1) readonly buffer B { float b[]; };
layout(binding = 2) buffer C { float c[]; };
uniform uint m, n, k;
shared float tileA[8][8], tileB[8][8];

void main() {
  uvec2 id = gl_GlobalInvocationID.xy;
  uvec2 local = gl_LocalInvocationID.xy;
  float sum = 0.0;
  for (uint start = 0; start < k; start += 8) {
    uvec2 at = start + local;
    float fromA = 0.0, fromB = 0.0;
    if (id.y < m && at.x < k) fromA = a[id.y * k + at.x];
    if (at.y < k && id.x < n) fromB = b[at.y * n + id.x];
    tileA[local.y][local.x] = fromA;
    tileB[local.y][local.x] = fromB;
    barrier();

    for (uint i = 0; i < 8; i++) {
      sum += tileA[local.y][i] * tileB[i][local.x];
    }
    barrier(); // right
  }
  if (id.y < m && id.x < n) c[id.y * n + id.x] = sum;
}
