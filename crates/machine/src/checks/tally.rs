//! Gathers the repeats of one kind of mistake into one finding.

use std::collections::BTreeSet;

use super::check::Conclusions;
use crate::finding::{Cause, Doubt, Effect, Evidence, FindingKind, KernelFinding, Severity};
use crate::interpreter::{Job, MachineState};
use crate::ir::ResourceId;
use crate::rules::severity;

/// One time that it happened.
pub struct Occurrence {
    pub effect: Effect,
    pub doubt: Option<Doubt>,
    /// Whether to show it before others of its level.
    pub is_telling: bool,
}

impl Occurrence {
    /// Every launch has the first group, so only the later ones depend on an assumed launch.
    pub fn new(state: &MachineState, effect: Effect, doubt: Option<Doubt>) -> Self {
        let job = state.job;
        let is_assumed = job.is_group_size_assumed || (job.is_dispatch_assumed && state.batch > 0);
        Self {
            effect,
            doubt: doubt.or(is_assumed.then_some(Doubt::AssumedLaunch)),
            is_telling: false,
        }
    }

    pub fn level(&self) -> Severity {
        if self.doubt.is_some() { Severity::Possible } else { severity(self.effect) }
    }

    /// Of two that are only possible, the one that would do more harm is the one to show.
    fn weight(&self) -> (Severity, Severity, bool) {
        (self.level(), severity(self.effect), self.is_telling)
    }
}

#[derive(Default)]
pub struct Tally {
    pub count: u64,
    lines: BTreeSet<u32>,
    /// The first of the worst.
    worst: Option<(Occurrence, Evidence, Cause)>,
}

impl Tally {
    /// `describe` is called only if this is the worst so far.
    pub fn note(
        &mut self,
        occurrence: Occurrence,
        lines: &[u32],
        describe: impl FnOnce() -> (Evidence, Cause),
    ) {
        self.lines.extend(lines);
        if self.worst.as_ref().is_none_or(|(worst, ..)| occurrence.weight() > worst.weight()) {
            let (evidence, cause) = describe();
            self.worst = Some((occurrence, evidence, cause));
        }
    }

    pub fn cause_mut(&mut self) -> Option<&mut Cause> {
        self.worst.as_mut().map(|(.., cause)| cause)
    }

    pub fn conclude(
        self,
        kind: FindingKind,
        resource: Option<ResourceId>,
        job: &Job,
        conclusions: &mut Conclusions,
    ) {
        let Some((occurrence, evidence, cause)) = self.worst else { return };
        conclusions.add(KernelFinding {
            kind,
            resource: resource.map(|id| job.program.resources[id].name.clone()),
            level: occurrence.level(),
            doubt: occurrence.doubt,
            count: self.count,
            lines: self.lines.into_iter().collect(),
            evidence,
            effect: occurrence.effect,
            cause,
        });
    }
}
