mod support;

use proptest::prelude::*;
use proptest::sample::select;
use strum::VariantArray;
use support::*;
use threadgrid::check::analysis::{NotCounted, is_too_large, scaled_down};
use threadgrid::check::formula::{Fault, compile};
use threadgrid::kernel::finding::FindingKind;
use threadgrid::kernel::writes::*;
use threadgrid::model::*;

#[test]
fn errors_point_at_their_cause() {
    let fails = |index: &str, guard: &str| {
        let formula =
            compile(index, guard, Launch::HOME, Extent(xyz(12, 8, 1))).map_err(NotCounted::Invalid);
        let Err(NotCounted::Invalid(error)) =
            formula.and_then(|formula| run_formula(&formula, WriteFocus::Counts))
        else {
            panic!("{index} if {guard}");
        };
        (error.fault, if error.in_guard { guard } else { index }[error.span].to_owned())
    };
    for (index, guard, fault, culprit) in [
        ("id.y * widht + id.x", "", Fault::UnknownName, "widht"),
        ("id.x + *2", "", Fault::Unexpected, "*"),
        ("(id.x", "", Fault::UnexpectedEnd, ""),
        ("id + 1", "", Fault::NeedsAxis, "id"),
        ("index", "", Fault::UnknownName, "index"),
        ("(unsigned char)id.x", "", Fault::Unsupported, "(unsigned char)id.x"),
        ("x += 1", "", Fault::Unexpected, " += "),
        ("id.x * 0.5", "", Fault::Unsupported, "0.5"),
        ("float(id.x) - 1", "", Fault::Unsupported, "float"),
        ("float u = id.x; u / 2", "", Fault::Unsupported, "float"),
        (
            "uint a = 8 / id.x; a + 1",
            "id.x > 0",
            Fault::DivisionByZero(Some(GlobalId(PerAxis::ZERO))),
            "id.x",
        ),
        ("id.x / 0", "", Fault::DivisionByZero(None), "0"),
        (
            "id.x",
            "8 % (id.y - 3)",
            Fault::DivisionByZero(Some(GlobalId(xyz(0, 3, 0)))),
            "(id.y - 3)",
        ),
        ("id.x", "if (id.x > 1) { } else", Fault::Unexpected, "}"),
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
    let map = run_formula(&formula, WriteFocus::Map { columns: 2000 }).unwrap().map;
    assert_eq!(map.first_fault, Some(xyz(777, 1500, 0)));
    for size in [1, 2, 4, 16, 64, 512] {
        let around = |at: u64| at / size * size..(at / size * size + size).min(2000);
        assert_ne!(map.within(&around(777), &around(1500), 0) & NEVER, 0);
        assert_eq!(map.within(&around(777 + size), &around(1500), 0), ONCE);
    }
}

#[test]
fn declarations_casts_and_conditions_mean_what_they_do_in_a_shader() {
    // Over 10 elements and 12 threads: written once, never, and the first write outside.
    for (index, guard, expected) in [
        ("int i = id.x - 1;", "i >= 0 && i < 10", (10, 0, None)),
        ("int i = id.x - 1;", "i < 10", (10, 0, Some((0, -1)))),
        ("uint i = id.x - 1;", "i >= 0 && i != 10", (10, 0, Some((0, u32::MAX.into())))),
        ("uint idx = id.x;", "if (idx < count)", (10, 0, None)),
        ("uint idx = id.x; if (idx >= count) return;", "", (10, 0, None)),
        ("let x: i32 = i32(id.x); if x < 5 { out[x * 2] = 1; }", "", (5, 5, None)),
        ("if (id.x < N) data[id.x] = 0;", "", (10, 0, None)),
        ("id.x", "if (id.x >= width) { return; }", (10, 0, None)),
        ("(int(id.x) - 3) / 2", "i >= 0 && id.x % 2", (5, 5, None)),
        ("(size_t)blockIdx.x * 65536 * 65536 + threadIdx.x", "", (4, 6, Some((4, 1 << 32)))),
        ("int id = blockIdx.x * blockDim.x + threadIdx.x;", "id < N && id.x < N", (10, 0, None)),
        // With no signed type in it, a formula is unsigned throughout.
        ("id.x", "1 - 2 > 0 && ((id.x < 0) - (id.x < 99)) >> 31 == 1 && i < N", (10, 0, None)),
        ("float index = id.x × 1_0 / 0xAu", "index < N", (10, 0, None)),
    ] {
        let formula =
            compile(index, guard, Launch::literal([4, 1, 1], [3, 1, 1]), Extent(xyz(10, 1, 1)))
                .expect(index);
        let counts = run_formula(&formula, WriteFocus::Counts).expect(index).counts;
        assert_eq!((counts.once, counts.never, counts.first_stray), expected, "{index} if {guard}");
    }
}

#[test]
fn a_group_may_be_larger_than_any_gpu_takes() {
    let formula = compile(
        "groupId.x * 5000 + localId.x",
        "",
        Launch::literal([5000, 1, 1], [3, 1, 1]),
        Extent(xyz(15_000, 1, 1)),
    );
    assert!(run_formula(&formula.unwrap(), WriteFocus::Counts).unwrap().counts.is_clean());
}

#[test]
fn opened_in_run_it_finds_the_same_in_every_language() {
    let launch = Launch::literal([4, 3, 2], [3, 2, 2]);
    let formulas = FORMULAS
        .iter()
        .map(|&(index, guard, _)| (index, guard))
        .filter(|(index, _)| !index.contains("33"));
    for (index, guard) in
        formulas.chain([("int id = int(id.x) - 2; size_t result = id + 1;", "id > -2")])
    {
        let formula = compile(index, guard, launch, Extent(xyz(11, 5, 3))).unwrap();
        let counts = run_formula(&formula, WriteFocus::Counts).unwrap().counts;
        for &api in Api::VARIANTS {
            let request = formula.request(api);
            let report = threadgrid::kernel::run(&request, &mut |_| {});
            let found = |kind| {
                report
                    .findings()
                    .iter()
                    .find(|finding| finding.kind == kind)
                    .map_or(0, |finding| finding.count)
            };
            assert_eq!(
                [FindingKind::Race, FindingKind::Unwritten, FindingKind::OutOfBoundsWrite]
                    .map(found),
                [counts.many, counts.never, counts.out_of_bounds],
                "{}\n{:?}",
                request.code,
                report.outcome
            );
        }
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

/// A formula with no types in it, and its value for thread 3. None if it divides by zero.
fn unsigned_formula() -> impl Strategy<Value = (String, Option<u32>)> {
    let leaves = [
        ("0", 0),
        ("1", 1),
        ("5", 5),
        ("33", 33),
        ("2147483647", u32::MAX / 2),
        ("0xFFFFFFFF", u32::MAX),
        ("id.x", 3),
        ("N", 4),
    ];
    let leaf = select(leaves.to_vec()).prop_map(|(text, value)| (text.to_owned(), Some(value)));
    let signs = "+ - * / % << >> < >= == & ^ | && || - ~ ! ? min"
        .split(' ')
        .enumerate()
        .collect::<Vec<_>>();
    leaf.prop_recursive(4, 16, 2, move |inner| {
        (select(signs.clone()), inner.clone(), inner).prop_map(
            |((position, sign), (left, a), (right, b))| {
                let text = match sign {
                    "?" => format!("({left} ? {right} : 2)"),
                    "min" => format!("min({left}, {right})"),
                    _ if position >= 15 => format!("({sign}{left})"),
                    _ => format!("({left} {sign} {right})"),
                };
                let value = || {
                    let a: u32 = a?;
                    Some(match sign {
                        "-" if position >= 15 => a.wrapping_neg(),
                        "~" => !a,
                        "!" => (a == 0).into(),
                        "?" if a == 0 => 2,
                        "?" => b?,
                        "&&" => (a != 0 && b? != 0).into(),
                        "||" => (a != 0 || b? != 0).into(),
                        "+" => a.wrapping_add(b?),
                        "-" => a.wrapping_sub(b?),
                        "*" => a.wrapping_mul(b?),
                        "/" => a.checked_div(b?)?,
                        "%" => a.checked_rem(b?)?,
                        "<<" => a.wrapping_shl(b?),
                        ">>" => a.wrapping_shr(b?),
                        "<" => (a < b?).into(),
                        ">=" => (a >= b?).into(),
                        "==" => (a == b?).into(),
                        "&" => a & b?,
                        "^" => a ^ b?,
                        "|" => a | b?,
                        _ => a.min(b?),
                    })
                };
                (text, value())
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn without_types_a_formula_is_unsigned_and_wraps((text, value) in unsigned_formula()) {
        let formula = compile(&format!("id.x == 3 ? {text} : 0"), "", Launch::literal([4, 1, 1], [1, 1, 1]), Extent(xyz(4, 1, 1))).unwrap();
        match run_formula(&formula, WriteFocus::Thread(3)) {
            Ok(report) => prop_assert_eq!(report.target, value.map(i128::from)),
            Err(error) => prop_assert!(value.is_none() && matches!(error, NotCounted::Invalid(_)), "{:?}", error),
        }
    }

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
            let analysis = run_formula(&formula, WriteFocus::Map { columns: data.x }).unwrap();
            let [never, once, many] = [0, 1, 2].map(|times| writes.iter().filter(|&&count| count.min(2) == times).count() as u64);
            let counts = analysis.counts;
            prop_assert_eq!([counts.never, counts.once, counts.many, counts.out_of_bounds], [never, once, many, outside], "{}", index);
            for (PerAxis { x, y, z }, count) in places(data).zip(&writes) {
                prop_assert_eq!(analysis.map.within(&(x..x + 1), &(y..y + 1), z), [NEVER, ONCE, MANY][(*count).min(2) as usize]);
            }
            let middle = writes.len() / 2;
            prop_assert_eq!(run_formula(&formula, WriteFocus::Element(middle as u64)).unwrap().writers.0, writes[middle]);
            let last = launch.nearest_thread(GlobalId(PerAxis::splat(u64::MAX))).unwrap();
            let target = run_formula(&formula, WriteFocus::Thread(formula.number_of(last.global))).unwrap().target;
            prop_assert_eq!(target, reference(&last, &launch, narrow(data)).map(i128::from));
        }
    }

    #[test]
    fn scaling_down_always_gets_under_the_limit(launch in any_launch(), data in axes([magnitude(64), magnitude(30), magnitude(20)])) {
        let (smaller, data) = scaled_down(&launch, Extent(data));
        prop_assert!(!is_too_large(&smaller, data) && !smaller.is_empty() && data.total() > 0);
    }
}
