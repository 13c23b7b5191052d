// No two waves have the same pattern of addresses, which is the worst case for counting cost.
__kernel void gather(__global const float* source, __global float* result, int count) {
  uint i = get_global_id(0);
  uint mixed = i * 2654435761u;
  result[i] = source[(mixed ^ (mixed >> 15)) % (uint)count];
}
