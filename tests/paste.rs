//! What the Paste dialog offers. crates/kernel/tests/host.rs has the finding.

mod support;

use support::*;
use threadgrid::app::{Action, View};
use threadgrid::kernel::report::RunState;
use threadgrid::kernel::request::Input;
use threadgrid::model::{Api, Axis, Extent, Launch, PerAxis, xyz};
use threadgrid::paste::*;

fn offer_for(text: &str, answers: &[(OfferQuestion, PerAxis)]) -> Offer {
    let found = find(text).unwrap();
    let call = &found.launches[0];
    let kernel = matching_kernel(&found, call).map(|at| &found.kernels[at]);
    Offer::of_launch(kernel, call, &|asked| {
        answers.iter().find(|(own, _)| *own == asked).map(|(_, value)| *value)
    })
}

fn questions(offer: &Offer) -> Vec<(OfferQuestion, Option<&str>)> {
    offer.questions.iter().map(|(question, need)| (*question, need.value.as_deref())).collect()
}

fn pairing(offer: &Offer) -> Pairing {
    offer.pairing.unwrap().unwrap()
}

#[test]
fn a_host_divisor_never_replaces_the_shaders_size() {
    let offer = offer_for(
        "[numthreads(8, 4, 1)] void K() {}\nFComputeShaderUtils::GetGroupCount(FIntPoint(800, 600), 8);",
        &[],
    );
    let Pairing { api, launch, data, per_thread } = pairing(&offer);
    assert_eq!((api, launch), (Api::Hlsl, Launch::literal([8, 4, 1], [100, 75, 1])));
    assert_eq!((data, per_thread), (Some(Extent(xyz(800, 600, 1))), PerAxis::ONE));
    assert_eq!(offer.warnings, [Warning::Disagrees { axis: Axis::Y, divisor: 8, size: 4 }]);
}

#[test]
fn what_the_code_does_not_say_is_asked() {
    use OfferQuestion::*;
    let bare = offer_for("ctx->Dispatch(30, 17, 1);", &[]);
    assert_eq!((questions(&bare), bare.pairing), (vec![(GroupSize, None), (Data, None)], None));
    let sized = offer_for("ctx->Dispatch(30, 17, 1);", &[(GroupSize, xyz(8, 8, 1))]);
    assert_eq!(
        (pairing(&sized).launch, pairing(&sized).data),
        (Launch::literal([8, 8, 1], [30, 17, 1]), None)
    );
    let divided = offer_for("ctx->Dispatch(1920 / 16, 1080 / 8, 1);", &[]);
    assert_eq!(questions(&divided), [(GroupSize, Some("16, 8")), (Data, Some("1920, 1080"))]);

    let transpose = "dim3 grid(1024 / 32, 1024 / 32), block(32, 8); k<<<grid, block>>>();";
    let open = offer_for(transpose, &[]);
    assert_eq!((questions(&open)[1], pairing(&open).data), ((PerThread, None), None));
    assert_eq!(
        pairing(&offer_for(transpose, &[(PerThread, xyz(1, 4, 1))])).per_thread,
        xyz(1, 4, 1)
    );
}

#[test]
fn several_elements_to_a_thread_are_proposed_by_shape() {
    let launch = |count: &str| {
        offer_for(&format!("int N = 1025, threads = 256; k<<<{count}, threads>>>();"), &[])
    };
    let four = launch("(N + threads*4 - 1) / (threads*4)");
    let tail = launch("(N/4 + threads - 1) / threads");
    for offer in [&four, &tail] {
        assert_eq!(
            (pairing(offer).data, pairing(offer).per_thread),
            (Some(Extent(xyz(1025, 1, 1))), xyz(4, 1, 1))
        );
    }
    assert_eq!(four.warnings, []);
    assert_eq!(tail.warnings, [Warning::RoundsDown { axis: Axis::X, data: 1025, divisor: 4 }]);
}

