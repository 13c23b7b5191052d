//! Kernels inside host programs and articles, and in another language than the one chosen.

mod support;

use strum::VariantArray;
use support::request;
use threadgrid_kernel::report::{RunOutcome, RunState};
use threadgrid_kernel::request::Request;
use threadgrid_kernel::{final_contents, repairs, run};
use threadgrid_model::Api;

fn outcome(request: &Request) -> RunOutcome {
    run(request, &mut |_| {}).outcome
}

/// Each finding's kind, count and lines, as if `lines_before` lines were not there.
fn findings(request: &Request, lines_before: u32) -> Vec<String> {
    let RunOutcome::Ran { findings, .. } = outcome(request) else {
        panic!("{:?}\n{}", outcome(request), request.code);
    };
    let described = findings.iter().map(|finding| {
        let lines: Vec<u32> = finding.lines.iter().map(|line| line - lines_before).collect();
        format!("{:?} {:?} {} {lines:?}", finding.level, finding.kind, finding.count)
    });
    described.collect()
}

fn reported_bugs() -> impl Iterator<Item = support::Case> {
    support::cases().into_iter().filter(|case| case.name.starts_with("reported_bugs"))
}

fn each_line(code: &str, before: &str, after: &str) -> String {
    let lines = code.lines().map(|line| format!("{before}{}{after}\n", line.replace('"', "\\\"")));
    lines.collect()
}

/// Each puts two lines before the kernel.
const HOSTS: [fn(&str) -> String; 11] = [
    |code| format!("// It's `the` shader\nconst code = /* gpu */ `\n{code}`;\nrun(code, '{{');"),
    |code| format!("# don't call get_global_id(1) here\nsource = \"\"\"\n{code}\"\"\"\nprint('a')"),
    |code| format!("import gpu\nsource = r'''\n{code}'''"),
    |code| format!("x = 1\ns = f\"\"\"\n{}\"\"\"", code.replace('{', "{{").replace('}', "}}")),
    |code| format!("#include <string>\nauto s = R\"gpu(\n{code})gpu\";\nint main() {{ f('\"'); }}"),
    |code| format!("fn f<'a>() {{}}\nconst S: &str = r#\"\n{code}\"#;"),
    |code| format!("#include \"a.h\"\nconst char* s =\n{};", each_line(code, "  \"", "\\n\"")),
    |code| format!("// 커널\nvar s =\n{}'';", each_line(code, "\"", "\\n\" +")),
    |code| format!("int n;\nconst char* s = \"\\\n{}\";", each_line(code, "", " \\n\\")),
    |code| format!("It's in `shaders/`, with `__global__`:\n```cpp\n{code}\n```\nThat's all {{"),
    |code| format!("```js\nrun({{ code: `\n{code}` }});\n```"),
];

#[test]
fn a_kernel_in_a_string_or_a_fence_gives_the_same_findings_on_its_own_lines() {
    for case in reported_bugs() {
        let plain = findings(&case.request, 0);
        for host in HOSTS {
            for line_end in ["\n", "\r\n"] {
                let code = host(&case.request.code).replace('\n', line_end);
                let hosted = Request { code, ..case.request.clone() };
                assert_eq!(findings(&hosted, 2), plain, "{}", hosted.code);
            }
        }
    }
}

#[test]
fn a_kernel_is_recognised_from_every_other_language() {
    for case in reported_bugs() {
        for &api in Api::VARIANTS.iter().filter(|&&api| api != case.request.api) {
            for code in [case.request.code.clone(), HOSTS[0](&case.request.code)] {
                let other = outcome(&Request::new(api, &code)).other_language();
                assert_eq!(other, Some(case.request.api), "{code}");
            }
        }
    }
}

