//! The fragment of the address, which is stored data: a released key keeps its meaning and its
//! default. docs/links.md lists the keys.

mod pairs;
mod read;
mod write;

pub use pairs::{LinkReader, LinkWriter};
pub use read::open;
pub use write::{stated, write};
