//! How often each element was written, with summaries that answer for any rectangle at once.

use std::ops::Range;

use crate::model::{Extent, PerAxis, Yielder, unflatten};

/// Bits, so that a summary is the union of its cells and one bad cell survives in it.
pub const NEVER: u8 = 1;
pub const ONCE: u8 = 2;
pub const MANY: u8 = 4;

/// An axis with this few entries is quick to scan, and a thin figure shows that many anyway.
const SHORT_AXIS: usize = 128;
const ENTRIES_PER_STEP: usize = 1 << 18;

#[derive(Debug)]
struct Level {
    /// Each entry stands for 2^shift columns and rows.
    shift: [u32; 2],
    size: [usize; 2],
    entries: Vec<u8>,
}

#[derive(Debug)]
pub struct WriteMap {
    /// Finest first. None at all where every element was written once.
    levels: Vec<Level>,
    /// The first element that was not written exactly once.
    pub first_fault: Option<PerAxis>,
}

impl WriteMap {
    pub(super) fn all_once() -> Self {
        Self { levels: Vec::new(), first_fault: None }
    }

    pub(super) async fn new(
        mut cells: Vec<u8>,
        data: Extent,
        columns: u64,
        yielder: &dyn Yielder,
    ) -> Self {
        let mut first_fault = None;
        for (step, chunk) in cells.chunks(ENTRIES_PER_STEP).enumerate() {
            if let Some(offset) = chunk.iter().position(|&cell| cell != ONCE) {
                first_fault = Some(unflatten((step * ENTRIES_PER_STEP + offset) as u64, data.0));
                break;
            }
            yielder.checkpoint(1, 1).await;
        }
        let columns = columns as usize;
        let slices = data.z as usize;
        let rows = (cells.len() / slices).div_ceil(columns);
        cells.resize(columns * rows * slices, 0);
        let mut levels = vec![Level { shift: [0; 2], size: [columns, rows], entries: cells }];
        while let Some(finer) =
            levels.last().filter(|level| level.size.iter().any(|&length| length > SHORT_AXIS))
        {
            let coarser = finer.summary(slices, yielder).await;
            levels.push(coarser);
        }
        Self { levels, first_fault }
    }

    /// The union of the bits in a rectangle, which starts on a multiple of its own size.
    pub fn within(&self, columns: &Range<u64>, rows: &Range<u64>, slice: u64) -> u8 {
        let fits = |level: &&Level| {
            [columns, rows].iter().zip(level.shift).zip(self.levels[0].size).all(
                |((range, shift), length)| {
                    let aligned = |at: u64| at.trailing_zeros() >= shift;
                    aligned(range.start) && (aligned(range.end) || range.end == length as u64)
                },
            )
        };
        let Some(level) = self.levels.iter().rev().find(fits) else { return ONCE };
        let entries = |range: &Range<u64>, shift: u32| {
            (range.start >> shift) as usize..((range.end - 1) >> shift) as usize + 1
        };
        let across = entries(columns, level.shift[0]);
        entries(rows, level.shift[1]).fold(0, |bits, row| {
            let start = (slice as usize * level.size[1] + row) * level.size[0];
            bits | union(&level.entries[start + across.start..start + across.end])
        })
    }
}

fn union(entries: &[u8]) -> u8 {
    entries.iter().fold(0, |bits, entry| bits | entry)
}

impl Level {
    async fn summary(&self, slices: usize, yielder: &dyn Yielder) -> Self {
        let by = self.size.map(|length| if length > SHORT_AXIS { 2 } else { 0 });
        let size = [0, 1].map(|axis| self.size[axis].div_ceil(1 << by[axis]));
        let mut entries = vec![0; size[0] * size[1] * slices];
        let mut since_pause = 0;
        for (number, row) in self.entries.chunks(self.size[0]).enumerate() {
            let target_row = number / self.size[1] * size[1] + ((number % self.size[1]) >> by[1]);
            let mut target = target_row * size[0];
            for part in row.chunks(ENTRIES_PER_STEP) {
                let mut column = 0;
                // Not an iterator, for the reason given at `program::each`.
                while column < part.len() {
                    entries[target + (column >> by[0])] |= part[column];
                    column += 1;
                }
                target += part.len() >> by[0];
                since_pause += part.len() + 16;
                if since_pause >= ENTRIES_PER_STEP {
                    since_pause = 0;
                    yielder.checkpoint(1, 1).await;
                }
            }
        }
        Self { shift: [0, 1].map(|axis| self.shift[axis] + by[axis]), size, entries }
    }
}
