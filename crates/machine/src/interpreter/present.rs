//! The present moment, as one resource sees it.

use super::clock::{Clock, Moment};
use super::observer::MachineState;
use crate::inputs::Space;
use crate::ir::{Orders, ResourceId};

/// Which earlier accesses to one resource nothing orders before the present.
#[derive(Clone, Copy)]
pub struct Present<'a> {
    pub clock: &'a Clock,
    class: usize,
    /// Times from 1 to just below this are other batches', and still count. 1 for shared memory,
    /// of which each batch has its own.
    pub others_until: u32,
    /// From there up to this, they are ordered.
    pub unordered_from: u32,
    has_partial_order: bool,
    /// Whether a cell's second access may still race though its first cannot.
    pub is_at_fence: bool,
}

impl<'a> Present<'a> {
    pub fn new(state: &'a MachineState, id: ResourceId) -> Self {
        let resource = &state.job.program.resources[id];
        let clock = &state.clock;
        let class = Orders::class(resource.space);
        Self {
            clock,
            class,
            others_until: if resource.space == Space::Shared { 1 } else { clock.batch_start },
            unordered_from: if resource.is_coherent {
                clock.ordered_until(class)
            } else {
                clock.batch_start
            },
            is_at_fence: clock.is_ordered_at_fence(class),
            has_partial_order: resource.is_coherent && clock.has_partial_order(class),
        }
    }

    /// Whether an access at this time can race with no thread at all.
    #[inline]
    pub fn is_past(self, time: u32) -> bool {
        time < self.unordered_from && !(1..self.others_until).contains(&time)
    }

    pub fn is_unordered(self, earlier: Moment, lane: u16) -> bool {
        if earlier.time < self.unordered_from {
            return !self.is_past(earlier.time);
        }
        earlier.lane != lane
            && !(self.has_partial_order && self.clock.is_ordered_in_part(self.class, earlier, lane))
    }
}
