RWStructuredBuffer<uint> result;
$VALUES
[numthreads($x, $y, $z)]
void Formula(uint3 id : SV_DispatchThreadID,
             uint3 localId : SV_GroupThreadID,
             uint3 groupId : SV_GroupID)
{
$BODY
}
