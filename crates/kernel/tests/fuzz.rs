//! No text makes the front end or the machine panic, hang, or take more memory than the limit.
//!
//! Random text rarely gets past the parser, so each input is a valid kernel with a few slips in it.

mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::sample::Index;
use strum::VariantArray;
use threadgrid_kernel::highlight::highlight;
use threadgrid_kernel::limits::Limit;
use threadgrid_kernel::report::RunOutcome;
use threadgrid_kernel::request::Request;
use threadgrid_kernel::sizes::try_sizes;
use threadgrid_kernel::trace::{Colouring, Look, Selection};
use threadgrid_kernel::{judge, repairs, run};
use threadgrid_model::{Api, GlobalId, xyz};

/// The limit is on a run's data. Its text and its tree come on top.
const MOST_BYTES: usize = Limit::Memory.most() as usize + (256 << 20);

/// Fails an allocation that goes past the limit, which ends the test.
struct Limited(AtomicUsize);

unsafe impl GlobalAlloc for Limited {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let total = self.0.fetch_add(layout.size(), Relaxed) + layout.size();
        if total > MOST_BYTES { std::ptr::null_mut() } else { unsafe { System.alloc(layout) } }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Limited = Limited(AtomicUsize::new(0));

static SEEDS: LazyLock<Vec<Request>> = LazyLock::new(|| {
    let is_slow = |case: &support::Case| case.expected.iter().any(|(_, value)| value == "stopped");
    support::cases().into_iter().filter(|case| !is_slow(case)).map(|case| case.request).collect()
});

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "-1",
    "2",
    "3",
    "31",
    "33",
    "255",
    "1000",
    "2147483647",
    "4294967295u",
    "0.5",
    "1e39",
    "-2147483648",
    "18446744073709551615",
    "65536",
];

const HOSTS: &[(&str, &str)] = &[
    ("s = `", "`"),
    ("s = f'''", "'''"),
    ("s = \"\"\"%(n)d", "\"\"\""),
    ("R\"x(", ")x\""),
    ("글\n```\n", "\n```"),
];
const HOST_PIECES: &[&str] =
    &["${", "${n}u", "%(", "{{", "\\", "\\n", "\\글", "\"", "'", "`", "\n```\n", "/*", "\u{feff}"];

/// Words, numbers and single signs, with the spaces between them as pieces too.
fn pieces(code: &str) -> Vec<String> {
    let characters: Vec<char> = code.chars().collect();
    let is_word = |character: &char| character.is_alphanumeric() || *character == '_';
    let same = |left: &char, right: &char| {
        (is_word(left) && is_word(right)) || (*left == ' ' && *right == ' ')
    };
    characters.chunk_by(same).map(String::from_iter).collect()
}

fn of_kind(pieces: &[String], is_wanted: impl Fn(char) -> bool) -> Vec<usize> {
    (0..pieces.len()).filter(|&at| pieces[at].starts_with(&is_wanted)).collect()
}

/// Most slips swap like for like, so that the result often still runs.
fn slip(request: &mut Request, (kind, first, second, donor): (u8, Index, Index, Index)) {
    let mut own = pieces(&request.code);
    let same_language: Vec<&Request> =
        SEEDS.iter().filter(|seed| seed.api == request.api).collect();
    let other = pieces(&donor.get(&same_language).code);
    let is_name = |first: char| first.is_alphabetic() || first == '_';
    let is_operator = |first: char| "+-*/%&|^<>".contains(first);
    let mut replace = |places: Vec<usize>, with: String| {
        if !places.is_empty() {
            own[*first.get(&places)] = with;
        }
    };
    let mine = pieces(&request.code);
    let pick = |from: &[String], places: Vec<usize>| {
        if places.is_empty() { "x".into() } else { from[*second.get(&places)].clone() }
    };
    match kind {
        0..=3 => {
            replace(of_kind(&mine, |first| first.is_ascii_digit()), second.get(NUMBERS).to_string())
        }
        4..=6 => replace(of_kind(&mine, is_name), pick(&mine, of_kind(&mine, is_name))),
        7..=8 => replace(of_kind(&mine, is_name), pick(&other, of_kind(&other, is_name))),
        9..=10 => replace(of_kind(&mine, is_operator), pick(&other, of_kind(&other, is_operator))),
        11 => replace((0..mine.len()).collect(), second.get(&other).clone()),
        12 => own.truncate(first.index(own.len() + 1)),
        13..=14 => {
            let text = if kind == 13 { mine.concat() } else { other.concat() };
            let lines: Vec<&str> = text.split('\n').collect();
            replace(of_kind(&mine, |first| first == '\n'), format!("\n{}\n", second.get(&lines)));
        }
        15 => request.api = *first.get(Api::VARIANTS),
        16 => request.sizes.clear(),
        17 => request.values.clear(),
        18 => request.dispatch = None,
        19 => {
            let piece = second.get(HOST_PIECES).to_string();
            replace((0..mine.len()).collect(), piece);
        }
        20 => {
            let (before, after) = second.get(HOSTS);
            own = vec![before.to_string(), own.concat(), after.to_string()];
        }
        _ => {
            let mut inputs: Vec<&mut String> =
                request.values.values_mut().chain(request.sizes.values_mut()).collect();
            if !inputs.is_empty() {
                **first.get_mut(&mut inputs) = second.get(NUMBERS).to_string();
            }
        }
    }
    request.code = own.concat();
}

