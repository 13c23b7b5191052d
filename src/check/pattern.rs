//! What the counts of an index formula point to.

use super::analysis::Counts;
use super::coverage::{Cause, CoverageCheck, Fit};
use super::inputs::CheckInputs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    NoGuard,
    LooseGuard,
    InvertedGuard,
    TightGuard,
    Race,
    ShortLaunch,
    OffByOne,
    Skips,
    Overlaps,
}

impl Pattern {
    /// `None` if the counts show no fault. `unguarded` are those of the index without its guard.
    pub fn of(
        counts: &Counts,
        unguarded: Option<&Counts>,
        inputs: &CheckInputs,
        coverage: &CoverageCheck,
    ) -> Option<Self> {
        // Where a thread writes several elements, its other writes may fill the gaps.
        let has_gaps = counts.never > 0 && inputs.is_one_write();
        let strays = counts.out_of_bounds > 0;
        if counts.many > 0 {
            return Some(if has_gaps { Self::Overlaps } else { Self::Race });
        }
        if !has_gaps {
            return strays.then_some(if inputs.has_guard() {
                Self::LooseGuard
            } else {
                Self::NoGuard
            });
        }
        let is_short = coverage.lacks_threads()
            || (coverage.fit == Fit::Missed && coverage.cause != Some(Cause::OtherShape));
        // A guard that only stops writes outside the data is not why elements inside are missed.
        let guard_stops_writes = unguarded.is_some_and(|unguarded| unguarded.never < counts.never);
        Some(if is_short {
            Self::ShortLaunch
        } else if guard_stops_writes && counts.once == 0 {
            Self::InvertedGuard
        } else if guard_stops_writes {
            Self::TightGuard
        } else if counts.never == 1 && counts.out_of_bounds == 1 {
            Self::OffByOne
        } else {
            Self::Skips
        })
    }
}
