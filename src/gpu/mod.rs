//! Runs a launch on a real device with wgpu, in the browser or natively.

mod device;
mod observe;
pub mod plan;
mod verify;

pub use device::{Adapter, GpuError};
pub use observe::{Order, Waves, order, waves};
pub use verify::{Difference, Record, Report, verification_shader, verify};
