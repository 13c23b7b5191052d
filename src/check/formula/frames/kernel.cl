__kernel void formula(__global uint* result$VALUES)
{
$BODY
}
