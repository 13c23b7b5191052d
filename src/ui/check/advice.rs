//! What to do next: the suspects that remain, and code that is right at every size.

use strum::VariantArray;
use yew::prelude::*;

use crate::app::check::CheckAction;
use crate::check::code::{KernelShape, Target};
use crate::check::{Status, Verdict};

use crate::model::limits::blocking_problems;
use crate::text::check as text;
use crate::ui::page::Page;
use crate::ui::widgets::{Copyable, select};

pub fn suspects(page: &Page, verdict: &Verdict) -> Html {
    // The last suspect is the index, which a clean analysis has cleared.
    let remaining = text::SUSPECTS.len() - usize::from(verdict.analysis().is_some());
    let has_found_nothing = matches!(verdict.status(), Status::Right | Status::Unchecked);
    html! {
        if has_found_nothing && verdict.inputs.data.is_some() {
            <section class="card pad">
                { page.heading(text::SUSPECTS_TITLE) }
                <ul class="bullets">{ for text::SUSPECTS.into_iter().take(remaining).map(|suspect| html! { <li>{ page.say(suspect) }</li> }) }</ul>
            </section>
        }
    }
}

pub fn code(page: &Page, verdict: &Verdict) -> Html {
    let inputs = &verdict.inputs;
    let target = page.state.check.target(page.state.api);
    let shape = KernelShape::new(inputs);
    let code = target.code(&shape);
    let targets =
        Target::VARIANTS.iter().map(|target| (target.into(), target.title().to_owned())).collect();
    let launch = shape.launch(inputs);
    let breaks_limit =
        launch.is_none_or(|launch| !blocking_problems(target.api(), &launch).is_empty());
    let is_rounded_up = shape.most_groups.is_none() && shape.folded_rank.is_none();
    let strays = html! {
        <div class="stack">
            { page.paragraph("", text::stray_write(target.api())) }
            { page.paragraph("", text::ROW_SPILL) }
            { page.paragraph("", text::BARRIER) }
        </div>
    };
    html! {
        <section class="card pad">
            { page.heading(text::CODE_TITLE) }
            if let Some(launch) = launch && launch.size() != inputs.launch.size() {
                { page.paragraph("muted", text::regrouped(target.api().size_code(&launch))) }
            }
            if let Some(launch) = launch && is_rounded_up && !breaks_limit {
                { page.paragraph("muted", text::spare_after_fix(inputs.workload().coverage(&launch).spare)) }
            }
            if breaks_limit {
                { page.paragraph("limit", text::CODE_BREAKS_LIMIT) }
            }
            { select(page.plain(text::TARGET), targets, Some(target as usize), page.on_check(|at: usize| CheckAction::Target(Target::VARIANTS[at]))) }
            <Copyable locale={page.locale} label={text::HOST_CODE} text={code.host} test_id="host-code" is_code=true />
            <Copyable locale={page.locale} label={text::SHADER_CODE} text={code.shader} test_id="shader-code" is_code=true />
            { page.details("", text::STRAY_TITLE, strays) }
        </section>
    }
}
