//! Check: hold a launch against a data size, and test an index formula.

mod advice;
mod findings;
mod formula;
mod picture;
mod verdict;

use strum::VariantArray;
use yew::prelude::*;

use super::figure::Figure;
use super::launch_bar::{launch_bar, limit_problems};
use super::page::Page;
use super::share::exhibits;
use super::widgets::{AxesField, checkbox, select, toggle};
use crate::app::check::{CheckAction, CheckExample};
use crate::app::{Action, StageAction};
use crate::model::{Extent, GlobalId, GroupSize, PerAxis, SizeError};
use crate::text::{check as text, formula as formula_text, launch};

fn edit<T: 'static>(page: &Page, action: impl Fn(T) -> CheckAction + 'static) -> Callback<T> {
    page.dispatch.reform(move |input| Action::Check(action(input)))
}

#[component]
pub fn Check(page: &Page) -> Html {
    let findings = findings::use_findings(page);
    let state = &page.state;
    let shown = findings.clone();
    let (picture, trouble) = picture::of(&findings, state, page.locale);
    let camera = state.stage.framing.camera(trouble);
    {
        let state = state.clone();
        page.exhibit(move |locale| {
            exhibits::of_check(
                locale,
                &state,
                (picture::of(&shown, &state, locale).0, camera),
                verdict::sentences(&shown),
            )
        });
    }
    let shows_threads = findings.analysis().is_some() && state.check.shows_threads;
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
        edit(page, |at: usize| CheckAction::Example(CheckExample::VARIANTS[at])),
    );
    let advice = html! {
        <>{ advice::suspects(page, &findings).unwrap_or_default() }{ advice::code(page, &findings) }</>
    };
    html! {
        <>
            { launch_bar(page, Some(data_field(page)), Some(examples)) }
            { limit_problems(page, false) }
            <div class="stage">
                { verdict::card(page, &findings) }
                <Figure page={page.clone()} description={picture::description(&findings, state)} {picture} {camera} {on_pick}
                    on_camera={page.dispatch.reform(|camera| Action::Stage(StageAction::Frame(camera)))}>
                    if findings.analysis().is_some() {
                        <div class="row" role="group" aria-label={page.plain(formula_text::SHOWS)}>
                            for (label, threads) in formula_text::VIEWS.into_iter().zip([false, true]) {
                                { toggle(page.say(label), threads == shows_threads, edit(page, move |_| CheckAction::ShowThreads(threads))) }
                            }
                        </div>
                    }
                    if let Some(trouble) = trouble {
                        { page.button("", text::TO_TROUBLE, page.on_click(Action::Stage(StageAction::Frame(Some(trouble))))) }
                    }
                </Figure>
                <div class="side">
                    { formula::card(page, &findings) }
                    { if state.is_embedded { page.details("card pad", text::CODE_TITLE, advice) } else { advice } }
                </div>
            </div>
        </>
    }
}

fn data_field(page: &Page) -> Html {
    let workload = page.state.check.workload(&page.state.stage.launch);
    let apply = |action: fn(PerAxis) -> Result<CheckAction, SizeError>| {
        let dispatch = page.dispatch.clone();
        Callback::from(move |axes| action(axes).map(|action| dispatch.emit(Action::Check(action))))
    };
    const TIMES: [&str; 4] = ["", " × ", " × ", ""];
    let walk = html! {
        <div class="card pad">
            <AxesField page={page.clone()} name="per-thread" label={text::PER_THREAD} parts={TIMES} values={workload.per_thread} is_named=true
                apply={apply(|axes| GroupSize::new(axes).map(|size| CheckAction::PerThread(size.axes())))} />
            { checkbox(page.say(text::GRID_STRIDE), workload.grid_stride, edit(page, CheckAction::GridStride)) }
        </div>
    };
    html! {
        <AxesField page={page.clone()} name="data" label={text::DATA} parts={TIMES} values={workload.data.0} is_named=true
            apply={apply(|axes| Extent::of_data(axes).map(CheckAction::Data))}>
            { if page.state.is_locked { page.say(text::walk(&workload)) } else { page.details("walk", text::walk(&workload), walk) } }
        </AxesField>
    }
}
