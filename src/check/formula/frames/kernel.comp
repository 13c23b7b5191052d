#version 450
layout(local_size_x = $x, local_size_y = $y, local_size_z = $z) in;
layout(std430, binding = 0) buffer Data { uint result[]; };
$VALUES
void main() {
$BODY
}
