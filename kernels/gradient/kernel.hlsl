RWTexture2D<float4> result;
uint width, height;

[numthreads(8, 8, 1)]
void Gradient(uint3 id : SV_DispatchThreadID)
{
  if (id.x >= width || id.y >= height) return;
  float2 uv = float2(id.xy) / float2(width, height);
  result[id.xy] = float4(uv, 0.5, 1);
}
