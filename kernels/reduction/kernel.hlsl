StructuredBuffer<uint> numbers;
RWStructuredBuffer<uint> sums;
uint count;
groupshared uint partial[16];

[numthreads(16, 1, 1)]
void Sum(uint3 group : SV_GroupID,
         uint3 id    : SV_DispatchThreadID,
         uint  index : SV_GroupIndex)
{
  uint value = 0;
  if (id.x < count) value = numbers[id.x];
  partial[index] = value;
  GroupMemoryBarrierWithGroupSync();

  for (uint stride = 8; stride > 0; stride /= 2) {
    if (index < stride) {
      partial[index] += partial[index + stride];
    }
    GroupMemoryBarrierWithGroupSync(); // right
  }
  if (index == 0) sums[group.x] = partial[0];
}
