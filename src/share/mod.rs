//! What an author pastes into a post.

mod address;
mod platform;
mod snippet;

pub use address::Address;
pub use platform::{Format, Platform, platforms};
pub use snippet::{Snippet, frame_height};
