mod support;

use std::collections::HashSet;

use proptest::prelude::*;
use strum::VariantArray;
use support::*;
use threadgrid::app::Example;
use threadgrid::lesson::LessonStep;
use threadgrid::model::coverage::Workload;
use threadgrid::model::launch::Unit;
use threadgrid::model::limits::{LaunchFix, Problem, Quantity, Strictness, problems};
use threadgrid::model::*;

#[test]
fn published_examples_come_out_right() {
    // The home example, Microsoft's figure, and Apple's "Creating threads and threadgroups".
    for (size, groups, group, local, global, index, threads) in [
        ([4, 4, 1], [3, 2, 1], [2, 1, 0], [1, 3, 0], [9, 7, 0], 13, 96),
        ([10, 8, 3], [5, 3, 2], [2, 1, 0], [7, 5, 0], [27, 13, 0], 57, 7200),
        ([8, 4, 1], [2, 4, 1], [1, 2, 0], [1, 2, 0], [9, 10, 0], 17, 256),
    ] {
        let launch = Launch::literal(size, groups);
        let thread =
            launch.thread(launch.global_id(GroupId(group.into()), LocalId(local.into()))).unwrap();
        assert_eq!(
            (thread.global.to_array(), thread.index, launch.extent().total()),
            (global, index, threads)
        );
    }
}

#[test]
fn the_largest_launch_is_exact() {
    let most = u64::from(u32::MAX);
    let launch = Launch::new(
        GroupSize::new(xyz(4096, 4096, 1)).unwrap(),
        Unit::Groups,
        PerAxis::splat(most),
    )
    .unwrap();
    assert_eq!(launch.extent().total(), u128::from(most).pow(3) << 24);
    assert_eq!(
        launch.nearest_thread(GlobalId(PerAxis::splat(u64::MAX))).unwrap().index,
        (1 << 24) - 1
    );
    assert_eq!(
        launch.with_arguments(xyz(most + 1, 1, 1)),
        Err(SizeError::AxisTooLarge(Axis::X, most))
    );
    assert_eq!(launch.with_size(xyz(4096, 4096, 2)), Err(SizeError::TotalTooLarge(1 << 24)));
    assert_eq!(launch.with_size(xyz(4, 0, 1)), Err(SizeError::Zero(Axis::Y)));
}

#[test]
fn launches_written_in_the_source_are_valid() {
    let steps = LessonStep::VARIANTS.iter().map(|step| (step.setup().launch, step.setup().thread));
    for (launch, thread) in Example::VARIANTS.iter().map(|example| example.setup()).chain(steps) {
        assert_eq!(launch.with_size(launch.size().axes()), Ok(launch));
        assert!(launch.thread(thread).is_some());
    }
}

#[test]
fn limits_keep_illegal_apart_from_unpromised() {
    let first = |api, size, groups| match problems(api, &Launch::literal(size, groups)).first() {
        Some(Problem::Violation(violation)) => {
            Some((violation.limits.strictness, violation.quantity, violation.limit))
        }
        _ => None,
    };
    use Quantity::*;
    let long_row = |strictness| Some((strictness, GroupsAxis(Axis::X), 65_535));
    assert_eq!(first(Api::Hlsl, [64, 1, 1], [78_125, 1, 1]), long_row(Strictness::BeyondPromise));
    assert_eq!(first(Api::Hlsl, [64, 1, 1], [78_125, 2, 1]), long_row(Strictness::Illegal));
    assert_eq!(first(Api::Hlsl, [32, 32, 1], [65_535; 3]), None);
    assert_eq!(
        first(Api::Hlsl, [1, 1, 65], [1; 3]),
        Some((Strictness::Illegal, SizeAxis(Axis::Z), 64))
    );
    assert_eq!(
        first(Api::Wgsl, [32, 32, 1], [1; 3]),
        Some((Strictness::BeyondDefault, ThreadsPerGroup, 256))
    );
    assert_eq!(
        first(Api::Glsl, [16, 16, 1], [1; 3]),
        Some((Strictness::BeyondPromise, ThreadsPerGroup, 128))
    );
    assert_eq!(first(Api::Cuda, [8, 1, 1], [150_000, 1, 1]), None);
    assert_eq!(
        first(Api::Cuda, [8, 1, 1], [1, 1, 150_000]),
        Some((Strictness::Illegal, GroupsAxis(Axis::Z), 65_535))
    );
    assert_eq!(problems(Api::Cuda, &Launch::literal([8, 1, 1], [0, 1, 1])), [Problem::EmptyLaunch]);
}

