StructuredBuffer<uint> numbers;
RWStructuredBuffer<uint> totals;
uint count;
groupshared uint bins[16];

[numthreads(64, 1, 1)]
void Histogram(uint3 id    : SV_DispatchThreadID,
               uint  index : SV_GroupIndex)
{
  if (index < 16) bins[index] = 0;
  GroupMemoryBarrierWithGroupSync();

  if (id.x < count) {
    uint bin = numbers[id.x] % 16;
    InterlockedAdd(bins[bin], 1); // right
    bins[bin] += 1; // bug
  }
  GroupMemoryBarrierWithGroupSync();

  if (index < 16) {
    InterlockedAdd(totals[index], bins[index]);
  }
}
