//! The verdict, its numbers and its fixes.

use yew::prelude::*;

use super::edit;
use super::findings::{Findings, Test};
use crate::app::check::CheckAction;
use crate::check::{Verdict, overflow};
use crate::model::format::grouped;
use crate::model::launch::Unit;
use crate::model::limits::LaunchFix;
use crate::text::{Message, check as text, formula, launch};
use crate::ui::page::Page;
use crate::ui::widgets::{facts, progress};

/// The headline, then what explains it.
pub fn sentences(findings: &Findings) -> Vec<Message> {
    let Findings { launch, workload, diagnosis, .. } = findings;
    let by_coverage = || {
        vec![text::headline(diagnosis, workload), text::explanation(diagnosis, launch, workload)]
    };
    match &findings.test {
        Test::NoFormula | Test::TooLarge => by_coverage(),
        Test::Folded => vec![formula::FOLDED],
        Test::Invalid(_) => vec![formula::UNREADABLE],
        Test::Running(_) => vec![formula::WORKING],
        // A right formula does not make an illegal launch run.
        Test::Done(_, analysis) if analysis.counts.is_clean() && !is_clean(findings) => {
            by_coverage()
        }
        Test::Done(_, analysis) => {
            let advice = findings.pattern.map(formula::advice);
            [formula::headline(&analysis.counts)].into_iter().chain(advice).collect()
        }
    }
}

pub fn is_clean(findings: &Findings) -> bool {
    match &findings.test {
        Test::NoFormula | Test::TooLarge => findings.diagnosis.verdict.is_clean(),
        Test::Folded => true,
        Test::Invalid(_) | Test::Running(_) => false,
        Test::Done(_, analysis) => {
            analysis.counts.is_clean()
                && !matches!(
                    findings.diagnosis.verdict,
                    Verdict::BreaksLimit(_) | Verdict::NotAMultiple
                )
        }
    }
}

pub fn card(page: &Page, findings: &Findings) -> Html {
    let state = &page.state;
    let mut sentences = sentences(findings).into_iter();
    let (verdict, percent) = match findings.test {
        Test::Running(percent) => ("running", Some(percent)),
        _ => (if is_clean(findings) { "right" } else { "wrong" }, None),
    };
    // Swapping axes would leave data of a stated size behind.
    let is_offered = |fix: &&LaunchFix| {
        !state.is_locked && (state.check.data.is_none() || !matches!(fix, LaunchFix::SwapWithX(..)))
    };
    let fix = |(position, &fix): (usize, &LaunchFix)| {
        let class = if position == 0 { "primary" } else { "" };
        page.tested_button(
            class,
            Some("fix"),
            launch::fix(state.api, &findings.launch, fix),
            edit(page, move |_| CheckAction::Fix(fix)),
        )
    };
    let counts = findings.analysis().map(|analysis| analysis.counts).map(|counts| {
        let rows = [
            (formula::ONCE, "written-once", counts.once),
            (formula::MANY, "written-many", counts.many),
            (formula::NEVER, "written-never", counts.never),
            (formula::OUT_OF_BOUNDS, "out-of-bounds", counts.out_of_bounds),
        ];
        facts(
            page,
            rows.map(|(name, test_id, count)| (name, test_id, grouped(count.into()))).into(),
        )
    });
    let coverage = coverage(page, findings);
    html! {
        <section class="card pad outcome" data-testid="verdict" data-verdict={verdict}>
            <div class="stack" role="status">
                <h2 class="verdict">{ sentences.next().map(|headline| page.say(headline)) }</h2>
                { for sentences.map(|sentence| page.paragraph("", sentence)) }
            </div>
            if let Some(percent) = percent {
                { progress(page, percent) }
            }
            if state.check.data.is_none() {
                { page.paragraph("muted", text::ASSUMED_DATA) }
            }
            for offer in findings.fixes.iter().filter(is_offered).enumerate() {
                { fix(offer) }
            }
            if let Some(overflow) = overflow(&findings.launch, &findings.workload) {
                <p class="limit fatal" data-testid="overflow-warning">{ page.say(text::overflow(overflow)) }</p>
            }
            { counts.unwrap_or_default() }
            { if matches!(findings.test, Test::NoFormula | Test::TooLarge) { coverage } else { page.details("", formula::COVERAGE, coverage) } }
        </section>
    }
}

fn coverage(page: &Page, Findings { launch, diagnosis, .. }: &Findings) -> Html {
    let mut rows =
        vec![(text::NEEDED_GROUPS, "needed-dispatch", diagnosis.coverage.needed.join(", "))];
    if let Some(needed) = diagnosis.needed.filter(|_| launch.unit() == Unit::Threads) {
        rows.push((text::NEEDED_THREADS, "needed-threads", needed.arguments().join(", ")));
    }
    rows.push((text::MISSED, "missed", grouped(diagnosis.coverage.missed)));
    rows.push((text::SPARE, "spare", grouped(diagnosis.coverage.spare)));
    facts(page, rows)
}
