//! Run's examples in every API, and the sentences that a person reads about real runs.

use strum::VariantArray;
use threadgrid::app::Language;
use threadgrid::kernel::finding::{FindingKind, KernelFinding};
use threadgrid::kernel::report::{RepairStep, RunOutcome, RunReport, RunState};
use threadgrid::kernel::request::Request;
use threadgrid::kernel::sizes::try_sizes;
use threadgrid::kernel::{repairs, run};
use threadgrid::model::{Api, Launch};
use threadgrid::run::{Draft, KernelExample};
use threadgrid::text::Locale;
use threadgrid::text::run::{finding, outcome};

fn report_of(request: &Request) -> RunReport {
    run(request, &mut |_| {})
}

fn findings(report: &RunReport) -> &[KernelFinding] {
    match &report.outcome {
        RunOutcome::Ran { findings, .. } => findings,
        other => panic!("{other:?}"),
    }
}

fn meant(example: KernelExample) -> Vec<(FindingKind, &'static str)> {
    match example {
        KernelExample::Halo => vec![(FindingKind::Race, "tile")],
        KernelExample::BlackStrip => vec![(FindingKind::Unwritten, "result")],
        KernelExample::MissingGuard => vec![
            (FindingKind::OutOfBoundsWrite, "positions"),
            (FindingKind::OutOfBoundsRead, "positions"),
            (FindingKind::OutOfBoundsRead, "velocities"),
        ],
        KernelExample::MipEdge => vec![(FindingKind::OutOfBoundsRead, "source")],
        KernelExample::ReductionRace | KernelExample::ScanRace => {
            vec![(FindingKind::Race, "partial")]
        }
        KernelExample::HistogramRace => vec![(FindingKind::Race, "bins")],
        KernelExample::TransposeRace => vec![(FindingKind::Race, "tile")],
        KernelExample::MatmulRace => {
            vec![(FindingKind::Race, "tileA"), (FindingKind::Race, "tileB")]
        }
        KernelExample::SwizzleGap => vec![(FindingKind::Unwritten, "result")],
        _ => Vec::new(),
    }
}

#[test]
fn each_right_example_is_right_at_awkward_sizes() {
    for &example in KernelExample::VARIANTS.iter().filter(|example| !example.has_bug()) {
        for &api in Api::VARIANTS {
            let sweep = try_sizes(&Draft::of_example(example).request(api));
            assert_eq!(sweep.state(), RunState::Clean, "{example:?} in {api:?}: {sweep:?}");
            assert!(
                sweep.proposed.is_empty() && sweep.trials.len() >= 5,
                "{example:?} in {api:?}: {sweep:?}"
            );
        }
    }
}

#[test]
fn a_repairs_label_has_the_launch_that_it_brings() {
    let request = Draft::of_example(KernelExample::BlackStrip).request(Api::Hlsl);
    let steps = &repairs(&request, &report_of(&request))[0].steps;
    assert_eq!(steps, &[RepairStep::Launch(Launch::literal([8, 8, 1], [5, 4, 1]))]);
}

#[test]
fn each_example_has_its_bug_and_most_are_clean_after_one_click() {
    let by_hand = [KernelExample::MipEdge, KernelExample::HistogramRace, KernelExample::SwizzleGap];
    for &example in KernelExample::VARIANTS {
        assert_eq!(example.has_bug(), !meant(example).is_empty());
        for &api in Api::VARIANTS {
            let mut request = Draft::of_example(example).request(api);
            let report = report_of(&request);
            let mut found: Vec<_> = findings(&report)
                .iter()
                .map(|finding| (finding.kind, finding.resource.as_deref().unwrap()))
                .collect();
            found.sort();
            assert_eq!(found, meant(example), "{example:?} in {api:?}");
            assert!(findings(&report).iter().all(|finding| finding.doubt.is_none()));
            if by_hand.contains(&example) {
                continue;
            }
            if let Some(repair) = repairs(&request, &report).first() {
                request.apply(&repair.change);
            }
            let outcome = report_of(&request).outcome;
            assert_eq!(outcome.state(), RunState::Clean, "{example:?} in {api:?}: {outcome:?}");
        }
    }
}

/// The title and the sentences of the first finding, or else of the run.
fn said(request: &Request, language: Language) -> Vec<String> {
    let report = report_of(request);
    let messages = match outcome::headline(&report.outcome) {
        Some((title, detail)) => vec![title, detail],
        None => {
            let launch = report.setup.as_ref().unwrap().launch;
            let words = finding::describe(&findings(&report)[0], request.api, &launch);
            [words.title, words.evidence, words.explanation]
                .into_iter()
                .chain(words.doubt)
                .collect()
        }
    };
    let locale = Locale { language, api: request.api };
    messages.iter().map(|message| locale.plain(message)).collect()
}

