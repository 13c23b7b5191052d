mod support;

use pollster::block_on;
use proptest::prelude::*;
use proptest::sample::select;
use strum::VariantArray;
use support::*;
use threadgrid::app::check::CheckAction;
use threadgrid::app::{Action, link};
use threadgrid::check::*;
use threadgrid::model::limits::{LaunchFix, blocking_problems};
use threadgrid::model::sizing::SizingMistake::*;
use threadgrid::model::*;

fn judge(inputs: CheckInputs) -> (Verdict, Advice) {
    let mut verdict = Verdict::new(inputs.clone(), None);
    if let FormulaCheck::Pending(formula) = verdict.formula.clone() {
        let columns = formula.data.x;
        let run = block_on(FormulaRun::new(formula, &inputs, columns, &count));
        verdict = Verdict::new(inputs, Some(&run));
    }
    let advice = block_on(advice_after_trials(&verdict, &count));
    (verdict, advice)
}

fn check(fragment: &str) -> (Verdict, Advice) {
    judge(open(&format!("view=check&{fragment}")).check_inputs())
}

fn statuses(fragment: &str) -> [Status; 4] {
    let (verdict, _) = check(fragment);
    [
        verdict.status(),
        verdict.status_of(Topic::Legality),
        verdict.status_of(Topic::Coverage),
        verdict.status_of(Topic::Formula),
    ]
}

fn fixes(fragment: &str) -> Vec<Fix> {
    let (_, Advice::Fixes(fixes)) = check(fragment) else { panic!("no fix for {fragment}") };
    for fix in &fixes {
        assert_eq!(judge(fix.inputs.clone()).0.status(), Status::Right, "{fragment}");
    }
    fixes
}

fn fault(fragment: &str) -> Option<Pattern> {
    let FormulaCheck::Counted { fault, .. } = check(fragment).0.formula else {
        panic!("not run: {fragment}")
    };
    fault
}

#[test]
fn each_cause_is_named_and_has_a_fix() {
    let sizing = |mistake, axis| Some(Cause::Sizing(mistake, axis));
    for (fragment, fit, cause) in [
        (
            "numthreads=16,16&dispatch=120,67&data=1920,1080",
            Fit::Missed,
            sizing(RoundedDown, Axis::Y),
        ),
        ("numthreads=64&dispatch=0&data=50", Fit::NothingRuns, sizing(RoundedDown, Axis::X)),
        ("numthreads=8,8&dispatch=2,2&data=8,8", Fit::Wasteful, sizing(AlwaysPlusOne, Axis::X)),
        (
            "numthreads=8,8&dispatch=1280,720&data=1280,720",
            Fit::Wasteful,
            sizing(ThreadsAsGroups, Axis::X),
        ),
        ("numthreads=8,8&dispatch=90,160&data=1280,720", Fit::Missed, sizing(SwappedAxes, Axis::X)),
        (
            "api=metal&numthreads=256&threads=24,64&data=6144,64",
            Fit::Missed,
            Some(Cause::GroupsAsThreads),
        ),
        (
            "numthreads=16,8&dispatch=120,68&data=1920,1080",
            Fit::Missed,
            Some(Cause::OtherDivisor(Axis::Y, 16)),
        ),
        (
            "numthreads=8,8&dispatch=8,8&data=64,64&per=4,4",
            Fit::Wasteful,
            Some(Cause::IgnoredPerThread),
        ),
        ("api=opencl&numthreads=12&threads=1024&data=1024", Fit::Exact, None),
    ] {
        let (verdict, _) = check(fragment);
        assert_eq!(
            (verdict.status(), verdict.coverage.fit, verdict.coverage.cause),
            (Status::Wrong, fit, cause),
            "{fragment}"
        );
        fixes(fragment);
    }
    assert_eq!(check("numthreads=64&dispatch=4&data=100000&loop=1").0.coverage.fit, Fit::Looping);
    assert_eq!(
        check("api=metal&numthreads=8,8&threads=100,50&data=100,50").0.status(),
        Status::Right
    );
}

#[test]
fn no_fact_hides_another_and_none_is_assumed() {
    use Status::*;
    // Overall, then legality, coverage and the formula.
    for (fragment, expected) in [
        (
            "numthreads=2048&dispatch=2&data=100&index=id.x&guard=i<N",
            [Wrong, Wrong, Unchecked, Right],
        ),
        ("numthreads=2048&dispatch=1&data=4000", [Wrong, Wrong, Wrong, Unchecked]),
        ("numthreads=2048&dispatch=1&data=4000&index=id.x/2", [Wrong, Wrong, Wrong, Wrong]),
        ("numthreads=64&dispatch=1&data=100&index=(", [Wrong, Right, Wrong, Wrong]),
        ("api=opencl&numthreads=12&threads=100&data=100&index=id.x", [Wrong, Wrong, Right, Right]),
        ("api=opencl&numthreads=10&threads=100&data=100", [Right, Unchecked, Right, Unchecked]),
        (
            "numthreads=16,16&dispatch=1024,1024&data=16384,16384&index=0",
            [Unchecked, Right, Right, Unchecked],
        ),
        (
            "numthreads=16,16&dispatch=1024,1023&data=16384,16384&index=0",
            [Wrong, Right, Wrong, Unchecked],
        ),
        (
            "numthreads=16,16&dispatch=4&data=1024&index=id.x%2Bid.y*64",
            [Right, Right, Unchecked, Right],
        ),
        ("numthreads=64&dispatch=1&data=100&per=2&index=id.x*2", [Wrong, Right, Right, Wrong]),
        (
            "numthreads=64&dispatch=1&data=100&per=2&index=id.x*2&guard=i<N",
            [Unchecked, Right, Right, Unchecked],
        ),
        ("", [Unchecked, Right, Unchecked, Unchecked]),
    ] {
        assert_eq!(statuses(fragment), expected, "{fragment}");
    }
}

