//! Compiles the code that Check hands out, Run's examples, and the shaders that the GPU check runs.

mod support;

use std::io::Write;
use std::process::{Command, Stdio};

use strum::VariantArray;
use support::open;
use threadgrid::check::code::{KernelShape, SampleCode, Target};
use threadgrid::check::{CheckInputs, FOLDED_GUARD, FOLDED_INDEX};
use threadgrid::course::Exercise;
use threadgrid::course::lesson::Lesson;
use threadgrid::model::{Api, Launch};
use threadgrid::run::KernelExample;

const BARRIER_SPOT: &str = "// A barrier can go here";
const OPENGL_COMPILER: &str = "glslangValidator --stdin -S comp";
const OPENCL_COMPILER: &str =
    "clang -x cl -cl-std=CL1.2 -Xclang -finclude-default-header -fsyntax-only -Wall -Werror -";
const SIZES: [&str; 3] = [
    "numthreads=64&dispatch=5&data=1000",
    "numthreads=8,4&dispatch=5,3&data=100,50",
    "numthreads=8,4,2&dispatch=5,3,2&data=100,50,3",
];
const WALKS: [&str; 4] = ["", "per=2,3", "loop=1", "loop=1&per=2,3"];

fn inputs(fragment: &str) -> CheckInputs {
    open(&format!("view=check&{fragment}")).check_inputs()
}

fn code(target: Target, fragment: &str) -> SampleCode {
    target.code(&KernelShape::new(&inputs(fragment)))
}

fn folded(target: Target, data: &str) -> SampleCode {
    let unfolded = inputs(&format!("numthreads=64&dispatch=52084,3&data={data}"));
    target.code(&KernelShape::new(&CheckInputs {
        index: FOLDED_INDEX.into(),
        guard: FOLDED_GUARD.into(),
        ..unfolded
    }))
}

/// Every kind of kernel: each number of axes with each walk, and the folded ones.
fn variants(target: Target) -> Vec<SampleCode> {
    let walked =
        SIZES.iter().flat_map(|size| WALKS.map(|walk| code(target, &format!("{size}&{walk}"))));
    walked.chain([folded(target, "10000000"), folded(target, "4000,2500")]).collect()
}

/// With a barrier where the comment allows one.
fn with_barrier(target: Target, code: &SampleCode) -> String {
    let barrier = match target.api() {
        Api::Hlsl => "GroupMemoryBarrierWithGroupSync();",
        Api::Wgsl => "workgroupBarrier();",
        Api::Glsl => "barrier();",
        Api::Metal => "threadgroup_barrier(mem_flags::mem_threadgroup);",
        Api::Cuda => "__syncthreads();",
        Api::OpenCl => "barrier(CLK_LOCAL_MEM_FENCE);",
    };
    assert!(code.shader.contains(BARRIER_SPOT));
    code.shader.replace(BARRIER_SPOT, &format!("{barrier} //"))
}

/// Run's examples, and each exercise's starter and solution.
fn kernels(api: Api) -> Vec<String> {
    let of_exercise = |exercise: &Exercise| {
        let file = std::fs::read_to_string(format!("course/{}.txt", exercise.name())).unwrap();
        let lesson = Lesson::read(&file, api).unwrap();
        [lesson.starter, lesson.solution]
    };
    let examples = KernelExample::VARIANTS.iter().map(|example| example.code(api));
    examples.chain(Exercise::VARIANTS.iter().flat_map(of_exercise)).collect()
}

fn validate_wgsl(source: &str) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        if source.contains("enable subgroups;") {
            naga::valid::Capabilities::SUBGROUP
        } else {
            naga::valid::Capabilities::empty()
        },
    )
    .validate(&module)
    .unwrap();
}

fn compiles(command: &str, source: &str) -> bool {
    let (program, arguments) = command.split_once(' ').unwrap();
    let mut child = Command::new(program)
        .args(arguments.split(' '))
        .current_dir(env!("CARGO_TARGET_TMPDIR"))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    child.wait().unwrap().success()
}

#[test]
fn wgsl_passes_naga() {
    for code in variants(Target::WebGpu) {
        validate_wgsl(&with_barrier(Target::WebGpu, &code));
    }
    for code in kernels(Api::Wgsl) {
        // naga has the subgroup functions, but not yet the line that asks for them.
        validate_wgsl(&code.replace("enable subgroups;", "// enable subgroups;"));
    }
    validate_wgsl(&threadgrid::gpu::verification_shader(&Launch::HOME));
}

