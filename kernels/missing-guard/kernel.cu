__global__ void advance(const float *velocities, float *positions,
                        int count, float seconds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  positions[i] += velocities[i] * seconds;
}
