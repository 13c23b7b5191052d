__kernel void histogram(__global const uint *numbers,
                        __global uint *totals, int count) {
  __local uint bins[16];
  int id = get_global_id(0);
  int index = get_local_id(0);
  if (index < 16) bins[index] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (id < count) {
    uint bin = numbers[id] % 16;
    atomic_inc(&bins[bin]); // right
    bins[bin] += 1; // bug
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (index < 16) atomic_add(&totals[index], bins[index]);
}
