#include <metal_stdlib>
using namespace metal;

kernel void halve(
    texture2d<float, access::read> source [[texture(0)]],
    texture2d<float, access::write> result [[texture(1)]],
    constant uint &width [[buffer(0)]],
    constant uint &height [[buffer(1)]],
    uint2 id [[thread_position_in_grid]]) {
  uint2 size = uint2(width, height);
  uint2 first = id * 2;
  if (any(first >= size)) return;
  uint2 last = min(first + 1, size - 1); // right
  uint2 last = first + 1; // bug

  float sum = source.read(first).r;
  sum += source.read(uint2(last.x, first.y)).r;
  sum += source.read(uint2(first.x, last.y)).r;
  sum += source.read(last).r;
  result.write(float4(sum / 4), id);
}
