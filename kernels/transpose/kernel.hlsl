StructuredBuffer<float> source;
RWStructuredBuffer<float> result;
uint width, height;
groupshared float tile[8][8];

[numthreads(8, 8, 1)]
void Transpose(uint3 group : SV_GroupID,
               uint3 local : SV_GroupThreadID,
               uint3 id    : SV_DispatchThreadID)
{
  if (id.x < width && id.y < height) {
    tile[local.y][local.x] = source[id.y * width + id.x];
  }
  GroupMemoryBarrierWithGroupSync(); // right

  uint2 to = group.yx * 8 + local.xy;
  if (to.x < height && to.y < width) {
    result[to.y * height + to.x] = tile[local.x][local.y];
  }
}