/// Two groups of two threads, over four elements. The body starts on line 3.
fn cuda(body: &str) -> Request {
    let code = format!(
        "__global__ void k(int* out, const int* in) {{\n__shared__ int s[2]; int t = threadIdx.x, i = blockIdx.x * 2 + t;\n{body}\n}}"
    );
    let mut request = Request::new(Api::Cuda, &code);
    request.group_size = Some("2".into());
    request.dispatch = Some("2".into());
    request.sizes = [("out".into(), "4".into()), ("in".into(), "4".into())].into();
    request
}

#[test]
fn a_race_names_both_threads_and_both_lines() {
    let request = cuda("s[t] = i;\nout[i] = s[1 - t];");
    assert_eq!(
        said(&request, Language::English),
        [
            "✕ Line 4 can read s before line 3 has written it",
            "In block 0, thread 1 writes s[1] on line 3, and thread 0 reads s[1] on line 4. Being in one warp does not order them.",
            "In CUDA the result is undefined, so it may work on one GPU and fail on another. Likely cause: a barrier is missing between the two."
        ]
    );
    assert_eq!(
        said(&request, Language::Korean),
        [
            "✕ 3번 줄이 s에 쓰기 전에 4번 줄이 먼저 읽을 수 있어요",
            "0번 블록의 1번 스레드가 3번 줄에서 s[1]에 써요. 그리고 0번 스레드가 4번 줄에서 s[1] 값을 읽어요. 같은 워프에 있어도 순서는 보장되지 않아요.",
            "CUDA에서는 결과가 정의되지 않아서, 어떤 GPU에서는 멀쩡하다가 다른 GPU에서는 틀린 값이 나올 수 있어요. 추정 원인: 두 접근 사이에 배리어가 빠졌어요."
        ]
    );
}

#[test]
fn a_possible_finding_says_why() {
    let request = cuda("out[i] = in[in[i] + 4];");
    assert_eq!(
        said(&request, Language::English),
        [
            "? Possibly: Line 3 reads outside in",
            "Thread 0 reads in[10] on line 3, but the size is 4.",
            "In CUDA the result is undefined. Likely cause: the index comes from the data, and nothing limits it.",
            "It happened in this run, but may not in yours: it depends on the data, which is only a sample here."
        ]
    );
    assert_eq!(
        said(&request, Language::Korean),
        [
            "? 의심: 3번 줄이 in 범위 밖을 읽어요",
            "0번 스레드가 3번 줄에서 in[10] 값을 읽어요. 하지만 크기는 4밖에 안 돼요.",
            "CUDA에서는 결과가 정의되지 않아요. 추정 원인: 데이터에서 읽은 값을 범위 제한 없이 인덱스로 써요.",
            "이번 실행에서는 일어났지만, 임의로 채운 샘플 데이터에 따라 달라지므로 실제로는 생기지 않을 수도 있어요."
        ]
    );
}

#[test]
fn unreadable_code_gets_its_line_and_what_was_expected() {
    let request = cuda("out[i] = ;");
    assert_eq!(
        said(&request, Language::English),
        ["Line 3 could not be understood", "Expected an expression, but found ;."]
    );
    assert_eq!(
        said(&request, Language::Korean),
        ["3번 줄을 해석할 수 없어요", "여기에 와야 할 것은 식인데, ; 토큰이 나왔어요."]
    );
}

#[test]
fn each_kind_names_an_actual_thread_or_element() {
    for (body, evidence) in [
        ("out[i] = in[i + 1];", "Thread 3 reads in[4] on line 3, but the size is 4."),
        (
            "out[i] = s[t];",
            "In block 0, thread 0 reads s[0] on line 3, and no thread has written it.",
        ),
        (
            "if (t == 0) __syncthreads();\nout[i] = 0;",
            "In block 0, 1 of 2 threads arrives: thread 0 waits there, and thread 1 never arrives.",
        ),
        ("if (i < 3) out[i] = 0;", "No thread writes out[3]."),
        ("if (i < 2) out[i] = 0;", "No thread writes 2 of its 4 elements, starting with out[2]."),
        (
            "out[i] = 0;\nout[t] = i;",
            "In block 0, thread 0 writes out[0] on line 4, and in block 1, thread 0 writes out[0] on line 4. Either may come first.",
        ),
        (
            "out[i] = in[i / t];",
            "Thread 0 computes 0 / 0 on line 3, and the result reaches the address on line 3.",
        ),
    ] {
        assert_eq!(said(&cuda(body), Language::English)[1], evidence);
    }
}
