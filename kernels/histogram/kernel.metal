#include <metal_stdlib>
using namespace metal;

kernel void histogram(
    device const uint *numbers [[buffer(0)]],
    device atomic_uint *totals [[buffer(1)]],
    constant uint &count [[buffer(2)]],
    uint id [[thread_position_in_grid]],
    uint index [[thread_index_in_threadgroup]]) {
  threadgroup atomic_uint bins[16]; // right
  threadgroup uint bins[16]; // bug
  if (index < 16) {
    atomic_store_explicit(&bins[index], 0, // right
                          memory_order_relaxed); // right
    bins[index] = 0; // bug
  }
  threadgroup_barrier(mem_flags::mem_threadgroup);

  if (id < count) {
    uint bin = numbers[id] % 16;
    atomic_fetch_add_explicit(&bins[bin], 1, // right
                              memory_order_relaxed); // right
    bins[bin] += 1; // bug
  }
  threadgroup_barrier(mem_flags::mem_threadgroup);

  if (index < 16) {
    uint tally = atomic_load_explicit(&bins[index], // right
                                      memory_order_relaxed); // right
    uint tally = bins[index]; // bug
    atomic_fetch_add_explicit(&totals[index], tally,
                              memory_order_relaxed);
  }
}
