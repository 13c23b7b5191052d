#version 430
layout(local_size_x = 64) in;
layout(std430) buffer;
layout(binding = 0) readonly buffer In { uint numbers[]; };
layout(binding = 1) buffer Out { uint totals[]; };
uniform uint count;
shared uint bins[16];

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint index = gl_LocalInvocationIndex;
  if (index < 16) bins[index] = 0;
  barrier();

  if (id < count) {
    uint bin = numbers[id] % 16;
    atomicAdd(bins[bin], 1); // right
    bins[bin] += 1; // bug
  }
  barrier();

  if (index < 16) atomicAdd(totals[index], bins[index]);
}
