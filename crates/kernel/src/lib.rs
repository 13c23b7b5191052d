//! Text in, findings out. No DOM, and no words.

pub mod error;
pub mod finding;
pub mod limits;
pub mod report;
pub mod request;
