//! How many groups some data needs, and the usual ways to get that wrong. The lesson, the quiz
//! and Check all draw on these.

use strum::{IntoStaticStr, VariantArray};

use super::{Extent, GroupCount, GroupSize, Triple, per_axis};

pub fn groups_for(data: Extent, size: GroupSize) -> GroupCount {
    GroupCount(per_axis(|axis| data.0[axis].div_ceil(size.axes()[axis])))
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
    pub fn groups(self, data: Extent, size: GroupSize) -> Triple {
        let sizes = size.axes();
        let [x, y, z] = groups_for(data, size).0;
        // Nobody divides on an axis that neither the data nor the group uses.
        let divided = |extra: u64| {
            per_axis(|axis| match (data.0[axis], sizes[axis]) {
                (1, 1) => 1,
                (elements, size) => (elements / size).saturating_add(extra),
            })
        };
        match self {
            Self::RoundedDown => divided(0),
            Self::AlwaysPlusOne => divided(1),
            Self::ThreadsAsGroups => data.0,
            Self::SwappedAxes => [y, x, z],
        }
    }

    /// Whether `groups` is wrong, and wrong only as this mistake would make it.
    pub fn explains(self, groups: Triple, data: Extent, size: GroupSize) -> bool {
        let right = groups_for(data, size).0;
        let mistaken = self.groups(data, size);
        // A swap takes two axes; the others can be made on one axis alone.
        let fits = |axis: usize| {
            groups[axis] == mistaken[axis]
                || (groups[axis] == right[axis] && self != Self::SwappedAxes)
        };
        groups != right && (0..3).all(fits)
    }
}
