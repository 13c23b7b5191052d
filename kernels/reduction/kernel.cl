__kernel void sum(__global const uint *numbers,
                  __global uint *sums, int count) {
  __local uint partial[16];
  int id = get_global_id(0);
  int index = get_local_id(0);
  partial[index] = id < count ? numbers[id] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int stride = 8; stride > 0; stride /= 2) {
    if (index < stride) {
      partial[index] += partial[index + stride];
    }
    barrier(CLK_LOCAL_MEM_FENCE); // right
  }
  if (index == 0) sums[get_group_id(0)] = partial[0];
}
