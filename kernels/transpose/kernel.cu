__global__ void transpose(const float *source,
                          float *result,
                          int width, int height) {
  __shared__ float tile[8][8];
  int column = threadIdx.x;
  int row = threadIdx.y;
  int x = blockIdx.x * 8 + column;
  int y = blockIdx.y * 8 + row;
  if (x < width && y < height) {
    tile[row][column] = source[y * width + x];
  }
  __syncthreads(); // right

  int toX = blockIdx.y * 8 + column;
  int toY = blockIdx.x * 8 + row;
  if (toX < height && toY < width) {
    result[toY * height + toX] = tile[column][row];
  }
}
