//! A launch, and the conversions between the IDs of its threads.

use serde::{Deserialize, Serialize};

use super::{
    Extent, GlobalId, GroupCount, GroupId, GroupSize, IdKind, LocalId, PerAxis, SizeError, Thread,
    flatten, sizing, unflatten, xyz,
};

/// What the arguments of the host's call count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    Groups,
    /// The groups on the far edges are then smaller, unless the size divides evenly.
    Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Launch {
    size: GroupSize,
    extent: Extent,
    unit: Unit,
}

/// An ID that no thread of the launch has, with the largest one that some thread does have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutOfRange {
    pub last: Vec<u64>,
}

impl Launch {
    pub const HOME: Self = Self::literal([4, 4, 1], [3, 2, 1]);
    pub const HOME_THREAD: GlobalId = GlobalId(xyz(9, 7, 0));

    /// For launches written in the source, which tests show to be in range.
    pub const fn literal([x, y, z]: [u64; 3], [across, down, deep]: [u64; 3]) -> Self {
        Self::of_groups(GroupSize::literal(xyz(x, y, z)), xyz(across, down, deep))
    }

    /// For counts that are known to be in range.
    pub const fn of_groups(size: GroupSize, groups: PerAxis) -> Self {
        let PerAxis { x, y, z } = size.axes();
        let extent = Extent(xyz(x * groups.x, y * groups.y, z * groups.z));
        Self { size, extent, unit: Unit::Groups }
    }

    pub fn new(size: GroupSize, unit: Unit, arguments: PerAxis) -> Result<Self, SizeError> {
        let extent = match unit {
            Unit::Groups => {
                Extent::at_most(arguments, PerAxis::splat(GroupCount::MAX_AXIS))?;
                Self::of_groups(size, arguments).extent
            }
            Unit::Threads => {
                Extent::at_most(arguments, size.axes().map(|n| n * GroupCount::MAX_AXIS))?
            }
        };
        Ok(Self { size, extent, unit })
    }

    /// The same call with another group size.
    pub fn with_size(self, size: PerAxis) -> Result<Self, SizeError> {
        Self::new(GroupSize::new(size)?, self.unit, self.arguments())
    }

    pub fn with_arguments(self, arguments: PerAxis) -> Result<Self, SizeError> {
        Self::new(self.size, self.unit, arguments)
    }

    /// The same groups, from a call that counts `unit`. Counting groups fills up the edge groups.
    pub fn counting(self, unit: Unit) -> Self {
        match unit {
            Unit::Groups => Self::of_groups(self.size, self.groups().0),
            Unit::Threads => Self { unit, ..self },
        }
    }

    /// Halves the longest axis of groups until the launch `fits`, or is down to one group.
    pub fn halved_until(self, fits: &dyn Fn(&Self) -> bool) -> Self {
        let mut launch = self.counting(Unit::Groups);
        while !fits(&launch) && launch.groups().total() > 1 {
            let mut groups = launch.groups().0;
            let longest = groups.longest_axis();
            groups[longest] = groups[longest].div_ceil(2);
            launch = Self::of_groups(self.size, groups);
        }
        launch
    }

    pub fn size(&self) -> GroupSize {
        self.size
    }

    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// Threads launched, per axis.
    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn groups(&self) -> GroupCount {
        sizing::groups_for(self.extent, self.size)
    }

    /// What the host passes to its call.
    pub fn arguments(&self) -> PerAxis {
        match self.unit {
            Unit::Groups => self.groups().0,
            Unit::Threads => self.extent.0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.extent.is_empty()
    }

    /// Whether the two differ at most in what their calls count.
    pub fn has_same_threads(&self, other: &Self) -> bool {
        self.size == other.size && self.extent == other.extent
    }

    pub fn has_partial_groups(&self) -> bool {
        self.counting(Unit::Groups).extent != self.extent
    }

    /// How many axes are in use.
    pub fn rank(&self) -> usize {
        self.extent.rank().max(self.size.rank())
    }

    /// The size of one group, which only an edge group has smaller than `size`.
    pub fn size_of(&self, group: GroupId) -> PerAxis {
        let first = self.global_id(group, LocalId(PerAxis::ZERO)).0;
        self.extent.zip(first, u64::saturating_sub).zip(self.size.axes(), u64::min)
    }

    /// A group's first global ID, and the one just past its last on every axis.
    pub fn corners(&self, group: GroupId) -> (PerAxis, PerAxis) {
        let corner = |local: PerAxis| self.global_id(group, LocalId(local)).0;
        (corner(PerAxis::ZERO), corner(self.size_of(group)))
    }

    pub fn global_id(&self, group: GroupId, local: LocalId) -> GlobalId {
        GlobalId(PerAxis::from_fn(|axis| group[axis] * self.size[axis] + local[axis]))
    }

    pub fn thread(&self, global: GlobalId) -> Option<Thread> {
        if !self.extent.contains(global.0) {
            return None;
        }
        let group = GroupId(global.zip(self.size.axes(), |id, size| id / size));
        let local = LocalId(global.zip(self.size.axes(), |id, size| id % size));
        let index = flatten(local.0, self.size_of(group));
        Some(Thread { group, local, global, index })
    }

    pub fn nearest_thread(&self, global: GlobalId) -> Option<Thread> {
        self.thread(GlobalId(self.extent.nearest(global.0)?))
    }

    /// The thread that stands at, or nearest to, a place in a group.
    pub fn nearest_in_group(&self, group: GroupId, local: LocalId) -> Option<Thread> {
        let group = GroupId(Extent(self.groups().0).nearest(group.0)?);
        let local = LocalId(Extent(self.size_of(group)).nearest(local.0)?);
        self.thread(self.global_id(group, local))
    }

    /// Where the selection goes when one of its IDs is edited. An index is `value.x`.
    pub fn move_thread(
        &self,
        from: &Thread,
        kind: IdKind,
        value: PerAxis,
    ) -> Result<Thread, OutOfRange> {
        let own_size = self.size_of(from.group);
        let range = match kind {
            IdKind::Group => self.groups().0,
            IdKind::Local => own_size,
            IdKind::Global => self.extent.0,
            IdKind::Index => xyz(own_size.product() as u64, 1, 1),
        };
        let out_of_range =
            || OutOfRange { last: range.map(|size| size - 1).leading(from.id(kind).len()) };
        if !Extent(range).contains(value) {
            return Err(out_of_range());
        }
        let moved = match kind {
            IdKind::Group => self.nearest_in_group(GroupId(value), from.local),
            IdKind::Local => self.nearest_in_group(from.group, LocalId(value)),
            IdKind::Global => self.thread(GlobalId(value)),
            IdKind::Index => {
                self.nearest_in_group(from.group, LocalId(unflatten(value.x, own_size)))
            }
        };
        moved.ok_or_else(out_of_range)
    }
}
