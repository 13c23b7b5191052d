//! What the counts of an index formula point to.

use super::analysis::Counts;
use crate::model::Launch;
use crate::model::coverage::Workload;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    NoGuard,
    LooseGuard,
    InvertedGuard,
    TightGuard,
    Race,
    /// The kernel writes more for each thread than a formula can say.
    OneWriteOnly,
    ShortLaunch,
    OffByOne,
    Skips,
    Overlaps,
}

impl Pattern {
    pub fn of(
        counts: &Counts,
        has_guard: bool,
        launch: &Launch,
        workload: &Workload,
    ) -> Option<Self> {
        let is_plain = *workload == Workload::plain(workload.data);
        let is_short = launch.extent().total() < workload.data.total()
            || (launch.rank() > 1 && workload.coverage(launch).missed > 0);
        Some(match (counts.many > 0, counts.never > 0, counts.out_of_bounds > 0) {
            (false, false, false) => return None,
            (false, false, true) if has_guard => Self::LooseGuard,
            (false, false, true) => Self::NoGuard,
            (true, false, _) => Self::Race,
            (false, true, _) if !is_plain => Self::OneWriteOnly,
            (false, true, false) if is_short => Self::ShortLaunch,
            (false, true, false) if has_guard && counts.once == 0 => Self::InvertedGuard,
            (false, true, false) if has_guard => Self::TightGuard,
            (false, true, true) if (counts.never, counts.out_of_bounds) == (1, 1) => Self::OffByOne,
            (false, true, _) => Self::Skips,
            (true, true, _) => Self::Overlaps,
        })
    }
}
