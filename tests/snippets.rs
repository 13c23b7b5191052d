//! Compiles the code that Check hands out, and the shaders that the GPU check runs.

mod support;

use std::io::Write;
use std::process::{Command, Stdio};

use strum::VariantArray;
use threadgrid::check::code::{Code, Target};
use threadgrid::model::coverage::Workload;
use threadgrid::model::{Extent, GroupSize, Launch, xyz};

/// Every kind of kernel: plain, blocked, looping and folded.
fn variants(target: Target) -> [Code; 4] {
    let (size, plain) =
        (GroupSize::new(xyz(8, 4, 2)).unwrap(), Workload::plain(Extent(xyz(100, 50, 3))));
    [
        (plain, false),
        (Workload { per_thread: xyz(2, 3, 1), ..plain }, false),
        (Workload { grid_stride: true, ..plain }, false),
        (plain, true),
    ]
    .map(|(workload, is_folded)| target.code(size, &workload, is_folded))
}

fn validate_wgsl(source: &str) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::empty(),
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
    variants(Target::WebGpu).iter().for_each(|code| validate_wgsl(&code.shader));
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
        (Target::OpenGl, "glslangValidator --stdin -S comp"),
        (
            Target::OpenCl,
            "clang -x cl -cl-std=CL1.2 -Xclang -finclude-default-header -fsyntax-only -Wall -Werror -",
        ),
    ] {
        for code in variants(target) {
            // These two lines are for the engine, not for its compiler.
            let source = code
                .shader
                .replace("#[compute]\n", "")
                .replace("#include \"/Engine/Public/Platform.ush\"", "");
            assert!(compiles(command, &source), "{target:?}:\n{source}");
        }
        assert!(!compiles(command, "not a shader"), "{target:?}");
    }
}

#[test]
fn the_paste_reader_finds_the_rounded_up_launch_in_our_own_host_code() {
    let answers = [
        ("width", "100"),
        ("height", "50"),
        ("depth", "3"),
        ("Width", "100"),
        ("Height", "50"),
        ("Depth", "3"),
    ];
    for &target in Target::VARIANTS {
        let [plain, blocked, ..] = variants(target);
        for (code, groups) in [(plain, [13, 13, 2]), (blocked, [7, 5, 2])] {
            assert!(!code.host.contains('$') && !code.shader.contains('$'));
            assert_eq!(
                support::find(&code.host, &answers).unwrap()[0].groups(),
                Some(groups),
                "{target:?}"
            );
        }
    }
}
