//! Holds OpenCL's values and findings against Oclgrind's. Its `oclgrind-kernel` takes no images, and
//! has no sub-groups.

mod both;
mod expressions;

use std::collections::BTreeMap;

use both::{Program, sections};
use threadgrid_kernel::finding::FindingKind;
use threadgrid_kernel::report::RunOutcome;

/// The launch and the buffers that programs.txt and findings.txt describe.
fn program(code: &str) -> Program {
    let mut random = fastrand::Rng::with_seed(1);
    Program {
        code: code.to_owned(),
        group_size: [4, 2],
        groups: [2, 2],
        input: (0..256).map(|_| random.u32(..)).collect(),
        output_words: 1024,
    }
}

#[test]
#[ignore = "needs Oclgrind"]
fn integer_expressions_agree() {
    expressions::assert_all_agree("integers", include_str!("integers.txt"));
}

#[test]
#[ignore = "needs Oclgrind"]
fn float_expressions_agree() {
    expressions::assert_all_agree("floats", include_str!("floats.txt"));
}

#[test]
#[ignore = "needs Oclgrind"]
fn programs_write_the_same_words() {
    let text = include_str!("programs.txt");
    let prelude = text.split("\n=== ").next().unwrap();
    let mut failures = Vec::new();
    for (name, code) in sections(text) {
        let program = program(&format!("{prelude}\n{code}"));
        let expected = program.in_oclgrind("programs", &["--data-races"]);
        assert_eq!(expected.messages, "", "{name}");
        assert!(expected.output.iter().any(|&word| word != 0), "{name} writes nothing");
        let got = match program.in_the_runner() {
            Ok(got) => got,
            Err(reason) => {
                failures.push(format!("{name}: {reason}"));
                continue;
            }
        };
        for (row, (expected, got)) in expected.output.chunks(32).zip(got.chunks(32)).enumerate() {
            if expected != got {
                failures.push(format!("{name}, row {row}: expected {expected:?}, got {got:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// How each of Oclgrind's messages starts, and whether it has one for each thing that we count.
const MESSAGES: [(&str, FindingKind, bool); 6] = [
    ("Invalid read", FindingKind::OutOfBoundsRead, true),
    ("Invalid write", FindingKind::OutOfBoundsWrite, true),
    ("Read-write data race", FindingKind::Race, false),
    ("Write-write data race", FindingKind::Race, false),
    ("Uninitialized value", FindingKind::UninitialisedRead, false),
    ("Work-group divergence", FindingKind::DivergentBarrier, false),
];

#[test]
#[ignore = "needs Oclgrind"]
fn findings_agree() {
    for (heading, code) in sections(include_str!("findings.txt")) {
        let program = program(code);
        let options = ["--data-races", "--uniform-writes", "--uninitialized"];
        let messages = program.in_oclgrind("findings", &options).messages;
        let RunOutcome::Ran { findings, .. } =
            threadgrid_kernel::run(&program.request(), &mut |_| {}).outcome
        else {
            panic!("{heading} did not run");
        };

        let mut expected = BTreeMap::new();
        let mut got = BTreeMap::new();
        for (start, kind, is_counted) in MESSAGES {
            let theirs = messages.lines().filter(|line| line.starts_with(start)).count() as u64;
            let ours = findings.iter().filter(|finding| finding.kind == kind);
            let ours: u64 = ours.map(|finding| finding.count).sum();
            for (counts, count) in [(&mut expected, theirs), (&mut got, ours)] {
                if count > 0 {
                    counts.insert(<&str>::from(kind), if is_counted { count } else { 1 });
                }
            }
        }
        // Oclgrind sees a racing read of shared memory as uninitialised too, if it ran first.
        if expected.contains_key("race") {
            expected.remove("uninitialised-read");
        }
        let (kind, _) = heading.split_once(": ").unwrap();
        assert_eq!(expected.keys().next().unwrap_or(&"nothing"), &kind, "{heading}\n{messages}");
        assert_eq!(got, expected, "{heading}");
    }
}
