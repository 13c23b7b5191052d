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

  for (uint stride = 8; stride > 0; stride /= 2) {
    if (index < stride) {
      partial[index] += partial[index + stride];
    }
    barrier(); // right
  }
  if (index == 0) sums[gl_WorkGroupID.x] = partial[0];
}
