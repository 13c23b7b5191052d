//! "Try other sizes", on kernels whose inputs are plain numbers.

use threadgrid_kernel::report::RunState::{self, Caution, Clean, Fault};
use threadgrid_kernel::request::{Input, Request};
use threadgrid_kernel::sizes::{Sweep, try_sizes};
use threadgrid_model::Api;
use threadgrid_model::launch::Unit;

fn sweep(api: Api, code: &str, inputs: &str) -> Sweep {
    let mut request = Request::new(api, code);
    for (key, text) in inputs.split(';').filter_map(|pair| pair.split_once('=')) {
        let input = match key.trim().split_once('.') {
            Some(("size", name)) => Input::Size(name.into()),
            Some((_, name)) => Input::Value(name.into()),
            None if key.trim() == "numthreads" => Input::GroupSize,
            None => Input::Dispatch,
        };
        if key.trim() == "threads" {
            request.unit = Unit::Threads;
        }
        request.set(&input, text.into());
    }
    try_sizes(&request)
}

fn proposed(sweep: &Sweep) -> Vec<&str> {
    sweep.proposed.iter().map(|(_, text)| text.as_str()).collect()
}

fn outcomes(sweep: &Sweep) -> Vec<(Vec<u64>, RunState)> {
    sweep.trials.iter().map(|trial| (trial.sizes.clone(), trial.state)).collect()
}

fn cuda(body: &str) -> String {
    format!(
        "__global__ void k(float* a, int n) {{ int i = blockIdx.x * blockDim.x + threadIdx.x; {body} }}"
    )
}

const AT_1024: &str = "numthreads=64; dispatch=16; value.n=1024; size.a=1024";

#[test]
fn a_missing_guard_is_right_at_1024_and_wrong_elsewhere() {
    let found = sweep(Api::Cuda, &cuda("a[i] = 1;"), AT_1024);
    assert_eq!(proposed(&found), ["(n + 63) / 64", "n"]);
    let sizes = [(1024, Clean), (1, Fault), (255, Fault), (257, Fault), (223, Fault)];
    assert_eq!(outcomes(&found), sizes.map(|(size, state)| (vec![size], state)));
    assert_eq!(sweep(Api::Cuda, &cuda("if (i < n) a[i] = 1;"), AT_1024).state(), Clean);
}

#[test]
fn a_typed_expression_is_followed_as_it_is() {
    let found = sweep(
        Api::Cuda,
        &cuda("if (i < n) a[i] = 1;"),
        "numthreads=64; dispatch=n/64; value.n=1024; size.a=n",
    );
    assert!(found.proposed.is_empty());
    assert_eq!(found.state(), Caution);
}

#[test]
fn a_launch_that_follows_no_size_is_kept() {
    let code = cuda("for (; i < n; i += gridDim.x * blockDim.x) a[i] = 1;");
    let found = sweep(Api::Cuda, &code, "numthreads=64; dispatch=3; value.n=1024; size.a=1024");
    assert_eq!((found.state(), found.kept), (Clean, vec![Input::Dispatch]));
}

#[test]
fn several_elements_for_each_thread_and_one_for_each_group_are_seen() {
    let code = "__global__ void k(const float* a, float* sums, int n) {
        int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
        if (i < n && threadIdx.x == 0) sums[blockIdx.x] = a[i]; }";
    let found =
        sweep(Api::Cuda, code, "numthreads=64; dispatch=8; value.n=1024; size.a=1024; size.sums=8");
    assert_eq!(proposed(&found), ["(n + 127) / 128", "n", "(n + 127) / 128"]);
    assert_eq!(found.state(), Clean);
}

#[test]
fn swapped_sides_show_only_where_the_image_is_not_square() {
    let code = "RWStructuredBuffer<float> a; uint2 Size;
        [numthreads(8, 8, 1)] void k(uint3 id : SV_DispatchThreadID) {
          if (id.x < Size.x && id.y < Size.y) a[id.y * Size.y + id.x] = id.x; }";
    let found = sweep(Api::Hlsl, code, "dispatch=8,8; value.Size=64,64; size.a=4096");
    assert_eq!(proposed(&found), ["(Size.x + 7) / 8, (Size.y + 7) / 8", "Size.x * Size.y"]);
    let failing: Vec<_> =
        outcomes(&found).into_iter().filter(|(_, state)| *state != Clean).collect();
    assert_eq!(failing, [(vec![29, 13], Fault), (vec![13, 29], Fault)]);
}

