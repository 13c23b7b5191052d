__kernel void halve(__global const float *source,
                    __global float *result,
                    int width, int height) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  int left = x * 2;
  int top = y * 2;
  if (left >= width || top >= height) return;
  int right = min(left + 1, width - 1); // right
  int bottom = min(top + 1, height - 1); // right
  int right = left + 1; // bug
  int bottom = top + 1; // bug

  float sum = source[top * width + left];
  sum += source[top * width + right];
  sum += source[bottom * width + left];
  sum += source[bottom * width + right];
  int halfWidth = (width + 1) / 2;
  result[y * halfWidth + x] = sum / 4;
}
