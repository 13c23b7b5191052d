//! Accesses through a cast pointer, at an address that its type does not allow.
//!
//! `*(float4*)(row + 3)` takes 16 bytes at byte 12, where a `float4` has to be at a multiple of 16.

use super::check::{Check, Conclusions};
use super::tally::{Occurrence, Tally};
use crate::finding::{Cause, Effect, Evidence, FindingKind};
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};

/// One for each resource.
pub struct Alignment(Vec<Tally>);

impl Alignment {
    pub fn new(job: &Job) -> Self {
        Self(job.program.resources.iter().map(|_| Tally::default()).collect())
    }
}

impl Observer for Alignment {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let site = event.site;
        let Some(pointer) =
            site.indices.first().filter(|index| !index.stride.is_multiple_of(site.alignment))
        else {
            return;
        };
        let byte = |lane: u16| state.index(event, 0, lane) as u64 * u64::from(pointer.stride);
        let mut misaligned = event
            .lanes
            .iter()
            .copied()
            .filter(|&lane| !byte(lane).is_multiple_of(site.alignment.into()));
        let Some(first) = misaligned.next() else { return };
        let tally = &mut self.0[site.resource];
        tally.count += 1 + misaligned.count() as u64;
        tally.note(
            Occurrence::new(state, Effect::Undefined, site.origins().doubt()),
            &[site.span.line],
            || {
                let element_bytes = state.job.program.resources[site.resource].element_bytes;
                let element = byte(first) / u64::from(element_bytes);
                let evidence = Evidence::Misaligned {
                    touch: state.touch(state.moment(event, first)),
                    element: state.job.element_name(site.resource, element),
                    place: state.job.place_of(site.resource, element),
                    byte: byte(first),
                    alignment: site.alignment.into(),
                };
                (evidence, Cause::CastOffStride)
            },
        );
    }
}

impl Check for Alignment {
    fn conclude(self: Box<Self>, job: &Job, conclusions: &mut Conclusions) {
        for (id, tally) in self.0.into_iter().enumerate() {
            tally.conclude(FindingKind::MisalignedAccess, Some(id), job, conclusions);
        }
    }
}
