//! What the followed thread and its group read and write, and which of its threads are at work.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use threadgrid_model::layout::{CellRun, Layout};
use threadgrid_model::unflatten;

use super::cell_set::CellSet;
use super::focus::Focus;
use super::frame::Frame;
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};
use crate::ir::ResourceId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    pub resource: ResourceId,
    /// The thread's.
    pub reads: Vec<CellRun>,
    pub writes: Vec<CellRun>,
    /// All that its group touches.
    pub group: Vec<CellRun>,
    /// Whether some were left out, as there were too many.
    pub is_cut_short: bool,
}

#[derive(Default)]
struct Touched {
    /// A bit for each element, which is quicker to ask than `cells`.
    seen: Vec<u64>,
    cells: CellSet,
}

impl Touched {
    fn add(&mut self, frame: &Frame, state: &MachineState, event: &AccessEvent, lanes: Range<u16>) {
        self.seen.resize((frame.room.product() as usize).div_ceil(64), 0);
        for (_, elements) in state.elements(event).filter(|(lane, _)| lanes.contains(lane)) {
            for element in elements {
                let word = &mut self.seen[element / 64];
                let bit = 1 << (element % 64);
                if *word & bit == 0 {
                    *word |= bit;
                    self.cells.add(&frame.layout, unflatten(element as u64, frame.room).signed());
                }
            }
        }
        for (_, place) in state.stray_places(event).filter(|(lane, _)| lanes.contains(lane)) {
            self.cells.add(&frame.layout, place);
        }
    }
}

#[derive(Default)]
struct Tracks {
    reads: Touched,
    writes: Touched,
    group: Touched,
}

pub struct Footprints {
    focus: Focus,
    resources: BTreeMap<ResourceId, (Frame, Tracks)>,
    is_at_work: Vec<bool>,
}

impl Footprints {
    pub fn new(job: &Job, focus: Focus, frames: &[(ResourceId, Frame)]) -> Self {
        let resources =
            frames.iter().map(|&(id, frame)| (id, (frame, Tracks::default()))).collect();
        Self { focus, resources, is_at_work: vec![false; job.width()] }
    }

    pub fn footprints(&self) -> Vec<Footprint> {
        let footprint = |(&resource, (_, tracks)): (&ResourceId, &(Frame, Tracks))| Footprint {
            resource,
            reads: tracks.reads.cells.runs(),
            writes: tracks.writes.cells.runs(),
            group: tracks.group.cells.runs(),
            is_cut_short: tracks.group.cells.is_full(),
        };
        self.resources.iter().map(footprint).collect()
    }

    /// The group's threads that touch memory, as cells of the launch's picture.
    pub fn threads_at_work(&self, job: &Job) -> Vec<CellRun> {
        let layout = Layout::of_threads(&job.launch);
        let lanes = (0..self.is_at_work.len()).filter(|&lane| self.is_at_work[lane]);
        let places = lanes.map(|lane| job.thread(self.focus.batch, lane).global.signed());
        CellRun::merge(places.map(|place| layout.signed_cell(place)).collect())
    }
}

impl Observer for Footprints {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        if !self.focus.is_now(state) {
            return;
        }
        let Some((frame, tracks)) = self.resources.get_mut(&event.site.resource) else { return };
        let Focus { lane, ref lanes, .. } = self.focus;
        for &lane in event.lanes.iter().chain(event.strays).filter(|lane| lanes.contains(lane)) {
            self.is_at_work[usize::from(lane)] = true;
        }
        tracks.group.add(frame, state, event, lanes.clone());
        if event.site.reads() {
            tracks.reads.add(frame, state, event, lane..lane + 1);
        }
        if event.site.writes() {
            tracks.writes.add(frame, state, event, lane..lane + 1);
        }
    }
}
