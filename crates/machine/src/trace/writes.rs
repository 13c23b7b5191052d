//! Counts the writes to one buffer, and watches nothing else.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use threadgrid_model::Extent;

pub use super::write_map::{MANY, NEVER, ONCE, WriteMap};
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};

/// The buffer that is counted, of 4-byte elements.
pub const OUTPUT: &str = "result";
/// The kernel writes to this where a divisor is zero, at the number of that division.
pub const ZERO_DIVISORS: &str = "zeroDivisors";
const MOST_WRITERS_LISTED: usize = 6;

/// Threads and elements go by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WriteFocus {
    Counts,
    /// The counts too.
    Map {
        columns: u64,
    },
    Element(u64),
    Thread(u64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub once: u64,
    pub many: u64,
    pub never: u64,
    pub out_of_bounds: u64,
    /// The first thread that wrote out of bounds, and where.
    pub first_stray: Option<(u64, i128)>,
}

impl Counts {
    pub fn is_clean(&self) -> bool {
        self.many + self.never + self.out_of_bounds == 0
    }
}

/// What the focus did not ask for is left empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WriteReport {
    /// The first thread that divided by zero, and the division's number.
    pub zero_divisor: Option<(u64, usize)>,
    pub counts: Counts,
    pub map: WriteMap,
    /// How many threads write the element, and the first few.
    pub writers: (u64, Vec<u64>),
    /// Where the thread writes, if it does.
    pub target: Option<i128>,
}

pub struct WriteCounter {
    focus: WriteFocus,
    data: Extent,
    output: Option<usize>,
    /// A byte for each element, with one of the map's bits.
    cells: Vec<u8>,
    report: WriteReport,
}

impl WriteCounter {
    pub fn new(job: &Job, data: Extent, focus: WriteFocus) -> Self {
        let elements = data.total() as usize;
        let (length, slack) = match focus {
            WriteFocus::Counts => (elements, 0),
            // Room for the map to fill up its last row without moving the cells.
            WriteFocus::Map { columns } => (elements, columns as usize),
            WriteFocus::Element(_) | WriteFocus::Thread(_) => (0, 0),
        };
        let mut cells = Vec::with_capacity(length + slack);
        cells.resize(length, NEVER);
        let output = job.program.resources.iter().position(|resource| resource.name == OUTPUT);
        Self { focus, data, output, cells, report: WriteReport::default() }
    }

    /// Those that have to run.
    pub fn batches(&self, job: &Job) -> Range<u64> {
        match self.focus {
            WriteFocus::Thread(thread) => {
                let batch = thread / job.width() as u64;
                batch..batch + 1
            }
            _ => 0..job.batches(),
        }
    }

    pub fn report(mut self) -> WriteReport {
        let count = |bit: u8| self.cells.iter().filter(|&&cell| cell == bit).count() as u64;
        let counts = &mut self.report.counts;
        counts.never = count(NEVER);
        counts.many = count(MANY);
        counts.once = self.cells.len() as u64 - counts.never - counts.many;
        if let WriteFocus::Map { columns } = self.focus
            && counts.never + counts.many > 0
        {
            self.report.map = WriteMap::new(self.cells, self.data, columns);
        }
        self.report
    }
}

impl Observer for WriteCounter {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let report = &mut self.report;
        let first_thread = state.batch * state.job.width() as u64;
        let with_index = |lane: u16| (first_thread + u64::from(lane), state.index(event, 0, lane));
        if Some(event.site.resource) != self.output {
            let first = event.lanes.first().map(|&lane| with_index(lane));
            let first = first.map(|(thread, division)| (thread, division as usize));
            report.zero_divisor = report.zero_divisor.or(first);
            return;
        }
        match self.focus {
            WriteFocus::Counts | WriteFocus::Map { .. } => {
                for &address in event.addresses {
                    let cell = &mut self.cells[address as usize / 4];
                    *cell = (*cell << 1).min(MANY);
                }
                let counts = &mut report.counts;
                counts.out_of_bounds += event.strays.len() as u64;
                counts.first_stray =
                    counts.first_stray.or(event.strays.first().map(|&lane| with_index(lane)));
            }
            WriteFocus::Element(element) => {
                let (count, listed) = &mut report.writers;
                for (&lane, &address) in event.lanes.iter().zip(event.addresses) {
                    if u64::from(address / 4) != element {
                        continue;
                    }
                    *count += 1;
                    if listed.len() < MOST_WRITERS_LISTED {
                        listed.push(first_thread + u64::from(lane));
                    }
                }
            }
            WriteFocus::Thread(wanted) => {
                let mut writes = event.lanes.iter().chain(event.strays).map(|&at| with_index(at));
                report.target = writes.find(|&(thread, _)| thread == wanted).map(|(_, at)| at);
            }
        }
    }
}
