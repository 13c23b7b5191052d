//! The usual mistakes of each exercise, told by what they do. Its file in course/ has the words.

use threadgrid_kernel::finding::{Cause, FindingKind};

use crate::answers::{self, Answer, blurred_with, halved_with, same_size};
use crate::exercise::Exercise;
use crate::trial::{Trial, is_close};
use crate::verdict::{Rule, Shortfall};

enum Sign {
    Found(FindingKind),
    Caused(Cause),
    /// At the size on show, this is the output wherever there is one.
    Gives(Answer),
    /// At the size on show, just this many elements are written, from the first on.
    WritesFirst(usize),
    LeavesSome,
    OtherSize,
    OtherWave,
    Breaks(Rule),
}

use Sign::*;

type Mistakes = &'static [(&'static str, Sign)];

const RACE: Sign = Found(FindingKind::Race);
const UNSET: Sign = Found(FindingKind::UninitialisedRead);
const STRAY_READ: Sign = Found(FindingKind::OutOfBoundsRead);
const STRAY_WRITE: Sign = Found(FindingKind::OutOfBoundsWrite);
const SKIPPED_BARRIER: (&str, Sign) = ("skipped-barrier", Found(FindingKind::DivergentBarrier));
const NO_BARRIER: (&str, Sign) = ("no-barrier", Caused(Cause::MissingBarrier));

/// The first that fits is named.
fn mistakes(exercise: Exercise) -> Mistakes {
    match exercise {
        Exercise::FirstKernel => &[
            ("one-element", WritesFirst(1)),
            ("group-id", WritesFirst(4)),
            ("local-id", WritesFirst(8)),
            ("added-ids", WritesFirst(11)),
        ],
        Exercise::Guard => &[
            ("fixed-size", OtherSize),
            ("one-short", WritesFirst(26)),
            ("one-past", Caused(Cause::OnePastTheEnd)),
            ("no-guard", STRAY_WRITE),
            ("read-first", STRAY_READ),
        ],
        Exercise::Rows => &[
            ("top-row", WritesFirst(30)),
            ("height-as-width", WritesFirst(19 * 20 + 30)),
            ("not-mirrored", Gives(answers::copied)),
            (
                "one-off",
                Gives(|data| same_size(data, |x, y| data.flat((y + 1) * data.width as isize - x))),
            ),
        ],
        Exercise::Downsample => &[
            (
                "past-edge",
                Gives(|data| halved_with(data, |x, y| data.flat(y * data.width as isize + x))),
            ),
            ("rounds-down", LeavesSome),
            ("one-axis", STRAY_READ),
        ],
        Exercise::Neighbours => &[
            ("wraps", Caused(Cause::UnsignedWrap)),
            ("below-zero", Caused(Cause::BelowZero)),
            ("skips-ends", LeavesSome),
            (
                "zero-at-ends",
                Gives(|data| {
                    same_size(data, |at, _| (at - 1..=at + 1).map(|x| data.flat(x)).sum())
                }),
            ),
        ],
        Exercise::StrideLoop => {
            &[("no-loop", WritesFirst(32)), ("short-step", RACE), ("past-end", STRAY_WRITE)]
        }
        Exercise::Barrier => {
            &[SKIPPED_BARRIER, NO_BARRIER, ("reads-input", Breaks(Rule::OwnElement))]
        }
        Exercise::Halo => &[
            SKIPPED_BARRIER,
            NO_BARRIER,
            (
                "one-slot-each",
                Gives(|data| {
                    blurred_with(data, |own, [x, y]| {
                        let slot = (y + 1 - own[1] / 8 * 8) * 10 + x + 1 - own[0] / 8 * 8;
                        if slot < 64 { data.clamped(x, y) } else { 0.0 }
                    })
                }),
            ),
            ("no-border", UNSET),
            // WGSL's shared memory starts at zero, so there only the seam tells.
            (
                "no-border",
                Gives(|data| {
                    blurred_with(data, |own, [x, y]| {
                        let is_in_tile = [x, y].map(|at| at.div_euclid(8)) == own.map(|at| at / 8);
                        if is_in_tile { data.clamped(x, y) } else { 0.0 }
                    })
                }),
            ),
            ("unclamped", STRAY_READ),
            ("reads-image", Breaks(Rule::TileReads)),
        ],
        Exercise::Reduce => &[
            SKIPPED_BARRIER,
            NO_BARRIER,
            (
                "one-round",
                Gives(|data| {
                    let starts = (0..data.width as isize).step_by(32);
                    starts.map(|start| data.flat(start) + data.flat(start + 16)).collect()
                }),
            ),
            ("spare-slots", UNSET),
            ("serial", Breaks(Rule::FewAccesses)),
        ],
        Exercise::Scan => &[
            SKIPPED_BARRIER,
            ("in-place", RACE),
            ("below-zero", STRAY_READ),
            (
                "one-round",
                Gives(|data| {
                    same_size(data, |at, _| {
                        data.flat(at) + if at % 32 > 0 { data.flat(at - 1) } else { 0.0 }
                    })
                }),
            ),
            ("serial", Breaks(Rule::FewAccesses)),
        ],
        Exercise::Histogram => {
            &[("unset-bins", UNSET), ("plain-add", RACE), ("no-guard", STRAY_READ)]
        }
        Exercise::Matmul => &[
            SKIPPED_BARRIER,
            NO_BARRIER,
            ("past-edge", STRAY_READ),
            ("spare-slots", UNSET),
            ("untiled", Breaks(Rule::FewerBufferReads)),
        ],
        Exercise::Waves => &[
            ("plain-add", RACE),
            ("every-lane", Gives(|data| vec![32.0 * answers::total(data)[0]])),
            ("sum-in-branch", Gives(|data| vec![data.first().iter().step_by(32).sum()])),
            ("fixed-width", OtherWave),
            ("each-thread", Breaks(Rule::OnePerWave)),
        ],
        Exercise::Coalesce => {
            &[("groups-swapped", LeavesSome), ("swapped", Breaks(Rule::FullSectors))]
        }
        Exercise::Transpose => &[
            SKIPPED_BARRIER,
            NO_BARRIER,
            (
                "tile-not-turned",
                Gives(|data| {
                    let pixel = |at: isize| {
                        let (x, y) = (at % data.height as isize, at / data.height as isize);
                        data.clamped(y / 32 * 32 + x % 32, x / 32 * 32 + y % 32)
                    };
                    (0..data.first().len() as isize).map(pixel).collect()
                }),
            ),
            ("scattered", Breaks(Rule::FullSectors)),
        ],
        Exercise::Banks => &[
            SKIPPED_BARRIER,
            NO_BARRIER,
            ("scattered", Breaks(Rule::FullSectors)),
            ("conflicts", Breaks(Rule::NoConflicts)),
        ],
    }
}

