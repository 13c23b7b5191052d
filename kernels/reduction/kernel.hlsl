StructuredBuffer<float> numbers;
RWStructuredBuffer<float> sums;
uint count;
groupshared float partial[64];

[numthreads(64, 1, 1)]
void Sum(uint3 group : SV_GroupID,
         uint3 id    : SV_DispatchThreadID,
         uint  index : SV_GroupIndex)
{
  partial[index] = 0;
  if (id.x < count) partial[index] = numbers[id.x];
  GroupMemoryBarrierWithGroupSync();

  for (uint stride = 32; stride > 0; stride /= 2) {
    if (index < stride) partial[index] += partial[index + stride];
    GroupMemoryBarrierWithGroupSync();
  }
  if (index == 0) sums[group.x] = partial[0];
}
