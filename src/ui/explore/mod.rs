//! Explore: edit the launch, pick a thread, read its IDs, and run it on the GPU.

mod gpu;
mod names;
mod overlays;

use strum::VariantArray;
use yew::prelude::*;

use super::page::Page;
use super::stage::{figure, ids, launch_bar, limit_problems};
use super::widgets::{labelled, select};
use crate::app::{Action, Example, StageAction};
use crate::figure::Picture;
use crate::model::IdKind;
use crate::pictures;
use crate::text::{explore as text, launch};

#[component]
pub fn Explore(page: &Page) -> Html {
    let gpu = gpu::use_gpu_check(page);
    let picture = Picture { marks: gpu.marks, ..pictures::explore(&page.state) };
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
            if is_full_page {
                { welcome(page) }
            }
            { launch_bar(page, None, Some(select(page.plain(launch::EXAMPLES), options, None, choose))) }
            { limit_problems(page, true) }
            <div class="stage">
                { figure(page, picture, IdKind::VARIANTS, Some(label_menu(page))) }
                <div class="side">
                    { ids::panel(page, IdKind::VARIANTS) }
                    { gpu.panel }
                </div>
            </div>
            if is_full_page {
                { names::table(page) }
            }
        </>
    }
}

fn welcome(page: &Page) -> Html {
    let way_in = |(view, label)| page.button("", label, page.on_click(Action::Show(view)));
    html! {
        <div class="welcome" data-testid="welcome">
            { page.paragraph("", text::WHAT_THIS_IS) }
            <div class="row">{ for text::WAYS_IN.map(way_in) }</div>
        </div>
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
