//! What a value was computed from, or guarded by.

use std::ops::{BitOr, BitOrAssign};

use crate::finding::Doubt;

/// A set of doubts, and of the kernel's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origins(u64);

/// Those that a value can carry, in the order in which one is named.
const DOUBTS: [Doubt; 7] = [
    Doubt::Undefined,
    Doubt::SampleData,
    Doubt::AtomicOrder,
    Doubt::UnsetVariable,
    Doubt::AssumedValue,
    Doubt::AssumedSize,
    Doubt::AssumedLaunch,
];

impl Origins {
    pub const NONE: Self = Self(0);

    /// It differs from thread to thread of a group, as far as a compiler can tell.
    pub const THREAD: Self = Self(1 << DOUBTS.len());

    pub fn of(doubt: Doubt) -> Self {
        Self(1 << doubt as u8)
    }

    /// Values far down a long list share the last bit.
    pub fn value(position: usize) -> Self {
        Self(1 << (8 + position).min(63))
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn doubt(self) -> Option<Doubt> {
        DOUBTS.get(self.0.trailing_zeros() as usize).copied()
    }
}

impl BitOr for Origins {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Origins {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
