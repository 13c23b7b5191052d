mod support;

use proptest::prelude::*;
use support::*;
use threadgrid::gpu::plan::{
    MOST_COMPARED, MOST_GROUPS, MOST_THREADS, RefusalReason, admit, admit_on, windows,
};
use threadgrid::model::{Api, Axis, GroupId, Launch, PerAxis};

#[test]
fn an_8k_frame_is_compared_whole_in_bounded_windows() {
    for launch in
        [Launch::literal([16, 16, 1], [480, 270, 1]), Launch::literal([1; 3], [7680, 4320, 1])]
    {
        assert_eq!(admit(&launch, MOST_GROUPS), Ok(()));
        let windows = windows(&launch, GroupId(PerAxis::ZERO));
        assert_eq!(windows.iter().map(|window| window.threads()).sum::<u64>(), 7680 * 4320);
        assert!(windows.iter().all(|window| window.threads() * 44 < 128 << 20));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_launch_over_the_ceiling_is_offered_one_under_it(launch in any_launch()) {
        match admit(&launch, MOST_GROUPS) {
            Ok(()) => prop_assert!(launch.extent().total() <= MOST_THREADS),
            Err(refusal) => {
                let is_ceiling = matches!(refusal.reason, RefusalReason::Ceiling { .. });
                let offer = refusal.offer.unwrap();
                prop_assert!(is_ceiling && admit(&offer, MOST_GROUPS).is_ok());
                prop_assert_eq!(admit_on(&offer, &Api::Wgsl.spec().limits[0], MOST_GROUPS), Ok(()));
            }
        }
    }

    #[test]
    fn corners_and_the_selected_group_are_recorded_once(size in [1..17u64, 1..9u64, 1..3u64], groups in [magnitude(16), magnitude(12), magnitude(6)], pick in axes(any::<[u64; 3]>())) {
        let launch = Launch::literal(size, groups).halved_until(&|launch| admit(launch, MOST_GROUPS).is_ok());
        let selected = GroupId(PerAxis::from_fn(|axis| pick[axis] % launch.groups()[axis]));
        let (windows, (first, past)) = (windows(&launch, selected), launch.corners(selected));
        let corners = places(PerAxis::splat(2)).map(|corner| PerAxis::from_fn(|axis| corner[axis] * (launch.extent()[axis] - 1)));
        for place in corners.chain([first, past.map(|at| at - 1)]) {
            let holds = |window: &&threadgrid::gpu::plan::Window| Axis::first(3).all(|axis| window.runs[axis].iter().any(|run| run.contains(&place[axis])));
            prop_assert_eq!(windows.iter().filter(holds).count(), 1);
        }
        let recorded = u128::from(windows.iter().map(|window| window.threads()).sum::<u64>());
        prop_assert_eq!(recorded == launch.extent().total(), launch.extent().total() <= MOST_COMPARED);
        prop_assert!(windows.iter().all(|window| window.threads() <= windows[0].threads()));
    }
}

#[test]
fn the_offer_for_the_largest_row_is_not_refused_in_turn() {
    let launch = Launch::literal([65_535, 1, 1], [u32::MAX.into(), 1, 1]);
    let offer = admit(&launch, MOST_GROUPS).unwrap_err().offer.unwrap();
    assert_eq!(offer.size().total(), 256);
    assert_eq!(admit(&offer, MOST_GROUPS), Ok(()));
}
