//! Holds a launch against an API's limits, and finds a launch that keeps to them.

use super::launch::Unit;
use super::{Api, Axis, GroupSize, Launch, Triple, product, rank, sizing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// No device takes it.
    Illegal,
    /// More than every device promises. Many offer more.
    BeyondPromise,
    /// More than a device gives unless the program asks.
    BeyondDefault,
    /// Nothing is promised, and this is more than devices are known to offer.
    BeyondUsual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub strictness: Strictness,
    /// Who sets these numbers.
    pub source: &'static str,
    pub size: Triple,
    pub threads: u64,
    pub groups: Triple,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    ThreadsPerGroup,
    SizeAxis(Axis),
    GroupsAxis(Axis),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excess {
    pub quantity: Quantity,
    pub value: u64,
    pub limit: u64,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Excess(Excess),
    /// A call that counts threads passed no multiple of the group size.
    PartialGroups,
    EmptyLaunch,
}

/// Another launch that runs at least as many threads, within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Every thread keeps its global ID.
    Regroup(Launch),
    /// The group count of this axis trades places with that of x.
    SwapWithX(Launch, Axis),
    /// A row of groups is folded into y, so the kernel has to unfold it.
    Fold(Launch),
}

impl Remedy {
    pub fn launch(self) -> Launch {
        let (Self::Regroup(launch) | Self::SwapWithX(launch, _) | Self::Fold(launch)) = self;
        launch
    }
}

impl Limits {
    pub fn excesses(&self, launch: &Launch) -> Vec<Excess> {
        let (size, groups) = (launch.size(), launch.groups().0);
        let mut found = Vec::new();
        let mut hold = |quantity: Quantity, value: u64, limit: u64| {
            if value > limit {
                found.push(Excess { quantity, value, limit, limits: *self });
            }
        };
        hold(Quantity::ThreadsPerGroup, size.total(), self.threads);
        for axis in Axis::ALL {
            let at = axis as usize;
            hold(Quantity::SizeAxis(axis), size.axes()[at], self.size[at]);
            hold(Quantity::GroupsAxis(axis), groups[at], self.groups[at]);
        }
        found
    }

    /// The remedies that work, the least intrusive first.
    pub fn remedies(&self, launch: &Launch) -> Vec<Remedy> {
        let allowed = self.shrink(launch.size().axes());
        let shrunk = regroup(launch, allowed);
        let candidates = [
            self.grow(allowed, launch).and_then(|size| regroup(launch, size)).map(Remedy::Regroup),
            shrunk.and_then(|launch| self.swap(&launch)),
            shrunk.and_then(|launch| self.fold(&launch)),
        ];
        let mut remedies: Vec<Remedy> = candidates.into_iter().flatten().collect();
        remedies.retain(|remedy| self.excesses(&remedy.launch()).is_empty());
        remedies
    }

    /// The nearest group size that is allowed.
    pub fn shrink(&self, mut size: Triple) -> Triple {
        for (length, limit) in size.iter_mut().zip(self.size) {
            *length = (*length).min(limit);
        }
        while product(size) > self.threads.into() {
            let longest = (0..3).max_by_key(|&axis| size[axis]).unwrap_or(0);
            size[longest] = size[longest].div_ceil(2);
        }
        size
    }

    fn grow(&self, mut size: Triple, launch: &Launch) -> Option<Triple> {
        for (axis, length) in size.iter_mut().enumerate() {
            let least = launch.extent().0[axis].div_ceil(self.groups[axis]);
            if least > *length {
                // A row of 64 fills whole waves on common hardware; the bare minimum might not.
                let floor = if launch.rank() == 1 { 64 } else { 1 };
                *length = least.checked_next_power_of_two()?.max(floor);
            }
        }
        Some(size)
    }

    fn swap(&self, launch: &Launch) -> Option<Remedy> {
        let mut groups = launch.groups().0;
        let axis = (1..3).find(|&axis| groups[axis] > self.groups[axis])?;
        groups.swap(0, axis);
        Some(Remedy::SwapWithX(launch.with_arguments(groups).ok()?, Axis::ALL[axis]))
    }

    fn fold(&self, launch: &Launch) -> Option<Remedy> {
        let groups = launch.groups().0;
        if rank(launch.extent().0) > 1 || groups[0] <= self.groups[0] {
            return None;
        }
        let rows = groups[0].div_ceil(self.groups[0]);
        launch.with_arguments([groups[0].div_ceil(rows), rows, 1]).ok().map(Remedy::Fold)
    }
}

/// The same threads, or a few more, in groups of another size.
fn regroup(launch: &Launch, size: Triple) -> Option<Launch> {
    let size = GroupSize::new(size).ok()?;
    let arguments = match launch.unit() {
        Unit::Groups => sizing::groups_for(launch.extent(), size).0,
        Unit::Threads => launch.extent().0,
    };
    Launch::new(size, launch.unit(), arguments).ok()
}

/// Each broken limit once, under the loosest set that it breaks.
pub fn problems(api: Api, launch: &Launch) -> Vec<Problem> {
    let spec = api.spec();
    let mut excesses: Vec<Excess> = Vec::new();
    for excess in spec.limits.iter().flat_map(|limits| limits.excesses(launch)) {
        if excesses.iter().all(|known| known.quantity != excess.quantity) {
            excesses.push(excess);
        }
    }
    let mut problems: Vec<Problem> = excesses.into_iter().map(Problem::Excess).collect();
    if spec.needs_whole_groups && launch.has_partial_groups() {
        problems.push(Problem::PartialGroups);
    }
    if spec.rejects_empty_launch && launch.is_empty() {
        problems.push(Problem::EmptyLaunch);
    }
    problems
}

impl Problem {
    pub fn remedies(&self, launch: &Launch) -> Vec<Remedy> {
        match self {
            Self::Excess(excess) => excess.limits.remedies(launch),
            Self::PartialGroups => {
                vec![Remedy::Regroup(launch.counting(Unit::Groups).counting(Unit::Threads))]
            }
            Self::EmptyLaunch => Vec::new(),
        }
    }
}
