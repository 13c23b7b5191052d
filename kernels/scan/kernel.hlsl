StructuredBuffer<uint> numbers;
RWStructuredBuffer<uint> sums;
uint count;
groupshared uint partial[16];

[numthreads(16, 1, 1)]
void Scan(uint3 id    : SV_DispatchThreadID,
          uint  index : SV_GroupIndex)
{
  uint value = 0;
  if (id.x < count) value = numbers[id.x];
  partial[index] = value;
  GroupMemoryBarrierWithGroupSync();

  for (uint stride = 1; stride < 16; stride *= 2) {
    uint left = 0;
    if (index >= stride) left = partial[index - stride];
    GroupMemoryBarrierWithGroupSync(); // right
    partial[index] += left;
    GroupMemoryBarrierWithGroupSync();
  }
  if (id.x < count) sums[id.x] = partial[index];
}
