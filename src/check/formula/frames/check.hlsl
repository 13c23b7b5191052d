RWStructuredBuffer<uint> result;
RWStructuredBuffer<uint> zeroDivisors;
$VALUES
template <typename T>
T checked(T divisor, uint division)
{
    if (divisor == 0) zeroDivisors[division] = 1u;
    return divisor;
}

[numthreads($SIZE, 1, 1)]
void Formula(uint3 number : SV_DispatchThreadID)
{
    if (number.x >= $THREADSu) return;
    uint row = $ROW;
    uint slice = $SLICE;
    uint3 id = uint3(number.x - row * $WIDTHu, row - slice * $HEIGHTu, slice);
    uint3 group = uint3($GROUP);
$BODY
}
