__global__ void blur(const float *source, float *result,
                     int width, int height) {
  __shared__ float tile[10][10];
  int left = blockIdx.x * 8;
  int top = blockIdx.y * 8;
  for (int i = threadIdx.y * 8 + threadIdx.x; i < 100; i += 64) {
    int x = min(max(left + i % 10 - 1, 0), width - 1);
    int y = min(max(top + i / 10 - 1, 0), height - 1);
    tile[i / 10][i % 10] = source[y * width + x];
  }
  __syncthreads(); // right

  float sum = 0;
  for (int k = 0; k < 9; k++) {
    sum += tile[threadIdx.y + k / 3][threadIdx.x + k % 3];
  }
  if (left + threadIdx.x < width && top + threadIdx.y < height) {
    result[(top + threadIdx.y) * width + left + threadIdx.x] = sum / 9;
  }
}
