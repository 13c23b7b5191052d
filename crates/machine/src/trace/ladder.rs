//! A short shared array through time: a row for each phase that writes to it.
//!
//! ```text
//!  3   1   4   1      An arrow runs from an element that a thread read
//!  ↓ ↙───↓ ↙─┘        to the element that it wrote next.
//!  7   2   .   .
//!  ↓ ↙
//!  9   .   .   .
//! ```

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use threadgrid_model::layout::Layout;
use threadgrid_model::shading::{BLANK, ColourMap, Pyramid, Shading};

use super::canvas::starts_blank;
use super::focus::Focus;
use super::frame::{Frame, range_of, shade};
use crate::inputs::Space;
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};
use crate::ir::{BarrierId, ResourceId, Waits};

const MOST_ELEMENTS: u64 = 32;
/// With fewer rows the array is simply filled and used, and with more the rows get too thin.
const ROWS: std::ops::RangeInclusive<usize> = 3..=12;
/// Into one write. More would be a tangle.
const MOST_ARROWS: usize = 4;
/// How blank an element is in a row that leaves it as it was.
const FADED: u8 = 215;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ladder {
    pub resource: ResourceId,
    pub layout: Layout,
    /// The phase of each row.
    pub phases: Vec<u32>,
    /// How many rows lie up to the phase in focus. The rest are blank, and have no arrows.
    pub reached: usize,
    pub shading: Rc<Shading>,
    pub arrows: Vec<Arrow>,
}

/// From an element in the row above `row` to one in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Arrow {
    /// Whether it is the followed thread's.
    pub is_own: bool,
    pub row: u64,
    pub from: u64,
    pub to: u64,
}

struct Rungs {
    /// For each lane, what it has read since it last wrote.
    reads: Vec<Vec<usize>>,
    is_blank: Vec<bool>,
    is_fresh: Vec<bool>,
    phases: Vec<u32>,
    /// Each cell's number, and how blank it is.
    cells: Vec<(f64, u8)>,
    arrows: Vec<Arrow>,
}

pub struct Ladders {
    focus: Focus,
    arrays: BTreeMap<ResourceId, Rungs>,
}

impl Ladders {
    pub fn new(job: &Job, focus: Focus, frames: &[(ResourceId, Frame)]) -> Self {
        let mut arrays = BTreeMap::new();
        for &(id, frame) in frames {
            let resource = &job.program.resources[id];
            let size = frame.layout.bounds;
            let is_short = size.rank() == 1 && (2..=MOST_ELEMENTS).contains(&size.x);
            if is_short && resource.space == Space::Shared && resource.scalars.len() == 1 {
                let rungs = Rungs {
                    reads: vec![Vec::new(); job.width()],
                    is_blank: vec![starts_blank(job, id); size.x as usize],
                    is_fresh: vec![false; size.x as usize],
                    phases: Vec::new(),
                    cells: Vec::new(),
                    arrows: Vec::new(),
                };
                arrays.insert(id, rungs);
            }
        }
        Self { focus, arrays }
    }

    pub fn finish(self) -> Vec<Ladder> {
        let ladders =
            self.arrays.into_iter().filter(|(_, rungs)| ROWS.contains(&rungs.phases.len()));
        ladders.map(|(id, rungs)| rungs.ladder(id, self.focus.phase)).collect()
    }

    fn end_phase(&mut self, state: &MachineState, phase: u32) {
        for (&id, rungs) in
            self.arrays.iter_mut().filter(|(_, rungs)| rungs.is_fresh.contains(&true))
        {
            let resource = &state.job.program.resources[id];
            for (element, is_fresh) in rungs.is_fresh.iter_mut().enumerate() {
                let blankness = match (rungs.is_blank[element], std::mem::take(is_fresh)) {
                    (true, _) => BLANK,
                    (false, true) => 0,
                    (false, false) => FADED,
                };
                rungs.cells.push((
                    state.storages[id].number(resource, element, resource.scalars[0]),
                    blankness,
                ));
            }
            rungs.phases.push(phase);
        }
        self.arrays.retain(|_, rungs| rungs.phases.len() <= *ROWS.end());
    }
}

impl Rungs {
    /// Returns whether it is still fit to be drawn as a ladder.
    fn note(&mut self, event: &AccessEvent, lane: u16, element: usize, is_own: bool) -> bool {
        let reads = &mut self.reads[usize::from(lane)];
        if event.site.reads() && !reads.contains(&element) {
            reads.push(element);
        }
        if !event.site.writes() || element >= self.is_fresh.len() {
            return true;
        }
        let is_plain = reads.len() <= MOST_ARROWS;
        let row = self.phases.len() as u64;
        for from in reads.drain(..) {
            let arrow = Arrow { is_own, row, from: from as u64, to: element as u64 };
            if row > 0 && !self.arrows.contains(&arrow) {
                self.arrows.push(arrow);
            }
        }
        self.is_blank[element] = false;
        self.is_fresh[element] = true;
        is_plain
    }

    fn ladder(mut self, resource: ResourceId, phase: Option<u32>) -> Ladder {
        let columns = self.is_fresh.len();
        let layout = Layout::ladder(columns as u64, self.phases.len() as u64);
        // The scale is that of all rows, so that stepping changes no colour.
        let range = range_of(self.cells.iter().map(|&(number, _)| number), false);
        let reached = self.phases.partition_point(|&own| phase.is_none_or(|phase| own <= phase));
        self.cells[reached * columns..].fill((f64::NAN, BLANK));
        self.arrows.retain(|arrow| arrow.row < reached as u64);
        self.arrows.sort();

        let scaled = |&(number, blankness): &(f64, u8)| {
            (u16::from(shade(number, range)) * u16::from(u8::MAX - blankness) / 255) as u8
        };
        let pyramid = |bytes: Vec<u8>| Pyramid::new(layout.plane(), 0, bytes);
        let shading = Shading {
            map: ColourMap::Ramp,
            range,
            shades: vec![pyramid(self.cells.iter().map(scaled).collect())],
            blank: Some(pyramid(self.cells.iter().map(|&(_, blankness)| blankness).collect())),
            numbers: self.cells.iter().map(|&(number, _)| number).collect(),
        };
        Ladder {
            resource,
            layout,
            phases: self.phases,
            reached,
            shading: Rc::new(shading),
            arrows: self.arrows,
        }
    }
}

impl Observer for Ladders {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let id = event.site.resource;
        let Some(rungs) = self.arrays.get_mut(&id).filter(|_| state.batch == self.focus.batch)
        else {
            return;
        };
        let mut is_fit = true;
        for (lane, elements) in state.elements(event) {
            for element in elements {
                is_fit &= rungs.note(event, lane, element, lane == self.focus.lane);
            }
        }
        if !is_fit {
            self.arrays.remove(&id);
        }
    }

    fn barrier(&mut self, state: &MachineState, id: BarrierId) {
        if state.batch == self.focus.batch && state.job.program.barriers[id].waits == Waits::Group {
            self.end_phase(state, state.phase - 1);
        }
    }

    fn end_batch(&mut self, state: &MachineState) {
        if state.batch == self.focus.batch {
            self.end_phase(state, state.phase);
        }
    }
}
