// Writes down the IDs that each thread was given. It computes none of them:
// the comparison with the formulas happens afterwards, on the CPU.

struct Record {
    hits: atomic<u32>,
    group: array<u32, 3>,
    local: array<u32, 3>,
    global: array<u32, 3>,
    index: u32,
}

struct Output {
    // Threads that the launch should not have at all.
    strays: atomic<u32>,
    records: array<Record>,
}

// A large launch does not fit one buffer, so it is run several times,
// unchanged, and each run keeps only the threads in a window.
// On each axis a window is up to three runs of IDs.
struct Window {
    extent: vec3u,
    first: vec3u,
    last: vec3u,
    starts: array<vec3u, 3>,
    lengths: array<vec3u, 3>,
}

@group(0) @binding(0) var<uniform> window: Window;
@group(0) @binding(1) var<storage, read_write> output: Output;

@compute @workgroup_size(GROUP_SIZE)
fn main(
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_id) local: vec3u,
    @builtin(global_invocation_id) global: vec3u,
    @builtin(local_invocation_index) index: u32,
) {
    if any(global < window.first) || any(global > window.last) {
        if any(global >= window.extent) {
            atomicAdd(&output.strays, 1u);
        }
        return;
    }

    // The runs are written out, since software adapters are slow at loops.
    let lengths = window.lengths;
    let size = lengths[0] + lengths[1] + lengths[2];
    var place = size;
    var offset = global - window.starts[0];
    place = select(place, offset, offset < lengths[0]);
    offset = global - window.starts[1];
    place = select(place, lengths[0] + offset, offset < lengths[1]);
    offset = global - window.starts[2];
    place = select(place, lengths[0] + lengths[1] + offset, offset < lengths[2]);
    if any(place >= size) {
        return;
    }

    // Counting shows a thread that ran twice, and tells an untouched
    // record from that of thread (0, 0, 0).
    let slot = (place.z * size.y + place.y) * size.x + place.x;
    atomicAdd(&output.records[slot].hits, 1u);
    output.records[slot].group = array(group.x, group.y, group.z);
    output.records[slot].local = array(local.x, local.y, local.z);
    output.records[slot].global = array(global.x, global.y, global.z);
    output.records[slot].index = index;
}
