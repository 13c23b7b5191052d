//! What a kernel's accesses and branches cost, by NVIDIA's rules. It is traffic, and no time.
//!
//! A *request* is one wave executing one load or store. In `a[2 * i]`, 32 threads read floats that
//! are 8 bytes apart: one request for 8 *sectors* of 32 bytes, where 4 would have held them. In
//! shared memory the same read takes 2 *passes*, since each even *bank* is asked for two words.

mod cause;
mod counter;
mod plan;
mod report;
mod request;
mod wave;

pub use counter::CostCounter;
pub use plan::CostPlan;
pub use report::*;
pub use request::{BANK_BYTES, BANKS, SECTOR_BYTES};
pub use wave::WaveWatcher;
