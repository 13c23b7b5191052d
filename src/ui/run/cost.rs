//! What each access and branch costs, with the worst named first.

use yew::prelude::*;

use crate::kernel::cost::{AccessCost, Costs, Measure};
use crate::kernel::files::place_of;
use crate::kernel::finding::AccessKind;
use crate::model::format::grouped;
use crate::run::{RunResults, ShowAction, Shown};
use crate::text::run::cost as text;
use crate::ui::page::Page;

/// Rows of each kind. The rest cost less, and have their notes beside the code.
const MOST_LISTED: usize = 200;

pub fn card(page: &Page, shown: &Shown, results: &RunResults) -> Html {
    if !shown.has_cost || !(results.shows_notes() || results.is_running()) {
        return Html::default();
    }
    let trace = results.drawing.as_ref().map(|drawing| &drawing.trace);
    let is_current = results.is_counted();
    let body = match trace.and_then(|trace| Some((trace.costs.as_ref()?, &trace.request))) {
        Some((costs, request)) => {
            counts(page, costs, request.as_ref().map(|request| request.access), is_current)
        }
        None if results.is_drawing(shown) => page.paragraph("muted", text::COUNTING),
        None => return Html::default(),
    };
    html! {
        <section class="card pad cost" data-testid="cost" aria-label={page.plain(text::COST)} aria-busy={(!is_current).to_string()}>
            { body }
        </section>
    }
}

fn counts(page: &Page, costs: &Costs, picked: Option<usize>, is_current: bool) -> Html {
    let (title, cause) = text::headline(costs);
    let row = |place: usize| {
        access_row(page, place, &costs.accesses[place], picked == Some(place), is_current)
    };
    let is_in_doubt = costs.accesses.iter().any(|own| own.is_in_doubt && own.worst.is_some());
    let rules = if is_in_doubt { text::RULES.then(text::IN_DOUBT) } else { text::RULES };
    html! {
        <>
            { page.heading(title) }
            { cause.map_or_default(|cause| page.paragraph("cause", cause)) }
            <div class="counts">
                <table>
                    <thead><tr>{ for text::COLUMNS.map(|column| html! { <th scope="col">{ page.say(column) }</th> }) }</tr></thead>
                    <tbody>{ for costs.ranking().into_iter().take(MOST_LISTED).map(row) }</tbody>
                </table>
                <ul>
                    for branch in costs.branches.iter().take(MOST_LISTED) {
                        <li data-testid={is_current.then_some("branch")} data-line={place_of(branch.line).1.to_string()}
                            data-waves={branch.waves.to_string()} data-splits={branch.splits.to_string()}>{ page.say(text::branch(branch)) }</li>
                    }
                </ul>
            </div>
            { page.paragraph("explanation", rules) }
        </>
    }
}

/// The counts of earlier inputs stay for a moment, so that typing does not flicker, but without their test id.
fn access_row(
    page: &Page,
    place: usize,
    access: &AccessCost,
    is_picked: bool,
    is_current: bool,
) -> Html {
    let traffic = &access.traffic;
    let count_of =
        |measure: Measure| (access.measure == Ok(measure)).then(|| traffic.units.to_string());
    let name = page.label(text::place(access));
    let cause = access.worst.and_then(|worst| worst.cause).zip(access.measure.ok());
    html! {
        <tr class={classes!((traffic.waste() > 0).then_some("wasteful"))} data-testid={is_current.then_some("access")} data-resource={access.name.clone()}
            data-op={if access.kind == AccessKind::Read { "read" } else { "write" }} data-line={place_of(access.line).1.to_string()}
            data-requests={access.measure.is_ok().then(|| traffic.requests.to_string())} data-sectors={count_of(Measure::Sectors)} data-passes={count_of(Measure::Passes)}>
            <th scope="row">
                if access.worst.is_some() {
                    <button type="button" class="link" aria-pressed={is_picked.to_string()} title={cause.map(|(cause, measure)| page.plain(text::cause(cause, measure)))}
                        onclick={page.on_show(move |_| ShowAction::Access(place))}>{ name }</button>
                } else {
                    { name }
                }
            </th>
            { match access.measure {
                Ok(measure) => html! {
                    <>
                        <td>{ grouped(traffic.requests.into()) }</td>
                        <td>{ page.say(text::units(measure, traffic.units)) }</td>
                        <td>{ (traffic.requests > 0).then(|| page.say(text::each_request(measure, traffic))) }</td>
                    </>
                },
                Err(reason) => html! { <td colspan="3" class="muted">{ page.say(text::uncounted(reason)) }</td> },
            } }
        </tr>
    }
}
