//! Memory as the followed group leaves it at the end of a phase, and the barriers that it passes.

use std::collections::BTreeMap;

use super::canvas::{Canvas, Colouring, Sheet};
use super::focus::Focus;
use super::frame::Frame;
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};
use crate::ir::{BarrierId, ResourceId, Waits};

pub struct Snapshot<'a> {
    focus: Focus,
    canvases: BTreeMap<ResourceId, Canvas>,
    faulty: &'a BTreeMap<ResourceId, Vec<bool>>,
    pub sheets: Vec<Sheet>,
    pub phases: u32,
    /// The lines of the barriers before and after the phase.
    pub between: [Option<u32>; 2],
}

impl<'a> Snapshot<'a> {
    pub fn new(
        job: &Job,
        focus: Focus,
        frames: &[(ResourceId, Frame)],
        colouring: Colouring,
        faulty: &'a BTreeMap<ResourceId, Vec<bool>>,
    ) -> Self {
        let canvas =
            |&(id, frame): &(ResourceId, Frame)| (id, Canvas::new(job, id, frame, colouring));
        let canvases = frames.iter().map(canvas).collect();
        Self { focus, canvases, faulty, sheets: Vec::new(), phases: 1, between: [None; 2] }
    }

    fn take(&mut self, state: &MachineState) {
        for (id, canvas) in std::mem::take(&mut self.canvases) {
            let is_faulty = self.faulty.get(&id).map(Vec::as_slice);
            self.sheets.push(canvas.sheet(state.job, &state.storages[id], is_faulty));
        }
    }
}

impl Observer for Snapshot<'_> {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        if state.batch == self.focus.batch
            && let Some(canvas) = self.canvases.get_mut(&event.site.resource)
        {
            canvas.note(state, event);
        }
    }

    fn barrier(&mut self, state: &MachineState, id: BarrierId) {
        let barrier = &state.job.program.barriers[id];
        if state.batch != self.focus.batch || barrier.waits != Waits::Group {
            return;
        }
        self.phases = state.phase + 1;
        if self.focus.phase == Some(state.phase) {
            self.between[0] = Some(barrier.span.line);
        } else if self.focus.phase == Some(state.phase - 1) {
            self.between[1] = Some(barrier.span.line);
            self.take(state);
        }
    }

    fn end_batch(&mut self, state: &MachineState) {
        if state.batch == self.focus.batch {
            self.take(state);
        }
    }
}
