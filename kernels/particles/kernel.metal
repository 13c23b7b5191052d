#include <metal_stdlib>
using namespace metal;

kernel void advance(device const float *velocities [[buffer(0)]],
                    device float *positions [[buffer(1)]],
                    constant uint &count [[buffer(2)]],
                    constant float &seconds [[buffer(3)]],
                    uint i [[thread_position_in_grid]]) {
  if (i >= count) return; // right
  positions[i] += velocities[i] * seconds;
}
