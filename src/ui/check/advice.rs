//! What to do next: the suspects that remain, and code that is right at every size.

use strum::VariantArray;
use yew::prelude::*;

use super::findings::Findings;
use super::{edit, verdict};
use crate::app::check::CheckAction;
use crate::check::code::Target;
use crate::check::first_violation;
use crate::model::launch::Unit;
use crate::text::check as text;
use crate::ui::page::Page;
use crate::ui::widgets::{Copyable, select};

pub fn suspects(page: &Page, findings: &Findings) -> Option<Html> {
    // The last suspect is the index, which a clean analysis has cleared.
    let remaining = text::SUSPECTS.len() - usize::from(findings.analysis().is_some());
    verdict::is_clean(findings).then(|| html! {
        <section class="card pad">
            { page.heading(text::SUSPECTS_TITLE) }
            <ul class="bullets">{ for text::SUSPECTS.into_iter().take(remaining).map(|suspect| html! { <li>{ page.say(suspect) }</li> }) }</ul>
        </section>
    })
}

pub fn code(page: &Page, Findings { launch, workload, diagnosis, .. }: &Findings) -> Html {
    let check = &page.state.check;
    let target = check.target(page.state.api);
    let code = target.code(launch.size(), workload, check.is_folded());
    let targets =
        Target::VARIANTS.iter().map(|target| (target.into(), target.title().to_owned())).collect();
    let needed = diagnosis.needed.filter(|_| !check.is_folded() && !workload.grid_stride);
    let breaks_limit =
        needed.is_some_and(|needed| first_violation(target.api(), &needed).is_some());
    let spare = needed
        .filter(|_| !breaks_limit)
        .map(|needed| workload.coverage(&needed.counting(Unit::Groups)).spare);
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
            if let Some(spare) = spare {
                { page.paragraph("muted", text::spare_after_fix(spare)) }
            }
            if breaks_limit {
                { page.paragraph("limit", text::CODE_BREAKS_LIMIT) }
            }
            { select(page.plain(text::TARGET), targets, Some(target as usize), edit(page, |at: usize| CheckAction::Target(Target::VARIANTS[at]))) }
            <Copyable locale={page.locale} label={text::HOST_CODE} text={code.host} test_id="host-code" is_code=true />
            <Copyable locale={page.locale} label={text::SHADER_CODE} text={code.shader} test_id="shader-code" is_code=true />
            { page.details("", text::STRAY_TITLE, strays) }
        </section>
    }
}