#[test]
fn no_fault_is_found_in_data_that_was_never_given() {
    for fragment in ["per=4", "dispatch=0,2", "loop=1"] {
        let (verdict, advice) = check(fragment);
        assert_eq!(
            (verdict.status(), advice),
            (Status::Unchecked, Advice::NothingToFix),
            "{fragment}"
        );
    }
}

#[test]
fn a_pasted_kernel_is_not_vouched_for() {
    let inputs = open("view=check&data=12,8").check_inputs();
    assert_eq!(judge(inputs.clone()).0.status(), Status::Right);
    assert_eq!(judge(CheckInputs { has_kernel: true, ..inputs }).0.status(), Status::Unchecked);
}

#[test]
fn metals_group_size_shrinks_in_an_edge_group() {
    let index = |size: &str| {
        format!(
            "api=metal&numthreads=64&threads=100&data=100&index=threadgroup_position_in_grid.x*{size}.x%2Bthread_position_in_threadgroup.x"
        )
    };
    let counts = check(&index("threads_per_threadgroup")).0.analysis().unwrap().counts;
    assert_eq!((counts.many, counts.never), (28, 28));
    assert_eq!(fault(&index("dispatch_threads_per_threadgroup")), None);
}

#[test]
fn a_guard_is_blamed_only_for_what_it_does() {
    assert_eq!(
        fault(
            "numthreads=256&dispatch=3907&data=1000003&index=blockIdx.x*gridDim.x%2BthreadIdx.x&guard=i<N"
        ),
        Some(Pattern::Skips)
    );
    assert_eq!(
        fault("numthreads=64&dispatch=4&data=4&index=groupId.x&guard=id.x==0"),
        Some(Pattern::TightGuard)
    );
    assert_eq!(
        fault("data=12,8&index=id.y*width%2Bid.x&guard=id.x>=width"),
        Some(Pattern::InvertedGuard)
    );
}

#[test]
fn a_right_index_is_not_blamed_for_a_short_launch() {
    let transpose = "numthreads=16,16&dispatch=2,1&data=30,20&index=id.x*height%2Bid.y";
    assert_eq!(fault(transpose), Some(Pattern::ShortLaunch));
}

#[test]
fn a_fold_survives_its_guard_being_respelled() {
    let folded = fixes("numthreads=1024&dispatch=97657&data=100000000").remove(0).inputs;
    let (verdict, _) = judge(CheckInputs { guard: "i<N".into(), ..folded });
    assert_eq!((verdict.status(), verdict.coverage.counts.spare), (Status::Right, 1792));
}

#[test]
fn a_fix_brings_the_guard_that_it_needs() {
    for (fragment, groups, guard) in [
        (
            "numthreads=16,16&dispatch=121,68&data=1920,1080&index=id.y*width%2Bid.x",
            [120, 68, 1],
            "id.x < width && id.y < height",
        ),
        ("numthreads=64&dispatch=1&data=100&index=id.x", [2, 1, 1], "index < count"),
        ("numthreads=64&dispatch=1&data=100&index=id.x&guard=i<N", [2, 1, 1], "i<N"),
        ("numthreads=64&dispatch=2&data=100&index=id.x&guard=i<=N", [2, 1, 1], "index < count"),
    ] {
        let inputs = &fixes(fragment)[0].inputs;
        assert_eq!((inputs.launch.groups().to_array(), inputs.guard.as_str()), (groups, guard));
    }
}

#[test]
fn where_there_is_no_fix_there_is_a_reason() {
    for (fragment, reason) in [
        ("numthreads=256&dispatch=4&data=5000000003", NoFix::Past32Bits),
        ("numthreads=16,16&dispatch=4&data=1024", NoFix::MayFlatten),
        ("numthreads=1,1,1&dispatch=1&data=2,100000000", NoFix::NoLaunchFits),
        ("data=12,8&index=id.x", NoFix::IndexIsWrong),
        (
            "numthreads=2048&dispatch=2&data=4096&index=groupId.x*2048%2BlocalId.x",
            NoFix::TiedToLaunch,
        ),
        ("numthreads=16,16&dispatch=1024,1023&data=16384,16384&index=id.x", NoFix::Untried),
        (
            "numthreads=8,8&dispatch=1,1&data=8191,8193&index=id.y*width%2Bid.x&guard=id.x<width",
            NoFix::TrialTooLarge,
        ),
    ] {
        assert_eq!(check(fragment).1, Advice::NoFix(reason), "{fragment}");
    }
    assert_eq!(
        fixes("numthreads=16,16&dispatch=4,4&data=20000000")[0].inputs.launch.size().rank(),
        1
    );
}