#[test]
#[ignore = "needs glslangValidator and clang, which ./dev test installs"]
fn other_shaders_pass_their_compilers() {
    for (target, command) in [
        (Target::Unreal, "glslangValidator --stdin -S comp -D -V -e MainCS --auto-map-bindings"),
        (Target::Unity, "glslangValidator --stdin -S comp -D -V -e Main --auto-map-bindings"),
        (Target::Direct3d12, "glslangValidator --stdin -S comp -D -V -e main"),
        (Target::Vulkan, "glslangValidator --stdin -S comp -V"),
        (Target::Godot, "glslangValidator --stdin -S comp -V"),
        (Target::OpenGl, OPENGL_COMPILER),
        (Target::OpenCl, OPENCL_COMPILER),
    ] {
        for code in variants(target) {
            // These two lines are for the engine, not for its compiler.
            let source = with_barrier(target, &code)
                .replace("#[compute]\n", "")
                .replace("#include \"/Engine/Public/Platform.ush\"", "");
            assert!(compiles(command, &source), "{target:?}:\n{source}");
        }
        assert!(!compiles(command, "not a shader"), "{target:?}");
    }
}

#[test]
#[ignore = "needs glslangValidator and clang, which ./dev test installs"]
fn the_examples_and_exercises_pass_their_compilers() {
    for code in kernels(Api::Hlsl) {
        let (_, after_type) = code.split_once("void ").unwrap();
        let (entry, _) = after_type.split_once('(').unwrap();
        let command = format!(
            "glslangValidator --stdin -S comp -D --target-env vulkan1.1 -V -e {entry} --auto-map-bindings"
        );
        assert!(compiles(&command, &code), "{code}");
    }
    for code in kernels(Api::Glsl) {
        assert!(compiles(OPENGL_COMPILER, &code), "{code}");
    }
    for code in kernels(Api::OpenCl) {
        let version = if code.contains("cl_khr_subgroups") { "CL2.0" } else { "CL1.2" };
        // A starter declares what the learner is to use.
        let command = OPENCL_COMPILER
            .replace("CL1.2", version)
            .replace("-Wall", "-Wall -Wno-unused-variable");
        assert!(compiles(&command, &code), "{code}");
    }
}

