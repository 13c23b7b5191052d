//! Holds a launch against an API's limits, and finds a launch that keeps to them.

use super::launch::Unit;
use super::{Api, Axis, GroupSize, Launch, PerAxis, sizing};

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
    pub size: PerAxis,
    pub threads: u64,
    pub groups: PerAxis,
    /// Who lets a device take more groups on x, in a launch with one row of them.
    pub allows_long_row: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    ThreadsPerGroup,
    SizeAxis(Axis),
    GroupsAxis(Axis),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    pub quantity: Quantity,
    pub value: u64,
    pub limit: u64,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Violation(Violation),
    /// A call that counts threads passed no multiple of the group size.
    PartialGroups,
    EmptyLaunch,
}

/// Another launch that runs at least as many threads, within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaunchFix {
    /// Every thread keeps its global ID.
    Regroup(Launch),
    /// The group count of this axis trades places with that of x.
    SwapWithX(Launch, Axis),
    /// A row of groups is folded into y, so the kernel has to unfold it.
    Fold(Launch),
}

impl LaunchFix {
    pub fn launch(self) -> Launch {
        let (Self::Regroup(launch) | Self::SwapWithX(launch, _) | Self::Fold(launch)) = self;
        launch
    }
}

impl Limits {
    pub fn violations(&self, launch: &Launch) -> Vec<Violation> {
        let size = launch.size();
        let groups = launch.groups().0;
        let mut found = Vec::new();
        let mut hold = |quantity: Quantity, value: u64, limit: u64| {
            if value > limit {
                found.push(Violation {
                    quantity,
                    value,
                    limit,
                    limits: self.for_quantity(quantity, launch),
                });
            }
        };
        hold(Quantity::ThreadsPerGroup, size.total(), self.threads);
        for axis in Axis::ALL {
            hold(Quantity::SizeAxis(axis), size[axis], self.size[axis]);
            hold(Quantity::GroupsAxis(axis), groups[axis], self.groups[axis]);
        }
        found
    }

    /// Whether a specification gives these numbers, as opposed to what devices usually offer.
    pub fn is_stated(&self) -> bool {
        self.strictness != Strictness::BeyondUsual
    }

    fn for_quantity(&self, quantity: Quantity, launch: &Launch) -> Self {
        match self.allows_long_row {
            Some(source)
                if quantity == Quantity::GroupsAxis(Axis::X) && launch.groups().rank() == 1 =>
            {
                Self { strictness: Strictness::BeyondPromise, source, ..*self }
            }
            _ => *self,
        }
    }

    /// The fixes that work, the least intrusive first.
    pub fn fixes(&self, launch: &Launch) -> Vec<LaunchFix> {
        let allowed = self.shrink(launch.size().axes());
        let shrunk = regroup(launch, allowed);
        let candidates = [
            self.grow(allowed, launch)
                .and_then(|size| regroup(launch, size))
                .map(LaunchFix::Regroup),
            shrunk.and_then(|launch| self.swap(&launch)),
            shrunk.and_then(|launch| self.fold(&launch)),
        ];
        let mut fixes: Vec<LaunchFix> = candidates.into_iter().flatten().collect();
        fixes.retain(|fix| self.violations(&fix.launch()).is_empty());
        fixes
    }

    /// An allowed group size. An axis that has to give way drops to a power of two.
    pub fn shrink(&self, size: PerAxis) -> PerAxis {
        let mut size = size.zip(self.size, u64::min);
        while size.product() > self.threads.into() {
            let longest = size.longest_axis();
            size[longest] = size[longest].next_power_of_two() / 2;
        }
        size
    }

    fn grow(&self, mut size: PerAxis, launch: &Launch) -> Option<PerAxis> {
        for axis in Axis::ALL {
            let least = launch.extent()[axis].div_ceil(self.groups[axis]);
            if least > size[axis] {
                // A row of 64 fills whole waves on common hardware; the bare minimum might not.
                let floor = if launch.rank() == 1 { 64 } else { 1 };
                size[axis] = least.checked_next_power_of_two()?.max(floor);
            }
        }
        Some(size)
    }

    fn swap(&self, launch: &Launch) -> Option<LaunchFix> {
        let groups = launch.groups();
        let axis = [Axis::Y, Axis::Z].into_iter().find(|&axis| groups[axis] > self.groups[axis])?;
        let swapped = launch.with_arguments(groups.swapped(Axis::X, axis)).ok()?;
        Some(LaunchFix::SwapWithX(swapped, axis))
    }

    fn fold(&self, launch: &Launch) -> Option<LaunchFix> {
        let groups = launch.groups().0;
        if launch.extent().rank() > 1 || groups.x <= self.groups.x {
            return None;
        }
        launch.with_arguments(sizing::fold(groups.x, self.groups.x)).ok().map(LaunchFix::Fold)
    }
}

/// The same threads, or a few more, in groups of another size.
fn regroup(launch: &Launch, size: PerAxis) -> Option<Launch> {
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
    let mut violations: Vec<Violation> = Vec::new();
    for violation in spec.limits.iter().flat_map(|limits| limits.violations(launch)) {
        if violations.iter().all(|known| known.quantity != violation.quantity) {
            violations.push(violation);
        }
    }
    let mut problems: Vec<Problem> = violations.into_iter().map(Problem::Violation).collect();
    if spec.needs_whole_groups && launch.has_partial_groups() {
        problems.push(Problem::PartialGroups);
    }
    if spec.rejects_empty_launch && launch.is_empty() {
        problems.push(Problem::EmptyLaunch);
    }
    problems
}

/// What keeps a launch from running on an ordinary device: the problems under the loosest limits.
pub fn blocking_problems(api: Api, launch: &Launch) -> Vec<Problem> {
    let loosest =
        api.spec().limits.first().map(|limits| limits.violations(launch)).unwrap_or_default();
    let mut found = problems(api, launch);
    found.retain(|problem| match problem {
        Problem::Violation(violation) => loosest.contains(violation),
        _ => true,
    });
    found
}

impl Problem {
    /// No device takes the launch, as opposed to only some.
    pub fn is_illegal(&self) -> bool {
        match self {
            Self::Violation(violation) => violation.limits.strictness == Strictness::Illegal,
            Self::PartialGroups => false,
            Self::EmptyLaunch => true,
        }
    }

    pub fn fixes(&self, launch: &Launch) -> Vec<LaunchFix> {
        match self {
            Self::Violation(violation) => violation.limits.fixes(launch),
            Self::PartialGroups => {
                vec![LaunchFix::Regroup(launch.counting(Unit::Groups).counting(Unit::Threads))]
            }
            Self::EmptyLaunch => Vec::new(),
        }
    }
}
