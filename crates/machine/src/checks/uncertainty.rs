//! What a run could not judge, because it hangs on something that the user has not stated.

use super::check::{Check, Conclusions};
use crate::finding::{Doubt, Unjudged};
use crate::inputs::Source;
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};
use crate::ir::{ResourceRole, Site};

pub struct Uncertainty {
    /// For each site.
    is_reached: Vec<bool>,
}

impl Uncertainty {
    pub fn new(job: &Job) -> Self {
        Self { is_reached: vec![false; job.program.sites.len()] }
    }
}

impl Observer for Uncertainty {
    fn access(&mut self, _: &MachineState, event: &AccessEvent) {
        self.is_reached[event.access.site] = true;
    }
}

/// Whether no address and no condition could make an access go wrong.
fn is_always_safe(job: &Job, site: &Site) -> bool {
    let resource = &job.program.resources[site.resource];
    let is_alone =
        resource.is_private() || job.program.sites_of(site.resource).all(|other| !other.writes());
    resource.role == ResourceRole::Counter
        || (is_alone && (site.is_confined || site.indices.is_empty()))
}

impl Check for Uncertainty {
    fn conclude(self: Box<Self>, job: &Job, conclusions: &mut Conclusions) {
        let program = job.program;
        for (site, is_reached) in program.sites.iter().zip(self.is_reached) {
            let is_size_assumed = job.allocations[site.resource].source == Some(Source::Assumed);
            let own_doubt =
                site.origins().doubt().or(is_size_assumed.then_some(Doubt::AssumedSize));
            // One that this run never got to counts if other inputs might get there.
            let doubt = if is_reached { own_doubt } else { site.guard_origins.doubt() };
            if let Some(doubt) = doubt.filter(|_| !is_always_safe(job, site)) {
                conclusions.note_uncertain(doubt, [site.span.line]);
            }
        }
        for barrier in &program.barriers {
            if let Some(doubt) = barrier.origins.doubt() {
                conclusions.note_uncertain(doubt, [barrier.span.line]);
            }
        }
        let unjudged = &mut conclusions.unjudged;
        for value in program.interface.values.iter().filter(|value| !value.is_declared) {
            if value.components.iter().any(|used| used.source == Source::Assumed) {
                unjudged.push(Unjudged::Undeclared { name: value.name.clone() });
            }
        }
        for (name, lines) in &program.interface.undefined_functions {
            unjudged
                .push(Unjudged::UndefinedFunction { name: name.to_string(), lines: lines.clone() });
        }
        if job.is_group_size_assumed || job.is_dispatch_assumed {
            unjudged.push(Unjudged::AssumedLaunch);
        }
        if job.launch.is_empty() {
            unjudged.push(Unjudged::NothingRan);
        }
    }
}
