Texture2D<float> source;
RWTexture2D<float> result;
uint width, height;

[numthreads(8, 8, 1)]
void Halve(uint3 id : SV_DispatchThreadID)
{
  uint2 size = uint2(width, height);
  uint2 first = id.xy * 2;
  if (any(first >= size)) return;
  uint2 last = min(first + 1, size - 1); // right
  uint2 last = first + 1; // bug

  float sum = source[first];
  sum += source[uint2(last.x, first.y)];
  sum += source[uint2(first.x, last.y)];
  sum += source[last];
  result[id.xy] = sum / 4;
}
