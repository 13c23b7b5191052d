//! Sizes and IDs. All are three integers; mixing them up is the mistake that we teach people to
//! avoid, so each has its own type.

use strum::{EnumString, IntoStaticStr, VariantArray};

/// The bare x, y and z of a size or an ID.
pub type Triple = [u64; 3];

pub fn per_axis(value: impl FnMut(usize) -> u64) -> Triple {
    std::array::from_fn(value)
}

/// Saturates, though nothing within Threadgrid's limits comes that far.
pub fn product(sizes: Triple) -> u128 {
    (u128::from(sizes[0]) * u128::from(sizes[1])).saturating_mul(sizes[2].into())
}

/// How many axes a size uses: up to the last one that is not 1.
pub fn rank(sizes: Triple) -> usize {
    sizes.iter().rposition(|&size| size != 1).unwrap_or(0) + 1
}

/// Numbers the places of a box row by row, x changing fastest.
pub fn flatten([x, y, z]: Triple, sizes: Triple) -> u64 {
    (z * sizes[1] + y) * sizes[0] + x
}

pub fn unflatten(index: u64, sizes: Triple) -> Triple {
    let row = index / sizes[0];
    [index % sizes[0], row % sizes[1], row / sizes[1]]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    pub fn name(self) -> &'static str {
        ["x", "y", "z"][self as usize]
    }
}

/// Which group of the launch: `SV_GroupID`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupId(pub Triple);

/// Where inside a group: `SV_GroupThreadID`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalId(pub Triple);

/// Where in the whole launch: `SV_DispatchThreadID`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GlobalId(pub Triple);

/// A size that is past Threadgrid's own limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeError {
    Zero(Axis),
    AxisTooLarge(Axis, u64),
    TotalTooLarge(u128),
}

fn within(sizes: Triple, least: u64, most: Triple) -> Result<Triple, SizeError> {
    for axis in Axis::ALL {
        let size = sizes[axis as usize];
        let most = most[axis as usize];
        if size < least {
            return Err(SizeError::Zero(axis));
        }
        if size > most {
            return Err(SizeError::AxisTooLarge(axis, most));
        }
    }
    Ok(sizes)
}

/// Threads in one group, per axis: `numthreads`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupSize(Triple);

impl GroupSize {
    pub const MAX_AXIS: u64 = 65_535;
    pub const MAX_TOTAL: u128 = 1 << 24;

    pub fn new(sizes: Triple) -> Result<Self, SizeError> {
        within(sizes, 1, [Self::MAX_AXIS; 3])?;
        if product(sizes) > Self::MAX_TOTAL {
            return Err(SizeError::TotalTooLarge(Self::MAX_TOTAL));
        }
        Ok(Self(sizes))
    }

    /// For sizes written in the source, which tests show to be in range.
    pub const fn literal(sizes: Triple) -> Self {
        Self(sizes)
    }

    pub fn axes(self) -> Triple {
        self.0
    }

    pub fn total(self) -> u64 {
        self.0.iter().product()
    }
}

/// Groups in the launch, per axis: the arguments of `Dispatch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupCount(pub Triple);

impl GroupCount {
    pub const MAX_AXIS: u64 = u32::MAX as u64;

    pub fn total(self) -> u128 {
        product(self.0)
    }
}

/// Threads or data elements, per axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent(pub Triple);

impl Extent {
    pub const MAX_ELEMENTS: u128 = 1 << 120;

    /// The size of some data, which has at least one element.
    pub fn of_data(sizes: Triple) -> Result<Self, SizeError> {
        within(sizes, 1, [u64::MAX; 3])?;
        if product(sizes) > Self::MAX_ELEMENTS {
            return Err(SizeError::TotalTooLarge(Self::MAX_ELEMENTS));
        }
        Ok(Self(sizes))
    }

    pub fn at_most(sizes: Triple, most: Triple) -> Result<Self, SizeError> {
        within(sizes, 0, most).map(Self)
    }

    pub fn total(self) -> u128 {
        product(self.0)
    }

    pub fn contains(self, place: Triple) -> bool {
        (0..3).all(|axis| place[axis] < self.0[axis])
    }

    /// The nearest place inside, unless there is none.
    pub fn nearest(self, place: Triple) -> Option<Triple> {
        (!self.0.contains(&0)).then(|| per_axis(|axis| place[axis].min(self.0[axis] - 1)))
    }
}

/// The four IDs. The names are those of links and test ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thread {
    pub group: GroupId,
    pub local: LocalId,
    pub global: GlobalId,
    pub index: u64,
}

impl Thread {
    /// Three numbers, or one for the index.
    pub fn id(&self, kind: IdKind) -> &[u64] {
        match kind {
            IdKind::Group => &self.group.0,
            IdKind::Local => &self.local.0,
            IdKind::Global => &self.global.0,
            IdKind::Index => std::slice::from_ref(&self.index),
        }
    }
}

pub fn joined(values: &[u64], separator: &str) -> String {
    let mut text = String::new();
    for (position, value) in values.iter().enumerate() {
        if position > 0 {
            text.push_str(separator);
        }
        text.push_str(&value.to_string());
    }
    text
}

/// `(9, 7, 0)`, or a lone number as it is.
pub fn tuple(values: &[u64]) -> String {
    match values {
        [only] => only.to_string(),
        _ => format!("({})", joined(values, ", ")),
    }
}

/// `1,048,576`. English and Korean group digits alike.
pub fn grouped(count: u128) -> String {
    let mut text = count.to_string();
    let mut comma = text.len();
    while comma > 3 {
        comma -= 3;
        text.insert(comma, ',');
    }
    text
}
