//! The page, in Yew. Nothing outside this module knows the DOM.
//!
//! Yew pairs old and new children from the end of their list. A bare `{ option }` that comes or goes
//! would so rebuild the siblings before it, with their focus and state. `if` keeps its place.

mod browser;
mod check;
mod explore;
mod figure;
mod gpu;
mod header;
mod launch_bar;
mod learn;
mod page;
mod paste;
mod quiz;
mod share;
mod shell;
mod widgets;

/// Replaces the loading message in `#app`.
pub fn mount() {
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<shell::Shell>::with_root(root).render();
    }
}
