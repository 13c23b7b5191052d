// Names each wave of one group by the lowest index in it. Unlike the lane
// built-ins, that works for groups of any shape on every backend.

@group(0) @binding(0) var<uniform> watched: vec3u;
@group(0) @binding(1) var<storage, read_write> output: array<vec2u>;

@compute @workgroup_size(GROUP_SIZE)
fn main(
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_index) index: u32,
    @builtin(subgroup_size) lanes: u32,
) {
    let leader = subgroupMin(index);
    if all(group == watched) {
        output[index] = vec2u(leader, lanes);
    }
}
