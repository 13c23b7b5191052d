//! The page, in Yew. Nothing outside this module knows the DOM.
//!
//! Yew pairs old and new children from the end of their list. A bare `{ option }` that comes or goes
//! would so rebuild the siblings before it, with their focus and state. `if` keeps its place.
//!
//! A module imports only from the rows below its own, so no view knows another.

mod shell;

mod check;
mod explore;
mod header;
mod learn;
mod paste;
mod quiz;
mod run;
mod share;

mod bench;
mod questions;
mod stage;

mod figure;

mod widgets;

mod page;

mod browser;
mod markup;

/// Replaces the loading message in `#app`.
pub fn mount() {
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<shell::Shell>::with_root(root).render();
    }
}
