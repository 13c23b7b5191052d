kernel void formula(
    device uint* result,$VALUES
    uint3 id [[thread_position_in_grid]],
    uint3 localId [[thread_position_in_threadgroup]],
    uint3 groupId [[threadgroup_position_in_grid]],
    uint3 groupSize [[dispatch_threads_per_threadgroup]],
    uint3 ownSize [[threads_per_threadgroup]],
    uint3 groupCount [[threadgroups_per_grid]],
    uint3 threads [[threads_per_grid]])
{
$BODY
}
