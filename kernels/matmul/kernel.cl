__kernel void multiply(__global const float *a,
                       __global const float *b,
                       __global float *c,
                       int m, int n, int k) {
  __local float tileA[8][8], tileB[8][8];
  int column = get_local_id(0);
  int row = get_local_id(1);
  int x = get_global_id(0);
  int y = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < k; start += 8) {
    int atX = start + column;
    int atY = start + row;
    float fromA = y < m && atX < k ? a[y * k + atX] : 0;
    float fromB = atY < k && x < n ? b[atY * n + x] : 0;
    tileA[row][column] = fromA;
    tileB[row][column] = fromB;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int i = 0; i < 8; i++) {
      sum += tileA[row][i] * tileB[i][column];
    }
    barrier(CLK_LOCAL_MEM_FENCE); // right
  }
  if (y < m && x < n) c[y * n + x] = sum;
}
