//! The Paste dialog's work: the files that it holds, and what to offer for what was found in them.
//!
//! The finding itself is `kernel::host`'s, in the worker.

mod files;
mod offer;

pub use files::{PastedFile, PastedFiles};
pub use offer::{Offer, OfferQuestion, Pairing, Warning, matching_kernel, run_request};
