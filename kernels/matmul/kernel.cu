__global__ void multiply(const float *a, const float *b,
                         float *c, int m, int n, int k) {
  __shared__ float tileA[8][8], tileB[8][8];
  int column = threadIdx.x;
  int row = threadIdx.y;
  int x = blockIdx.x * 8 + column;
  int y = blockIdx.y * 8 + row;
  float sum = 0;
  for (int start = 0; start < k; start += 8) {
    int atX = start + column;
    int atY = start + row;
    float fromA = y < m && atX < k ? a[y * k + atX] : 0;
    float fromB = atY < k && x < n ? b[atY * n + x] : 0;
    tileA[row][column] = fromA;
    tileB[row][column] = fromB;
    __syncthreads();

    for (int i = 0; i < 8; i++) {
      sum += tileA[row][i] * tileB[i][column];
    }
    __syncthreads(); // right
  }
  if (y < m && x < n) c[y * n + x] = sum;
}
