//! The long jobs behind Check: running the formula, trying fixes, and finding an element's writers.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use yew::prelude::*;

use crate::app::Action;
use crate::check::formula::Formula;
use crate::check::{self, Advice, CheckInputs, FormulaCheck, FormulaRun, Verdict};
use crate::figure::Picture;
use crate::model::{GlobalId, PerAxis, Yielder, flatten};
use crate::pictures;
use crate::ui::browser::job::{Job, use_job};
use crate::ui::page::Page;

/// The threads that write one element: how many, and the first few.
pub type Writers = (u64, Vec<GlobalId>);

pub struct CheckJobs {
    /// How much of the formula has been run, while it runs.
    pub percent: Option<u64>,
    pub advice: Advice,
    pub element: Option<PerAxis>,
    pub writers: Option<Writers>,
}

/// A verdict follows from its inputs, so those tell one job from another.
#[derive(Clone)]
struct SameInputs(Verdict);

impl PartialEq for SameInputs {
    fn eq(&self, other: &Self) -> bool {
        self.0.inputs == other.0.inputs
    }
}

type RunRequest = (Formula, CheckInputs, Callback<Action>);

fn run_formula(
    (formula, inputs, dispatch): RunRequest,
    yielder: &dyn Yielder,
) -> LocalBoxFuture<'_, ()> {
    Box::pin(async move {
        let columns = Picture::of_elements(formula.data).layout().cells[0];
        let run = FormulaRun::new(formula, &inputs, columns, yielder).await;
        dispatch.emit(Action::FormulaRan(Rc::new(run)));
    })
}

fn try_fixes(SameInputs(verdict): SameInputs, yielder: &dyn Yielder) -> LocalBoxFuture<'_, Advice> {
    Box::pin(async move { check::advice_after_trials(&verdict, yielder).await })
}

fn find_writers(
    (formula, element): (Formula, u64),
    yielder: &dyn Yielder,
) -> LocalBoxFuture<'_, Option<Writers>> {
    Box::pin(async move { formula.writers(element, yielder).await.ok() })
}

#[hook]
pub fn use_check_jobs(page: &Page, verdict: &Verdict) -> CheckJobs {
    let request = match &verdict.formula {
        FormulaCheck::Pending(formula) => {
            Some((formula.clone(), verdict.inputs.clone(), page.dispatch.clone()))
        }
        _ => None,
    };
    let run = use_job(request, run_formula);

    let untried = check::advice(verdict);
    let trials =
        use_job((untried == Advice::NeedsTrials).then(|| SameInputs(verdict.clone())), try_fixes);

    let element = pictures::check::element(verdict, &page.state);
    let wanted = match (&verdict.formula, element) {
        (FormulaCheck::Counted { formula, .. }, Some(place)) => {
            Some((formula.clone(), flatten(place, formula.data.0)))
        }
        _ => None,
    };
    let writers = use_job(wanted, find_writers);
    CheckJobs {
        percent: if let Job::Running(percent) = run { Some(percent) } else { None },
        advice: trials.done().map_or(untried, |advice| (**advice).clone()),
        element,
        writers: writers.done().and_then(|writers| (**writers).clone()),
    }
}
