__kernel void blur(__global const float *source, __global float *result,
                   int width, int height) {
  __local float tile[10][10];
  int left = get_group_id(0) * 8;
  int top = get_group_id(1) * 8;
  int column = get_local_id(0);
  int row = get_local_id(1);
  for (int i = row * 8 + column; i < 100; i += 64) {
    int x = clamp(left + i % 10 - 1, 0, width - 1);
    int y = clamp(top + i / 10 - 1, 0, height - 1);
    tile[i / 10][i % 10] = source[y * width + x];
  }
  barrier(CLK_LOCAL_MEM_FENCE); // right

  float sum = 0;
  for (int k = 0; k < 9; k++) {
    sum += tile[row + k / 3][column + k % 3];
  }
  if (left + column < width && top + row < height) {
    result[(top + row) * width + left + column] = sum / 9;
  }
}
