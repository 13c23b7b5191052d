//! The steps after chapter 1, in order.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

/// The names are those of the link's `step`, of saved work, and of the files in course/.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Exercise {
    FirstKernel,
    Guard,
    Rows,
    Downsample,
    Neighbours,
    StrideLoop,

    Barrier,
    Halo,
    Reduce,
    Scan,
    Histogram,
    Matmul,

    Waves,
    Coalesce,
    Transpose,
    Banks,
}

impl Exercise {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// From 2 to 4.
    pub fn chapter(self) -> usize {
        let starts = [Self::Barrier, Self::Waves];
        2 + starts.iter().filter(|&&start| start as usize <= self as usize).count()
    }

    pub fn in_chapter(chapter: usize) -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(move |exercise| exercise.chapter() == chapter)
    }

    pub fn next(self) -> Option<Self> {
        Self::VARIANTS.get(self as usize + 1).copied()
    }

    pub fn previous(self) -> Option<Self> {
        Self::VARIANTS.get((self as usize).checked_sub(1)?).copied()
    }
}
