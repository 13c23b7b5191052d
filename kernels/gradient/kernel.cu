__global__ void gradient(float4 *result, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float u = float(x) / width;
  float v = float(y) / height;
  result[y * width + x] = make_float4(u, v, 0.5f, 1);
}