pub fn mistake_names(exercise: Exercise) -> impl Iterator<Item = &'static str> {
    mistakes(exercise).iter().map(|&(name, _)| name)
}

/// `failing` is the run at the smallest size that fails.
pub fn likely_mistake(
    exercise: Exercise,
    shown: &Trial,
    failing: Option<&Trial>,
    shortfall: Option<&Shortfall>,
) -> Option<&'static str> {
    let findings = || [shown].into_iter().chain(failing).flat_map(Trial::findings);
    let is_wrong_as_shown = shown.failure().is_some_and(|failure| failure.wrong.is_some());
    let written = shown.found.iter().flatten().count();
    let fits = |sign: &Sign| match sign {
        Found(kind) => findings().any(|finding| finding.kind == *kind),
        Caused(cause) => findings().any(|finding| finding.cause == *cause),
        Gives(answer) => {
            let mut pairs = shown.found.iter().zip(answer(&shown.data)).zip(&shown.expected);
            let differs = |((found, _), &right): ((&Option<f64>, f64), &f64)| {
                found.is_some_and(|found| !is_close(found, right))
            };
            pairs.clone().any(differs)
                && pairs.all(|((found, wrong), _)| found.is_none_or(|found| is_close(found, wrong)))
        }
        WritesFirst(count) => {
            written == *count && shown.found[..*count].iter().all(Option::is_some)
        }
        LeavesSome => is_wrong_as_shown && (1..shown.found.len()).contains(&written),
        OtherSize => failing.is_some() && shown.failure().is_none(),
        OtherWave => failing.is_some_and(|trial| !trial.is_usual_wave()),
        Breaks(rule) => failing.is_none() && shortfall.is_some_and(|own| own.rule == *rule),
    };
    mistakes(exercise).iter().find(|(_, sign)| fits(sign)).map(|&(name, _)| name)
}
