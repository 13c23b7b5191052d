//! The long jobs behind Check: running the formula, trying fixes, and finding an element's writers.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use threadgrid_runner::{Answer, Order, RunnerFailure};
use yew::prelude::*;

use crate::app::Action;
use crate::check::formula::Formula;
use crate::check::{self, Advice, CheckInputs, FormulaCheck, FormulaRun, Verdict};
use crate::figure::Picture;
use crate::kernel::WriteQuery;
use crate::kernel::writes::{WriteFocus, WriteReport};
use crate::model::{GlobalId, PerAxis, Yielder, flatten};
use crate::pictures;
use crate::ui::browser::ask::ask;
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
    /// The selected thread, with where it writes unless the guard stops it.
    pub target: Option<(GlobalId, Option<i128>)>,
}

/// A verdict follows from its inputs, so those tell one job from another.
#[derive(Clone)]
struct SameInputs(Verdict);

impl PartialEq for SameInputs {
    fn eq(&self, other: &Self) -> bool {
        self.0.inputs == other.0.inputs
    }
}

fn count(
    query: WriteQuery,
    yielder: &dyn Yielder,
) -> LocalBoxFuture<'_, Result<Option<WriteReport>, RunnerFailure>> {
    Box::pin(async move {
        match ask(Order::CountWrites(query), yielder).await? {
            Answer::Writes(report) => Ok(report.map(|report| *report)),
            _ => Err(RunnerFailure::Crashed),
        }
    })
}

type RunRequest = (Formula, CheckInputs, Callback<Action>);

fn run_formula(
    (formula, inputs, dispatch): RunRequest,
    yielder: &dyn Yielder,
) -> LocalBoxFuture<'_, ()> {
    Box::pin(async move {
        let columns = Picture::of_elements(formula.data).layout().cells[0];
        let run = FormulaRun::new(formula, &inputs, columns, &|query| count(query, yielder)).await;
        dispatch.emit(Action::FormulaRan(Some(Rc::new(run))));
    })
}

fn try_fixes(SameInputs(verdict): SameInputs, yielder: &dyn Yielder) -> LocalBoxFuture<'_, Advice> {
    Box::pin(
        async move { check::advice_after_trials(&verdict, &|query| count(query, yielder)).await },
    )
}

fn inspect(
    (formula, focus): (Formula, WriteFocus),
    yielder: &dyn Yielder,
) -> LocalBoxFuture<'_, Option<WriteReport>> {
    Box::pin(async move { formula.run(focus, &|query| count(query, yielder)).await.ok() })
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
    let formula = match &verdict.formula {
        FormulaCheck::Counted { formula, .. } => Some(formula),
        _ => None,
    };
    let thread = page
        .state
        .selected()
        .filter(|_| page.state.check.shows_threads)
        .map(|thread| thread.global);
    let wanted = formula
        .zip(thread)
        .map(|(formula, thread)| (formula.clone(), WriteFocus::Thread(formula.number_of(thread))));
    let target = use_job(wanted, inspect);
    let wanted = formula.zip(element).map(|(formula, place)| {
        (formula.clone(), WriteFocus::Element(flatten(place, formula.data.0)))
    });
    let writers = use_job(wanted, inspect);
    let writers = writers.done().and_then(|report| (**report).as_ref()).zip(formula).map(
        |(report, formula)| {
            let (count, threads) = &report.writers;
            (*count, threads.iter().map(|&number| formula.thread_numbered(number)).collect())
        },
    );
    CheckJobs {
        percent: if let Job::Running(percent) = run { Some(percent) } else { None },
        advice: trials.done().map_or(untried, |advice| (**advice).clone()),
        element,
        writers,
        target: thread.zip(target.done().and_then(|report| Some((**report).as_ref()?.target))),
    }
}
