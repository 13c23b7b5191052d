__kernel void transpose(__global const float *source,
                        __global float *result,
                        int width, int height) {
  __local float tile[8][8];
  int column = get_local_id(0);
  int row = get_local_id(1);
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x < width && y < height) {
    tile[row][column] = source[y * width + x];
  }
  barrier(CLK_LOCAL_MEM_FENCE); // right

  int toX = get_group_id(1) * 8 + column;
  int toY = get_group_id(0) * 8 + row;
  if (toX < height && toY < width) {
    result[toY * height + toX] = tile[column][row];
  }
}
