//! The state of the page, what a person can do to it, and the link that holds it.

pub mod check;
mod examples;
pub mod lesson;
pub mod link;
pub mod quiz;
mod stage;
mod state;

pub use examples::Example;
pub use stage::{Framing, Stage, StageAction};
pub use state::{Action, Language, State, View};
