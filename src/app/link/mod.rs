//! The fragment of the address, which is stored data: a released key keeps its meaning and its
//! default. docs/links.md lists the keys.

mod pairs;
mod read;
pub(super) mod run;
mod write;

pub use pairs::{LinkReader, LinkWriter};
pub use read::open;
pub use run::MOST_CODE_BYTES;
pub use write::{stated, with_code, write};
