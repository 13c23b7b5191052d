@group(0) @binding(0) var<storage, read_write> result: array<u32>;
$VALUES
@compute @workgroup_size($x, $y, $z)
fn formula(@builtin(global_invocation_id) id: vec3u,
           @builtin(local_invocation_id) localId: vec3u,
           @builtin(workgroup_id) groupId: vec3u,
           @builtin(num_workgroups) groupCount: vec3u) {
$BODY
}
