//! Host code and a kernel for the data on screen, with what to know before using them.

use strum::VariantArray;
use yew::prelude::*;

use crate::app::check::CheckAction;
use crate::check::CheckInputs;
use crate::check::code::{KernelShape, Target};
use crate::model::limits::{blocking_problems, problems};
use crate::text::{check as text, launch as launch_text};
use crate::ui::page::Page;
use crate::ui::widgets::{Copyable, select};

pub fn card(page: &Page, inputs: &CheckInputs) -> Html {
    let target = page.state.check.target(page.state.api);
    let shape = KernelShape::new(inputs);
    let code = target.code(&shape);
    let targets =
        Target::VARIANTS.iter().map(|target| (target.into(), target.title().to_owned())).collect();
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
            { notes(page, inputs, &shape, target) }
            { select(page.plain(text::TARGET), targets, Some(target as usize), page.on_check(|at: usize| CheckAction::Target(Target::VARIANTS[at]))) }
            <Copyable locale={page.locale} label={text::HOST_CODE} text={code.host} test_id="host-code" is_code=true />
            <Copyable locale={page.locale} label={text::SHADER_CODE} text={code.shader} test_id="shader-code" is_code=true />
            { page.details("", text::STRAY_TITLE, strays) }
        </section>
    }
}

fn notes(page: &Page, inputs: &CheckInputs, shape: &KernelShape, target: Target) -> Html {
    let api = target.api();
    let Some(launch) = shape.launch(inputs) else {
        return page.paragraph("limit", text::CODE_BREAKS_LIMIT);
    };
    let breaks_limit = !blocking_problems(api, &launch).is_empty();
    let overflows = !shape.fits_in(inputs, target.largest_size());
    let is_rounded_up = shape.most_groups.is_none() && shape.folded_rank.is_none();
    html! {
        <>
            if launch.size() != inputs.launch.size() {
                { page.paragraph("muted", text::regrouped(api.size_code(&launch))) }
            }
            if is_rounded_up && !breaks_limit && !overflows {
                { page.paragraph("muted", text::spare_after_fix(inputs.workload().coverage(&launch).spare)) }
            }
            if breaks_limit {
                { page.paragraph("limit", text::CODE_BREAKS_LIMIT) }
            } else if api != inputs.api {
                // The page lists only the limits of its own API.
                for problem in problems(api, &launch) {
                    { page.paragraph("limit", launch_text::problem(&problem)) }
                }
            }
            if overflows {
                { page.paragraph("limit", text::CODE_OVERFLOWS) }
            }
        </>
    }
}
