__global__ void histogram(const unsigned *numbers,
                          unsigned *totals, int count) {
  __shared__ unsigned bins[16];
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  int index = threadIdx.x;
  if (index < 16) bins[index] = 0;
  __syncthreads();

  if (id < count) {
    unsigned bin = numbers[id] % 16;
    atomicAdd(&bins[bin], 1); // right
    bins[bin] += 1; // bug
  }
  __syncthreads();

  if (index < 16) atomicAdd(&totals[index], bins[index]);
}
