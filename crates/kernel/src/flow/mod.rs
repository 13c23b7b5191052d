//! Passes over a lowered program, which make it ready to run.

mod allocate;
mod prune;
mod uncertainty;

use crate::ir::Program;
use crate::limits::Limit;

pub fn finish(program: &mut Program) -> Result<(), Limit> {
    prune::prune(program);
    allocate::registers(program)?;
    uncertainty::trace(program);
    Ok(())
}
