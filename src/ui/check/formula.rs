//! The index formula's fields, their errors, and who wrote what.

use yew::prelude::*;

use super::jobs::CheckJobs;
use crate::app::Action;
use crate::app::check::CheckAction;
use crate::check::analysis::{Counts, scaled_down};
use crate::check::formula::{Formula, FormulaError};
use crate::check::{CheckInputs, FormulaCheck, Verdict};
use crate::model::{IdKind, flatten, unflatten};
use crate::text::{Message, Param, formula as text, run};
use crate::typed::tidy;
use crate::ui::browser::ask;
use crate::ui::page::Page;
use crate::ui::widgets::{TextInput, input_problem, labelled};

pub fn card(page: &Page, verdict: &Verdict, jobs: &CheckJobs) -> Html {
    let inputs = &verdict.inputs;
    let error =
        if let FormulaCheck::Invalid(error) = &verdict.formula { Some(error) } else { None };
    let field = |is_guard: bool,
                 label: Message,
                 value: &str,
                 example: &str,
                 action: fn(String) -> CheckAction| {
        let error = error.filter(|error| error.in_guard == is_guard);
        let input = TextInput {
            value: value.to_owned(),
            placeholder: Some(example.to_owned()),
            test_id: Some(if is_guard { "guard" } else { "index" }.to_owned()),
            is_invalid: error.is_some(),
            ..TextInput::default()
        };
        html! {
            <>
                { labelled(page.say(label), input.bound(page.on_check(action))) }
                if let Some(error) = error {
                    { pointed(page, value, error) }
                }
            </>
        }
    };
    let outcome = match &verdict.formula {
        FormulaCheck::Absent => page.paragraph("muted intro", text::INTRO),
        FormulaCheck::TooLarge => too_large(page, inputs),
        FormulaCheck::Counted { formula, analysis, .. } => {
            inspection(page, jobs, formula, &analysis.counts)
        }
        FormulaCheck::Failed(_) => page.tested_button(
            "",
            Some("run-again"),
            run::TRY_AGAIN,
            page.on_click(Action::FormulaRan(None)),
        ),
        FormulaCheck::Invalid(_) | FormulaCheck::Pending(_) | FormulaCheck::Folded => {
            Html::default()
        }
    };
    let is_simplified = inputs.has_formula() && !inputs.is_one_write();
    html! {
        <section class="card pad formula-test" tabindex="-1" onfocusin={|_| ask::prepare()}>
            <div class="row">{ page.heading(text::TITLE) }{ open_in_run(page, inputs).unwrap_or_default() }</div>
            { field(false, text::INDEX, &inputs.index, "id.y * width + id.x", CheckAction::Index) }
            if inputs.has_formula() || !inputs.guard.is_empty() {
                { field(true, text::GUARD, &inputs.guard, "id.x < width && id.y < height", CheckAction::Guard) }
            }
            if is_simplified {
                { page.paragraph("muted", text::ONE_WRITE) }
            }
            <div class="stack" role="status" data-testid="inspection">{ outcome }</div>
            if inputs.has_formula() {
                { page.details("", text::NAMES_TITLE, page.paragraph("muted", text::NAMES)) }
            }
        </section>
    }
}

fn open_in_run(page: &Page, inputs: &CheckInputs) -> Option<Html> {
    let formula = inputs.compile().ok().filter(|_| !page.state.is_embedded)?;
    let api = inputs.api;
    let open = page.dispatch.reform(move |_| Action::OpenInRun {
        request: Box::new(formula.request(api)),
        has_cost: false,
    });
    Some(page.tested_button("quiet end", Some("open-in-run"), text::OPEN_IN_RUN, open))
}

fn pointed(page: &Page, typed: &str, error: &FormulaError) -> Html {
    let typed = tidy(typed);
    let part = |range: std::ops::Range<usize>| typed.get(range).unwrap_or_default();
    let culprit = part(error.span.clone());
    html! {
        <>
            if error.span.end > 0 {
                <code class="pointed">{ part(0..error.span.start) }<mark>{ if culprit.is_empty() { " " } else { culprit } }</mark>{ part(error.span.end..typed.len()) }</code>
            }
            { input_problem(page.locale, &text::fault(error.fault, culprit)) }
        </>
    }
}

fn too_large(page: &Page, inputs: &CheckInputs) -> Html {
    let (launch, data) = scaled_down(&inputs.launch, inputs.workload().data);
    let smaller = CheckInputs { launch, data: Some(data), ..inputs.clone() };
    let apply = page.on_check(move |_| CheckAction::Load(smaller.clone()));
    html! {
        <>
            { page.paragraph("", text::too_large()) }
            if !page.state.is_locked {
                { page.tested_button("quiet", Some("scale-down"), text::scale_down(&launch, data), apply) }
            }
        </>
    }
}

fn inspection(page: &Page, jobs: &CheckJobs, formula: &Formula, counts: &Counts) -> Html {
    let data = formula.data;
    let axes = data.rank();
    let follow = |label: Message, thread| {
        page.button("link", label, page.on_check(move |_| CheckAction::Follow(thread)))
    };
    if page.state.check.shows_threads && page.state.selected().is_some() {
        let Some((thread, target)) = jobs.target else {
            return page.paragraph("muted", text::WORKING);
        };
        let inside = target
            .and_then(|index| u64::try_from(index).ok())
            .filter(|&index| u128::from(index) < data.total());
        let place = inside.map(|index| unflatten(index, data.0).leading(axes));
        return page.paragraph("", text::target(thread, target, place.as_deref()));
    }
    let writers = match (jobs.element, &jobs.writers) {
        (Some(place), Some((count, threads))) => html! {
            <>
                { page.paragraph("", text::writers(&place.leading(axes), flatten(place, data.0), *count)) }
                <div class="row">{ for threads.iter().map(|&thread| follow(Message::verbatim(Param::id(IdKind::Global, &thread.to_array())), thread)) }</div>
            </>
        },
        (Some(_), None) => page.paragraph("muted", text::WORKING),
        (None, _) => page.paragraph("muted", text::PICK),
    };
    html! { <>{ writers }{ counts.first_stray.map(|(number, _)| formula.thread_numbered(number)).map(|thread| follow(text::first_stray(thread), thread)) }</> }
}
