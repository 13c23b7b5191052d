//! What can be said of a kernel's inputs.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// For a value, a default that the user can override.
    Code,
    User,
    Assumed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Space {
    Buffer,
    Texture,
    Shared,
    /// One thread's own array.
    Local,
}

/// What a buffer or texture holds at the start, after any elements that were typed.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Contents {
    /// A picture in a texture or in rows of floats, else floats in [0, 1), and small whole numbers.
    #[default]
    Sample,
    Zeros,
    /// Every number in element `i` is `i`.
    Ramp,
}