/// Whether NVRTC takes the kernel, which needs no GPU.
#[cfg(target_os = "linux")]
fn compiles_as_cuda(library: &libloading::Library, source: &str) -> bool {
    use std::ffi::{CString, c_char, c_int, c_void};
    use std::ptr::{null, null_mut};
    type Names = *const *const c_char;
    type Create = unsafe extern "C" fn(
        *mut *mut c_void,
        *const c_char,
        *const c_char,
        c_int,
        Names,
        Names,
    ) -> c_int;
    type Compile = unsafe extern "C" fn(*mut c_void, c_int, Names) -> c_int;

    let source = CString::new(source).unwrap();
    let mut program = null_mut();
    // SAFETY: these are the signatures in nvrtc.h, and `source` outlives the calls.
    unsafe {
        let create = library.get::<Create>(b"nvrtcCreateProgram").unwrap();
        let compile = library.get::<Compile>(b"nvrtcCompileProgram").unwrap();
        assert_eq!(
            create(&mut program, source.as_ptr(), c"fill.cu".as_ptr(), 0, null(), null()),
            0
        );
        compile(program, 0, null()) == 0
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs NVRTC, which ./dev test installs"]
fn cuda_passes_nvrtc() {
    let path = std::env::var_os("NVRTC").expect("NVRTC names libnvrtc.so");
    // SAFETY: loading NVRTC runs nothing but its own start-up.
    let library = unsafe { libloading::Library::new(path) }.unwrap();
    for code in variants(Target::Cuda) {
        assert!(compiles_as_cuda(&library, &with_barrier(Target::Cuda, &code)), "{}", code.shader);
    }
    for code in kernels(Api::Cuda) {
        assert!(compiles_as_cuda(&library, &code), "{code}");
    }
    assert!(!compiles_as_cuda(&library, "__global__ void fill() { missing(); }"));
}

#[test]
fn the_paste_reader_finds_the_rounded_up_launch_in_our_own_host_code() {
    let sizes = [
        ("width", 100),
        ("height", 50),
        ("depth", 3),
        ("Width", 100),
        ("Height", 50),
        ("Depth", 3),
    ];
    let answers = sizes.map(|(name, value)| (name.to_owned(), vec![value])).into();
    for &target in Target::VARIANTS {
        for (walk, groups) in [("", [13, 13, 2]), ("per=2,3", [7, 5, 2])] {
            let host = code(target, &format!("{}&{walk}", SIZES[2])).host;
            let launch =
                threadgrid::kernel::host::find(&host, &answers).unwrap().launches.remove(0);
            let counts = launch.grid.map(|grid| match (grid.unit, launch.spot.size) {
                (threadgrid::model::launch::Unit::Threads, Some(size)) => {
                    grid.counts.zip(size, u64::div_ceil)
                }
                _ => grid.counts,
            });
            assert_eq!(counts, Some(groups.into()), "{host}\n{launch:?}");
        }
    }
}

#[test]
fn no_host_divides_or_launches_on_empty_data_and_no_thread_returns_early() {
    for &target in Target::VARIANTS {
        for SampleCode { host, shader } in variants(target) {
            let skip = host.find("== 0").expect(&host);
            assert!(
                host[skip..].contains("return")
                    && !host[..skip].contains(" / ")
                    && !host[..skip].contains("Divide"),
                "{host}"
            );
            assert!(!shader.contains("return") && !host.contains("std::min("), "{shader}");
            assert!(
                !host.contains('$') && !shader.contains('$') && !host.contains("+ 1 - 1"),
                "{host}"
            );
        }
    }
}

#[test]
fn the_code_has_the_axes_of_the_data() {
    let row = code(Target::Cuda, "numthreads=16,16&dispatch=4&data=1000");
    assert!(
        row.host.contains("fill<<<groupsX, 256>>>(values, count)") && !row.shader.contains(".y")
    );
    let image = code(Target::Unreal, SIZES[1]);
    assert!(image.shader.contains("Image[Id.xy]") && !image.shader.contains("Depth"));
    assert!(image.host.contains("SHADER_PARAMETER_RDG_TEXTURE_UAV(RWTexture2D<float4>, Image)"));
    assert!(code(Target::Unreal, SIZES[0]).host.contains("(RWStructuredBuffer<float>, Values)"));
    let flat = folded(Target::Unity, "4000,2500");
    assert!(flat.host.contains("count = width * height") && flat.shader.contains("i < count"));
}

#[test]
fn a_loop_keeps_the_groups_on_screen_and_the_elements_per_thread() {
    let SampleCode { host, shader } =
        code(Target::Cuda, "numthreads=64&dispatch=200&data=1000000&loop=1&per=4");
    assert!(host.contains("(count + 256 - 1) / 256") && host.contains("(groupsX, 200)"), "{host}");
    assert!(shader.contains("threadIdx.x * 4 + offset"), "{shader}");
}

#[test]
fn sizes_past_a_targets_integers_are_known() {
    for (target, fragment, fits) in [
        (Target::Unity, "data=2147483392", true),
        (Target::Unity, "data=2147483393", false),
        (Target::OpenCl, "data=4294967000", true),
        (Target::OpenCl, "data=4294967000&loop=1", false),
        (Target::OpenCl, "data=5000000000", false),
        (Target::Cuda, "data=5000000000&loop=1", true),
    ] {
        let inputs = inputs(&format!("numthreads=256&dispatch=1024&{fragment}"));
        let shape = KernelShape::new(&inputs);
        assert_eq!(shape.fits_in(&inputs, target.largest_size()), fits, "{target:?} {fragment}");
    }
}

#[test]
fn pasted_code_gets_its_own_engines_code() {
    assert_eq!(Target::recognise(Api::Hlsl, "#pragma kernel Blur"), Some(Target::Unity));
    assert_eq!(Target::recognise(Api::Hlsl, "[numthreads(8, 8, 1)]"), None);
    for &target in
        Target::VARIANTS.iter().filter(|target| matches!(target.api(), Api::Hlsl | Api::Glsl))
    {
        let SampleCode { host, shader } = code(target, SIZES[1]);
        assert_eq!(Target::recognise(target.api(), &(host + &shader)), Some(target));
    }
}
