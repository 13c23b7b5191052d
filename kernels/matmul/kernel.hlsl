StructuredBuffer<float> a, b;
RWStructuredBuffer<float> c;
uint m, n, k;
groupshared float tileA[8][8], tileB[8][8];

[numthreads(8, 8, 1)]
void Multiply(uint3 local : SV_GroupThreadID,
              uint3 id    : SV_DispatchThreadID)
{
  float sum = 0;
  for (uint start = 0; start < k; start += 8) {
    uint2 at = start + local.xy;
    float fromA = 0, fromB = 0;
    if (id.y < m && at.x < k) fromA = a[id.y * k + at.x];
    if (at.y < k && id.x < n) fromB = b[at.y * n + id.x];
    tileA[local.y][local.x] = fromA;
    tileB[local.y][local.x] = fromB;
    GroupMemoryBarrierWithGroupSync();

    for (uint i = 0; i < 8; i++) {
      sum += tileA[local.y][i] * tileB[i][local.x];
    }
    GroupMemoryBarrierWithGroupSync(); // right
  }
  if (id.y < m && id.x < n) c[id.y * n + id.x] = sum;
}
