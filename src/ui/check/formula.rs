//! The index formula's fields, their errors, and who wrote what.

use yew::prelude::*;

use super::edit;
use super::findings::{Findings, Test};
use crate::app::check::CheckAction;
use crate::check::analysis::{Counts, scaled_down};
use crate::check::formula::{Formula, FormulaError};
use crate::model::{IdKind, PerAxis, flatten, unflatten};
use crate::syntax::token::tidy;
use crate::text::{Message, Param, formula as text};
use crate::ui::page::Page;
use crate::ui::widgets::{TextInput, input_problem, labelled};

pub fn card(page: &Page, findings: &Findings) -> Html {
    let check = &page.state.check;
    let error = if let Test::Invalid(error) = &findings.test { Some(error) } else { None };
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
                { labelled(page.say(label), input.bound(edit(page, action))) }
                if let Some(error) = error {
                    { pointed(page, value, error) }
                }
            </>
        }
    };
    let outcome = match &findings.test {
        Test::NoFormula => page.paragraph("muted intro", text::INTRO),
        Test::TooLarge => {
            let (launch, data) = scaled_down(&findings.launch, findings.workload.data);
            let offer = page.tested_button(
                "quiet",
                Some("scale-down"),
                text::scale_down(&launch, data),
                edit(page, move |_| CheckAction::Load(launch, data)),
            );
            html! { <>{ page.paragraph("", text::too_large()) }{ (!page.state.is_locked).then_some(offer) }</> }
        }
        Test::Done(formula, analysis) => inspection(page, findings, formula, &analysis.counts),
        Test::Invalid(_) | Test::Running(_) | Test::Folded => Html::default(),
    };
    let is_simplified =
        check.has_formula() && (check.per_thread != PerAxis::ONE || check.grid_stride);
    html! {
        <section class="card pad formula-test">
            { page.heading(text::TITLE) }
            { field(false, text::INDEX, &check.index, "id.y * width + id.x", CheckAction::Index) }
            if check.has_formula() || !check.guard.is_empty() {
                { field(true, text::GUARD, &check.guard, "id.x < width && id.y < height", CheckAction::Guard) }
            }
            if is_simplified {
                { page.paragraph("muted", text::ONE_WRITE) }
            }
            <div class="stack" role="status" data-testid="inspection">{ outcome }</div>
            if check.has_formula() {
                { page.details("", text::NAMES_TITLE, page.paragraph("muted", text::NAMES)) }
            }
        </section>
    }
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

fn inspection(page: &Page, findings: &Findings, formula: &Formula, counts: &Counts) -> Html {
    let data = findings.workload.data;
    let axes = data.rank();
    let follow = |label: Message, thread| {
        page.button("link", label, edit(page, move |_| CheckAction::Follow(thread)))
    };
    if let Some(thread) = page.state.stage.selected().filter(|_| page.state.check.shows_threads) {
        // The analysis ran this thread too, so it cannot fail now.
        let target = formula.target(thread.global).unwrap_or_default();
        let place = target
            .filter(|&index| u128::from(index) < data.total())
            .map(|index| unflatten(index.into(), data.0));
        return page.paragraph(
            "",
            text::target(thread.global, target, place.map(|place| place.leading(axes)).as_deref()),
        );
    }
    let writers = match (findings.element, &findings.writers) {
        (Some(place), Some((count, threads))) => html! {
            <>
                { page.paragraph("", text::writers(&place.leading(axes), flatten(place, data.0), *count)) }
                <div class="row">{ for threads.iter().map(|&thread| follow(Message::verbatim(Param::id(IdKind::Global, &thread.to_array())), thread)) }</div>
            </>
        },
        (Some(_), None) => page.paragraph("muted", text::WORKING),
        (None, _) => page.paragraph("muted", text::PICK),
    };
    html! { <>{ writers }{ counts.first_stray.map(|(thread, _)| follow(text::first_stray(thread), thread)) }</> }
}
