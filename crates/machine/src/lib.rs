//! Runs a lowered kernel under the checks. It knows no language and no text.
//!
//! This is the part of the runner that is built for speed. `threadgrid-kernel`, which reads the text
//! and drives it, is built for size. A module imports only from those above it in this list.

pub mod arithmetic;
pub mod finding;
pub mod inputs;
pub mod limits;

pub mod number;
pub mod rules;
pub mod scalar;

pub mod ir;

pub mod interpreter;

pub mod checks;
pub mod cost;
pub mod trace;
