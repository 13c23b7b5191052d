__global__ void copy(const float *source, float *result,
                     int width, int height) {
  int columns = (width + 7) / 8;
  int rows = (height + 7) / 8;
  int number = blockIdx.y * columns + blockIdx.x;
  int strip = number / (3 * rows);
  int place = number % (3 * rows);
  int across = min(3, columns - strip * 3); // right
  int across = 3; // bug
  int column = strip * 3 + place % across;
  int row = place / across;

  int x = column * 8 + threadIdx.x;
  int y = row * 8 + threadIdx.y;
  if (x >= width || y >= height) return;
  result[y * width + x] = source[y * width + x];
}
