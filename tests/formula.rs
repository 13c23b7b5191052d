mod support;

use pollster::block_on;
use proptest::prelude::*;
use support::*;
use threadgrid::check::analysis::{is_too_large, scaled_down};
use threadgrid::check::formula::{Fault, compile};
use threadgrid::check::*;
use threadgrid::model::yielder::NoYield;
use threadgrid::model::*;

#[test]
fn errors_point_at_their_cause() {
    let fails = |index: &str, guard: &str| {
        let error = compile(index, guard, Launch::HOME, Extent(xyz(12, 8, 1)))
            .and_then(|formula| block_on(formula.count(&NoYield)))
            .unwrap_err();
        (error.fault, if error.in_guard { guard } else { index }[error.span].to_owned())
    };
    for (index, guard, fault, culprit) in [
        ("id.y * widht + id.x", "", Fault::UnknownName, "widht"),
        ("id.x + * 2", "", Fault::Unexpected, "*"),
        ("(id.x", "", Fault::UnexpectedEnd, ""),
        ("id + 1", "", Fault::NeedsAxis, "id"),
        ("index", "", Fault::UnknownName, "index"),
        ("id.x * 0.5", "", Fault::Unsupported, "0.5"),
        ("int(id.x) - 1", "", Fault::Unsupported, "int"),
        ("id.x / 0", "", Fault::DivisionByZero(None), "0"),
        (
            "id.x",
            "8 % (id.y - 3)",
            Fault::DivisionByZero(Some(GlobalId(xyz(0, 3, 0)))),
            "(id.y - 3)",
        ),
        ("id.x", "if (id.x >= width) return;", Fault::EarlyReturn, "return"),
        (&"(".repeat(40), "", Fault::TooDeep, ""),
        (&"1+".repeat(300), "", Fault::TooLong, ""),
    ] {
        assert_eq!(fails(index, guard), (fault, culprit.to_owned()), "{index} if {guard}");
    }
}

#[test]
fn one_bad_element_among_millions_shows_at_every_scale() {
    let formula = compile(
        "id.y * width + id.x",
        "index != 1500 * width + 777",
        Launch::literal([8, 8, 1], [250, 250, 1]),
        Extent(xyz(2000, 2000, 1)),
    )
    .unwrap();
    let map = block_on(formula.analyse(2000, &NoYield)).unwrap().map;
    assert_eq!(map.first_fault, Some(xyz(777, 1500, 0)));
    for size in [1, 2, 4, 16, 64, 512] {
        let around = |at: u64| at / size * size..(at / size * size + size).min(2000);
        assert_ne!(map.within(&around(777), &around(1500), 0) & NEVER, 0);
        assert_eq!(map.within(&around(777 + size), &around(1500), 0), ONCE);
    }
}

type Case = (&'static str, &'static str, fn(&Thread, &Launch, [u32; 3]) -> Option<u32>);

fn narrow(values: PerAxis) -> [u32; 3] {
    values.to_array().map(|value| value as u32)
}

/// Each formula beside the same thing in Rust.
const FORMULAS: [Case; 8] = [
    (
        "uint i = (id.z * height + id.y) * width + id.x;",
        "if (id.x < width && id.y < height) {",
        |thread, _, [w, h, _]| {
            let [x, y, z] = narrow(thread.global.0);
            (x < w && y < h).then_some((z * h + y) * w + x)
        },
    ),
    ("id.x - 1 + -id.y * ~0u", "", |thread, _, _| {
        Some((thread.global.x as u32).wrapping_sub(1).wrapping_add(thread.global.y as u32))
    }),
    ("SV_GroupIndex + blockIdx.x * gl_WorkGroupSize[0]", "i < N", |thread, launch, data| {
        Some((thread.index + thread.group.x * launch.size().x) as u32)
            .filter(|&index| index < data.iter().product())
    }),
    (
        "1 + 2 * id.x << 1 | localId.y & 1 ^ groupId.z",
        "!(id.x >= 5) || id.y == 2",
        |thread, _, _| {
            let ([x, y, _], local, group) =
                (narrow(thread.global.0), narrow(thread.local.0), narrow(thread.group.0));
            (x < 5 || y == 2).then_some(((1 + 2 * x) << 1) | ((local[1] & 1) ^ group[2]))
        },
    ),
    ("id.y ? 40 / id.y : id.x > 2 ? 7 : 9", "id.x == 0 || 12 % id.x <= 1", |thread, _, _| {
        let [x, y, _] = narrow(thread.global.0);
        (x == 0 || 12 % x <= 1).then(|| 40u32.checked_div(y).unwrap_or(if x > 2 { 7 } else { 9 }))
    }),
    ("60 / localId.x", "get_local_id(0) != 0", |thread, _, _| {
        60u32.checked_div(thread.local.x as u32)
    }),
    ("min(global_invocation_index, count - 1) >> 33", "", |thread, launch, data| {
        Some(
            (flatten(thread.global.0, launch.extent().0) as u32)
                .min(data.iter().product::<u32>() - 1)
                >> 1,
        )
    }),
    ("max(workgroup_index, 2) * get_local_size(0) + gridDim.y", "", |thread, launch, _| {
        Some(
            (flatten(thread.group.0, launch.groups().0).max(2) * launch.size_of(thread.group).x
                + launch.groups().y) as u32,
        )
    }),
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_analysis_agrees_with_counting(launch in small_launch(), data in axes([1..30u64, 1..12u64, 1..4u64])) {
        for (index, guard, reference) in FORMULAS {
            let formula = compile(index, guard, launch, Extent(data)).unwrap();
            let (mut writes, mut outside) = (vec![0; data.product() as usize], 0);
            for thread in places(launch.extent().0).map(|place| launch.thread(GlobalId(place)).unwrap()) {
                if let Some(target) = reference(&thread, &launch, narrow(data)) {
                    writes.get_mut(target as usize).map_or_else(|| outside += 1, |count| *count += 1);
                }
            }
            let analysis = block_on(formula.analyse(data.x, &NoYield)).unwrap();
            let [never, once, many] = [0, 1, 2].map(|times| writes.iter().filter(|&&count| count.min(2) == times).count() as u64);
            let counts = analysis.counts;
            prop_assert_eq!([counts.never, counts.once, counts.many, counts.out_of_bounds], [never, once, many, outside], "{}", index);
            for (PerAxis { x, y, z }, count) in places(data).zip(&writes) {
                prop_assert_eq!(analysis.map.within(&(x..x + 1), &(y..y + 1), z), [NEVER, ONCE, MANY][(*count).min(2) as usize]);
            }
            let middle = writes.len() / 2;
 prop_assert_eq!(block_on(formula.writers(middle as u64, &NoYield)).unwrap().0, writes[middle]);
            let last = launch.nearest_thread(GlobalId(PerAxis::splat(u64::MAX))).unwrap();
            prop_assert_eq!(formula.target(last.global), Ok(reference(&last, &launch, narrow(data))));
        }
    }

    #[test]
    fn scaling_down_always_gets_under_the_limit(launch in any_launch(), data in axes([magnitude(64), magnitude(30), magnitude(20)])) {
        let (smaller, data) = scaled_down(&launch, Extent(data));
        prop_assert!(!is_too_large(&smaller, data) && !smaller.is_empty() && data.total() > 0);
    }
}