#[test]
fn a_folded_launch_follows_its_data() {
    let offered = fixes("numthreads=8&dispatch=125001&data=1000003");
    assert_eq!(offered[0].change, LaunchFix::Regroup(Launch::literal([64, 1, 1], [15_626, 1, 1])));
    std::assert_matches!(offered[1].change, LaunchFix::Fold(_));

    let folded = fixes("numthreads=64&dispatch=156250&data=10000000").pop().unwrap().inputs;
    let threads = folded.launch.extent().total();
    for data in [xyz(4000, 3000, 1), xyz(200_000_000, 1, 1)] {
        let (verdict, advice) = judge(CheckInputs { data: Some(Extent(data)), ..folded.clone() });
        assert_eq!(
            (verdict.status(), verdict.coverage.counts.missed),
            (Status::Wrong, data.product() - threads)
        );
        std::assert_matches!(advice, Advice::Fixes(_));
    }
}

#[test]
fn overflow_starts_just_past_32_bits() {
    let of = |fragment| check(fragment).0.coverage.overflow;
    assert_eq!(of("numthreads=1024&dispatch=4194304&data=4294967295"), None);
    assert_eq!(
        of("numthreads=1024&dispatch=4194305&data=1"),
        Some(Overflow::Id(Axis::X, (1 << 32) + 1023))
    );
    assert_eq!(of("data=65536,65536"), Some(Overflow::Elements(1 << 32)));
}

const FORMULAS: [&str; 7] = [
    "index=id.x",
    "index=id.x&guard=i<=N",
    "index=id.y*width%2Bid.x",
    "index=id.y*width%2Bid.x&guard=id.x<width",
    "index=(id.z*height%2Bid.y)*width%2Bid.x",
    "index=groupId.x*4%2BlocalId.x&guard=i<N",
    "index=global_invocation_index",
];

fn link_for(api: Api, launch: Launch, data: Option<PerAxis>, rest: &str) -> String {
    let key = if launch.unit() == launch::Unit::Threads { "threads" } else { "dispatch" };
    let data = data.map(|data| format!("&data={}", data.join(","))).unwrap_or_default();
    format!(
        "view=check&api={}&numthreads={}&{key}={}{data}&{rest}",
        <&str>::from(api),
        launch.size().join(","),
        launch.arguments().join(",")
    )
}

/// Applies each fix as the page does, and opens the link that results.
fn assert_fixes_end_right(fragment: &str) -> Result<(), TestCaseError> {
    let state = open(fragment);
    let (verdict, advice) = judge(state.check_inputs());
    let has_advice = matches!(&advice, Advice::NoFix(_))
        || matches!(&advice, Advice::Fixes(fixes) if !fixes.is_empty());
    prop_assert_eq!(verdict.status() == Status::Wrong, has_advice, "{}", fragment);
    let Advice::Fixes(fixes) = advice else { return Ok(()) };
    for fix in fixes {
        let mut fixed = state.clone();
        fixed.apply(Action::Check(CheckAction::Load(fix.inputs)));
        let inputs = open(&link::write(&fixed)).check_inputs();
        prop_assert!(blocking_problems(inputs.api, &inputs.launch).is_empty());
        // Running millions of threads for each case would take too long, so those stop at pending.
        let is_quick = inputs.launch.extent().total() < 400_000;
        let after = if is_quick { judge(inputs).0 } else { Verdict::new(inputs, None) };
        let is_pending =
            after.status() == Status::Running && after.status_of(Topic::Coverage) == Status::Right;
        prop_assert!(
            after.status() == Status::Right || is_pending,
            "{} gives {}",
            fragment,
            link::write(&fixed)
        );
    }
    Ok(())
}

fn sized(bits: [u32; 3]) -> impl Strategy<Value = PerAxis> {
    (axes(bits.map(magnitude)), 1..=3usize)
        .prop_map(|(sizes, rank)| PerAxis::padded(&sizes.leading(rank), 1))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn every_fix_of_a_launch_ends_right(api in select(Api::VARIANTS), launch in any_launch(), data in prop::option::weighted(0.9, sized([34, 20, 10])), walk in select(&["", "", "per=4", "per=2,3", "loop=1", "loop=1&per=2"][..])) {
        assert_fixes_end_right(&link_for(api, launch, data, walk))?;
    }

    #[test]
    fn every_fix_of_a_formula_ends_right(api in select(Api::VARIANTS), launch in small_launch(), data in sized([6, 4, 2]), formula in select(&FORMULAS[..])) {
        assert_fixes_end_right(&link_for(api, launch, Some(data), formula))?;
    }
}
