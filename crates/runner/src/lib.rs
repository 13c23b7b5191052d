//! What the worker says to the page. The page sends a `Request`, and both directions are JSON.
//!
//! The page links only this file, so the machine stays out of its download.

use serde::{Deserialize, Serialize};
use threadgrid_kernel::report::{Repair, RunReport};

/// A request gets any number of `Progress`, then one `Report`, then one `Finished`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// In percent. It may start again from 0.
    Progress(u64),
    Report(Box<RunReport>),
    /// Trying repairs takes several more runs, so the report does not wait for them.
    Finished {
        repairs: Vec<Repair>,
        /// The size of the worker's memory, which never shrinks.
        memory_bytes: u64,
    },
}
