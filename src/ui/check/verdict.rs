//! The verdict, its numbers and its fixes.

use yew::prelude::*;

use super::jobs::CheckJobs;
use crate::app::check::CheckAction;
use crate::check::analysis::Counts;
use crate::check::{Advice, CoverageCheck, Fix, FormulaCheck, Status, Verdict};
use crate::model::format::grouped;
use crate::model::launch::Unit;
use crate::text::verdict::{self as text, Statement};
use crate::text::{check, formula};
use crate::ui::page::Page;
use crate::ui::widgets::{facts, progress};

pub fn card(page: &Page, verdict: &Verdict, jobs: &CheckJobs) -> Html {
    let statements = text::statements(verdict);
    let headline = &statements[0];
    let mut coverage = coverage(page, &verdict.coverage);
    if !matches!(verdict.formula, FormulaCheck::Absent | FormulaCheck::Folded) {
        coverage = page.details("", formula::COVERAGE, coverage);
    }
    html! {
        <section class="card pad outcome" tabindex="-1" data-testid="verdict" data-verdict={<&str>::from(verdict.status())}>
            <div class="stack" role="status" data-testid={<&str>::from(headline.topic)} data-status={<&str>::from(headline.status)}>
                <h2 class="verdict">{ page.say(headline.marked_title()) }</h2>
                if let Some(detail) = headline.detail.clone() {
                    { page.paragraph("", detail) }
                }
            </div>
            if let Some(percent) = jobs.percent {
                { progress(page, percent) }
            }
            if let Some(overflow) = verdict.coverage.overflow {
                <p class="limit fatal" data-testid="overflow-warning">{ page.say(text::overflow(overflow)) }</p>
            }
            { advice(page, verdict, &jobs.advice) }
            <ul class="topics">{ for statements[1..].iter().map(|statement| topic(page, statement)) }</ul>
            if let Some(analysis) = verdict.analysis() {
                { counts(page, &analysis.counts) }
            }
            if verdict.inputs.data.is_some() {
                { coverage }
            }
        </section>
    }
}

/// One that does not decide the verdict. A second fault still gets its explanation.
fn topic(page: &Page, statement: &Statement) -> Html {
    html! {
        <li data-testid={<&str>::from(statement.topic)} data-status={<&str>::from(statement.status)}>
            <span>{ page.say(statement.marked_title()) }</span>
            if statement.status == Status::Wrong && let Some(detail) = statement.detail.clone() {
                { page.paragraph("muted", detail) }
            }
        </li>
    }
}

fn advice(page: &Page, verdict: &Verdict, advice: &Advice) -> Html {
    let button = |(position, fix): (usize, &Fix)| {
        let inputs = fix.inputs.clone();
        let class = if position == 0 { "primary" } else { "" };
        let apply = page.on_check(move |_| CheckAction::Load(inputs.clone()));
        page.tested_button(class, Some("fix"), text::fix(&verdict.inputs, fix), apply)
    };
    match advice {
        // The field says what is wrong with a formula that is still being typed.
        _ if page.state.is_locked || matches!(verdict.formula, FormulaCheck::Invalid(_)) => {
            Html::default()
        }
        Advice::Fixes(fixes) => fixes.iter().enumerate().map(button).collect(),
        Advice::NoFix(reason) => {
            html! { <p class="muted" data-testid="no-fix">{ page.say(text::no_fix(*reason)) }</p> }
        }
        Advice::NothingToFix | Advice::NeedsTrials => Html::default(),
    }
}

fn counts(page: &Page, counts: &Counts) -> Html {
    let rows = [
        (formula::ONCE, "written-once", counts.once),
        (formula::MANY, "written-many", counts.many),
        (formula::NEVER, "written-never", counts.never),
        (formula::OUT_OF_BOUNDS, "out-of-bounds", counts.out_of_bounds),
    ];
    facts(page, rows.map(|(name, test_id, count)| (name, test_id, grouped(count.into()))).into())
}

fn coverage(page: &Page, CoverageCheck { launch, counts, needed, .. }: &CoverageCheck) -> Html {
    let mut rows = vec![(check::NEEDED_GROUPS, "needed-dispatch", counts.needed.join(", "))];
    if let Some(needed) = needed
        && launch.unit() == Unit::Threads
    {
        rows.push((check::NEEDED_THREADS, "needed-threads", needed.arguments().join(", ")));
    }
    rows.push((check::MISSED, "missed", grouped(counts.missed)));
    rows.push((check::SPARE, "spare", grouped(counts.spare)));
    facts(page, rows)
}
