__global__ void sum(const unsigned *numbers,
                    unsigned *sums, int count) {
  __shared__ unsigned partial[16];
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  int index = threadIdx.x;
  partial[index] = id < count ? numbers[id] : 0;
  __syncthreads();

  for (int stride = 8; stride > 0; stride /= 2) {
    if (index < stride) {
      partial[index] += partial[index + stride];
    }
    __syncthreads(); // right
  }
  if (index == 0) sums[blockIdx.x] = partial[0];
}
