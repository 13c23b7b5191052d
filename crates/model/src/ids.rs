//! Sizes and IDs. All are three integers; mixing them up is the mistake that we teach people to
//! avoid, so each has its own type.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::axes::{Axis, PerAxis};

/// Which group of the launch: `SV_GroupID`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroupId(pub PerAxis);

/// Where inside a group: `SV_GroupThreadID`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LocalId(pub PerAxis);

/// Where in the whole launch: `SV_DispatchThreadID`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GlobalId(pub PerAxis);

/// A size that is past Threadgrid's own limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeError {
    Zero(Axis),
    AxisTooLarge(Axis, u64),
    TotalTooLarge(u128),
}

fn check_range(sizes: PerAxis, least: u64, most: PerAxis) -> Result<(), SizeError> {
    for axis in Axis::ALL {
        if sizes[axis] < least {
            return Err(SizeError::Zero(axis));
        }
        if sizes[axis] > most[axis] {
            return Err(SizeError::AxisTooLarge(axis, most[axis]));
        }
    }
    Ok(())
}

/// Threads in one group, per axis: `numthreads`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroupSize(PerAxis);

impl GroupSize {
    pub const MAX_AXIS: u64 = 65_535;
    pub const MAX_TOTAL: u128 = 1 << 24;

    pub fn new(sizes: PerAxis) -> Result<Self, SizeError> {
        check_range(sizes, 1, PerAxis::splat(Self::MAX_AXIS))?;
        if sizes.product() > Self::MAX_TOTAL {
            return Err(SizeError::TotalTooLarge(Self::MAX_TOTAL));
        }
        Ok(Self(sizes))
    }

    /// For sizes written in the source, which tests show to be in range.
    pub const fn literal(sizes: PerAxis) -> Self {
        Self(sizes)
    }

    pub const fn axes(self) -> PerAxis {
        self.0
    }

    pub fn total(self) -> u64 {
        self.x * self.y * self.z
    }
}

/// Groups in the launch, per axis: the arguments of `Dispatch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupCount(pub PerAxis);

impl GroupCount {
    pub const MAX_AXIS: u64 = u32::MAX as u64;

    pub fn total(self) -> u128 {
        self.product()
    }
}

/// Threads or data elements, per axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extent(pub PerAxis);

impl Extent {
    pub const MAX_ELEMENTS: u128 = 1 << 120;

    /// The size of some data, which has at least one element.
    pub fn of_data(sizes: PerAxis) -> Result<Self, SizeError> {
        check_range(sizes, 1, PerAxis::splat(u64::MAX))?;
        if sizes.product() > Self::MAX_ELEMENTS {
            return Err(SizeError::TotalTooLarge(Self::MAX_ELEMENTS));
        }
        Ok(Self(sizes))
    }

    pub fn at_most(sizes: PerAxis, most: PerAxis) -> Result<Self, SizeError> {
        check_range(sizes, 0, most)?;
        Ok(Self(sizes))
    }

    pub fn total(self) -> u128 {
        self.product()
    }

    pub fn is_empty(self) -> bool {
        self.total() == 0
    }

    pub fn contains(self, place: PerAxis) -> bool {
        place.zip(self.0, |at, size| at < size).all()
    }

    /// The nearest place inside, unless there is none.
    pub fn nearest(self, place: PerAxis) -> Option<PerAxis> {
        if self.is_empty() {
            return None;
        }
        Some(place.zip(self.0, |at, size| at.min(size - 1)))
    }
}

/// Lets `id.x` and `size[axis]` be read, while a whole value of one type cannot pass for another.
macro_rules! deref_to_axes {
    ($($name:ty),*) => {
        $(impl Deref for $name {
            type Target = PerAxis;

            fn deref(&self) -> &PerAxis {
                &self.0
            }
        })*
    };
}

deref_to_axes!(GroupId, LocalId, GlobalId, GroupSize, GroupCount, Extent);

/// The four IDs. The names are those of links and test ids.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    EnumString,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
pub enum IdKind {
    #[strum(serialize = "group-id")]
    Group,
    #[strum(serialize = "group-thread-id")]
    Local,
    #[strum(serialize = "dispatch-thread-id")]
    Global,
    #[strum(serialize = "group-index")]
    Index,
}

/// One thread, by all four of its IDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thread {
    pub group: GroupId,
    pub local: LocalId,
    pub global: GlobalId,
    pub index: u64,
}

impl Thread {
    /// Three numbers, or one for the index.
    pub fn id(&self, kind: IdKind) -> Vec<u64> {
        match kind {
            IdKind::Group => self.group.leading(3),
            IdKind::Local => self.local.leading(3),
            IdKind::Global => self.global.leading(3),
            IdKind::Index => vec![self.index],
        }
    }
}
