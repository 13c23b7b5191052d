//! A launch, and the conversions between the IDs of its threads.

use super::{
    Extent, GlobalId, GroupCount, GroupId, GroupSize, IdKind, LocalId, SizeError, Thread, Triple,
    flatten, per_axis, rank, sizing, unflatten,
};

/// What the arguments of the host's call count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Groups,
    /// The groups on the far edges are then smaller, unless the size divides evenly.
    Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub const HOME_THREAD: GlobalId = GlobalId([9, 7, 0]);

    /// For launches written in the source, which tests show to be in range.
    pub const fn literal(size: Triple, groups: Triple) -> Self {
        Self {
            size: GroupSize::literal(size),
            extent: Extent([size[0] * groups[0], size[1] * groups[1], size[2] * groups[2]]),
            unit: Unit::Groups,
        }
    }

    pub fn new(size: GroupSize, unit: Unit, arguments: Triple) -> Result<Self, SizeError> {
        let extent = match unit {
            Unit::Groups => {
                Extent::at_most(arguments, [GroupCount::MAX_AXIS; 3])?;
                Self::literal(size.axes(), arguments).extent
            }
            Unit::Threads => {
                Extent::at_most(arguments, size.axes().map(|n| n * GroupCount::MAX_AXIS))?
            }
        };
        Ok(Self { size, extent, unit })
    }

    /// The same call with another group size.
    pub fn with_size(self, size: Triple) -> Result<Self, SizeError> {
        Self::new(GroupSize::new(size)?, self.unit, self.arguments())
    }

    pub fn with_arguments(self, arguments: Triple) -> Result<Self, SizeError> {
        Self::new(self.size, self.unit, arguments)
    }

    /// The same groups, from a call that counts `unit`. Counting groups fills up the edge groups.
    pub fn counting(self, unit: Unit) -> Self {
        match unit {
            Unit::Groups => Self::literal(self.size.axes(), self.groups().0),
            Unit::Threads => Self { unit, ..self },
        }
    }

    /// Halves the longest axis of groups until the launch `fits`, or is down to one group.
    pub fn halved_until(self, fits: &dyn Fn(&Self) -> bool) -> Self {
        let mut launch = self.counting(Unit::Groups);
        while !fits(&launch) && launch.groups().total() > 1 {
            let mut groups = launch.groups().0;
            let longest = (0..3).max_by_key(|&axis| groups[axis]).unwrap_or(0);
            groups[longest] = groups[longest].div_ceil(2);
            launch = Self::literal(self.size.axes(), groups);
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
    pub fn arguments(&self) -> Triple {
        match self.unit {
            Unit::Groups => self.groups().0,
            Unit::Threads => self.extent.0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.extent.0.contains(&0)
    }

    pub fn has_partial_groups(&self) -> bool {
        self.counting(Unit::Groups).extent != self.extent
    }

    /// How many axes are in use.
    pub fn rank(&self) -> usize {
        rank(self.extent.0).max(rank(self.size.axes()))
    }

    /// The size of one group, which only an edge group has smaller than `size`.
    pub fn size_of(&self, group: GroupId) -> Triple {
        let first = self.global_id(group, LocalId([0; 3])).0;
        per_axis(|axis| self.size.axes()[axis].min(self.extent.0[axis].saturating_sub(first[axis])))
    }

    /// A group's first global ID, and the one just past its last on every axis.
    pub fn corners(&self, group: GroupId) -> (Triple, Triple) {
        let corner = |local: Triple| self.global_id(group, LocalId(local)).0;
        (corner([0; 3]), corner(self.size_of(group)))
    }

    pub fn global_id(&self, group: GroupId, local: LocalId) -> GlobalId {
        let size = self.size.axes();
        GlobalId(per_axis(|axis| group.0[axis] * size[axis] + local.0[axis]))
    }

    pub fn thread(&self, global: GlobalId) -> Option<Thread> {
        self.extent.contains(global.0).then(|| {
            let size = self.size.axes();
            let group = GroupId(per_axis(|axis| global.0[axis] / size[axis]));
            let local = LocalId(per_axis(|axis| global.0[axis] % size[axis]));
            let index = flatten(local.0, self.size_of(group));
            Thread { group, local, global, index }
        })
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

    /// Where the selection goes when one of its IDs is edited. An index is `value[0]`.
    pub fn move_thread(
        &self,
        from: &Thread,
        kind: IdKind,
        value: Triple,
    ) -> Result<Thread, OutOfRange> {
        let own_size = self.size_of(from.group);
        let range = match kind {
            IdKind::Group => self.groups().0,
            IdKind::Local => own_size,
            IdKind::Global => self.extent.0,
            IdKind::Index => [own_size.iter().product(), 1, 1],
        };
        let moved = Extent(range).contains(value).then(|| match kind {
            IdKind::Group => self.nearest_in_group(GroupId(value), from.local),
            IdKind::Local => self.nearest_in_group(from.group, LocalId(value)),
            IdKind::Global => self.thread(GlobalId(value)),
            IdKind::Index => {
                self.nearest_in_group(from.group, LocalId(unflatten(value[0], own_size)))
            }
        });
        moved.flatten().ok_or_else(|| OutOfRange {
            last: range[..from.id(kind).len()].iter().map(|size| size - 1).collect(),
        })
    }
}