fn survives(request: &Request) {
    for (range, _) in highlight(request.api, &request.code) {
        assert!(request.code.get(range).is_some());
    }
    let (report, replay) = judge(request, &mut |_| {});
    let last_line = request.code.split(['\n', '\r']).count() as u32;
    match &report.outcome {
        RunOutcome::Unreadable(error) => assert!((1..=last_line).contains(&error.line)),
        RunOutcome::Ran { findings, .. } => {
            for finding in findings {
                assert!(
                    finding.count > 0
                        && finding.lines.iter().all(|line| (1..=last_line).contains(line))
                );
            }
        }
        _ => {}
    }
    repairs(request, &report);
    try_sizes(request);
    let Some(replay) = replay else { return };
    // The text's length stands in for a choice, so that each case is drawn another way.
    let choice = request.code.len();
    let look = Look {
        colouring: Colouring::VARIANTS[choice % 4],
        shows_damage: !choice.is_multiple_of(5),
    };
    let selection = Selection {
        cost: Some(Default::default()),
        thread: GlobalId(xyz(choice as u64 % 70, choice as u64 % 3, 0)),
        phase: [None, Some(0), Some(2)][choice % 3],
        element: report
            .findings()
            .first()
            .and_then(|finding| finding.resource.clone().zip(finding.evidence.place())),
    };
    assert!(replay.paint(look).is_some());
    let is_empty = report.setup.unwrap().launch.is_empty();
    assert_eq!(replay.follow(look, &selection).is_none(), is_empty);
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_kernel_with_slips(seed: Index, slips in prop::collection::vec((0..22u8, any::<Index>(), any::<Index>(), any::<Index>()), 1..4)) {
        let mut request = seed.get(&SEEDS).clone();
        for one in slips {
            slip(&mut request, one);
        }
        // Shown with a failure, or with `--nocapture` for finding a hang.
        println!("{}", serde_json::to_string(&request).unwrap());
        survives(&request);
    }

    #[test]
    fn any_text(characters in prop::collection::vec(any::<char>(), 0..80), api: Index) {
        survives(&Request::new(*api.get(Api::VARIANTS), &String::from_iter(characters)));
    }
}

/// Each of these would take exponential or quadratic time, or overflow the stack, without its limit.
#[test]
fn text_that_is_built_to_explode_is_refused_or_run() {
    let kernel =
        |before: &str, body: &str| format!("{before}\n__global__ void k(int* a) {{ {body} }}");
    let chain =
        |count: usize, link: &dyn Fn(usize) -> String| (1..count).map(link).collect::<String>();
    let refused = [
        kernel(&chain(60, &|n| format!("#define M{n} M{0} M{0}\n", n - 1)), "M59"),
        kernel("#define F(x) x x", &format!("{}1{}", "F(".repeat(60), ")".repeat(60))),
        kernel("#define F(x) x", &format!("{}1{};", "F(".repeat(20_000), ")".repeat(20_000))),
        kernel(&chain(60, &|n| format!("void f{n}() {{ f{0}(); f{0}(); }}\n", n - 1)), "f59();"),
        kernel(&chain(60, &|n| format!("struct S{n} {{ S{0} a, b; }};\n", n - 1)), "S59 s;"),
        kernel(&chain(5000, &|n| format!("typedef T{}* T{n};\n", n - 1)), "T4999 t;"),
        kernel(&chain(5000, &|n| format!("const int c{n} = c{};\n", n - 1)), "a[0] = c4999;"),
        kernel("", &format!("a[0] = {}1{};", "(".repeat(100_000), ")".repeat(100_000))),
        kernel("", &format!("a[0] = {}1;", "- ".repeat(100_000))),
        kernel("", &format!("a{} = 1;", "[0]".repeat(100_000))),
        kernel("", &"if (a[0]) ".repeat(50_000)),
        kernel("", &"{".repeat(200_000)),
        kernel("", "int own[100000][100000]; own[a[0]][0] = 1;"),
        kernel("", &"a[0] += 1;".repeat(100_000)),
        " ".repeat(2 << 20),
    ];
    for (position, code) in refused.iter().enumerate() {
        let outcome = on_a_workers_stack(code);
        assert!(matches!(outcome, RunOutcome::Refused { .. }), "{position}: {outcome:?}");
    }
    let run = [
        kernel("", &format!("a[0] = 0{};", " + threadIdx.x".repeat(20_000))),
        kernel("", &format!("{}a[0] = 1;", "for (int i = 0; i < a[1] % 2; i++) ".repeat(60))),
        kernel(&"a < b < ; ".repeat(50_000), ""),
        kernel(&"(".repeat(200_000), "").replace("\n__", ";\n__"),
        kernel(
            "",
            &format!(
                "int v0 = 0; {} v0 = 1; a[v199] = 0;",
                chain(200, &|n| format!("int v{n} = 0; if (v{}) v{n} = 1;", n - 1))
            ),
        ),
    ];
    for (position, code) in run.iter().enumerate() {
        let outcome = on_a_workers_stack(code);
        assert!(matches!(outcome, RunOutcome::Ran { .. }), "{position}: {outcome:?}");
    }
}

fn on_a_workers_stack(code: &str) -> RunOutcome {
    let request = Request::new(Api::Cuda, code);
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    thread.spawn(move || run(&request, &mut |_| {}).outcome).unwrap().join().unwrap()
}