#[test]
fn a_group_that_is_too_large_shrinks_to_a_usual_size() {
    for (api, size, offered) in [
        (Api::Metal, [1025, 1, 1], [1024, 1, 1]),
        (Api::Metal, [33, 33, 1], [32, 32, 1]),
        (Api::Wgsl, [20, 20, 1], [16, 16, 1]),
    ] {
        let launch = Launch::literal(size, [1; 3]);
        assert_eq!(problems(api, &launch)[0].fixes(&launch)[0].launch().size().to_array(), offered);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn ids_convert_both_ways(launch in any_launch(), place in axes(any::<[u64; 3]>())) {
        let global = GlobalId(PerAxis::from_fn(|axis| place[axis] % launch.extent()[axis]));
        let thread = launch.thread(global).unwrap();
        prop_assert_eq!(launch.global_id(thread.group, thread.local), global);
        prop_assert_eq!(unflatten(thread.index, launch.size().axes()), thread.local.0);
        let first = launch.thread(GlobalId(PerAxis::ZERO)).unwrap();
        let in_group = launch.move_thread(&first, IdKind::Group, thread.group.0).unwrap();
        prop_assert_eq!(launch.move_thread(&in_group, IdKind::Index, xyz(thread.index, 0, 0)), Ok(thread));
    }

    #[test]
    fn a_launch_enumerates_each_thread_once(launch in small_launch()) {
        let mut seen = HashSet::new();
        for group in places(launch.groups().0).map(GroupId) {
            for (index, local) in places(launch.size_of(group)).map(LocalId).enumerate() {
                let global = launch.global_id(group, local);
                prop_assert_eq!(launch.thread(global), Some(Thread { group, local, global, index: index as u64 }));
                prop_assert!(seen.insert(global.0));
            }
        }
        prop_assert_eq!(seen.len() as u128, launch.extent().total());
    }

    #[test]
    fn coverage_agrees_with_counting(launch in small_launch(), data in axes([1..40u64, 1..20u64, 1..6u64]), per_thread in axes([1..4u64, 1..3u64, 1..3u64]), grid_stride: bool) {
        let (threads, mut reached, mut spare) = (launch.extent().0, HashSet::new(), 0);
        for thread in places(threads) {
            let is_its = |element: &PerAxis| Axis::first(3).all(|axis| {
                let item = element[axis] / per_thread[axis];
                thread[axis] == if grid_stride { item % threads[axis] } else { item }
            });
            let first = PerAxis::from_fn(|axis| thread[axis] * per_thread[axis]);
            if Extent(data).contains(first) { reached.extend(places(data).filter(is_its)) } else { spare += 1 }
        }
        let coverage = Workload { data: Extent(data), per_thread, grid_stride }.coverage(&launch);
        prop_assert_eq!((coverage.missed, coverage.spare), (data.product() - reached.len() as u128, spare));
    }

    #[test]
    fn a_remedy_keeps_the_threads_and_ends_the_problem(launch in any_launch(), api in prop::sample::select(Api::VARIANTS)) {
        for problem in problems(api, &launch) {
            for fix in problem.fixes(&launch) {
                prop_assert!(!problems(api, &fix.launch()).contains(&problem));
                prop_assert!(fix.launch().extent().total() >= launch.extent().total());
                if let LaunchFix::Regroup(other) = fix {
                    prop_assert!(Axis::first(3).all(|axis| other.extent()[axis] >= launch.extent()[axis]));
                }
            }
        }
    }
}
