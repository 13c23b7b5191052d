#include <metal_stdlib>
using namespace metal;

kernel void flip(
    device const float *source [[buffer(0)]],
    device float *result [[buffer(1)]],
    constant uint &width [[buffer(2)]],
    constant uint &height [[buffer(3)]],
    uint2 group [[threadgroup_position_in_grid]],
    uint2 local [[thread_position_in_threadgroup]],
    uint2 id [[thread_position_in_grid]]) {
  threadgroup float tile[8][8];
  if (id.x < width && id.y < height) {
    tile[local.y][local.x] = source[id.y * width + id.x];
  }
  threadgroup_barrier(mem_flags::mem_threadgroup); // right

  uint2 to = group.yx * 8 + local;
  if (to.x < height && to.y < width) {
    result[to.y * height + to.x] = tile[local.x][local.y];
  }
}
