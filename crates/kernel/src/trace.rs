//! What the page asks of a run for its pictures, and what it gets.

use serde::{Deserialize, Serialize};
pub use threadgrid_machine::trace::{
    Arrow, Colouring, ElementStory, Footprint, Ladder, LineNote, NotePart, Painting, Series, Sheet,
    Working,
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
}
