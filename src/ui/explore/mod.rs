//! Explore: edit the launch, pick a thread, read its IDs, and run it on the GPU.

pub mod ids;
mod names;

use strum::VariantArray;
use yew::prelude::*;

use super::figure::Figure;
use super::gpu;
use super::launch_bar::{launch_bar, limit_problems};
use super::page::Page;
use super::share::exhibits;
use super::widgets::{labelled, select};
use crate::app::{Action, Example, Stage, StageAction, View};
use crate::figure::{Detail, Picture};
use crate::model::{GlobalId, IdKind};
use crate::text::{explore as text, launch};

#[component]
pub fn Explore(page: &Page) -> Html {
    let stage = page.state.stage;
    let gpu = gpu::use_gpu(page);
    let picture = picture(&stage, Detail::Working);
    // An image shows what its link opens, and no link holds a GPU's results.
    exhibits::of_thread(page, &picture, IdKind::VARIANTS, None);
    let picture = Picture { tint: gpu.tint, marks: gpu.marks, ..picture };
    let options = Example::VARIANTS
        .iter()
        .map(|&example| ("", page.plain(launch::example(example))))
        .collect();
    let choose = page.dispatch.reform(|at: usize| {
        let (launch, thread) = Example::VARIANTS[at].setup();
        Action::Explore(launch, thread)
    });
    let is_full_page = !page.state.is_embedded;
    html! {
        <>
            { launch_bar(page, None, Some(select(page.plain(launch::EXAMPLES), options, None, choose))) }
            { limit_problems(page, true) }
            <div class="stage">
                { figure(page, picture, IdKind::VARIANTS, Some(label_menu(page))) }
                <div class="side">
                    { ids::panel(page, IdKind::VARIANTS) }
                    { gpu.panel }
                    if is_full_page {
                        { page.button("link", text::NEW_HERE, page.on_click(Action::Show(View::Learn))) }
                    }
                </div>
            </div>
            if is_full_page {
                { names::table(page) }
            }
        </>
    }
}

pub fn picture(stage: &Stage, detail: Detail) -> Picture {
    let focus = stage.selected().map(|thread| thread.global.0);
    Picture { focus, labels: stage.labels, ..Picture::of(stage.launch, detail) }
}

/// The figure of the stage on show. `ids` stay beside it where the panel is a scroll away.
pub fn figure(page: &Page, picture: Picture, ids: &[IdKind], tools: Option<Html>) -> Html {
    let stage = page.state.stage();
    html! {
        <Figure page={page.clone()} description={text::figure(&stage.launch)} {picture} camera={stage.framing.camera(None)}
            on_camera={page.dispatch.reform(|camera| Action::Stage(StageAction::Frame(camera)))}
            on_pick={page.dispatch.reform(|place| Action::Stage(StageAction::Select(GlobalId(place))))}>
            { ids::strip(page, ids) }
            { tools }
            <span class="tip-line">{ page.say(text::HOW_TO_SELECT) }</span>
        </Figure>
    }
}

fn label_menu(page: &Page) -> Html {
    let names =
        IdKind::VARIANTS.iter().map(|&kind| (kind.into(), page.state.api.id(kind).name.to_owned()));
    let options = names.chain([("none", page.plain(text::NO_LABELS))]).collect();
    let selected = page.state.stage.labels.map_or(IdKind::VARIANTS.len(), |kind| kind as usize);
    let choose = page
        .dispatch
        .reform(|at: usize| Action::Stage(StageAction::Label(IdKind::VARIANTS.get(at).copied())));
    labelled(
        page.say(text::CELLS_SHOW),
        select(page.plain(text::CELLS_SHOW), options, Some(selected), choose),
    )
}
