//! The launch as editable code, its totals, and the limits that it breaks.

use yew::prelude::*;

use super::page::Page;
use super::widgets::{AxesField, select, spans_with_value};
use crate::app::{Action, StageAction};
use crate::model::launch::Unit;
use crate::model::limits::{self, Problem, Strictness};
use crate::model::{Launch, PerAxis, SizeError};
use crate::text::{Message, launch as text, paste};

/// `extra` is a further input, and `examples` the view's menu of them.
pub fn launch_bar(page: &Page, extra: Option<Html>, examples: Option<Html>) -> Html {
    let state = &page.state;
    let launch = page.state.stage().launch;
    let edit = |change: fn(Launch, PerAxis) -> Result<Launch, SizeError>| {
        let page = page.clone();
        Callback::from(move |axes| {
            change(launch, axes).map(|launch| page.stage(StageAction::Launch(launch)))
        })
    };
    let total = |message: Message, test_id: &'static str| {
        spans_with_value(page.locale.spans(&message), test_id)
    };
    let name = if launch.unit() == Unit::Threads { "threads" } else { "dispatch" };
    html! {
        <div class="launch" key={state.revision}>
            <AxesField page={page.clone()} name="numthreads" label={text::SIZE} parts={state.api.spec().size_syntax.parts}
                values={launch.size().axes()} apply={edit(Launch::with_size)}>
                { total(text::threads_per_group(launch.size().total()), "threads-per-group") }
            </AxesField>
            <AxesField page={page.clone()} {name} label={text::arguments(launch.unit())} parts={state.api.call_of(&launch).parts}
                values={launch.arguments()} apply={edit(Launch::with_arguments)}>
                { total(text::group_count(launch.groups().total()), "group-count") }
                { " · " }
                { total(text::total_threads(launch.extent().total()), "total-threads") }
                { call_switch(page, launch) }
            </AxesField>
            { extra.unwrap_or_default() }
            if let Some(examples) = examples.filter(|_| !state.is_locked && !state.is_embedded) {
                <div class="row end">
                    { examples }
                    { page.tested_button("", Some("paste-open"), paste::OPEN, page.open_paste.reform(drop)) }
                </div>
            }
        </div>
    }
}

/// For an API that has both calls.
fn call_switch(page: &Page, launch: Launch) -> Option<Html> {
    const UNITS: [Unit; 2] = [Unit::Groups, Unit::Threads];
    let calls: Option<Vec<_>> = UNITS
        .iter()
        .map(|&unit| page.state.api.call(unit).map(|call| (call.name, call.name.to_owned())))
        .collect();
    let choose = page
        .dispatch
        .reform(move |at: usize| Action::Stage(StageAction::Launch(launch.counting(UNITS[at]))));
    Some(select(
        page.plain(text::CALL),
        calls.filter(|_| !page.state.is_locked)?,
        Some(launch.unit() as usize),
        choose,
    ))
}

/// Check offers fixes of its own, which take the data into account.
pub fn limit_problems(page: &Page, offers_fixes: bool) -> Html {
    let api = page.state.api;
    let launch = page.state.stage().launch;
    let line = |problem: Problem| {
        let is_fatal = match problem {
            Problem::Violation(violation) => violation.limits.strictness == Strictness::Illegal,
            _ => problem == Problem::EmptyLaunch,
        };
        let fix = problem.fixes(&launch).first().copied();
        let offer = match fix {
            _ if !offers_fixes || page.state.is_locked || problem == Problem::EmptyLaunch => {
                Html::default()
            }
            Some(fix) => page.button(
                "quiet",
                text::fix(api, &launch, fix),
                page.on_click(Action::Adopt(fix.launch())),
            ),
            None => page.say(text::NO_FIX),
        };
        html! {
            <p class={if is_fatal { "limit fatal" } else { "limit" }} data-testid="limit-problem">{ page.say(text::problem(&problem)) }{ " " }{ offer }</p>
        }
    };
    html! { <div class="limits" role="status">{ for limits::problems(api, &launch).into_iter().map(line) }</div> }
}
