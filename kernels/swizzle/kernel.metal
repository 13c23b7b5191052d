#include <metal_stdlib>
using namespace metal;

kernel void copy(
    texture2d<float, access::read> source [[texture(0)]],
    texture2d<float, access::write> result [[texture(1)]],
    constant uint &width [[buffer(0)]],
    constant uint &height [[buffer(1)]],
    uint2 group [[threadgroup_position_in_grid]],
    uint2 local [[thread_position_in_threadgroup]]) {
  uint2 groups = (uint2(width, height) + 7) / 8;
  uint number = group.y * groups.x + group.x;
  uint strip = number / (3 * groups.y);
  uint place = number % (3 * groups.y);
  uint across = min(3u, groups.x - strip * 3); // right
  uint across = 3; // bug
  uint column = strip * 3 + place % across;
  uint row = place / across;

  uint2 at = uint2(column, row) * 8 + local;
  if (at.x >= width || at.y >= height) return;
  result.write(source.read(at), at);
}
