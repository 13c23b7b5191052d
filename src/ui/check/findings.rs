//! Everything that Check works out from the state, some of it in long jobs.

use std::rc::Rc;

use yew::prelude::*;

use crate::check::analysis::{self, Analysis};
use crate::check::formula::{Formula, FormulaError, compile};
use crate::check::{
    Diagnosis, FOLDED_GUARD, Pattern, Verdict, diagnose, first_violation, folding_covers,
};
use crate::figure::Picture;
use crate::model::coverage::Workload;
use crate::model::limits::LaunchFix;
use crate::model::{GlobalId, Launch, PerAxis, flatten};
use crate::ui::browser::job::{Job, use_job};
use crate::ui::page::Page;

#[derive(Clone)]
pub enum Test {
    NoFormula,
    Invalid(FormulaError),
    TooLarge,
    /// Too large to run, but it is our own folded index, which is known to fit.
    Folded,
    Running(u64),
    Done(Rc<Formula>, Rc<Analysis>),
}

#[derive(Clone)]
pub struct Findings {
    pub launch: Launch,
    pub workload: Workload,
    pub diagnosis: Diagnosis,
    pub test: Test,
    pub pattern: Option<Pattern>,
    /// With a formula, only those that were tried with it and did better.
    pub fixes: Vec<LaunchFix>,
    /// The element picked, or else the first bad one.
    pub element: Option<PerAxis>,
    pub writers: Option<(u64, Vec<GlobalId>)>,
}

impl Findings {
    pub fn analysis(&self) -> Option<&Rc<Analysis>> {
        if let Test::Done(_, analysis) = &self.test { Some(analysis) } else { None }
    }
}

#[hook]
pub fn use_findings(page: &Page) -> Findings {
    let check = &page.state.check;
    let launch = page.state.stage.launch;
    let workload = check.workload(&launch);
    let diagnosis = diagnose(page.state.api, &launch, &workload);
    let compile_for =
        |launch: Launch| compile(&check.index, &check.guard, launch, workload.data).map(Rc::new);
    let fits = |formula: &Rc<Formula>| !analysis::is_too_large(&formula.launch, formula.data);
    let compiled = check.has_formula().then(|| compile_for(launch));

    let runnable = compiled.clone().and_then(Result::ok).filter(fits);
    let job = use_job(runnable, |formula: Rc<Formula>, yielder| {
        let columns = Picture::of_elements(formula.data).layout().cells[0];
        Box::pin(async move { formula.analyse(columns, yielder).await.map(Rc::new) })
    });
    let is_folded = check.is_folded()
        && check.guard == FOLDED_GUARD
        && folding_covers(&launch, &workload)
        && first_violation(page.state.api, &launch).is_none();
    let test = match (compiled, job) {
        (None, _) => Test::NoFormula,
        (Some(Err(error)), _) => Test::Invalid(error),
        (Some(Ok(_)), Job::Idle) if is_folded => Test::Folded,
        (Some(Ok(_)), Job::Idle) => Test::TooLarge,
        (Some(Ok(_)), Job::Running(percent)) => Test::Running(percent),
        (Some(Ok(formula)), Job::Done(outcome)) => {
            (*outcome).clone().map_or_else(Test::Invalid, |analysis| Test::Done(formula, analysis))
        }
    };
    let done =
        if let Test::Done(formula, analysis) = &test { Some((formula, analysis)) } else { None };

    let candidate =
        diagnosis.fixes.first().copied().filter(|fix| matches!(fix, LaunchFix::Regroup(_)));
    let is_worth_trying = done.is_some_and(|(_, analysis)| {
        !analysis.counts.is_clean() || matches!(diagnosis.verdict, Verdict::BreaksLimit(_))
    });
    let trial = candidate
        .filter(|_| is_worth_trying)
        .and_then(|fix| compile_for(fix.launch()).ok())
        .filter(fits);
    let trial = use_job(trial, |formula: Rc<Formula>, yielder| {
        Box::pin(async move { formula.count(yielder).await.ok() })
    });
    let helps = done
        .zip(trial.done().and_then(|counts| **counts))
        .is_some_and(|((_, now), then)| then.is_clean() || then.improves_on(&now.counts));
    let fixes = match test {
        Test::NoFormula => diagnosis.fixes.clone(),
        _ => candidate.filter(|_| helps).into_iter().collect(),
    };

    let element = done.and_then(|(_, analysis)| {
        check.picked.filter(|&place| workload.data.contains(place)).or(analysis.map.first_fault)
    });
    let wanted = done
        .zip(element)
        .map(|((formula, _), place)| (formula.clone(), flatten(place, workload.data.0)));
    let writers = use_job(wanted, |(formula, element): (Rc<Formula>, u64), yielder| {
        Box::pin(async move { formula.writers(element, yielder).await.ok() })
    });
    Findings {
        launch,
        workload,
        diagnosis,
        pattern: done.and_then(|(_, analysis)| {
            Pattern::of(&analysis.counts, !check.guard.trim().is_empty(), &launch, &workload)
        }),
        fixes,
        element,
        writers: writers.done().and_then(|found| (**found).clone()),
        test,
    }
}
