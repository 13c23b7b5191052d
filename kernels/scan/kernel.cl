__kernel void scan(__global const uint *numbers,
                   __global uint *sums, int count) {
  __local uint partial[16];
  int id = get_global_id(0);
  int index = get_local_id(0);
  partial[index] = id < count ? numbers[id] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int stride = 1; stride < 16; stride *= 2) {
    uint left = 0;
    if (index >= stride) left = partial[index - stride];
    barrier(CLK_LOCAL_MEM_FENCE); // right
    partial[index] += left;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id < count) sums[id] = partial[index];
}
