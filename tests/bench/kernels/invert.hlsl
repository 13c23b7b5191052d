Texture2D<float4> source;
RWTexture2D<float4> result;

[numthreads(8, 8, 1)]
void Invert(uint3 id : SV_DispatchThreadID)
{
  result[id.xy] = 1 - source[id.xy];
}
