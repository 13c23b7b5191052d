//! Holds a launch against an API's limits and a data size, and an index formula against both.
//!
//! [`CheckInputs`] go in, and one [`Verdict`] comes out.

pub mod analysis;
pub mod code;
mod coverage;
mod fixes;
pub mod formula;
mod inputs;
mod pattern;
mod verdict;

pub use coverage::{Cause, CoverageCheck, Fit, Overflow};
pub use fixes::{Advice, Fix, NoFix, advice, advice_after_trials};
pub use inputs::{CheckInputs, FOLDED_GUARD, FOLDED_INDEX};
pub use pattern::Pattern;
pub use verdict::{FormulaCheck, FormulaRun, Status, Topic, Verdict};
