//! What marking comes to, as facts. The page puts them into words.

use serde::{Deserialize, Serialize};
use threadgrid_kernel::cost::AccessCost;
use threadgrid_kernel::finding::{KernelFinding, Touch};
use threadgrid_kernel::report::{RunOutcome, Unjudged};
use threadgrid_model::{Launch, Thread};

use crate::data::Size;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub is_right_as_shown: bool,
    /// The smallest size at which the output is wrong, or something was found.
    pub failure: Option<Failure>,
    /// Judged only where the output is right.
    pub shortfall: Option<Shortfall>,
    /// The name that the exercise's file gives to the likely mistake.
    pub mistake: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub size: Size,
    pub wave: u32,
    pub problem: Option<Problem>,
    pub wrong: Option<WrongOutput>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Problem {
    NotRun(RunOutcome),
    /// The launch is the exercise's, so the group size has to be too.
    GroupSize,
    /// It makes too many accesses to go through.
    TooLong,
    Finding(Box<KernelFinding>, Launch),
    /// Most likely a slip of the keys, which would make all else misleading.
    UnknownName(String),
    Unjudged(Unjudged),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrongOutput {
    /// The first wrong element, row by row.
    pub place: Size,
    pub is_in_rows: bool,
    /// The last thread that wrote it.
    pub writer: Option<Touch>,
    /// How many are wrong, and of how many.
    pub count: u64,
    pub of: u64,
    /// A stretch of its row.
    pub around: Vec<ComparedElement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComparedElement {
    pub x: u64,
    pub expected: f64,
    /// None if no thread wrote it.
    pub found: Option<f64>,
    pub is_right: bool,
}

/// What an exercise asks for, besides the right output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rule {
    /// Every exercise has these two: no thread reads, or writes, far more than its share.
    ShareOfReads,
    ShareOfWrites,
    OwnElement,
    TileReads,
    FewAccesses,
    FewerBufferReads,
    OnePerWave,
    FullSectors,
    NoConflicts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortfall {
    pub rule: Rule,
    pub size: Size,
    pub excess: Excess,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Excess {
    /// The thread is the one at fault, or one of the group that is.
    Count {
        thread: Thread,
        found: u64,
        allowed: u64,
    },
    Cost(Box<AccessCost>),
}

impl Mark {
    pub fn passes(&self) -> bool {
        self.failure.is_none() && self.shortfall.is_none()
    }
}
