//! Several files that are open together.

use threadgrid_kernel::files::{self, SourceFile, place_of};
use threadgrid_kernel::report::{RunOutcome, RunReport, RunState};
use threadgrid_kernel::request::{Input, Request};
use threadgrid_kernel::{final_contents, repairs, run};
use threadgrid_model::Api;

const KERNEL: &str = "#include \"/Plugin/Private/Tile.ush\"\nRWBuffer<int> o;\n[numthreads(TILE, 1, 1)]\nvoid Main(uint i : SV_GroupIndex) {\n    o[i] = Swap(i);\n}";
const HEADER: &str = "#pragma once\n#include \"Size.h\"\ngroupshared int tile[TILE];\nint Swap(uint i) {\n    tile[i] = i;\n    return tile[TILE - 1 - i];\n}";
const SIZE: &str = "#include \"tile.ush\"\n#define TILE 4";

fn request(named: &[(&str, &str)]) -> Request {
    let all: Vec<_> = named.iter().map(|(name, text)| SourceFile::new(name, text)).collect();
    let mut request = Request::new(Api::Hlsl, &files::join(&all));
    request.set(&Input::Dispatch, "1".into());
    request.set(&Input::Size("o".into()), "4".into());
    request
}

fn report(request: &Request) -> RunReport {
    run(request, &mut |_| {})
}

#[test]
fn a_finding_and_its_repair_are_in_the_header_that_has_them() {
    for line_end in ["\n", "\r\n", "\r"] {
        let saved = format!("\u{feff}{}", HEADER.replace('\n', line_end));
        let mut request = request(&[("Size.h", SIZE), ("Main.usf", KERNEL), ("Tile.ush", &saved)]);
        let broken = report(&request);
        let lines: Vec<_> = broken.findings()[0].lines.iter().map(|&line| place_of(line)).collect();
        assert_eq!(lines, [(2, 5), (2, 6)]);
        request.apply(&repairs(&request, &broken)[0].change);
        assert_eq!(files::split(&request.code)[1].text, KERNEL);
        assert_eq!(report(&request).outcome.state(), RunState::Clean);
        assert_eq!(final_contents(&request).unwrap()["o"], [3.0, 2.0, 1.0, 0.0]);
    }
}

#[test]
fn a_missing_header_is_named_and_stops_nothing() {
    let report = report(&request(&[("Main.usf", KERNEL)]));
    assert_eq!(report.outcome.state(), RunState::Partial);
    assert_eq!(report.setup.unwrap().missing_files, ["Tile.ush"]);
}

#[test]
fn files_that_do_not_include_each_other_share_no_names() {
    let kernel = |value: u32| {
        format!(
            "#define V {value}\nRWBuffer<int> o;\nint f() {{ return V; }}\n[numthreads(4,1,1)] void Main(uint i : SV_GroupIndex) {{ o[i] = f(); }}"
        )
    };
    let mut request = request(&[
        ("Host.cs", "const int V = 9; #region {"),
        ("A.hlsl", &kernel(1)),
        ("B.hlsl", &kernel(2)),
    ]);
    assert_eq!(report(&request).setup.unwrap().entries, ["Main", "Main (2)"]);
    assert_eq!(final_contents(&request).unwrap()["o"], [1.0; 4]);
    request.entry = Some("Main (2)".into());
    assert_eq!(final_contents(&request).unwrap()["o"], [2.0; 4]);
}

#[test]
fn a_file_may_only_set_macros_for_the_kernel_that_it_includes() {
    let body =
        "RWBuffer<int> o;\n[numthreads(4,1,1)] void Main(uint i : SV_GroupIndex) { o[i] = V; }";
    let request =
        request(&[("Body.hlsl", body), ("Seven.hlsl", "#define V 7\n#include <Body.hlsl>")]);
    assert_eq!(final_contents(&request).unwrap()["o"], [7.0; 4]);
}

#[test]
fn headers_that_double_each_other_are_refused() {
    let names: Vec<String> = (0..40).map(|n| format!("{n}.h")).collect();
    let texts: Vec<String> = (1..=40).map(|n| format!("#include \"{n}.h\"\n").repeat(2)).collect();
    let kernel = "#include \"0.h\"\n[numthreads(1,1,1)] void Main() {}";
    let named: Vec<_> = [("k", kernel)]
        .into_iter()
        .chain(names.iter().zip(&texts).map(|(name, text)| (&**name, &**text)))
        .collect();
    assert!(matches!(report(&request(&named)).outcome, RunOutcome::Refused { .. }));
}

#[test]
fn splitting_undoes_joining() {
    for named in [
        &[("", "a\n")][..],
        &[("a b.h", "")],
        &[("", ""), ("", "\n"), ("블러.usf", ""), ("c", "x")],
    ] {
        let code = request(named).code;
        assert_eq!(
            files::split(&code).iter().map(|file| (file.name, file.text)).collect::<Vec<_>>(),
            named
        );
    }
}
