//! The pictures of a whole run: the threads, and each buffer and texture.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use threadgrid_model::shading::Shading;
use threadgrid_model::{GlobalId, flatten};

use super::canvas::{Canvas, Colouring, Sheet, tally_shading};
use super::frame::Frame;
use crate::interpreter::{AccessEvent, Job, MachineState, Observer, Storage};
use crate::ir::ResourceId;

const MOST_THREAD_CELLS: u128 = 1 << 21;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Painting {
    pub colouring: Colouring,
    /// None by value, as a thread has none.
    pub threads: Option<Rc<Shading>>,
    pub sheets: Vec<Sheet>,
    /// Whether a racing read was given the older value, and that differed.
    pub has_stale_reads: bool,
}

pub struct Painter {
    colouring: Colouring,
    canvases: BTreeMap<ResourceId, Canvas>,
    threads: Option<Frame>,
    /// By accesses: those of each lane in this batch, and of each slot of `threads`.
    lane_counts: Vec<u32>,
    thread_counts: Vec<u32>,
    has_stale_reads: bool,
}

impl Painter {
    pub fn new(job: &Job, frames: &[(ResourceId, Frame)], colouring: Colouring) -> Self {
        let extent = job.launch.extent().0;
        let threads = Frame::new(job, extent, extent, MOST_THREAD_CELLS);
        let counts = colouring == Colouring::Accesses;
        let canvas =
            |&(id, frame): &(ResourceId, Frame)| (id, Canvas::new(job, id, frame, colouring));
        Self {
            colouring,
            canvases: frames.iter().map(canvas).collect(),
            threads,
            lane_counts: vec![0; if counts { job.width() } else { 0 }],
            thread_counts: vec![
                0;
                if counts { threads.map_or(0, |frame| frame.slots()) } else { 0 }
            ],
            has_stale_reads: false,
        }
    }

    pub fn finish(
        self,
        job: &Job,
        storages: &[Storage],
        faulty: &BTreeMap<ResourceId, Vec<bool>>,
    ) -> Painting {
        let sheet = |(id, canvas): (&ResourceId, &Canvas)| {
            canvas.sheet(job, &storages[*id], faulty.get(id).map(Vec::as_slice))
        };
        Painting {
            colouring: self.colouring,
            threads: self.threads.and_then(|frame| self.thread_shading(job, frame)).map(Rc::new),
            sheets: self.canvases.iter().map(sheet).collect(),
            has_stale_reads: self.has_stale_reads,
        }
    }

    fn thread_shading(&self, job: &Job, frame: Frame) -> Option<Shading> {
        let mut owners = Vec::new();
        let tallies = match self.colouring {
            Colouring::Value => return None,
            Colouring::Accesses => &self.thread_counts,
            Colouring::Group | Colouring::Wave => {
                frame.for_each_place(|place| {
                    owners.push(match place.and_then(|place| job.launch.thread(GlobalId(place))) {
                        None => 0,
                        Some(thread) if self.colouring == Colouring::Wave => {
                            thread.index as u32 / job.wave as u32 + 1
                        }
                        Some(thread) => flatten(thread.group.0, job.launch.groups().0) as u32 + 1,
                    });
                });
                &owners
            }
        };
        Some(tally_shading(&frame, job, self.colouring, tallies))
    }
}

impl Observer for Painter {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        if let Some(canvas) = self.canvases.get_mut(&event.site.resource) {
            canvas.note(state, event);
        }
        if !self.lane_counts.is_empty()
            && state.job.program.resources[event.site.resource].is_pictured()
        {
            for &lane in event.lanes.iter().chain(event.strays) {
                self.lane_counts[usize::from(lane)] += 1;
            }
        }
    }

    fn end_batch(&mut self, state: &MachineState) {
        self.has_stale_reads = state.has_stale_reads;
        let Some(frame) = self.threads else { return };
        for (lane, count) in self.lane_counts.iter_mut().enumerate().take(state.all.count()) {
            if let Some(slot) =
                frame.slot(flatten(state.thread(lane).global.0, frame.room) as usize)
            {
                self.thread_counts[slot] = *count;
            }
            *count = 0;
        }
    }
}
