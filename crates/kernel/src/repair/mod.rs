//! Fixes that take one click. Each is run first, and offered only if its finding is then gone and
//! no other has come or grown.

mod barrier;
mod edit;
mod guard;
mod launch;

use edit::Edit;

use crate::finding::{Evidence, FindingKind, KernelFinding};
use crate::ir::Origins;
use crate::report::{Repair, RepairStep, RunOutcome, RunReport, Setup, Unjudged};
use crate::request::Request;
use crate::run::{Prepared, Scale, prepare, run};

const MOST_FINDINGS: usize = 4;
const MOST_STEPS: usize = 3;
const MOST_RUNS: usize = 16;

pub fn repairs(request: &Request, report: &RunReport) -> Vec<Repair> {
    let RunOutcome::Ran { findings, .. } = &report.outcome else { return Vec::new() };
    let mut found: Vec<Repair> = Vec::new();
    if findings.is_empty() {
        return found;
    }
    let Ok(prepared) = prepare(request, Scale::Usual) else { return found };
    for (position, target) in findings.iter().enumerate().take(MOST_FINDINGS) {
        let mut search = Search { request, prepared: &prepared, before: report, target, runs: 0 };
        if let Some(edits) = search.extend(&[], target, report) {
            let steps = edits.iter().map(|edit| edit.step.clone()).collect();
            found.push(Repair {
                finding: position,
                steps,
                change: edit::change(request, &edits, true),
            });
        }
    }
    found
}

struct Search<'a> {
    request: &'a Request,
    prepared: &'a Prepared,
    before: &'a RunReport,
    target: &'a KernelFinding,
    runs: usize,
}

impl Search<'_> {
    /// Adds to `edits`, after which `open` is still found. Trials keep every line in its place,
    /// so their findings can be looked up in the text as it was.
    fn extend(
        &mut self,
        edits: &[Edit],
        open: &KernelFinding,
        report: &RunReport,
    ) -> Option<Vec<Edit>> {
        let mut partial = Vec::new();
        for candidate in self.candidates(open, report.setup.as_ref()?) {
            if self.runs == MOST_RUNS || edits.iter().any(|edit| edit.clashes_with(&candidate)) {
                continue;
            }
            self.runs += 1;
            let all = [edits, &[candidate]].concat();
            let mut trial = self.request.clone();
            trial.apply(&edit::change(self.request, &all, false));
            if prepare(&trial, Scale::Usual)
                .is_ok_and(|trial| risky_barriers(&trial) > risky_barriers(self.prepared))
            {
                continue;
            }
            let after = run(&trial, &mut |_| {});
            let Some(left) = self.left_after(&after) else { continue };
            match left.first() {
                None => return Some(with_actual_launch(all, after.setup.as_ref()?)),
                Some(&next)
                    if all.len() < MOST_STEPS
                        && left.iter().all(|left| is_progress(open, left)) =>
                {
                    partial.push((all, next.clone(), after));
                }
                Some(_) => {}
            }
        }
        partial.into_iter().find_map(|(all, next, after)| self.extend(&all, &next, &after))
    }

    fn candidates(&self, open: &KernelFinding, setup: &Setup) -> Vec<Edit> {
        let code = &self.request.code;
        match open.kind {
            FindingKind::Race => barrier::candidates(code, self.prepared, open),
            FindingKind::OutOfBoundsRead | FindingKind::OutOfBoundsWrite => {
                guard::candidates(code, self.prepared, setup.launch, open)
            }
            FindingKind::Unwritten => launch::candidates(self.request, self.prepared, open),
            _ => Vec::new(),
        }
    }

    /// The target if it is still there, and whatever is new or worse. None if the trial hides
    /// things and does not mend them, as by using a name that means nothing there.
    fn left_after<'r>(&self, after: &'r RunReport) -> Option<Vec<&'r KernelFinding>> {
        let (
            RunOutcome::Ran { findings: old, unjudged: known },
            RunOutcome::Ran { findings, unjudged },
        ) = (&self.before.outcome, &after.outcome)
        else {
            return None;
        };
        let doubts = |all: &[Unjudged]| {
            all.iter()
                .filter(|item| {
                    matches!(
                        item,
                        Unjudged::Uncertain { .. }
                            | Unjudged::UnprovenBarrier { .. }
                            | Unjudged::UndefinedFunction { .. }
                    )
                })
                .count()
        };
        if doubts(unjudged) > doubts(known) {
            return None;
        }
        let is_left = |new: &&KernelFinding| {
            is_same(new, self.target)
                || !old.iter().any(|old| {
                    is_same(new, old) && new.level <= old.level && new.count <= old.count
                })
        };
        Some(findings.iter().filter(is_left).collect())
    }
}

/// A launch that is written as an expression may come to other counts than were aimed at.
fn with_actual_launch(mut edits: Vec<Edit>, setup: &Setup) -> Vec<Edit> {
    for edit in &mut edits {
        if let RepairStep::Launch(launch) = &mut edit.step {
            *launch = setup.launch;
        }
    }
    edits
}

/// Those that some threads might miss with other data.
fn risky_barriers(prepared: &Prepared) -> usize {
    let origins = prepared.program.barriers.iter().map(|barrier| barrier.origins);
    origins.filter(|origins| origins.meets(Origins::THREAD) && origins.doubt().is_some()).count()
}

fn is_same(first: &KernelFinding, second: &KernelFinding) -> bool {
    first.kind == second.kind && first.resource == second.resource
}

/// Whether a step that was aimed at `open` has got somewhere, though `left` remains.
fn is_progress(open: &KernelFinding, left: &KernelFinding) -> bool {
    let lines = |finding: &KernelFinding| match &finding.evidence {
        Evidence::Race { first, second, .. } => (first.line, second.line),
        Evidence::OutOfBounds { touch, .. } => (touch.line, 0),
        _ => (0, 0),
    };
    let is_stray =
        |finding: &KernelFinding| matches!(finding.evidence, Evidence::OutOfBounds { .. });
    if is_same(open, left) {
        return lines(open) != lines(left);
    }
    // A launch that is rounded up has spare threads, which then need a guard.
    is_stray(left) && (open.kind == FindingKind::Unwritten || is_stray(open))
}
