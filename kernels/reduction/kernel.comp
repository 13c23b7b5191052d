#version 430
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Input { float numbers[]; };
layout(std430, binding = 1) buffer Output { float sums[]; };
uniform uint count;
shared float partial[64];

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint index = gl_LocalInvocationIndex;
  partial[index] = id < count ? numbers[id] : 0.0;
  barrier();

  for (uint stride = 32; stride > 0; stride /= 2) {
    if (index < stride) partial[index] += partial[index + stride];
    barrier();
  }
  if (index == 0) sums[gl_WorkGroupID.x] = partial[0];
}