#[test]
fn a_kernel_is_paired_by_name_or_not_at_all() {
    let shader = "#pragma kernel Clear\n#pragma kernel Blur\n[numthreads(8,8,1)] void Blur() {}\n[numthreads(64,1,1)] void Clear() {}\n";
    for (handle, expected) in [
        ("cs.FindKernel(\"Blur\")", Some("Blur")),
        ("0", Some("Clear")),
        ("kernel", None),
        ("cs.FindKernel(\"Other\")", None),
    ] {
        let found = find(&format!("{shader}cs.Dispatch({handle}, 4, 4, 1);")).unwrap();
        let paired = matching_kernel(&found, &found.launches[0])
            .and_then(|at| found.kernels[at].entry.as_deref());
        assert_eq!(paired, expected, "{handle}");
    }
}

#[test]
fn no_earlier_size_judges_a_pasted_launch() {
    let mut state = open("view=check&data=12,8&index=id.x&per=2");
    let pairing = pairing(&offer_for("k<<<4, 32>>>();", &[]));
    state.apply(Action::Paste { pairing, target: None, opens_check: false });
    assert_eq!(
        (state.check.data, state.check.per_thread, &*state.check.index),
        (None, PerAxis::ONE, "")
    );
}

#[test]
fn running_the_kernel_decides_what_is_covered() {
    let code = "__global__ void clear(int* a) { a[0] = 0; }\n__global__ void fill(int* a, int count) {\n  int i = blockIdx.x * blockDim.x + threadIdx.x;\n  if (i < count) a[i] = i;\n}\nint main() { const int n = 1000; fill<<<n / 256, 256>>>(a, n); }";
    let found = find(code).unwrap();
    let call = &found.launches[0];
    let mut state = open("");
    let kernel = &found.kernels[matching_kernel(&found, call).unwrap()];
    state.apply(Action::OpenInRun {
        request: Box::new(run_request(code, kernel, Some(call))),
        has_cost: false,
    });
    assert_eq!((state.view, state.api), (View::Run, Api::Cuda));
    let mut request = state.run.draft.request(state.api);
    request.set(&Input::Size("a".into()), "count".into());
    let report = threadgrid::kernel::run(&request, &mut |_| {});
    assert_eq!(
        (report.outcome.state(), report.findings()[0].count),
        (RunState::Caution, 1000 - 768)
    );
}

#[test]
fn files_add_up_and_a_corrected_one_takes_the_old_ones_place() {
    let long = |size: u32| {
        (0..5000).map(|n| format!("// line {n}\n")).collect::<String>()
            + &format!("[numthreads({size},1,1)]")
    };
    let mut files = PastedFiles::default();
    for (name, text) in
        [("a.hlsl", "old"), ("a.cpp", "host"), ("", &long(4)), ("a.hlsl", "new"), ("", &long(8))]
    {
        files = files.with(vec![PastedFile::new(name, text)]).unwrap();
    }
    assert_eq!(
        files.all.iter().map(|file| &*file.text).collect::<Vec<_>>(),
        ["new", "host", &long(8)]
    );
    assert_eq!(files.with(vec![PastedFile::new("huge", &" ".repeat(1 << 20))]), None);
    let mut edited = PastedFiles { shown: 0, ..files.clone() };
    edited.edit("typed");
    let again = edited.with(vec![PastedFile::new("a.hlsl", "newer")]).unwrap();
    assert_eq!((&*again.all[0].text, &*again.all[3].text), ("typed", "newer"));
    files.remove(0);
    files.remove(0);
    assert_eq!((files.all.len(), &*files.all[files.shown].text), (2, ""));
}

#[test]
fn the_way_text_was_saved_or_copied_changes_nothing() {
    let clean = "// 가로 크기\n#define N 12\n[numthreads(N, N - 2, 1)]\nvoid K() {}\n";
    for text in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("```hlsl\n{clean}```"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(", ", ",\u{200b}\u{2009}"),
        clean.replace('-', "−"),
    ] {
        assert_eq!(find(&text).unwrap().kernels[0].spot.size, Some(xyz(12, 10, 1)), "{text:?}");
    }
}
