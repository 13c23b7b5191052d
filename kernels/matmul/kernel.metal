#include <metal_stdlib>
using namespace metal;

kernel void multiply(
    device const float *a [[buffer(0)]],
    device const float *b [[buffer(1)]],
    device float *c [[buffer(2)]],
    constant uint &m [[buffer(3)]],
    constant uint &n [[buffer(4)]],
    constant uint &k [[buffer(5)]],
    uint2 local [[thread_position_in_threadgroup]],
    uint2 id [[thread_position_in_grid]]) {
  threadgroup float tileA[8][8], tileB[8][8];
  float sum = 0;
  for (uint start = 0; start < k; start += 8) {
    uint2 at = start + local;
    float fromA = 0, fromB = 0;
    if (id.y < m && at.x < k) fromA = a[id.y * k + at.x];
    if (at.y < k && id.x < n) fromB = b[at.y * n + id.x];
    tileA[local.y][local.x] = fromA;
    tileB[local.y][local.x] = fromB;
    threadgroup_barrier(mem_flags::mem_threadgroup);

    for (uint i = 0; i < 8; i++) {
      sum += tileA[local.y][i] * tileB[i][local.x];
    }
    threadgroup_barrier(mem_flags::mem_threadgroup); // right
  }
  if (id.y < m && id.x < n) c[id.y * n + id.x] = sum;
}
