__kernel void blur(__global const float *source, __global float *result, int width, int height) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int dy = -1; dy <= 1; dy++) {
    for (int dx = -1; dx <= 1; dx++) {
      sum += source[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
    }
  }
  result[y * width + x] = sum / 9;
}
