//! The counts, and one request of them to draw.

use serde::{Deserialize, Serialize};
use threadgrid_model::GlobalId;
use threadgrid_model::layout::CellRun;

use crate::finding::AccessKind;
use crate::ir::ResourceId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Costs {
    /// Both in the order of the text.
    pub accesses: Vec<AccessCost>,
    pub branches: Vec<BranchCost>,
    pub wave: u32,
}

/// One place in the code, over the whole launch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AccessCost {
    pub line: u32,
    pub resource: ResourceId,
    pub name: String,
    /// What the code writes in its last brackets, if another on its line would look the same.
    pub index: Option<String>,
    pub kind: AccessKind,
    pub measure: Result<Measure, Uncounted>,
    pub traffic: Traffic,
    /// Whether its addresses rest on something that the user has not stated.
    pub is_in_doubt: bool,
    /// None if it made no request.
    pub worst: Option<WorstRequest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Sectors,
    Passes,
}

/// Why the rules give no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Uncounted {
    Texture,
    Constant,
    SharedAtomic,
    /// Nothing uses what it loads.
    Unused,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traffic {
    pub requests: u64,
    /// Sectors or passes, and the fewest that could have served the same bytes.
    pub units: u64,
    pub fewest: u64,
    /// The different bytes that each request asked for. Not counted in shared memory.
    pub used_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorstRequest {
    /// The wave's first active thread, and how often the wave had been here before.
    pub thread: GlobalId,
    pub turn: u32,
    /// None if it wasted nothing.
    pub cause: Option<CostCause>,
}

/// Distances are in elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CostCause {
    /// Neighbours in x are this far apart, and neighbours in y are side by side.
    Swapped(u64),
    /// A tile's column lies in few banks. With rows `padded` wide, this request has no conflict.
    TileWidth {
        width: u64,
        padded: u64,
    },
    Stride(u64),
    /// Neighbours would be side by side, but only one in this many takes part.
    IdleThreads(u64),
    ArrayOfStructs {
        element_bytes: u32,
        request_bytes: u32,
    },
    /// A row of neighbours starts this many bytes into a sector.
    Misaligned(u32),
    /// The wave lies in several rows of this many threads, which are apart in memory.
    ShortRows(u64),
    Scattered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BranchCost {
    pub line: u32,
    /// How often a wave came to it, and how often its threads then went different ways.
    pub waves: u64,
    pub splits: u64,
}

/// One wave at one access.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaveRequest {
    /// Its place among [`Costs::accesses`].
    pub access: usize,
    /// The wave's number in its group, and the turn, from 0. Then how many there are of each.
    pub wave: u32,
    pub turn: u32,
    pub waves: u32,
    pub turns: u32,
    /// For each of its threads, the byte at which it starts. None for one that takes no part.
    pub addresses: Vec<Option<u32>>,
    pub width: u32,
    pub element_bytes: u32,
    /// A struct may take several requests, of which this is the first.
    pub pieces: u32,
    pub traffic: Traffic,
    /// As cells of the launch's picture, and of the resource's.
    pub threads: Vec<CellRun>,
    pub elements: Vec<CellRun>,
    /// A thread of the wave before, and of the one after.
    pub neighbours: [Option<GlobalId>; 2],
}

impl Traffic {
    pub fn waste(&self) -> u64 {
        self.units - self.fewest
    }

    pub fn add(&mut self, other: Self) {
        self.requests += other.requests;
        self.units += other.units;
        self.fewest += other.fewest;
        self.used_bytes += other.used_bytes;
    }
}

impl Costs {
    /// Places among the accesses: the most wasteful first, and those without a number last.
    pub fn ranking(&self) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.accesses.len()).collect();
        places.sort_by_key(|&place| {
            let access = &self.accesses[place];
            (access.worst.is_none(), std::cmp::Reverse(access.traffic.waste()))
        });
        places
    }
}
