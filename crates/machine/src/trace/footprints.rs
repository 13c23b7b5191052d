//! What the followed thread and its group read and write, and which of its threads are at work.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use threadgrid_model::layout::{CellRun, Layout};
use threadgrid_model::{PerAxis, unflatten};

use super::canvas::Frame;
use super::focus::Focus;
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};
use crate::ir::ResourceId;

/// In one footprint. A group that strides through a large buffer touches more.
const MOST_CELLS: usize = 1 << 14;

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
struct Cells {
    /// A bit for each element, which is quicker to ask than `cells`.
    seen: Vec<u64>,
    cells: HashSet<PerAxis<i64>>,
}

impl Cells {
    fn is_full(&self) -> bool {
        self.cells.len() >= MOST_CELLS
    }

    fn add_element(&mut self, frame: &Frame, element: usize) {
        self.seen.resize((frame.room.product() as usize).div_ceil(64), 0);
        let word = &mut self.seen[element / 64];
        let bit = 1 << (element % 64);
        if *word & bit == 0 {
            *word |= bit;
            self.add_place(frame, unflatten(element as u64, frame.room).signed());
        }
    }

    fn add_place(&mut self, frame: &Frame, place: PerAxis<i64>) {
        if !self.is_full() {
            self.cells.insert(frame.layout.signed_cell(place));
        }
    }

    fn runs(&self) -> Vec<CellRun> {
        CellRun::merge(self.cells.iter().copied().collect())
    }
}

pub struct Footprints {
    focus: Focus,
    /// The thread's reads and writes, and the group's accesses.
    resources: BTreeMap<ResourceId, (Frame, [Cells; 3])>,
    is_at_work: Vec<bool>,
}

impl Footprints {
    pub fn new(job: &Job, focus: Focus, frames: &[(ResourceId, Frame)]) -> Self {
        let resources =
            frames.iter().map(|&(id, frame)| (id, (frame, Default::default()))).collect();
        Self { focus, resources, is_at_work: vec![false; job.width()] }
    }

    pub fn footprints(&self) -> Vec<Footprint> {
        let footprint = |(&resource, (_, all)): (&ResourceId, &(Frame, [Cells; 3]))| {
            let [reads, writes, group] = all.each_ref().map(Cells::runs);
            Footprint {
                resource,
                reads,
                writes,
                group,
                is_cut_short: all.iter().any(Cells::is_full),
            }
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
        let Some((frame, all)) = self.resources.get_mut(&event.site.resource) else { return };
        let focus = &self.focus;
        let is_in = |lane: u16| {
            let is_own = lane == focus.lane;
            [is_own && event.site.reads(), is_own && event.site.writes(), true]
        };
        for (lane, elements) in state.elements(event).filter(|(lane, _)| focus.lanes.contains(lane))
        {
            self.is_at_work[usize::from(lane)] = true;
            for (cells, _) in all.iter_mut().zip(is_in(lane)).filter(|(_, is_in)| *is_in) {
                elements.clone().for_each(|element| cells.add_element(frame, element));
            }
        }
        for (lane, place) in
            state.stray_places(event).filter(|(lane, _)| focus.lanes.contains(lane))
        {
            self.is_at_work[usize::from(lane)] = true;
            for (cells, _) in all.iter_mut().zip(is_in(lane)).filter(|(_, is_in)| *is_in) {
                cells.add_place(frame, place);
            }
        }
    }
}
