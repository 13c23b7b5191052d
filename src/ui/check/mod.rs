//! Check: hold a launch against a data size, and test an index formula.

mod code;
mod formula;
mod jobs;
mod suspects;
mod verdict;

use strum::VariantArray;
use yew::prelude::*;

use super::figure::Figure;
use super::page::Page;
use super::stage::{launch_bar, limit_problems};
use super::widgets::{AxesField, checkbox, select, toggle};
use crate::app::check::{CheckAction, CheckExample};
use crate::app::{Action, StageAction};
use crate::model::coverage::Workload;
use crate::model::{Extent, GlobalId, GroupSize, PerAxis, SizeError};
use crate::pictures;
use crate::text::{check as text, formula as formula_text, launch};

#[component]
pub fn Check(page: &Page) -> Html {
    let state = &page.state;
    let verdict = state.verdict();
    let jobs = jobs::use_check_jobs(page, &verdict);
    let (mut picture, fault) = pictures::check::of(&verdict, state, page.locale);
    let shows_threads = pictures::check::shows_threads(&verdict, state);
    if shows_threads && let Some((_, writers)) = &jobs.writers {
        picture.marks = writers.iter().copied().map(pictures::check::writer_mark).collect();
    }
    let on_pick = page.dispatch.reform(move |place| {
        if shows_threads {
            Action::Stage(StageAction::Select(GlobalId(place)))
        } else {
            Action::Check(CheckAction::Pick(place))
        }
    });
    let examples = CheckExample::VARIANTS
        .iter()
        .map(|&example| ("", page.plain(text::example(example))))
        .collect();
    let examples = select(
        page.plain(launch::EXAMPLES),
        examples,
        None,
        page.on_check(|at: usize| CheckAction::Example(CheckExample::VARIANTS[at])),
    );
    let advice = html! {
        <>{ suspects::card(page, &verdict) }{ code::card(page, &verdict.inputs) }</>
    };
    html! {
        <>
            { launch_bar(page, Some(data_field(page, &verdict.inputs.workload())), Some(examples)) }
            { limit_problems(page, false) }
            <div class="stage">
                { verdict::card(page, &verdict, &jobs) }
                <Figure page={page.clone()} description={pictures::check::description(&verdict, state)} {picture} framing={state.framing()} automatic={fault} {on_pick}
                    on_camera={page.dispatch.reform(|camera| Action::Stage(StageAction::Frame(camera)))}>
                    if verdict.analysis().is_some() {
                        <div class="row" role="group" aria-label={page.plain(formula_text::SHOWS)}>
                            for (label, threads) in formula_text::VIEWS.into_iter().zip([false, true]) {
                                { toggle(page.say(label), threads == shows_threads, page.on_check(move |_| CheckAction::ShowThreads(threads))) }
                            }
                        </div>
                    }
                    if let Some(fault) = fault {
                        { page.button("", text::TO_FAULT, page.on_click(Action::Stage(StageAction::Frame(Some(fault))))) }
                    }
                </Figure>
                <div class="side">
                    { formula::card(page, &verdict, &jobs) }
                    { if state.is_embedded { page.details("card pad", text::CODE_TITLE, advice) } else { advice } }
                </div>
            </div>
        </>
    }
}

fn data_field(page: &Page, workload: &Workload) -> Html {
    let checked = |action: fn(PerAxis) -> Result<CheckAction, SizeError>| {
        Callback::from(move |axes| action(axes).map(Action::Check))
    };
    const TIMES: [&str; 4] = ["", " × ", " × ", ""];
    let walk = html! {
        <div class="card pad">
            <AxesField page={page.clone()} name="per-thread" label={text::PER_THREAD} parts={TIMES} values={workload.per_thread} is_named=true
                action={checked(|axes| GroupSize::new(axes).map(|size| CheckAction::PerThread(size.axes())))} />
            { checkbox(page.say(text::GRID_STRIDE), workload.grid_stride, page.on_check(CheckAction::GridStride)) }
        </div>
    };
    html! {
        <AxesField page={page.clone()} name="data" label={text::DATA} parts={TIMES} values={workload.data.0} is_named=true
            action={checked(|axes| Extent::of_data(axes).map(CheckAction::Data))}>
            { if page.state.is_locked { page.say(text::walk(workload)) } else { page.details("walk", text::walk(workload), walk) } }
        </AxesField>
    }
}
