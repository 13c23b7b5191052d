//! The thread that is followed, and the phase.

use std::ops::Range;

use threadgrid_model::{Thread, flatten};

use crate::interpreter::{Job, MachineState};

#[derive(Clone, Debug)]
pub struct Focus {
    pub batch: u64,
    /// The lanes of the thread's group, and its own.
    pub lanes: Range<u16>,
    pub lane: u16,
    /// From 0. None for the whole run.
    pub phase: Option<u32>,
}

impl Focus {
    pub fn new(job: &Job, thread: &Thread, phase: Option<u32>) -> Self {
        let group = flatten(thread.group.0, job.launch.groups().0);
        let threads = job.launch.size().total();
        let first = (group % job.groups_per_batch * threads) as u16;
        Self {
            batch: group / job.groups_per_batch,
            lanes: first..first + threads as u16,
            lane: first + thread.index as u16,
            phase,
        }
    }

    pub fn is_now(&self, state: &MachineState) -> bool {
        state.batch == self.batch && self.phase.is_none_or(|phase| phase == state.phase)
    }

    /// Whether the group is running, and has not left the phase behind.
    pub fn is_now_or_ahead(&self, state: &MachineState) -> bool {
        state.batch == self.batch && self.phase.is_none_or(|phase| phase >= state.phase)
    }
}
