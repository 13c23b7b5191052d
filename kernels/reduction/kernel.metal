#include <metal_stdlib>
using namespace metal;

kernel void sum(
    device const uint *numbers [[buffer(0)]],
    device uint *sums [[buffer(1)]],
    constant uint &count [[buffer(2)]],
    uint group [[threadgroup_position_in_grid]],
    uint id [[thread_position_in_grid]],
    uint index [[thread_index_in_threadgroup]]) {
  threadgroup uint partial[16];
  partial[index] = id < count ? numbers[id] : 0;
  threadgroup_barrier(mem_flags::mem_threadgroup);

  for (uint stride = 8; stride > 0; stride /= 2) {
    if (index < stride) {
      partial[index] += partial[index + stride];
    }
    threadgroup_barrier(mem_flags::mem_threadgroup); // right
  }
  if (index == 0) sums[group] = partial[0];
}
