__kernel void copy(__global const float *source,
                   __global float *result,
                   int width, int height) {
  int columns = (width + 7) / 8;
  int rows = (height + 7) / 8;
  int number = get_group_id(1) * columns + get_group_id(0);
  int strip = number / (3 * rows);
  int place = number % (3 * rows);
  int across = min(3, columns - strip * 3); // right
  int across = 3; // bug
  int column = strip * 3 + place % across;
  int row = place / across;

  int x = column * 8 + get_local_id(0);
  int y = row * 8 + get_local_id(1);
  if (x >= width || y >= height) return;
  result[y * width + x] = source[y * width + x];
}
