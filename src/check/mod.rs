//! Holds a launch against a data size, and an index formula against both.

pub mod analysis;
pub mod code;
pub mod formula;
mod pattern;
mod program;
mod verdict;
mod writes;

pub use pattern::Pattern;
pub use verdict::{
    Cause, Diagnosis, FOLDED_GUARD, FOLDED_INDEX, Overflow, Verdict, diagnose, first_violation,
    folding_covers, overflow,
};
pub use writes::{MANY, NEVER, ONCE, WriteMap};
