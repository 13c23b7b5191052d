//! What the page asks of a run for its pictures, and what it gets.

use serde::{Deserialize, Serialize};
use threadgrid_machine::cost::{AccessCost, Costs, WaveRequest};
pub use threadgrid_machine::trace::{
    Arrow, Colouring, ElementStory, Footprint, Ladder, LineNote, NotePart, Painting,
    RecordedAccess, Recording, Series, Sheet, Working,
};
use threadgrid_model::layout::CellRun;
use threadgrid_model::{GlobalId, PerAxis, Thread};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    pub colouring: Colouring,
    /// Whether racing reads get the older value.
    pub shows_damage: bool,
}

/// What to follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    /// The nearest thread is taken, and likewise the nearest phase.
    pub thread: GlobalId,
    pub phase: Option<u32>,
    /// By its resource's name.
    pub element: Option<(String, PerAxis<i64>)>,
    /// None while cost is switched off.
    pub cost: Option<CostPick>,
}

/// The request to draw. What is not picked is that of the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CostPick {
    /// Its place among the accesses.
    pub access: Option<usize>,
    pub turn: Option<u32>,
    /// Whether the wave is that of the selection's thread.
    pub has_thread: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub thread: Thread,
    /// From 0. None for the whole run.
    pub phase: Option<u32>,
    /// One more than the barriers that the thread's group passes.
    pub phases: u32,
    /// The lines of the barriers before and after the phase.
    pub between: [Option<u32>; 2],
    pub working: Working,
    pub footprints: Vec<Footprint>,
    /// The group's threads that touch memory, as cells of the launch's picture.
    pub at_work: Vec<CellRun>,
    /// Memory as it is for this group and phase. These outrank the painting's sheets.
    pub sheets: Vec<Sheet>,
    pub ladders: Vec<Ladder>,
    pub element: Option<ElementStory>,
    pub costs: Option<Costs>,
    /// None if no access has a number.
    pub request: Option<WaveRequest>,
}

impl Trace {
    /// The access that `request` is of.
    pub fn requested(&self) -> Option<&AccessCost> {
        self.costs.as_ref()?.accesses.get(self.request.as_ref()?.access)
    }
}