#[test]
fn names_from_another_language_do_not_make_it_that() {
    let code = "// [numthreads(8, 1, 1)]\n#define get_global_id(axis) threadIdx.x\nconst char* s = \"__kernel void\";
        /* ```\n```\n__global__ void example() {}\n```\n */
        __global__ void k(int* a, int numthreads) { a[get_global_id(0)] = 1; }";
    let inputs = [("numthreads", "4"), ("dispatch", "1"), ("size.a", "3")];
    assert_eq!(findings(&request(Api::Cuda, code, &inputs), 0), ["Fault OutOfBoundsWrite 1 [9]"]);
}

#[test]
fn a_placeholder_is_a_value_to_give() {
    let code = "const code = `
        ${helpers}
        @group(0) @binding(0) var<storage, read_write> a: array<u32>;
        @compute @workgroup_size(${size}) fn main(@builtin(local_invocation_index) i: u32) {
          a[i] = i * ${size - 1}u + ${size}u;
        }`;";
    let inputs = [("value.size", "3"), ("dispatch", "1"), ("size.a", "3")];
    let contents = final_contents(&request(Api::Wgsl, code, &inputs)).unwrap();
    assert_eq!(contents["a"], [3.0, 5.0, 7.0]);

    let inputs = [("value.n", "3"), ("numthreads", "1"), ("dispatch", "1"), ("size.a", "1")];
    for python in [
        "'''__global__ void k(int* a) { a[0] = 8 %% %(n)d; }''' % sizes",
        "f'''__global__ void k(int* a) {{ a[0] = 8 % {n}; }}'''",
        "Template('''__global__ void k(int* a) { a[0] = 8 %(${ n }); }''')",
    ] {
        assert_eq!(final_contents(&request(Api::Cuda, python, &inputs)).unwrap()["a"], [2.0]);
    }
}

#[test]
fn a_placeholder_for_a_whole_line_may_be_a_barrier() {
    for placeholder in ["${wait}", "${wait(글)}", "%(wait)s"] {
        let code = format!(
            "'''__global__ void k() {{ __shared__ int s[2]; s[threadIdx.x] = 1;\n{placeholder}\ns[1 - threadIdx.x]; }}'''"
        );
        let request = request(Api::Cuda, &code, &[("numthreads", "2"), ("dispatch", "1")]);
        assert_eq!(findings(&request, 0), ["Possible Race 2 [1, 3]"]);
    }
}

#[test]
fn each_string_has_its_own_names_and_namesakes_are_numbered() {
    let shader = |number: u32| {
        format!(
            "run(`const N = {number}u; @group(0) @binding(0) var<storage, read_write> a: array<u32>;
            @compute @workgroup_size(1) fn main() {{ a[0] = N; }}`);\n"
        )
    };
    let code = format!("log('needs @compute');\n{}{}", shader(7), shader(9));
    for (entry, written) in [("", 7.0), ("main", 7.0), ("main (2)", 9.0), ("main (3)", 7.0)] {
        let inputs = [("entry", entry), ("dispatch", "1"), ("size.a", "1")];
        let request = request(Api::Wgsl, &code, &inputs);
        assert_eq!(run(&request, &mut |_| {}).setup.unwrap().entries, ["main", "main (2)"]);
        assert_eq!(final_contents(&request).unwrap()["a"], [written]);
    }
}

#[test]
fn a_repair_stays_inside_its_string() {
    let code = "__global__ void k() {\n  __shared__ int s[2];\n  s[threadIdx.x] = 1;\n  s[1 - threadIdx.x];\n}\n";
    for (host, separator) in [(HOSTS[0], "\n  "), (HOSTS[6], " ")] {
        let mut request =
            request(Api::Cuda, &host(code), &[("numthreads", "2"), ("dispatch", "1")]);
        let offered = repairs(&request, &run(&request, &mut |_| {}));
        request.apply(&offered[0].change);
        let mended = host(code).replace("s[1 -", &format!("__syncthreads();{separator}s[1 -"));
        assert_eq!((outcome(&request).state(), request.code), (RunState::Clean, mended));
    }
}
