use std::collections::BTreeSet;

use strum::VariantArray;
use threadgrid_course::lesson::Lesson;
use threadgrid_course::verdict::{Mark, Problem};
use threadgrid_course::{Exercise, mark, mistake_names};
use threadgrid_model::Api;

fn lesson(exercise: Exercise, api: Api) -> Lesson {
    let path = format!("{}/../../course/{}.txt", env!("CARGO_MANIFEST_DIR"), exercise.name());
    Lesson::read(&std::fs::read_to_string(path).unwrap(), api).unwrap()
}

fn every_lesson() -> impl Iterator<Item = (Exercise, Api, Lesson)> {
    let in_each_api =
        |&exercise| Api::VARIANTS.iter().map(move |&api| (exercise, api, lesson(exercise, api)));
    Exercise::VARIANTS.iter().flat_map(in_each_api)
}

/// A kernel that fails only because it cannot be read would prove nothing.
fn marked(exercise: Exercise, api: Api, code: &str) -> Mark {
    let mark = mark(exercise, api, code, 7);
    let problem = mark.failure.as_ref().and_then(|failure| failure.problem.as_ref());
    assert!(!matches!(problem, Some(Problem::NotRun(_))), "{problem:?}\n{code}");
    mark
}

#[track_caller]
fn assert_none(complaints: Vec<String>) {
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

fn starters_mistake(exercise: Exercise) -> &'static str {
    let names = "one-element no-guard top-row past-edge wraps no-loop no-barrier no-border one-round \
        in-place plain-add untiled each-thread swapped scattered conflicts";
    names.split_whitespace().nth(exercise as usize).unwrap()
}

#[test]
fn each_solution_passes_and_each_starter_fails_for_its_reason() {
    let mut complaints = Vec::new();
    for (exercise, api, lesson) in every_lesson() {
        for seed in [1, 2] {
            let solved = mark(exercise, api, &lesson.solution, seed);
            if !solved.passes() {
                complaints.push(format!("{exercise:?} {api:?} solution: {solved:?}"));
            }
        }
        let started = marked(exercise, api, &lesson.starter);
        if started.passes() || started.mistake.as_deref() != Some(starters_mistake(exercise)) {
            complaints.push(format!("{exercise:?} {api:?} starter: {started:?}"));
        }
    }
    assert_none(complaints);
}

#[test]
fn each_lesson_has_words_for_its_mistakes_and_at_most_four_hints() {
    for (exercise, api, lesson) in every_lesson() {
        let worded: BTreeSet<&str> = lesson.mistakes.keys().map(String::as_str).collect();
        assert_eq!(worded, mistake_names(exercise).collect(), "{exercise:?}");
        assert!((2..=4).contains(&lesson.hints.len()), "{exercise:?} {api:?}");
        assert!((2..=4).contains(&lesson.text.len()), "{exercise:?} {api:?}");
    }
    assert_eq!(Lesson::read("<!doctype html>", Api::Hlsl), None);
}

#[test]
fn no_barrier_of_a_solution_can_be_left_out_or_put_under_a_condition() {
    let mut tried = 0;
    for (exercise, api, lesson) in every_lesson() {
        let lines: Vec<&str> = lesson.solution.lines().collect();
        let is_barrier =
            |line: &str| ["arrier", "__syncthreads"].iter().any(|word| line.contains(word));
        for at in (0..lines.len()).filter(|&at| is_barrier(lines[at])) {
            let with = |line: &str| [&lines[..at], &[line], &lines[at + 1..]].concat().join("\n");
            let without = marked(exercise, api, &with(""));
            let name = if exercise == Exercise::Scan { "in-place" } else { "no-barrier" };
            assert_eq!(without.mistake.as_deref(), Some(name), "{api:?} {without:?}\n{}", with(""));

            let thread = if lesson.solution.contains("column") { "column" } else { "slot" };
            let guarded = with(&format!("if ({thread} < 4) {{ {} }}", lines[at]));
            let mistake = marked(exercise, api, &guarded).mistake;
            assert_eq!(mistake.as_deref(), Some("skipped-barrier"), "{guarded}");
            tried += 1;
        }
    }
    assert_eq!(tried, 6 * 11);
}

