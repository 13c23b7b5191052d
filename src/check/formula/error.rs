//! What can be wrong with a formula.

use std::ops::Range;

use crate::model::GlobalId;

pub const MAX_LENGTH: usize = 400;
pub const MAX_NESTING: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Unexpected,
    UnexpectedEnd,
    TooLong,
    TooDeep,
    UnknownName,
    NeedsAxis,
    /// Anything but integers of 32 or 64 bits.
    Unsupported,
    /// With the first thread that does it, unless the divisor is a plain 0.
    DivisionByZero(Option<GlobalId>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormulaError {
    pub in_guard: bool,
    /// In the text as `tidy` leaves it.
    pub span: Range<usize>,
    pub fault: Fault,
}
