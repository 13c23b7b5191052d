__kernel void gradient(__global float4 *result, int width, int height) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x >= width || y >= height) return;
  float u = (float)x / width;
  float v = (float)y / height;
  result[y * width + x] = (float4)(u, v, 0.5f, 1.0f);
}
