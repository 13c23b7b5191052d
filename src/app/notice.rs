//! Something in a link that could not be taken as it stood.

use crate::model::{GlobalId, PerAxis};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    MalformedKey(String),
    Unreadable {
        key: String,
        value: String,
    },
    Clamped {
        key: String,
        to: GlobalId,
    },
    /// `threads` was given for an API whose call counts groups, and did not fill them.
    RoundedUp(PerAxis),
}
