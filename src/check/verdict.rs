//! Three separate facts about a launch, and what they come to together.
//!
//! `numthreads(2048, 1, 1)` over 100 elements with `id.x` and `i < N` is an illegal launch, has an
//! idle group and has a right formula. The verdict holds all three, and is wrong for the first.

use std::rc::Rc;

use strum::IntoStaticStr;
use threadgrid_runner::RunnerFailure;

use super::analysis::{self, Count, Counts, NotCounted};
use super::coverage::{Cause, CoverageCheck, Fit};
use super::formula::{Formula, FormulaError, compile};
use super::inputs::CheckInputs;
use super::pattern::Pattern;
use crate::kernel::writes::{WriteFocus, WriteReport};
use crate::model::limits::{Problem, blocking_problems};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Right,
    Wrong,
    /// Nothing was found, but something was not looked at.
    Unchecked,
    Running,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    Legality,
    Coverage,
    Formula,
}

/// A formula that has been run on every thread.
#[derive(Debug)]
pub struct FormulaRun {
    pub formula: Formula,
    outcome: Result<Rc<WriteReport>, NotCounted>,
    /// The counts without the guard, where that may be why elements are never written.
    unguarded: Option<Counts>,
}

impl FormulaRun {
    /// The map lays the data out in rows of `columns`.
    pub async fn new(
        formula: Formula,
        inputs: &CheckInputs,
        columns: u64,
        count: Count<'_>,
    ) -> Self {
        let outcome = formula.run(WriteFocus::Map { columns }, count).await.map(Rc::new);
        let mut unguarded = None;
        if let Ok(analysis) = &outcome
            && analysis.counts.never > 0
            && analysis.counts.many == 0
            && inputs.has_guard()
            && let Ok(bare) = compile(&inputs.index, "", formula.launch, formula.data)
        {
            unguarded = bare.run(WriteFocus::Counts, count).await.ok().map(|report| report.counts);
        }
        Self { formula, outcome, unguarded }
    }
}

#[derive(Clone, Debug)]
pub enum FormulaCheck {
    Absent,
    Invalid(FormulaError),
    TooLarge,
    Failed(RunnerFailure),
    /// Too large to run, but it is our own folded index, which writes whatever the launch covers.
    Folded,
    /// Waits for a [`FormulaRun`] of this.
    Pending(Formula),
    Counted {
        formula: Formula,
        analysis: Rc<WriteReport>,
        fault: Option<Pattern>,
    },
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub inputs: CheckInputs,
    /// Empty if an ordinary device takes the launch.
    pub limits: Vec<Problem>,
    pub coverage: CoverageCheck,
    pub formula: FormulaCheck,
}

impl Verdict {
    /// A `run` of another formula is ignored.
    pub fn new(inputs: CheckInputs, run: Option<&FormulaRun>) -> Self {
        let (launch, workload) = inputs.unfolded().unwrap_or((inputs.launch, inputs.workload()));
        let mut coverage = CoverageCheck::new(inputs.api, launch, workload);
        // Rows of equal length leave up to one idle group each.
        if inputs.unfolded().is_some()
            && coverage.fit == Fit::Wasteful
            && launch.groups().x - coverage.counts.needed.x < inputs.launch.groups().y
        {
            coverage.fit = Fit::NeedsGuard;
            coverage.cause = None;
        }
        let formula = check_formula(&inputs, &coverage, run);
        Self { limits: blocking_problems(inputs.api, &inputs.launch), coverage, formula, inputs }
    }

    pub fn analysis(&self) -> Option<&Rc<WriteReport>> {
        match &self.formula {
            FormulaCheck::Counted { analysis, .. } => Some(analysis),
            _ => None,
        }
    }

    pub fn status_of(&self, topic: Topic) -> Status {
        match topic {
            Topic::Legality if !self.limits.is_empty() => Status::Wrong,
            Topic::Legality if self.inputs.api.spec().limits.is_empty() => Status::Unchecked,
            Topic::Legality => Status::Right,
            Topic::Coverage => self.coverage_status(),
            Topic::Formula => self.formula_status(),
        }
    }

    /// The topic that decides the verdict. Its status is the overall one.
    pub fn deciding_topic(&self) -> Topic {
        if self.formula_status() == Status::Running {
            return Topic::Formula;
        }
        let by_severity = [Topic::Legality, Topic::Formula, Topic::Coverage];
        if let Some(&topic) =
            by_severity.iter().find(|&&topic| self.status_of(topic) == Status::Wrong)
        {
            return topic;
        }
        let has_kernel_to_judge = self.inputs.has_kernel && self.inputs.data.is_some();
        if self.inputs.has_formula() || has_kernel_to_judge {
            Topic::Formula
        } else {
            Topic::Coverage
        }
    }

    pub fn status(&self) -> Status {
        self.status_of(self.deciding_topic())
    }

    /// Whether the formula maps threads to elements in its own way, which coverage knows nothing of.
    pub fn formula_outranks_coverage(&self) -> bool {
        let coverage = &self.coverage;
        if !self.inputs.has_formula() || self.inputs.unfolded().is_some() || coverage.fit.is_right()
        {
            return false;
        }
        let is_miscounted =
            coverage.fit == Fit::Missed && matches!(coverage.cause, Some(Cause::Sizing(..)));
        self.formula_status() == Status::Right || !(coverage.lacks_threads() || is_miscounted)
    }

    fn coverage_status(&self) -> Status {
        let coverage = &self.coverage;
        if coverage.overflows() {
            Status::Wrong
        } else if self.formula_outranks_coverage() || self.inputs.data.is_none() {
            Status::Unchecked
        } else if coverage.fit.is_right() {
            Status::Right
        } else {
            Status::Wrong
        }
    }

    fn formula_status(&self) -> Status {
        match &self.formula {
            FormulaCheck::Absent | FormulaCheck::TooLarge | FormulaCheck::Failed(_) => {
                Status::Unchecked
            }
            FormulaCheck::Pending(_) => Status::Running,
            FormulaCheck::Invalid(_) | FormulaCheck::Counted { fault: Some(_), .. } => {
                Status::Wrong
            }
            FormulaCheck::Counted { .. } if !self.inputs.is_one_write() => Status::Unchecked,
            FormulaCheck::Counted { .. } | FormulaCheck::Folded => Status::Right,
        }
    }
}

fn check_formula(
    inputs: &CheckInputs,
    coverage: &CoverageCheck,
    run: Option<&FormulaRun>,
) -> FormulaCheck {
    if !inputs.has_formula() {
        return FormulaCheck::Absent;
    }
    let formula = match inputs.compile() {
        Ok(formula) => formula,
        Err(error) => return FormulaCheck::Invalid(error),
    };
    if analysis::is_too_large(&formula.launch, formula.data) {
        let is_proved =
            inputs.unfolded().is_some() && coverage.counts.missed == 0 && !coverage.overflows();
        return if is_proved { FormulaCheck::Folded } else { FormulaCheck::TooLarge };
    }
    let Some(run) = run.filter(|run| run.formula == formula) else {
        return FormulaCheck::Pending(formula);
    };
    match &run.outcome {
        Ok(analysis) => {
            let fault = Pattern::of(&analysis.counts, run.unguarded.as_ref(), inputs, coverage);
            FormulaCheck::Counted { formula, analysis: analysis.clone(), fault }
        }
        Err(NotCounted::Invalid(error)) => FormulaCheck::Invalid(error.clone()),
        Err(NotCounted::TooMuchWork) => FormulaCheck::TooLarge,
        Err(NotCounted::Runner(failure)) => FormulaCheck::Failed(*failure),
    }
}
