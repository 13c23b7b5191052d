//! The launch as editable code, its totals, and the limits that it breaks.

use yew::prelude::*;

use crate::app::{Action, Notice, StageAction};
use crate::model::launch::Unit;
use crate::model::limits::{self, Problem};
use crate::model::{Launch, PerAxis, SizeError};
use crate::text::{Message, launch as text, paste};
use crate::ui::markup::spans_with_value;
use crate::ui::page::Page;
use crate::ui::widgets::{AxesField, select};

/// `extra` is a further input, and `examples` the view's menu of them.
pub fn launch_bar(page: &Page, extra: Option<Html>, examples: Option<Html>) -> Html {
    let state = &page.state;
    let launch = state.launch();
    let edit = |change: fn(Launch, PerAxis) -> Result<Launch, SizeError>| {
        Callback::from(move |axes| Ok(Action::Stage(StageAction::Launch(change(launch, axes)?))))
    };
    let total = |message: Message, test_id: &'static str| {
        spans_with_value(page.locale.spans(&message), test_id)
    };
    let name = if launch.unit() == Unit::Threads { "threads" } else { "dispatch" };
    html! {
        <div class="launch">
            <AxesField page={page.clone()} name="numthreads" label={text::SIZE} parts={state.api.spec().size_syntax.parts}
                values={launch.size().axes()} action={edit(Launch::with_size)}>
                { total(text::threads_per_group(launch.size().total()), "threads-per-group") }
            </AxesField>
            <AxesField page={page.clone()} {name} label={text::arguments(launch.unit())} parts={state.api.call_of(&launch).parts}
                values={launch.arguments()} action={edit(Launch::with_arguments)}>
                { total(text::group_count(launch.groups().total()), "group-count") }
                { " · " }
                { total(text::total_threads(launch.extent().total()), "total-threads") }
                { call_switch(page, launch.unit(), page.dispatch.reform(|unit| Action::Stage(StageAction::Call(unit)))) }
            </AxesField>
            { extra.unwrap_or_default() }
            if let Some(examples) = examples && !state.is_locked && !state.is_embedded {
                <div class="row end">
                    { examples }
                    { page.tested_button("", Some("paste-open"), paste::OPEN, page.open_paste.reform(drop)) }
                </div>
            }
        </div>
    }
}

/// For an API that has both calls.
pub fn call_switch(page: &Page, current: Unit, on_choose: Callback<Unit>) -> Option<Html> {
    const UNITS: [Unit; 2] = [Unit::Groups, Unit::Threads];
    if page.state.is_locked {
        return None;
    }
    let mut calls = Vec::new();
    for unit in UNITS {
        let name = page.state.api.call(unit)?.name;
        calls.push((name, name.to_owned()));
    }
    let choose = on_choose.reform(|at: usize| UNITS[at]);
    Some(select(page.plain(text::CALL), calls, Some(current as usize), choose))
}

/// Check offers fixes of its own, which take the data into account.
pub fn limit_problems(page: &Page, offers_fixes: bool) -> Html {
    let state = &page.state;
    let launch = state.launch();
    let stated = state.shown_stage().stated_launch;
    let is_in_notices = state.notices.iter().any(|notice| matches!(notice, Notice::RoundedUp(_)));
    let offer_for = |problem: &Problem| {
        let is_offered = offers_fixes && !state.is_locked && *problem != Problem::EmptyLaunch;
        is_offered.then(|| offer(page, problem, &launch))
    };
    html! {
        <div class="limits" role="status" tabindex="-1">
            if !launch.has_same_threads(&stated) && !is_in_notices {
                <p class="limit" data-testid="rounded-up">{ page.say(text::rounded_up(&stated)) }</p>
            }
            for problem in limits::problems(state.api, &launch) {
                { limit_problem(page, &problem, offer_for(&problem)) }
            }
        </div>
    }
}

pub fn limit_problem(page: &Page, problem: &Problem, offer: Option<Html>) -> Html {
    html! {
        <p class={if problem.is_illegal() { "limit fatal" } else { "limit" }} data-testid="limit-problem">
            { page.say(text::problem(problem)) }
            if let Some(offer) = offer {
                { " " }{ offer }
            }
        </p>
    }
}

fn offer(page: &Page, problem: &Problem, launch: &Launch) -> Html {
    match problem.fixes(launch).first() {
        Some(&fix) => page.button(
            "quiet",
            text::fix(page.state.api, launch, fix),
            page.on_click(Action::Adopt(fix.launch())),
        ),
        None => page.say(text::NO_FIX),
    }
}
