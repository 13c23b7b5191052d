#include <metal_stdlib>
using namespace metal;

kernel void scan(
    device const uint *numbers [[buffer(0)]],
    device uint *sums [[buffer(1)]],
    constant uint &count [[buffer(2)]],
    uint id [[thread_position_in_grid]],
    uint index [[thread_index_in_threadgroup]]) {
  threadgroup uint partial[16];
  partial[index] = id < count ? numbers[id] : 0;
  threadgroup_barrier(mem_flags::mem_threadgroup);

  for (uint stride = 1; stride < 16; stride *= 2) {
    uint left = 0;
    if (index >= stride) left = partial[index - stride];
    threadgroup_barrier(mem_flags::mem_threadgroup); // right
    partial[index] += left;
    threadgroup_barrier(mem_flags::mem_threadgroup);
  }
  if (id < count) sums[id] = partial[index];
}
