//! How tall a frame has to be.

use crate::app::{State, View};
use crate::model::Api;

/// A frame this tall shows the view at any width from 360 px, with no script in the post.
pub fn frame_height(state: &State) -> u32 {
    let room = |is_needed: bool, pixels: u32| if is_needed { pixels } else { 0 };
    let depth = room(state.launch().extent().rank() == 3, 120);
    // Their names, or the notes on computing them, take a second line.
    let names = room(matches!(state.api, Api::Metal | Api::Cuda), 80);
    match state.view {
        View::Quiz => 760,
        View::Explore => 720 + depth + names,
        View::Learn => 860 + depth + names,
        View::Check => 820 + depth + room(state.check_inputs().has_formula(), 280),
    }
}
