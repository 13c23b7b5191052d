//! Runs a GPU compute kernel from its text alone, and finds its bugs. No DOM, and no words.
//!
//! ```
//! use threadgrid_kernel::report::RunState;
//! use threadgrid_kernel::request::{Input, Request};
//! use threadgrid_model::Api;
//!
//! let mut request = Request::new(Api::Cuda, "__global__ void k(int* a) { a[threadIdx.x] = 1; }");
//! request.set(&Input::GroupSize, "64".into());
//! request.set(&Input::Dispatch, "1".into());
//! request.set(&Input::Size("a".into()), "60".into());
//! let report = threadgrid_kernel::run(&request, &mut |_| {});
//! assert_eq!(report.outcome.state(), RunState::Fault);
//! ```
//!
//! A module imports only from those above it in this list. docs/kernels.md has the map.

pub mod error;
pub mod files;
pub mod request;

pub mod report;
pub mod trace;

pub mod syntax;

mod types;

mod dialect;

mod flow;
pub mod highlight;
mod lower;
mod sources;

pub mod host;
mod run;

mod repair;
pub mod sizes;

pub use threadgrid_machine::interpreter::Landscape;
pub use threadgrid_machine::trace::writes;
pub use threadgrid_machine::{arithmetic, cost, finding, limits, scalar};
use threadgrid_machine::{checks, interpreter, ir, number, rules};

pub use repair::repairs;
pub use run::{
    Replay, WaveOutcome, WaveTrial, WriteQuery, count_writes, final_contents, judge, run, try_waves,
};
pub use sources::has_kernel;