#[test]
fn a_kernel_with_no_values_gets_names_for_its_sizes() {
    let code = "RWTexture2D<float> a; [numthreads(8, 8, 1)] void k(uint3 id : SV_DispatchThreadID) { float width = 1; a[id.xy] = width; }";
    let found = sweep(Api::Hlsl, code, "dispatch=4,2; size.a=32,16");
    assert_eq!(found.names, ["data_width", "height"]);
    assert_eq!((found.trials[0].state, found.state()), (Clean, Caution));
    assert_eq!(sweep(Api::Hlsl, code, "dispatch=4,2").state(), RunState::Needs);
}

#[test]
fn opencl_rounds_its_threads_up_and_metal_need_not() {
    let opencl = "__kernel void k(__global float* a, int n) { a[get_global_id(0)] = 1; }";
    let metal = "kernel void k(device float* a, constant int& n, uint i [[thread_position_in_grid]]) { a[i] = 1; }";
    let inputs = "numthreads=64; threads=1024; value.n=1024; size.a=1024";
    let found = [sweep(Api::OpenCl, opencl, inputs), sweep(Api::Metal, metal, inputs)];
    assert_eq!(found.each_ref().map(|sweep| proposed(sweep)[0]), ["(n + 63) / 64 * 64", "n"]);
    assert_eq!(found.map(|sweep| sweep.state()), [Fault, Clean]);
}

#[test]
fn a_right_kernel_is_not_blamed_for_numbers_that_agree_by_chance() {
    let bins = "__global__ void k(const int* a, int* bins, int n) {
        int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) atomicAdd(&bins[200 + a[i] * 0], 1); }";
    let found =
        sweep(Api::Cuda, bins, "numthreads=64; dispatch=8; value.n=512; size.a=512; size.bins=256");
    assert_eq!((found.state(), found.kept), (RunState::Partial, vec![Input::Size("bins".into())]));

    let padded = sweep(
        Api::Cuda,
        &cuda("if (i < n) atomicAdd(&a[i + 2], 1);"),
        "numthreads=64; dispatch=2; value.n=100; size.a=102",
    );
    assert_eq!((padded.state(), proposed(&padded)[1]), (Clean, "n + 2"));

    let odd = sweep(
        Api::Cuda,
        &cuda("if (i < n) a[7 * i] += 1;"),
        "numthreads=64; dispatch=2; value.n=100; size.a=700",
    );
    assert_eq!(
        (odd.trials[0].state, odd.state(), odd.unchecked.len()),
        (Clean, RunState::Partial, 1)
    );
}

#[test]
fn a_square_image_keeps_its_sides_apart_and_a_pitch_its_padding() {
    let mip = "Texture2D<float> a; RWTexture2D<float> b; uint width, height;
        [numthreads(8, 8, 1)] void k(uint3 id : SV_DispatchThreadID) {
          if (2 * id.x < width && 2 * id.y < height) b[id.xy] = a[2 * id.xy]; }";
    let found = sweep(
        Api::Hlsl,
        mip,
        "dispatch=4,4; value.width=64; value.height=64; size.a=64,64; size.b=32,32",
    );
    assert_eq!((found.state(), proposed(&found).contains(&"width, height")), (Clean, true));

    let pitched = "RWStructuredBuffer<float> a; uint width, height, pitch;
        [numthreads(8, 8, 1)] void k(uint3 id : SV_DispatchThreadID) { if (id.x < width && id.y < height) a[id.y * pitch + id.x] += 1; }";
    let found = sweep(
        Api::Hlsl,
        pitched,
        "dispatch=8,5; value.width=60; value.height=40; value.pitch=64; size.a=2560",
    );
    assert_eq!((found.state(), &found.trials[1].sizes[..]), (Clean, &[1, 1, 5][..]));
}

#[test]
fn a_value_that_only_sounds_like_a_size_hides_no_bug() {
    let code = "__global__ void k(float* a, int numSteps) { a[blockIdx.x * blockDim.x + threadIdx.x] = numSteps; }";
    let found = sweep(Api::Cuda, code, "numthreads=64; dispatch=16; value.numSteps=4; size.a=1024");
    assert_eq!((found.state(), found.names), (Fault, vec!["n".to_owned()]));
}
