#include <metal_stdlib>
using namespace metal;

kernel void gradient(texture2d<float, access::write> result [[texture(0)]],
                     constant uint &width [[buffer(0)]],
                     constant uint &height [[buffer(1)]],
                     uint2 id [[thread_position_in_grid]]) {
  if (id.x >= width || id.y >= height) return;
  float2 uv = float2(id) / float2(width, height);
  result.write(float4(uv, 0.5, 1), id);
}
