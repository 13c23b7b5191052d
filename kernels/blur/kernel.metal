#include <metal_stdlib>
using namespace metal;

kernel void blur(texture2d<float, access::read> source [[texture(0)]],
                 texture2d<float, access::write> result [[texture(1)]],
                 constant int &width [[buffer(0)]],
                 constant int &height [[buffer(1)]],
                 uint2 group [[threadgroup_position_in_grid]],
                 uint2 local [[thread_position_in_threadgroup]],
                 uint2 id [[thread_position_in_grid]],
                 uint index [[thread_index_in_threadgroup]]) {
  threadgroup float tile[10][10];
  int2 corner = int2(group) * 8 - 1;
  for (uint i = index; i < 100; i += 64) {
    int2 at = corner + int2(i % 10, i / 10);
    at = clamp(at, int2(0), int2(width, height) - 1);
    tile[i / 10][i % 10] = source.read(uint2(at)).r;
  }
  threadgroup_barrier(mem_flags::mem_threadgroup); // right

  float sum = 0;
  for (uint k = 0; k < 9; k++) {
    sum += tile[local.y + k / 3][local.x + k % 3];
  }
  if (all(int2(id) < int2(width, height))) {
    result.write(float4(sum / 9), id);
  }
}
