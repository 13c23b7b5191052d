#define TILE 16

__kernel void product(__global const float *a, __global const float *b, __global float *c, int n) {
  __local float aTile[TILE][TILE];
  __local float bTile[TILE][TILE];
  int x = get_local_id(0);
  int y = get_local_id(1);
  int column = get_global_id(0);
  int row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    aTile[y][x] = a[row * n + start + x];
    bTile[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++) sum += aTile[y][k] * bTile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}
