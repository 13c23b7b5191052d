//! Passes over a lowered program, which make it ready to run.

mod allocate;
mod dataflow;
mod uncertainty;

pub use dataflow::{Dataflow, Downstream};

use crate::ir::Program;
use crate::limits::Limit;

pub fn finish(program: &mut Program) -> Result<Dataflow, Limit> {
    let dataflow = dataflow::prune(program);
    allocate::registers(program)?;
    uncertainty::trace(program);
    Ok(dataflow)
}
