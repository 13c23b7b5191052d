//! Runs a kernel at awkward sizes.
//!
//! With `n = 1024` and 16 groups of 64, the launch is taken to be `(n + 63) / 64`, and the kernel
//! runs with `n` at 1, 255, 257 and 211.

mod plan;

use serde::{Deserialize, Serialize};
use threadgrid_model::Axis;

use self::plan::{Plan, Variable};
use crate::finding::KernelFinding;
use crate::report::{RunOutcome, RunState};
use crate::request::{Change, Input, Request};
use crate::run::{Scale, prepare, run};

/// With fewer threads on an axis, sizes are chosen as if there were this many.
const LEAST_STEP: u64 = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    /// The values that were varied. Empty if nothing seems to be a size.
    pub names: Vec<String>,
    /// Plain numbers that were taken for these expressions.
    pub proposed: Vec<(Input, String)>,
    /// Plain numbers that follow no value, and stayed as they were.
    pub kept: Vec<Input>,
    pub trials: Vec<Trial>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Awkwardness {
    /// The user's own size, to compare with and to go back to.
    Own,
    One,
    OneUnder,
    OneOver,
    Prime,
    Wide,
    Tall,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub awkwardness: Awkwardness,
    /// One for each name.
    pub sizes: Vec<u64>,
    pub state: RunState,
    /// The worst.
    pub finding: Option<KernelFinding>,
    /// What makes it the run on screen.
    pub change: Change,
}

impl Sweep {
    /// The worst among the trials. A size that could not be run keeps it from being clean.
    pub fn state(&self) -> RunState {
        let has = |state: RunState| self.trials.iter().any(|trial| trial.state == state);
        let worst = [RunState::Fault, RunState::Caution, RunState::Stopped]
            .into_iter()
            .find(|&state| has(state));
        match worst {
            Some(worst) => worst,
            None if self.trials.is_empty() => RunState::Needs,
            None if self.trials.iter().all(|trial| trial.state == RunState::Clean) => {
                RunState::Clean
            }
            None => RunState::Partial,
        }
    }
}

pub fn try_sizes(request: &Request) -> Sweep {
    let Ok(prepared) = prepare(request, Scale::Usual) else { return Sweep::default() };
    let plan = Plan::new(request, &prepared);
    let mut trials: Vec<Trial> = Vec::new();
    for awkwardness in awkwardnesses(&plan.variables) {
        let size = |(position, variable): (usize, &Variable)| {
            let step = prepared.given.launch.size()[variable.axis].max(LEAST_STEP);
            awkwardness.size(variable, position, step, plan.variables.len())
        };
        let sizes: Vec<u64> = plan.variables.iter().enumerate().map(size).collect();
        if trials.iter().any(|trial| trial.sizes == sizes) {
            continue;
        }
        let change = plan.change(request, &prepared, &sizes);
        let mut trial = request.clone();
        trial.apply(&change);
        let outcome = run(&trial, &mut |_| {}).outcome;
        let finding = match &outcome {
            RunOutcome::Ran { findings, .. } => findings.first().cloned(),
            _ => None,
        };
        trials.push(Trial { awkwardness, sizes, state: outcome.state(), finding, change });
    }
    let names = plan.variables.into_iter().map(|variable| variable.name).collect();
    Sweep { names, proposed: plan.proposed, kept: plan.kept, trials }
}

fn awkwardnesses(variables: &[Variable]) -> Vec<Awkwardness> {
    use Awkwardness::{One, OneOver, OneUnder, Own, Prime, Tall, Wide};
    match variables.len() {
        0 => Vec::new(),
        1 => vec![Own, One, OneUnder, OneOver, Prime],
        _ => vec![Own, One, OneUnder, OneOver, Prime, Wide, Tall],
    }
}

impl Awkwardness {
    /// `step` is the group's size on the variable's axis. Several variables get fewer groups each.
    fn size(self, variable: &Variable, position: usize, step: u64, count: usize) -> u64 {
        let multiple = if count == 1 && variable.axis == Axis::X { 4 * step } else { 3 * step };
        match self {
            Self::Own => variable.number,
            Self::One => 1,
            Self::OneUnder => multiple - 1,
            Self::OneOver => multiple + 1,
            Self::Prime => prime_below(multiple - step / 2),
            // Whole groups, so that only the shape can be to blame.
            Self::Wide if position == 0 => 4 * step,
            Self::Tall if position == 1 => 4 * step,
            Self::Wide | Self::Tall => 2 * step,
        }
    }
}

fn prime_below(limit: u64) -> u64 {
    let is_prime =
        |&number: &u64| (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor));
    (2..limit).rev().find(is_prime).unwrap_or(2)
}
