//! How often each element was written, with summaries that answer for any rectangle at once.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use threadgrid_model::{Extent, PerAxis, unflatten};

/// Bits, so that a summary is the union of its cells and one bad cell survives in it.
pub const NEVER: u8 = 1;
pub const ONCE: u8 = 2;
pub const MANY: u8 = 4;

/// An axis with this few entries is quick to scan, and a thin figure shows that many anyway.
const SHORT_AXIS: usize = 128;
/// What two bits stand for in a packed level.
const PACKED: [u8; 4] = [0, NEVER, ONCE, MANY];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Level {
    /// Each entry stands for 2^shift columns and rows.
    shift: [u32; 2],
    size: [usize; 2],
    #[serde(with = "serde_bytes")]
    entries: Vec<u8>,
    /// Whether a byte holds four entries. The finest level is most of what the page has to copy.
    is_packed: bool,
}

/// The default is that of data where every element was written once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WriteMap {
    /// Finest first.
    levels: Vec<Level>,
    /// The first element that was not written exactly once.
    pub first_fault: Option<PerAxis>,
}

impl WriteMap {
    /// It lays the cells out in rows of `columns`.
    pub(super) fn new(mut cells: Vec<u8>, data: Extent, columns: u64) -> Self {
        let first_fault = cells.iter().position(|&cell| cell != ONCE);
        let first_fault = first_fault.map(|element| unflatten(element as u64, data.0));
        let columns = columns as usize;
        let slices = data.z as usize;
        let rows = (cells.len() / slices).div_ceil(columns);
        cells.resize(columns * rows * slices, 0);
        let size = [columns, rows];
        let mut levels = vec![Level { shift: [0; 2], size, entries: cells, is_packed: false }];
        while let Some(finer) =
            levels.last().filter(|level| level.size.iter().any(|&length| length > SHORT_AXIS))
        {
            levels.push(finer.summary(slices));
        }
        levels[0].pack();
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
        let mut bits = 0;
        for row in entries(rows, level.shift[1]) {
            let start = (slice as usize * level.size[1] + row) * level.size[0];
            for column in entries(columns, level.shift[0]) {
                bits |= level.entry(start + column);
            }
        }
        bits
    }
}

impl Level {
    fn entry(&self, at: usize) -> u8 {
        if self.is_packed {
            PACKED[usize::from(self.entries[at / 4] >> (at % 4 * 2) & 3)]
        } else {
            self.entries[at]
        }
    }

    fn pack(&mut self) {
        self.entries.resize(self.entries.len().next_multiple_of(4), 0);
        let byte = |four: &[u8; 4]| four.iter().rfold(0, |all, &cell| all << 2 | cell.min(3));
        self.entries = self.entries.as_chunks().0.iter().map(byte).collect();
        self.is_packed = true;
    }

    fn summary(&self, slices: usize) -> Self {
        let by = self.size.map(|length| if length > SHORT_AXIS { 2 } else { 0 });
        let size = [0, 1].map(|axis| self.size[axis].div_ceil(1 << by[axis]));
        let mut entries = vec![0; size[0] * size[1] * slices];
        for (number, row) in self.entries.chunks(self.size[0]).enumerate() {
            let target_row = number / self.size[1] * size[1] + ((number % self.size[1]) >> by[1]);
            let targets = &mut entries[target_row * size[0]..];
            for (target, cells) in targets.iter_mut().zip(row.chunks(1 << by[0])) {
                *target |= cells.iter().fold(0, |bits, cell| bits | cell);
            }
        }
        let shift = [0, 1].map(|axis| self.shift[axis] + by[axis]);
        Self { shift, size, entries, is_packed: false }
    }
}
