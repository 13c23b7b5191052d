//! Runs a kernel at awkward sizes.
//!
//! With `n = 1024` and 16 groups of 64, the launch is taken to be `(n + 63) / 64`, and the kernel
//! runs with `n` at 1, 255, 257 and 223.

mod plan;
mod variables;

use serde::{Deserialize, Serialize};
use threadgrid_model::Axis;

use self::plan::Plan;
use self::variables::Variable;
use crate::finding::KernelFinding;
use crate::report::{RunOutcome, RunState};
use crate::request::{Change, Input, Request};
use crate::run::{Prepared, Scale, prepare, run};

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
    /// Sizes that have to follow the values, in a way that is not plain. The trials left them out.
    pub unchecked: Vec<Input>,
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
    let mut plan = Plan::new(request, &prepared);
    let unchecked = hold_to_runs(&mut plan, request, &prepared);
    if plan.followed(request).is_empty() {
        return Sweep::default();
    }
    let mut trials: Vec<Trial> = Vec::new();
    for awkwardness in awkwardnesses(&plan.variables) {
        let count = plan.variables.iter().filter(|variable| variable.width.is_none()).count();
        let sizes = sizes_of(&plan, &prepared, |variable, position, step| {
            awkwardness.size(variable, position, step, count)
        });
        if trials.iter().any(|trial| trial.sizes == sizes) {
            continue;
        }
        let mut change = plan.change(request, &prepared, &sizes);
        for input in &unchecked {
            let own = match input {
                Input::Size(name) if awkwardness == Awkwardness::Own => {
                    request.sizes.get(name).cloned()
                }
                _ => None,
            };
            change.inputs.push((input.clone(), own.unwrap_or_default()));
        }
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
    Sweep { names, proposed: plan.proposed, kept: plan.kept, unchecked, trials }
}

/// `size` gets a variable, its position, and the group's size on its axis. A pitch keeps its padding.
fn sizes_of(
    plan: &Plan,
    prepared: &Prepared,
    size: impl Fn(&Variable, usize, u64) -> u64,
) -> Vec<u64> {
    let own = |position: usize| {
        let variable = &plan.variables[position];
        size(variable, position, prepared.given.launch.size()[variable.axis].max(LEAST_STEP))
    };
    let size = |(position, variable): (usize, &Variable)| match plan
        .variables
        .iter()
        .position(|other| Some(&other.name) == variable.width.as_ref())
    {
        Some(width) => own(width) + variable.number - plan.variables[width].number,
        None => own(position),
    };
    plan.variables.iter().enumerate().map(size).collect()
}

/// Numbers can agree by chance, as 256 bins do with half of 512 elements. So this runs the kernel
/// at three sizes, and sees how far it reaches into each resource. Returns those that it has to leave out.
fn hold_to_runs(plan: &mut Plan, request: &Request, prepared: &Prepared) -> Vec<Input> {
    let proposed = plan.proposed.iter().map(|(input, _)| input);
    let plain: Vec<Input> = proposed
        .chain(&plan.kept)
        .filter(|input| matches!(input, Input::Size(_)))
        .cloned()
        .collect();
    if plain.is_empty() || plan.variables.is_empty() {
        return Vec::new();
    }
    let scales: [fn(u64, u64) -> u64; 3] =
        [|own, _| own, |own, _| own.div_ceil(2), |own, step| own + 2 * step];
    let setups = scales.map(|scale| {
        let sizes = sizes_of(plan, prepared, |variable, _, step| scale(variable.number, step));
        let mut probe = request.clone();
        probe.apply(&plan.change(request, prepared, &sizes));
        plain.iter().for_each(|input| probe.set(input, String::new()));
        run(&probe, &mut |_| {}).setup
    });
    let mut unchecked = Vec::new();
    for input in plain {
        let reaches = setups.each_ref().map(|setup| {
            let resource = setup
                .as_ref()?
                .resources
                .iter()
                .find(|resource| input == Input::Size(resource.name.clone()))?;
            Some(resource.touched.iter().map(|&(_, high)| high).collect::<Vec<_>>())
                .filter(|reach| !reach.is_empty())
        });
        let [Some(own), Some(smaller), Some(larger)] = reaches else { continue };
        let is_kept = plan.kept.contains(&input);
        if own == smaller && own == larger && !is_kept {
            plan.proposed.retain(|(known, _)| *known != input);
            plan.kept.push(input);
        } else if (own != smaller || own != larger) && is_kept {
            plan.kept.retain(|known| *known != input);
            unchecked.push(input);
        }
    }
    unchecked
}

fn awkwardnesses(variables: &[Variable]) -> Vec<Awkwardness> {
    use Awkwardness::{One, OneOver, OneUnder, Own, Prime, Tall, Wide};
    match variables.len() {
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
            Self::Wide if position == 0 => 4 * step - 3,
            Self::Tall if position == 1 => 4 * step - 3,
            Self::Wide | Self::Tall => 2 * step - 3,
        }
    }
}

fn prime_below(limit: u64) -> u64 {
    let is_prime =
        |&number: &u64| (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor));
    (2..limit).rev().find(is_prime).unwrap_or(2)
}
