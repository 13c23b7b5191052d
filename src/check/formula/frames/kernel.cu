__global__ void formula(unsigned* result$VALUES)
{
$BODY
}
