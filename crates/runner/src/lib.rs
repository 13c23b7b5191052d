//! What the worker says to the page. The page sends a `Request`, and both directions are bytes.
//!
//! The page links only this file, so the machine stays out of its download.

use serde::de::DeserializeOwned;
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
        memory_bytes: f64,
    },
}

/// The page and its runner are always of one build, so the format needs no names and no version.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(message).expect("a message is plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
