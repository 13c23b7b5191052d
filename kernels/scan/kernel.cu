__global__ void scan(const unsigned *numbers,
                     unsigned *sums, int count) {
  __shared__ unsigned partial[16];
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  int index = threadIdx.x;
  partial[index] = id < count ? numbers[id] : 0;
  __syncthreads();

  for (int stride = 1; stride < 16; stride *= 2) {
    unsigned left = 0;
    if (index >= stride) left = partial[index - stride];
    __syncthreads(); // right
    partial[index] += left;
    __syncthreads();
  }
  if (id < count) sums[id] = partial[index];
}
