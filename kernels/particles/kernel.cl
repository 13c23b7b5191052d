__kernel void advance(__global const float *velocities,
                      __global float *positions,
                      int count, float seconds) {
  int i = get_global_id(0);
  if (i >= count) return; // right
  positions[i] += velocities[i] * seconds;
}
