//! Says what is wrong with a launch, why that probably is, and what would be right.

use strum::VariantArray;

use crate::model::coverage::{Coverage, Workload};
use crate::model::launch::Unit;
use crate::model::limits::{LaunchFix, Violation};
use crate::model::sizing::{self, SizingMistake};
use crate::model::{Api, Axis, GroupSize, Launch, PerAxis};

/// What a kernel needs once its row of groups has been folded into y.
pub const FOLDED_INDEX: &str = "(groupId.y * groupCount.x + groupId.x) * groupSize.x + localId.x";
pub const FOLDED_GUARD: &str = "index < count";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    NothingRuns,
    Missed,
    /// Whole groups have nothing to do.
    Wasteful,
    BreaksLimit(Violation),
    NotAMultiple,
    /// An ID or the element count passes 32 bits.
    Overflows,
    /// A grid-stride loop reaches everything.
    Looping,
    /// Right, with spare threads at the edge.
    NeedsGuard,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// With the first axis that is off.
    Sizing(SizingMistake, Axis),
    GroupsAsThreads,
    /// The count is right for one element per thread.
    IgnoredPerThread,
    /// The count is right for another group size.
    OtherDivisor(Axis, u64),
    /// As many threads as elements, in another shape.
    OtherShape,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    pub coverage: Coverage,
    pub verdict: Verdict,
    pub cause: Option<Cause>,
    /// The launch that covers the data with this group size, unless that is past our own limits.
    pub needed: Option<Launch>,
    pub fixes: Vec<LaunchFix>,
}

impl Verdict {
    pub fn is_clean(self) -> bool {
        matches!(self, Self::Looping | Self::NeedsGuard | Self::Exact)
    }
}

/// Whether the folded index and its guard write each element once, which needs no analysis.
pub fn folding_covers(launch: &Launch, workload: &Workload) -> bool {
    let threads = launch.extent();
    let is_row = launch.size().rank() == 1;
    let fits = (workload.data.total()..=u32::MAX.into()).contains(&threads.total());
    is_row && threads.z == 1 && !launch.has_partial_groups() && fits
}

/// Only the loosest limits make a launch wrong. The others are listed beside the inputs.
pub fn first_violation(api: Api, launch: &Launch) -> Option<Violation> {
    api.spec().limits.first()?.violations(launch).first().copied()
}

fn covering(api: Api, unit: Unit, size: GroupSize, workload: &Workload) -> Option<Launch> {
    let exact = Launch::new(size, Unit::Threads, workload.items().0).ok()?;
    let takes_exact = unit == Unit::Threads && !api.spec().needs_whole_groups;
    Some(if takes_exact { exact } else { exact.counting(Unit::Groups).counting(unit) })
}

pub fn diagnose(api: Api, launch: &Launch, workload: &Workload) -> Diagnosis {
    let coverage = workload.coverage(launch);
    let needed = covering(api, launch.unit(), launch.size(), workload);
    let violation = |launch: &Launch| first_violation(api, launch);
    let has_idle_groups =
        launch.groups().zip(coverage.needed.0, |groups, needed| groups > needed).any();
    let overflows =
        matches!(overflow(launch, workload), Some(Overflow::Id(..) | Overflow::Elements(_)));
    let verdict = match violation(launch) {
        _ if launch.is_empty() => Verdict::NothingRuns,
        _ if coverage.missed > 0 => Verdict::Missed,
        _ if has_idle_groups => Verdict::Wasteful,
        Some(violation) => Verdict::BreaksLimit(violation),
        None if api.spec().needs_whole_groups && launch.has_partial_groups() => {
            Verdict::NotAMultiple
        }
        None if overflows => Verdict::Overflows,
        None if workload.grid_stride => Verdict::Looping,
        None if coverage.spare > 0 => Verdict::NeedsGuard,
        None => Verdict::Exact,
    };
    let is_miscounted =
        matches!(verdict, Verdict::NothingRuns | Verdict::Missed | Verdict::Wasteful);
    let cause = is_miscounted.then(|| cause(launch, workload)).flatten();
    let fixes = match needed.filter(|_| !verdict.is_clean() && verdict != Verdict::Overflows) {
        // The kernel may well flatten its IDs, and then any other count would break it.
        _ if cause == Some(Cause::OtherShape) => Vec::new(),
        None => Vec::new(),
        Some(needed) => match violation(&needed) {
            None => vec![LaunchFix::Regroup(needed)],
            Some(violation) => {
                let refit = |fix: LaunchFix| match fix {
                    LaunchFix::Regroup(other) => {
                        covering(api, launch.unit(), other.size(), workload).map(LaunchFix::Regroup)
                    }
                    // The folded index assumes one element for each thread.
                    LaunchFix::Fold(_) => (workload.per_thread == PerAxis::ONE).then_some(fix),
                    LaunchFix::SwapWithX(..) => Some(fix),
                };
                violation.limits.fixes(&needed).into_iter().filter_map(refit).collect()
            }
        },
    };
    Diagnosis { coverage, verdict, cause, needed, fixes }
}

fn cause(launch: &Launch, workload: &Workload) -> Option<Cause> {
    let items = workload.items();
    let size = launch.size();
    let groups = launch.groups().0;
    let right = sizing::groups_for(items, size).0;
    if launch.unit() == Unit::Threads && launch.arguments() == right {
        return Some(Cause::GroupsAsThreads);
    }
    let axis = Axis::ALL.into_iter().find(|&axis| groups[axis] != right[axis])?;
    // A swap is the most telling, since it has to fit two axes at once.
    let mut mistakes = SizingMistake::VARIANTS.iter().rev();
    if let Some(&mistake) = mistakes.find(|mistake| mistake.explains(groups, items, size)) {
        return Some(Cause::Sizing(mistake, axis));
    }
    if groups == sizing::groups_for(workload.data, size).0 {
        return Some(Cause::IgnoredPerThread);
    }
    let threads = launch.extent();
    let flattens = items.rank() == 1 && launch.rank() > 1 && threads.x < items.x;
    let splits = items.rank() > 1 && launch.rank() == 1;
    if (flattens || splits) && threads.total() >= items.total() {
        return Some(Cause::OtherShape);
    }
    // A count of one would fit any large divisor, and so says nothing.
    let elements = items[axis];
    let count = groups[axis];
    let divisor = (1..=10)
        .map(|power| 1 << power)
        .find(|&divisor| count > 1 && elements.div_ceil(divisor) == count)?;
    Some(Cause::OtherDivisor(axis, divisor))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    /// With the largest ID on that axis.
    Id(Axis, u64),
    Elements(u128),
    /// Only a flattened thread number would wrap.
    Threads(u128),
}

pub fn overflow(launch: &Launch, workload: &Workload) -> Option<Overflow> {
    let extent = launch.extent();
    let most = u64::from(u32::MAX);
    if let Some(axis) =
        Axis::ALL.into_iter().find(|&axis| !launch.is_empty() && extent[axis] - 1 > most)
    {
        Some(Overflow::Id(axis, extent[axis] - 1))
    } else if workload.data.total() > most.into() {
        Some(Overflow::Elements(workload.data.total()))
    } else {
        (extent.total() > u128::from(most) + 1).then(|| Overflow::Threads(extent.total()))
    }
}
