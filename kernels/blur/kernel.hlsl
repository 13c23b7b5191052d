Texture2D<float> source;
RWTexture2D<float> result;
int width, height;
groupshared float tile[10][10];

[numthreads(8, 8, 1)]
void Blur(uint3 group : SV_GroupID,
          uint3 local : SV_GroupThreadID,
          uint3 id    : SV_DispatchThreadID,
          uint  index : SV_GroupIndex)
{
  int2 corner = int2(group.xy) * 8 - 1;
  for (uint i = index; i < 100; i += 64) {
    int2 at = corner + int2(i % 10, i / 10);
    at = clamp(at, 0, int2(width, height) - 1);
    tile[i / 10][i % 10] = source[at];
  }
  GroupMemoryBarrierWithGroupSync(); // right

  float sum = 0;
  for (uint k = 0; k < 9; k++) {
    sum += tile[local.y + k / 3][local.x + k % 3];
  }
  if (id.x < width && id.y < height) {
    result[id.xy] = sum / 9;
  }
}
