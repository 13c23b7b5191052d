//! Run, on the page's side: the user's kernel and inputs, and what has come back for them.

mod draft;
mod examples;
mod fields;
pub mod files;
mod inputs;
pub mod lines;
mod results;
mod shown;
pub mod typed;

pub use draft::Draft;
pub use examples::KernelExample;
pub use fields::{LaunchFields, ResourceField, ValueField, resource_fields, value_fields};
pub use inputs::{AxisTexts, RunInputs};
pub use results::{Drawing, Phase, RunResults, SweepState};
pub use shown::{ShowAction, Shown, THREADS_PICTURE};
pub use threadgrid_runner::RunnerFailure;
