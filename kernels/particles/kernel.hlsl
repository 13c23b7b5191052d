StructuredBuffer<float> velocities;
RWStructuredBuffer<float> positions;
uint count;
float seconds;

[numthreads(64, 1, 1)]
void Move(uint3 id : SV_DispatchThreadID)
{
  if (id.x >= count) return; // right
  positions[id.x] += velocities[id.x] * seconds;
}
