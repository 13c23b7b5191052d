//! The state of the page, what a person can do to it, and the link that holds it.

mod action;
pub mod check;
mod examples;
pub mod lesson;
pub mod link;
mod notice;
pub mod overlay;
mod preferences;
pub mod quiz;
pub mod run;
pub mod snapshot;
mod stage;
mod state;

pub use action::Action;
pub use examples::Example;
pub use notice::Notice;
pub use preferences::{Choices, Language, Preferences};
pub use stage::{Framing, Stage, StageAction};
pub use state::{Memory, State, View};
