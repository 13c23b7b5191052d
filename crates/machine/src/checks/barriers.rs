//! Barriers that only some threads of a group reach.

use std::collections::BTreeSet;

use super::check::{Check, Conclusions};
use super::tally::{Occurrence, Tally};
use crate::finding::{Cause, Effect, Evidence, FindingKind, Unjudged};
use crate::interpreter::{Job, MachineState, Observer};
use crate::ir::{BarrierId, KERNEL_LABEL, Origins, Waits};

#[derive(Default)]
pub struct Barriers {
    tally: Tally,
    last_counted: Option<u64>,
}

impl Observer for Barriers {
    fn barrier(&mut self, state: &MachineState, id: BarrierId) {
        let barrier = &state.job.program.barriers[id];
        if barrier.waits != Waits::Group || state.active.count() == state.all.count() {
            return;
        }
        if self.last_counted.replace(state.batch) != Some(state.batch) {
            self.tally.count += 1;
        }
        let returned = state.waiting[KERNEL_LABEL];
        let skipping = state.all.without(&state.active).without(&returned);
        let rules = &state.job.rules;
        let (absent, effect, cause) = if skipping.is_empty() {
            (returned, rules.returned_before_barrier, Cause::EarlyReturn)
        } else {
            (skipping, rules.skipped_barrier, Cause::InsideBranch)
        };
        let line = barrier.span.line;
        self.tally.note(Occurrence::new(state, effect, barrier.origins.doubt()), &[line], || {
            let evidence = Evidence::DivergentBarrier {
                line,
                present: state.thread(state.active.range().start),
                absent: state.thread(absent.range().start),
                arrived: state.active.count() as u32,
                of: state.all.count() as u32,
            };
            (evidence, cause)
        });
    }
}

impl Check for Barriers {
    fn conclude(self: Box<Self>, job: &Job, conclusions: &mut Conclusions) {
        let must_prove = matches!(
            job.rules.skipped_barrier,
            Effect::CompileError | Effect::CompileErrorOrUndefined
        );
        let unproven = job.program.barriers.iter().filter(|barrier| {
            barrier.waits == Waits::Group && barrier.origins.meets(Origins::THREAD)
        });
        let lines: BTreeSet<u32> = unproven.map(|barrier| barrier.span.line).collect();
        if must_prove && self.tally.count == 0 && !lines.is_empty() {
            conclusions
                .unjudged
                .push(Unjudged::UnprovenBarrier { lines: lines.into_iter().collect() });
        }
        self.tally.conclude(FindingKind::DivergentBarrier, None, job, conclusions);
    }
}
