//! How many groups some data needs, and the usual ways to get that wrong. The lesson, the quiz
//! and Check all draw on these.

use strum::{IntoStaticStr, VariantArray};

use super::{Axis, Extent, GroupCount, GroupSize, PerAxis};

pub fn groups_for(data: Extent, size: GroupSize) -> GroupCount {
    GroupCount(data.zip(size.axes(), u64::div_ceil))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum SizingMistake {
    RoundedDown,
    AlwaysPlusOne,
    ThreadsAsGroups,
    SwappedAxes,
}

impl SizingMistake {
    /// The group count that this mistake arrives at.
    pub fn groups(self, data: Extent, size: GroupSize) -> PerAxis {
        // Nobody divides on an axis that neither the data nor the group uses.
        let divided = |extra: u64| {
            data.zip(size.axes(), |elements, size| match (elements, size) {
                (1, 1) => 1,
                _ => (elements / size).saturating_add(extra),
            })
        };
        match self {
            Self::RoundedDown => divided(0),
            Self::AlwaysPlusOne => divided(1),
            Self::ThreadsAsGroups => data.0,
            Self::SwappedAxes => groups_for(data, size).swapped(Axis::X, Axis::Y),
        }
    }

    /// Whether `groups` is wrong, and wrong only as this mistake would make it.
    pub fn explains(self, groups: PerAxis, data: Extent, size: GroupSize) -> bool {
        let right = groups_for(data, size).0;
        let mistaken = self.groups(data, size);
        // A swap takes two axes; the others can be made on one axis alone.
        let fits = |axis: Axis| {
            groups[axis] == mistaken[axis]
                || (groups[axis] == right[axis] && self != Self::SwappedAxes)
        };
        groups != right && PerAxis::from_fn(fits).all()
    }
}

/// A row of groups as the fewest equal rows that are no longer than `longest`.
pub fn fold(groups: u64, longest: u64) -> PerAxis {
    let rows = groups.div_ceil(longest);
    PerAxis { x: groups.div_ceil(rows), y: rows, z: 1 }
}
