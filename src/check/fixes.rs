//! Fixes for a wrong verdict. Each is judged like any other input, and offered only if it is right.

use super::analysis::{Count, NotCounted};
use super::coverage::{Cause, covering};
use super::inputs::{CheckInputs, FOLDED_GUARD, FOLDED_INDEX, SIZE_NAMES};
use super::verdict::{FormulaCheck, Status, Verdict};
use crate::kernel::writes::WriteFocus;
use crate::model::limits::LaunchFix;
use crate::model::{Axis, GroupSize, Launch, xyz};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub change: LaunchFix,
    /// The inputs once it has been applied.
    pub inputs: CheckInputs,
}

/// Why a wrong verdict has no fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoFix {
    Past32Bits,
    /// The kernel may well flatten its IDs, and then any other count would break it.
    MayFlatten,
    NoLaunchFits,
    /// The formula was not run, so no change can be shown to help it.
    Untried,
    /// A launch that might mend it is too large to run the formula on.
    TrialTooLarge,
    /// The formula is right with this launch, and with none that is within the limits.
    TiedToLaunch,
    /// No launch or guard mends the formula.
    IndexIsWrong,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    NothingToFix,
    /// The formula has to be run with each candidate: see [`advice_after_trials`].
    NeedsTrials,
    Fixes(Vec<Fix>),
    NoFix(NoFix),
}

/// As much as can be said without running anything.
pub fn advice(verdict: &Verdict) -> Advice {
    let inputs = &verdict.inputs;
    if verdict.status() != Status::Wrong {
        return Advice::NothingToFix;
    }
    if inputs.has_formula() && inputs.unfolded().is_none() {
        return match verdict.formula {
            FormulaCheck::Counted { .. } if inputs.is_one_write() => Advice::NeedsTrials,
            _ => Advice::NoFix(NoFix::Untried),
        };
    }
    if verdict.coverage.cause == Some(Cause::OtherShape) {
        return Advice::NoFix(NoFix::MayFlatten);
    }
    for size in group_sizes(verdict) {
        let mut fixes = launch_fixes(verdict, size);
        fixes.retain(is_right_in_closed_form);
        if !fixes.is_empty() {
            return Advice::Fixes(fixes);
        }
    }
    Advice::NoFix(if verdict.coverage.overflows() {
        NoFix::Past32Bits
    } else {
        NoFix::NoLaunchFits
    })
}

/// Never [`Advice::NeedsTrials`].
pub async fn advice_after_trials(verdict: &Verdict, count: Count<'_>) -> Advice {
    let untried = advice(verdict);
    if untried != Advice::NeedsTrials {
        return untried;
    }
    let mut reason = match verdict.formula {
        FormulaCheck::Counted { fault: Some(_), .. } => NoFix::IndexIsWrong,
        _ => NoFix::TiedToLaunch,
    };
    for fix in formula_fixes(verdict) {
        let trial = Verdict::new(fix.inputs.clone(), None);
        if !trial.limits.is_empty() {
            continue;
        }
        match &trial.formula {
            FormulaCheck::Pending(formula) => match formula.run(WriteFocus::Counts, count).await {
                Ok(report) if report.counts.is_clean() => return Advice::Fixes(vec![fix]),
                Ok(_) | Err(NotCounted::Invalid(_)) => {}
                Err(NotCounted::TooMuchWork) => reason = NoFix::TrialTooLarge,
                Err(NotCounted::Runner(_)) => return Advice::NoFix(NoFix::Untried),
            },
            FormulaCheck::TooLarge => reason = NoFix::TrialTooLarge,
            _ => {}
        }
    }
    Advice::NoFix(reason)
}

/// For a launch with no formula or with the folded one, coverage tells all.
fn is_right_in_closed_form(fix: &Fix) -> bool {
    let Verdict { limits, coverage, inputs, .. } = Verdict::new(fix.inputs.clone(), None);
    let is_known = !inputs.has_formula() || inputs.unfolded().is_some();
    is_known && limits.is_empty() && coverage.fit.is_right() && !coverage.overflows()
}

