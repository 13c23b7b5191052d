__global__ void advance(const float *velocities, float *positions,
                        int count, float seconds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return; // right
  positions[i] += velocities[i] * seconds;
}
