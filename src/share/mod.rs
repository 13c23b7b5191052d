//! What an author pastes into a post.

mod address;
mod export;
mod height;
mod options;
mod platform;
mod run;
mod snippet;

pub use address::Address;
pub use export::{Export, export};
pub use height::frame_height;
pub use options::{ShareOptions, pinned_link, shared_code_bytes};
pub use platform::{Format, Platform, platforms};
pub use snippet::Snippet;