#[test]
fn a_kernel_that_knows_only_the_size_on_show_fails() {
    for &exercise in Exercise::VARIANTS {
        let solution = lesson(exercise, Api::Cuda).solution;
        let spec = exercise.spec();
        let (head, body) = solution.split_once("{\n").unwrap();
        let constants = spec.named(spec.shown).into_iter();
        let mut code: String =
            constants.map(|(name, number)| format!("#define {name} {number}u\n")).collect();
        code = format!("{head}{{\n{code}{body}");
        if exercise == Exercise::FirstKernel {
            code = code.replace("result[i]", "if (i < 32) result[i]");
        }
        let mark = marked(exercise, Api::Cuda, &code);
        assert!(mark.is_right_as_shown && mark.failure.is_some(), "{exercise:?}: {mark:?}");
    }
    let solution = lesson(Exercise::Guard, Api::Hlsl).solution;
    let constant = solution.replace("uint count;", "static const uint count = 27;");
    assert_eq!(marked(Exercise::Guard, Api::Hlsl, &constant).failure.unwrap().size, [1, 1]);
}

/// The exercise, the mistake, and an edit that makes it, in each language whose solution has that text.
const SLIPS: &[(&str, &str, &str, &str)] = &[
    ("first-kernel", "local-id", "= id.x", "= local.x"),
    ("first-kernel", "group-id", "= id.x", "= group.x"),
    ("first-kernel", "added-ids", " * blockDim.x", ""),
    ("guard", "fixed-size", "i < count", "i < 27"),
    ("halo", "one-slot-each", "slot += 64", "slot += 100"),
    (
        "barrier",
        "reads-input",
        "result[i] = tile[filled - 1 - slot]",
        "result[i - slot + filled - 1 - slot] = numbers[i]",
    ),
    (
        "waves",
        "sum-in-branch",
        "atomicAdd(total[0], summed)",
        "atomicAdd(total[0], subgroupAdd(value))",
    ),
    ("guard", "one-past", "i < count", "i <= count"),
    ("guard", "one-short", "i < count", "i + 1 < count"),
    ("rows", "height-as-width", "y * width", "y * height"),
    ("rows", "not-mirrored", "+ opposite", "+ x"),
    ("rows", "one-off", "width - 1 - x", "width - x"),
    ("downsample", "rounds-down", "x < halfWidth", "x < width / 2"),
    ("downsample", "one-axis", "min(top + 1, height - 1)", "top + 1"),
    ("neighbours", "skips-ends", "i < count", "i > 0 && i < count"),
    ("stride-loop", "short-step", "i += threads", "i += 16"),
    ("halo", "unclamped", "- 1, height - 1)", "- 1, height)"),
    (
        "reduce",
        "spare-slots",
        "partial[32];\n  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;\n  unsigned slot = threadIdx.x;\n  partial[slot] = 0;",
        "partial[32];\n  unsigned slot = threadIdx.x, i = blockIdx.x * 32 + slot;",
    ),
    ("scan", "below-zero", "slot >= stride", "true"),
    ("scan", "one-round", "stride < 32", "stride < 2"),
    ("histogram", "no-guard", "i < count", "true"),
    ("matmul", "past-edge", "y < n && start + column < n", "y < n"),
    ("matmul", "spare-slots", "tileA[row][column] = 0.0f;", ""),
    ("waves", "fixed-width", "WaveIsFirstLane()", "i % 32 == 0"),
    ("waves", "fixed-width", "subgroupElect()", "i % 32 == 0"),
    ("transpose", "tile-not-turned", "tile[column][row]", "tile[row][column]"),
    ("banks", "conflicts", "[32][33]", "[33][32]"),
    ("banks", "conflicts", "[32][33]", "[32][34]"),
];

fn prologue(api: Api) -> &'static str {
    match api {
        Api::Cuda => "#define SHARED __shared__\n#define BARRIER __syncthreads()\n#define ADD atomicAdd
            #define WAVE_SUM(value) __reduce_add_sync(~0u, value)\n#define LANE (lx % 32)
            int lx = threadIdx.x, ly = threadIdx.y, bx = blockIdx.x, by = blockIdx.y;
            int x = bx * blockDim.x + lx, y = by * blockDim.y + ly;",
        _ => "#define SHARED __local\n#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)\n#define ADD atomic_add
            #define WAVE_SUM sub_group_reduce_add\n#define LANE get_sub_group_local_id()
            int lx = get_local_id(0), ly = get_local_id(1), bx = get_group_id(0), by = get_group_id(1);
            int x = get_global_id(0), y = get_global_id(1);",
    }
}

