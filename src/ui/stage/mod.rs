//! What the views that show a launch have in common: its inputs, its figure and its IDs.

pub mod ids;
mod launch_bar;

pub use launch_bar::{call_switch, launch_bar, limit_problem, limit_problems};
use yew::prelude::*;

use super::figure::Figure;
use super::page::Page;
use crate::app::{Action, StageAction};
use crate::figure::Picture;
use crate::model::{GlobalId, IdKind};
use crate::text::explore as text;

/// `ids` stay beside the figure where their panel is a scroll away.
pub fn figure(page: &Page, picture: Picture, ids: &[IdKind], tools: Option<Html>) -> Html {
    html! {
        <Figure page={page.clone()} description={text::figure(&picture.launch)} {picture} framing={page.state.framing()}
            on_camera={page.dispatch.reform(|camera| Action::Stage(StageAction::Frame(camera)))}
            on_pick={page.dispatch.reform(|place| Action::Stage(StageAction::Select(GlobalId(place))))}>
            { ids::strip(page, ids) }
            { tools }
            <span class="tip-line">{ page.say(text::HOW_TO_SELECT) }</span>
        </Figure>
    }
}
