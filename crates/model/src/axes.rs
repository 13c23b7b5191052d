//! One value for each of x, y and z.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::format::joined;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// The axes of something with `rank` dimensions.
    pub fn first(rank: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::ALL.into_iter().take(rank)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::Y => "y",
            Self::Z => "z",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PerAxis<T = u64> {
    pub x: T,
    pub y: T,
    pub z: T,
}

pub const fn xyz<T>(x: T, y: T, z: T) -> PerAxis<T> {
    PerAxis { x, y, z }
}

impl<T> PerAxis<T> {
    pub fn from_fn(mut value: impl FnMut(Axis) -> T) -> Self {
        xyz(value(Axis::X), value(Axis::Y), value(Axis::Z))
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> PerAxis<U> {
        xyz(change(self.x), change(self.y), change(self.z))
    }

    pub fn zip<U, V>(self, other: PerAxis<U>, mut combine: impl FnMut(T, U) -> V) -> PerAxis<V> {
        xyz(combine(self.x, other.x), combine(self.y, other.y), combine(self.z, other.z))
    }

    pub fn with(mut self, axis: Axis, value: T) -> Self {
        self[axis] = value;
        self
    }

    pub fn to_array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }

    /// The values of the first `rank` axes.
    pub fn leading(self, rank: usize) -> Vec<T> {
        self.to_array().into_iter().take(rank).collect()
    }
}

impl PerAxis<bool> {
    pub fn all(self) -> bool {
        self.x && self.y && self.z
    }

    pub fn any(self) -> bool {
        self.x || self.y || self.z
    }

    pub fn first_true(self) -> Option<Axis> {
        Axis::ALL.into_iter().find(|&axis| self[axis])
    }
}

impl PerAxis<i64> {
    /// None if any is negative.
    pub fn unsigned(self) -> Option<PerAxis> {
        self.map(|value| value >= 0).all().then(|| self.map(|value| value as u64))
    }
}

impl PerAxis {
    pub const ZERO: Self = xyz(0, 0, 0);
    pub const ONE: Self = xyz(1, 1, 1);

    pub const fn splat(value: u64) -> Self {
        xyz(value, value, value)
    }

    /// Takes up to three values, and gives `missing` to the axes that are left.
    pub fn padded(values: &[u64], missing: u64) -> Self {
        Self::from_fn(|axis| values.get(axis as usize).copied().unwrap_or(missing))
    }

    pub fn signed(self) -> PerAxis<i64> {
        self.map(|value| value as i64)
    }

    /// Saturates, though nothing within Threadgrid's limits comes that far.
    pub fn product(self) -> u128 {
        (u128::from(self.x) * u128::from(self.y)).saturating_mul(self.z.into())
    }

    /// How many axes a size uses: up to the last one that is not 1.
    pub fn rank(self) -> usize {
        match self {
            Self { y: 1, z: 1, .. } => 1,
            Self { z: 1, .. } => 2,
            _ => 3,
        }
    }

    /// Of equal ones, the last.
    pub fn longest_axis(self) -> Axis {
        Axis::ALL.into_iter().max_by_key(|&axis| self[axis]).unwrap_or(Axis::X)
    }

    pub fn swapped(self, first: Axis, second: Axis) -> Self {
        self.with(first, self[second]).with(second, self[first])
    }

    pub fn join(self, separator: &str) -> String {
        joined(&self.to_array(), separator)
    }
}

impl<T> Index<Axis> for PerAxis<T> {
    type Output = T;

    fn index(&self, axis: Axis) -> &T {
        match axis {
            Axis::X => &self.x,
            Axis::Y => &self.y,
            Axis::Z => &self.z,
        }
    }
}

impl<T> IndexMut<Axis> for PerAxis<T> {
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        match axis {
            Axis::X => &mut self.x,
            Axis::Y => &mut self.y,
            Axis::Z => &mut self.z,
        }
    }
}

impl<T> From<[T; 3]> for PerAxis<T> {
    fn from([x, y, z]: [T; 3]) -> Self {
        Self { x, y, z }
    }
}

/// `(9, 7, 0)`
impl fmt::Display for PerAxis {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "({})", self.join(", "))
    }
}

/// Numbers the places of a box row by row, x changing fastest.
pub fn flatten(place: PerAxis, sizes: PerAxis) -> u64 {
    (place.z * sizes.y + place.y) * sizes.x + place.x
}

pub fn unflatten(index: u64, sizes: PerAxis) -> PerAxis {
    let row = index / sizes.x;
    xyz(index % sizes.x, row % sizes.y, row / sizes.y)
}
