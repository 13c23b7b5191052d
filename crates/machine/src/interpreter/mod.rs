//! The interpreter. It runs a batch of threads at a time, each instruction across all of them.
//!
//! A batch is one group, or several if the threads have nothing to do with each other. A thread's
//! place in its batch is its *lane*, and a mask holds the lanes that take the current branch.
//! The machine only runs: it tells each [`Observer`] what happens, and judges nothing.

mod access;
mod across;
mod clock;
mod compute;
mod control;
mod job;
mod mask;
mod observer;
mod places;
mod present;
mod register;
mod sample;
mod stale;
mod storage;

pub use clock::{Clock, Moment};
pub use control::{Halt, Machine};
pub use job::{Allocation, Job};
pub use observer::{AccessEvent, MachineState, Observer};
pub use places::is_below_zero;
pub use present::Present;
pub use register::Register;
pub use sample::Landscape;
pub use storage::Storage;
