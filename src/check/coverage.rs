//! Whether a launch gives each element a thread and, if not, why that probably is.

use strum::VariantArray;

use crate::model::coverage::{Coverage, Workload};
use crate::model::launch::Unit;
use crate::model::sizing::{self, SizingMistake};
use crate::model::{Api, Axis, GroupSize, Launch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    NothingRuns,
    Missed,
    /// Whole groups have nothing to do.
    Wasteful,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    /// With the largest ID on that axis.
    Id(Axis, u64),
    Elements(u128),
    /// Only a flattened thread number would wrap.
    Threads(u128),
}

/// Takes each thread's global ID as the position of its element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoverageCheck {
    pub launch: Launch,
    pub workload: Workload,
    pub counts: Coverage,
    pub fit: Fit,
    pub cause: Option<Cause>,
    /// The launch that covers the data with this group size, unless that is past our own limits.
    pub needed: Option<Launch>,
    pub overflow: Option<Overflow>,
}

impl Fit {
    pub fn is_right(self) -> bool {
        matches!(self, Self::Looping | Self::NeedsGuard | Self::Exact)
    }
}

impl CoverageCheck {
    pub fn new(api: Api, launch: Launch, workload: Workload) -> Self {
        let counts = workload.coverage(&launch);
        let has_idle_groups = launch.groups().zip(counts.needed.0, |has, needs| has > needs).any();
        let fit = if launch.is_empty() {
            Fit::NothingRuns
        } else if counts.missed > 0 {
            Fit::Missed
        } else if has_idle_groups {
            Fit::Wasteful
        } else if workload.grid_stride {
            Fit::Looping
        } else if counts.spare > 0 {
            Fit::NeedsGuard
        } else {
            Fit::Exact
        };
        Self {
            launch,
            workload,
            counts,
            fit,
            cause: if fit.is_right() { None } else { cause(&launch, &workload) },
            needed: covering(api, launch.unit(), launch.size(), &workload),
            overflow: overflow(&launch, &workload),
        }
    }

    /// Whether an ID or an element's index passes 32 bits.
    pub fn overflows(&self) -> bool {
        matches!(self.overflow, Some(Overflow::Id(..) | Overflow::Elements(_)))
    }

    /// Whether elements are missed however the kernel maps its threads to them.
    pub fn lacks_threads(&self) -> bool {
        !self.fit.is_right() && self.launch.extent().total() < self.workload.items().total()
    }
}

/// The smallest launch in groups of `size` that gives every element a thread.
pub fn covering(api: Api, unit: Unit, size: GroupSize, workload: &Workload) -> Option<Launch> {
    let exact = Launch::new(size, Unit::Threads, workload.items().0).ok()?;
    let takes_exact = unit == Unit::Threads && !api.spec().needs_whole_groups;
    Some(if takes_exact { exact } else { exact.counting(Unit::Groups).counting(unit) })
}

fn cause(launch: &Launch, workload: &Workload) -> Option<Cause> {
    let items = workload.items();
    let size = launch.size();
    let groups = launch.groups().0;
    let right = sizing::groups_for(items, size).0;
    if launch.unit() == Unit::Threads && launch.arguments() == right {
        return Some(Cause::GroupsAsThreads);
    }
    let axis = groups.zip(right, |has, needs| has != needs).first_true()?;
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
    let mut divisors = (1..=10).map(|power| 1 << power);
    let divisor = divisors
        .find(|&divisor| groups[axis] > 1 && items[axis].div_ceil(divisor) == groups[axis])?;
    Some(Cause::OtherDivisor(axis, divisor))
}

fn overflow(launch: &Launch, workload: &Workload) -> Option<Overflow> {
    const IDS: u64 = 1 << 32;
    let threads = launch.extent();
    if let Some(axis) = threads.map(|count| count > IDS).first_true()
        && !launch.is_empty()
    {
        Some(Overflow::Id(axis, threads[axis] - 1))
    } else if workload.data.total() >= IDS.into() {
        Some(Overflow::Elements(workload.data.total()))
    } else if threads.total() > IDS.into() {
        Some(Overflow::Threads(threads.total()))
    } else {
        None
    }
}
