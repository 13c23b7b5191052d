//! How tall a frame has to be. `tests/browser/embed.spec.js` checks these sums in the page.

use crate::app::{State, View};
use crate::model::{Api, limits};

/// Their calls, their names or the notes on computing them take more lines.
const LONG_NAMES: u32 = 80;
const SLICES: u32 = 160;
const LIMIT_NOTE: u32 = 130;
const OVERLAY: u32 = 140;
const COST: u32 = 420;
const EXERCISE: u32 = 1380;
const WAVE: u32 = 200;
const FORMULA: u32 = 320;

/// A frame this tall shows the view at any width from 320 px, with no script in the post.
pub fn frame_height(state: &State) -> u32 {
    if let Some(exercise) = state.exercise() {
        return EXERCISE + if exercise.spec().is_about_cost() { WAVE } else { 0 };
    }
    let mut height = match state.view {
        View::Explore => 720,
        View::Quiz => 760,
        View::Learn => 880,
        View::Check => 900,
        View::Run => 980,
    };
    if matches!(state.api, Api::Glsl | Api::Metal | Api::Cuda) {
        height += LONG_NAMES;
    }
    if state.view == View::Run && state.run.draft.stated.shown.has_cost {
        height += COST;
    }
    if matches!(state.view, View::Quiz | View::Run) {
        return height;
    }
    let launch = state.launch();
    if launch.extent().rank() == 3 {
        height += SLICES;
    }
    height += LIMIT_NOTE * limits::problems(state.api, &launch).len() as u32;

    if state.view == View::Explore && state.overlay.lanes.is_some() {
        height += OVERLAY;
    }
    if state.view == View::Check && state.check_inputs().has_formula() {
        height += FORMULA;
    }
    height
}