/// Each with its exercise, and what it has to come to.
fn kernels() -> Vec<(Exercise, &'static str, Api, String)> {
    let mut kernels = Vec::new();
    for case in include_str!("bodies.txt").split("\n=== ").skip(1) {
        let (head, body) = case.split_once('\n').unwrap();
        let (exercise, expected) = head.split_once(' ').unwrap();
        let exercise = exercise.parse().unwrap();
        for api in [Api::Cuda, Api::OpenCl] {
            let starter = lesson(exercise, api).starter;
            let signature = starter.split_once("{\n").unwrap().0;
            let nearest = "#define NEAREST(at, length) min(max((int)(at), 0), (int)(length) - 1)";
            let code = format!("{nearest}\n{signature}{{\n{}\n{body}}}", prologue(api));
            kernels.push((exercise, expected, api, code));
        }
    }
    for &(exercise, expected, old, new) in SLIPS {
        let exercise = exercise.parse().unwrap();
        let before = kernels.len();
        for &api in Api::VARIANTS {
            let solution = lesson(exercise, api).solution;
            if solution.contains(old) {
                kernels.push((exercise, expected, api, solution.replace(old, new)));
            }
        }
        assert!(kernels.len() > before, "{old}");
    }
    kernels
}

#[test]
fn other_solutions_pass_and_mistakes_are_named() {
    let mut complaints = Vec::new();
    for (exercise, expected, api, code) in kernels() {
        let mark = marked(exercise, api, &code);
        let holds = match expected {
            "passes" => mark.passes(),
            "shirks" => mark.failure.is_none() && mark.shortfall.is_some(),
            name => !mark.passes() && mark.mistake.as_deref() == Some(name),
        };
        if !holds {
            complaints
                .push(format!("{exercise:?} {api:?} {expected}: {:?} {mark:?}", mark.mistake));
        }
    }
    assert_none(complaints);
}

#[test]
fn every_named_mistake_has_a_kernel_above() {
    let kernels = kernels();
    for &exercise in Exercise::VARIANTS {
        let is_tried = |name: &str| {
            name == starters_mistake(exercise)
                || ["no-barrier", "skipped-barrier"].contains(&name)
                || kernels.iter().any(|kernel| (kernel.0, kernel.1) == (exercise, name))
        };
        assert_eq!(mistake_names(exercise).find(|name| !is_tried(name)), None, "{exercise:?}");
    }
}

#[test]
fn a_failure_has_the_smallest_size_and_the_first_wrong_element_with_its_writer() {
    let solution = lesson(Exercise::Guard, Api::Hlsl).solution;
    let code = solution.replace("numbers[i] * 2", "numbers[i] * 2 + i / 8");
    let failure = marked(Exercise::Guard, Api::Hlsl, &code).failure.unwrap();
    let wrong = failure.wrong.unwrap();
    assert_eq!((failure.size, wrong.place, wrong.count, wrong.of), ([9, 1], [8, 0], 1, 9));
    assert_eq!(wrong.writer.map(|touch| (touch.thread.group.x, touch.line)), Some((1, 10)));
    let last = wrong.around.last().unwrap();
    assert_eq!((last.x, last.found), (8, Some(last.expected + 1.0)));

    for (old, slip) in [("count)", "cuont)"), ("numbers[i]", "nmubers[i]"), ("id.x", "twice(id.x)")]
    {
        let mark = marked(Exercise::Guard, Api::Hlsl, &solution.replace(old, slip));
        let Some(Problem::UnknownName(name)) = mark.failure.unwrap().problem else {
            panic!("{slip}")
        };
        assert!(slip.starts_with(&name) && mark.mistake.is_none(), "{name}");
    }

    let wider = solution.replace("numthreads(8", "numthreads(64");
    let failure = marked(Exercise::Guard, Api::Hlsl, &wider).failure.unwrap();
    assert_eq!(failure.problem, Some(Problem::GroupSize));
}

#[test]
fn the_data_changes_with_the_seed_but_not_at_the_size_on_show() {
    let spec = Exercise::Guard.spec();
    let data = |size, seed| spec.request(Api::Hlsl, "", size, seed).data;
    assert_ne!(data([33, 1], 1), data([33, 1], 2));
    assert_eq!(data(spec.shown, 1), data(spec.shown, 2));
}
