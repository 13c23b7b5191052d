//! The fragment of the address, which is stored data: a released key keeps its meaning and its
//! default. docs/links.md lists the keys.

mod read;
mod write;

pub use read::read;
pub use write::{exact_quiz, write};

use crate::model::{GlobalId, PerAxis};

/// Something in a link that could not be taken as it stood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    MalformedKey(String),
    Unreadable {
        key: &'static str,
        value: String,
    },
    Clamped {
        key: &'static str,
        to: GlobalId,
    },
    /// `threads` was given for an API whose call counts groups, and did not fill them.
    RoundedUp(PerAxis),
}

/// The camera's numbers have two decimals.
const HUNDREDTHS: f64 = 100.0;
