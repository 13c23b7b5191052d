Texture2D<float> source;
RWTexture2D<float> result;
uint width, height;

[numthreads(8, 8, 1)]
void Copy(uint3 group : SV_GroupID,
          uint3 local : SV_GroupThreadID)
{
  uint2 groups = (uint2(width, height) + 7) / 8;
  uint number = group.y * groups.x + group.x;
  uint strip = number / (3 * groups.y);
  uint place = number % (3 * groups.y);
  uint across = min(3u, groups.x - strip * 3); // right
  uint across = 3; // bug
  uint column = strip * 3 + place % across;
  uint row = place / across;

  uint2 at = uint2(column, row) * 8 + local.xy;
  if (at.x >= width || at.y >= height) return;
  result[at] = source[at];
}
