//! What happens to the user's own text: as it is read, coloured and repaired.

mod support;

use support::request;
use threadgrid_kernel::highlight::{TokenClass, highlight};
use threadgrid_kernel::report::RunOutcome;
use threadgrid_kernel::request::Request;
use threadgrid_kernel::{repairs, run};
use threadgrid_model::{Api, IdKind};

fn outcome(request: &Request) -> RunOutcome {
    run(request, &mut |_| {}).outcome
}

fn repaired(mut request: Request) -> Request {
    let offered = repairs(&request, &run(&request, &mut |_| {}));
    request.apply(&offered[0].change);
    request
}

#[test]
fn text_as_people_save_it_gives_what_clean_text_does() {
    let manglings: [fn(&str) -> String; 5] = [
        |code| code.replace('\n', "\r\n"),
        |code| code.replace('\n', "\r"),
        |code| format!("\u{feff}{code}"),
        |code| code.replace("    ", "\u{a0}\t\u{3000}"),
        |code| code.replace(";\n", "; /* 경계 검사 🙂 */\n"),
    ];
    for case in support::cases().into_iter().filter(|case| case.name.starts_with("reported_bugs")) {
        let clean = outcome(&case.request);
        for mangle in manglings {
            let mangled = Request { code: mangle(&case.request.code), ..case.request.clone() };
            assert_eq!(outcome(&mangled), clean, "{}", mangled.code);
        }
    }
}

#[test]
fn a_barrier_gets_a_line_of_its_own_above_a_pragma() {
    let code = "__global__ void k() {\r\n\t__shared__ int s[2];\r\n\ts[threadIdx.x] = 1;\r\n#pragma unroll\r\n\tfor (int i = 0; i < 2; i++) s[i];\r\n}";
    let after = repaired(request(Api::Cuda, code, &[("numthreads", "2"), ("dispatch", "1")]));
    assert_eq!(after.code, code.replace("#pragma", "\t__syncthreads();\r\n#pragma"));
}

#[test]
fn a_guard_in_hlsl_asks_the_texture_for_its_size() {
    let code = "RWTexture2D<float> t;\n[numthreads(4, 4, 1)]\nvoid main(uint3 id : SV_DispatchThreadID) {\n  t[id.xy] = 1;\n}";
    let after = repaired(request(Api::Hlsl, code, &[("dispatch", "1"), ("size.t", "3, 3")]));
    let guard = "  uint tWidth, tHeight;\n  t.GetDimensions(tWidth, tHeight);\n  if (id.x >= tWidth || id.y >= tHeight) return;\n  t[";
    assert_eq!(after.code, code.replace("  t[", guard));
}

#[test]
fn a_launch_that_is_an_expression_is_rounded_up_as_one() {
    let code = "__kernel void k(__global int* a, int n) { if (get_global_id(0) < n) a[get_global_id(0)] = 1; }";
    for (key, before, after) in [
        ("dispatch", "n / 8", "(n + 7) / 8"),
        ("threads", "n / 8 * 8", "(n + 7) / 8 * 8"),
        ("dispatch", "2", "3"),
    ] {
        let inputs = [("numthreads", "8"), (key, before), ("value.n", "20"), ("size.a", "n")];
        assert_eq!(repaired(request(Api::OpenCl, code, &inputs)).dispatch.as_deref(), Some(after));
    }
}

#[test]
fn values_are_listed_in_the_order_of_the_text_with_the_decisive_first() {
    let code = "__global__ void k(float* a, float gain, int width, int height) { a[height * width] = gain; }";
    let setup = run(&Request::new(Api::Cuda, code), &mut |_| {}).setup.unwrap();
    let names: Vec<&str> = setup.values.iter().map(|value| value.name.as_str()).collect();
    assert_eq!(names, ["width", "height", "gain"]);
}

#[test]
fn words_are_sorted_for_colouring() {
    let code = "#define N 4\nvoid main(uint3 id : SV_GroupID) { return; } // 끝";
    let classes: Vec<_> = highlight(Api::Hlsl, code)
        .into_iter()
        .map(|(range, class)| (&code[range], class))
        .collect();
    let expected = [
        ("#", TokenClass::Directive),
        ("define", TokenClass::Directive),
        ("4", TokenClass::Number),
        ("void", TokenClass::Type),
        ("uint3", TokenClass::Type),
        ("id", TokenClass::Id(IdKind::Group)),
        ("SV_GroupID", TokenClass::Id(IdKind::Group)),
        ("return", TokenClass::Keyword),
        ("// 끝", TokenClass::Comment),
    ];
    assert_eq!(classes, expected);
}

#[test]
fn a_parameter_has_the_colour_of_its_id() {
    for (api, code) in [
        (Api::Hlsl, "void k(uint3 at : SV_DispatchThreadID) { a[at.x] = b.at; }"),
        (Api::Wgsl, "fn k(@builtin(global_invocation_id) at: vec3u) { a[at.x] = b.at; }"),
        (Api::Metal, "kernel void k(uint3 at [[thread_position_in_grid]]) { a[at.x] = b.at; }"),
    ] {
        let coloured =
            highlight(api, code).into_iter().filter(|(range, _)| &code[range.clone()] == "at");
        let classes: Vec<_> = coloured.map(|(_, class)| class).collect();
        assert_eq!(classes, [TokenClass::Id(IdKind::Global); 2], "{api:?}");
    }
}