/// The user's own group size and then, for 1D data, a row of as many threads.
fn group_sizes(verdict: &Verdict) -> Vec<GroupSize> {
    let size = verdict.inputs.launch.size();
    let mut sizes = vec![size];
    if verdict.coverage.workload.items().rank() == 1 && size.rank() > 1 {
        sizes.extend(GroupSize::new(xyz(size.total().min(GroupSize::MAX_AXIS), 1, 1)).ok());
    }
    sizes
}

/// Launches that cover the data, in groups of `size` or as near to it as the limits allow.
fn launch_fixes(verdict: &Verdict, size: GroupSize) -> Vec<Fix> {
    let inputs = &verdict.inputs;
    let workload = &verdict.coverage.workload;
    let cover = |size: GroupSize| covering(inputs.api, inputs.launch.unit(), size, workload);
    let Some(needed) = cover(size) else { return Vec::new() };
    let limits = match inputs.api.spec().limits.first() {
        Some(limits) if !limits.violations(&needed).is_empty() => limits,
        _ => return vec![apply_fix(inputs, LaunchFix::Regroup(needed))],
    };
    let mut changes = Vec::new();
    if workload.grid_stride
        && let Ok(size) = GroupSize::new(limits.shrink(size.axes()))
        && let Some(needed) = cover(size)
    {
        let capped = Launch::of_groups(size, needed.groups().zip(limits.groups, u64::min));
        changes.push(LaunchFix::Regroup(inputs.api.adopt(capped)));
    } else {
        for change in limits.fixes(&needed) {
            match change {
                LaunchFix::Regroup(other) => {
                    changes.extend(cover(other.size()).map(LaunchFix::Regroup))
                }
                // Swapping axes would leave data of a stated size behind.
                LaunchFix::SwapWithX(..) if inputs.data.is_some() => {}
                LaunchFix::SwapWithX(..) | LaunchFix::Fold(_) => changes.push(change),
            }
        }
    }
    changes.into_iter().map(|change| apply_fix(inputs, change)).collect()
}

/// The least change first: the needed launch, then a bounds check in place of the user's guard.
fn formula_fixes(verdict: &Verdict) -> Vec<Fix> {
    let inputs = &verdict.inputs;
    let mut launches = launch_fixes(verdict, inputs.launch.size());
    for problem in &verdict.limits {
        launches.extend(
            problem.fixes(&inputs.launch).into_iter().map(|change| apply_fix(inputs, change)),
        );
    }
    launches.push(apply_fix(inputs, LaunchFix::Regroup(inputs.launch)));
    launches.retain(|fix| matches!(fix.change, LaunchFix::Regroup(_)));

    let rank = inputs.workload().data.rank().max(inputs.launch.rank());
    let inside: Vec<String> = Axis::first(rank)
        .map(|axis| format!("id.{} < {}", axis.name(), SIZE_NAMES[axis]))
        .collect();
    let own = inputs.guard.clone();
    let per_axis = inside.join(" && ");
    let flat = FOLDED_GUARD.to_owned();
    let guards = if rank == 1 { [own, flat, per_axis] } else { [own, per_axis, flat] };

    let mut fixes: Vec<Fix> = Vec::new();
    for guard in guards {
        for launch in &launches {
            let mut fix = launch.clone();
            fix.inputs.guard.clone_from(&guard);
            let is_a_change = fix.inputs.launch != inputs.launch || guard != inputs.guard;
            if is_a_change && !fixes.contains(&fix) {
                fixes.push(fix);
            }
        }
    }
    fixes
}

fn apply_fix(before: &CheckInputs, change: LaunchFix) -> Fix {
    // Data that was assumed must not follow the new launch, or any launch would cover it.
    let data = Some(before.workload().data);
    let mut inputs = CheckInputs { launch: change.launch(), data, ..before.clone() };
    match change {
        LaunchFix::Regroup(_) => {}
        LaunchFix::SwapWithX(launch, _) => inputs.data = Some(launch.extent()),
        LaunchFix::Fold(_) => {
            inputs.index = FOLDED_INDEX.to_owned();
            inputs.guard = FOLDED_GUARD.to_owned();
        }
    }
    Fix { change, inputs }
}
