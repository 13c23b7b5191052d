//! What the machine tells those who watch it.

use std::cell::Cell;

use threadgrid_model::Thread;

use super::clock::{Clock, Moment};
use super::job::Job;
use super::mask::Mask;
use super::register::Register;
use super::storage::Storage;
use crate::finding::Touch;
use crate::ir::{Access, BarrierId, Compute, NoteId, Reg, Site};

pub struct MachineState<'a> {
    pub job: &'a Job<'a>,
    pub registers: Vec<Register>,
    pub storages: Vec<Storage>,
    pub clock: Clock,
    pub batch: u64,
    /// How many barriers that wait for the group this batch has passed.
    pub phase: u32,
    /// Whether a racing read has been given an older value than it would have had.
    pub has_stale_reads: bool,
    /// The lanes of this batch, and those that take the current branch.
    pub all: Mask,
    pub active: Mask,
    /// For each label, the lanes that wait after it.
    pub waiting: Vec<Mask>,
    /// An observer sets this to be told of every computation and assignment.
    pub is_followed: Cell<bool>,
    pub(super) observer_steps: Cell<u64>,
}

/// One access by all the active lanes. A store is told of before it happens.
pub struct AccessEvent<'a> {
    pub access: &'a Access,
    pub site: &'a Site,
    /// The lanes that are in bounds, ascending, and the byte at which each one's access starts.
    pub lanes: &'a [u16],
    pub addresses: &'a [u32],
    /// The lanes that are not. They read zero and write nothing.
    pub strays: &'a [u16],
    /// Whether every lane has the same address.
    pub is_uniform: bool,
    /// The stride and the bound of each index.
    pub limits: &'a [(u32, u32)],
}

#[allow(unused_variables)]
pub trait Observer {
    fn begin_batch(&mut self, state: &MachineState) {}
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {}
    /// The clock has passed it already.
    fn barrier(&mut self, state: &MachineState, barrier: BarrierId) {}
    /// Before one that is watched, or before each while the machine is followed.
    fn compute(&mut self, state: &MachineState, compute: &Compute) {}
    /// Only while the machine is followed.
    fn assign(&mut self, state: &MachineState, variable: Reg, source: Reg) {}
    fn note(&mut self, state: &MachineState, note: NoteId, inputs: &[Reg]) {}
    fn end_batch(&mut self, state: &MachineState) {}
}

impl MachineState<'_> {
    /// Counts an observer's slow work, so that the limits hold for that too.
    pub fn charge(&self, steps: u64) {
        self.observer_steps.update(|before| before + steps);
    }

    pub fn thread(&self, lane: usize) -> Thread {
        self.job.thread(self.batch, lane)
    }

    pub fn moment(&self, event: &AccessEvent, lane: u16) -> Moment {
        Moment { time: self.clock.now, lane, site: event.access.site as u16 }
    }

    pub fn touch(&self, moment: Moment) -> Touch {
        let site = &self.job.program.sites[usize::from(moment.site)];
        let thread = self.job.thread(self.clock.batch_of(moment), moment.lane.into());
        Touch { thread, line: site.span.line, kind: site.kind() }
    }

    /// One lane's value of one of an access's indices.
    pub fn index(&self, event: &AccessEvent, position: usize, lane: u16) -> i128 {
        let num = event.site.indices[position].num;
        num.integer(
            self.registers[event.access.indices[position] as usize]
                .bits(lane.into(), num.is_wide()),
        )
    }
}
