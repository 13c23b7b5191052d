// The first thread of each group takes a ticket from a shared counter.

struct Output {
    counter: atomic<u32>,
    // From 1, so that 0 means a group that never came.
    tickets: array<u32>,
}

@group(0) @binding(0) var<uniform> groups: vec3u;
@group(0) @binding(1) var<storage, read_write> output: Output;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    if index == 0u {
        let slot = (group.z * groups.y + group.y) * groups.x + group.x;
        output.tickets[slot] = atomicAdd(&output.counter, 1u) + 1u;
    }
}
