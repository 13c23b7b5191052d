#version 430
layout(local_size_x = 16) in;
layout(std430) buffer;
layout(binding = 0) readonly buffer In { uint numbers[]; };
layout(binding = 1) buffer Out { uint sums[]; };
uniform uint count;
shared uint partial[16];

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint index = gl_LocalInvocationIndex;
  partial[index] = id < count ? numbers[id] : 0;
  barrier();

  for (uint stride = 1; stride < 16; stride *= 2) {
    uint left = 0;
    if (index >= stride) left = partial[index - stride];
    barrier(); // right
    partial[index] += left;
    barrier();
  }
  if (id < count) sums[id] = partial[index];
}
