//! The one mapping between a place in a launch or its data and a cell of the plane.
//!
//! The plane shows one z slice at a time. A long 1D launch is wrapped into rows.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Axis, Extent, Launch, PerAxis, xyz};

/// A line of this many cells still reads well as a line.
const LONGEST_LINE: u64 = 32;
/// In cells, or a quarter of the plane if that is more.
const LEAST_OVERHANG: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub bounds: Extent,
    /// Columns and rows.
    pub cells: [u64; 2],
    pub is_wrapped: bool,
    /// Whether each row is the same array at a later time.
    pub is_ladder: bool,
}

/// Neighbouring cells in one row. They may lie outside the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellRun {
    /// Column, row and slice.
    pub first: PerAxis<i64>,
    pub length: i64,
}

impl CellRun {
    pub fn merge(mut cells: Vec<PerAxis<i64>>) -> Vec<Self> {
        cells.sort_unstable_by_key(|cell| (cell.z, cell.y, cell.x));
        cells.dedup();
        let runs = cells.chunk_by(|left, right| xyz(left.x + 1, left.y, left.z) == *right);
        runs.map(|run| Self { first: run[0], length: run.len() as i64 }).collect()
    }
}

/// A rectangle of cells in one slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub columns: Range<u64>,
    pub rows: Range<u64>,
    pub slice: u64,
}

impl Layout {
    /// Does not depend on the viewport, so that a link shows the same rows everywhere.
    pub fn new(bounds: Extent, group_width: u64) -> Self {
        match bounds.0 {
            PerAxis { x: length, y: 1, z: 1 } if length > LONGEST_LINE => {
                let columns = row_length(length, group_width);
                Self {
                    bounds,
                    cells: [columns, length.div_ceil(columns)],
                    is_wrapped: true,
                    is_ladder: false,
                }
            }
            _ => Self { bounds, cells: [bounds.x, bounds.y], is_wrapped: false, is_ladder: false },
        }
    }

    pub fn of_threads(launch: &Launch) -> Self {
        Self::new(launch.extent(), launch.size().x)
    }

    pub fn ladder(elements: u64, rows: u64) -> Self {
        let bounds = Extent(xyz(elements, rows, 1));
        Self { bounds, cells: [elements, rows], is_wrapped: false, is_ladder: true }
    }

    pub fn has_row_gaps(&self) -> bool {
        self.is_wrapped || self.is_ladder
    }

    /// Columns, rows and slices.
    pub fn plane(&self) -> PerAxis {
        xyz(self.cells[0], self.cells[1], self.bounds.z)
    }

    /// The cell of a place that may be outside. One that is far outside is drawn as near, and one
    /// that is outside only in z is drawn to the right of the nearest slice.
    pub fn signed_cell(&self, place: PerAxis<i64>) -> PerAxis<i64> {
        let plane = self.plane().signed();
        let slice = place.z.clamp(0, plane.z - 1);
        let [column, row] = if self.is_wrapped {
            [place.x.rem_euclid(plane.x), place.x.div_euclid(plane.x) + place.y]
        } else if slice != place.z && (0..plane.x).contains(&place.x) {
            [plane.x, place.y]
        } else {
            [place.x, place.y]
        };
        let near = |cell: i64, count: i64| {
            let overhang = (count / 4).max(LEAST_OVERHANG as i64);
            cell.clamp(-overhang, count + overhang - 1)
        };
        xyz(near(column, plane.x), near(row, plane.y), slice)
    }

    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    pub fn cell(&self, PerAxis { x, y, .. }: PerAxis) -> [u64; 2] {
        if self.is_wrapped { [x % self.cells[0], x / self.cells[0]] } else { [x, y] }
    }

    /// The last row of a wrapped line can end early, so this may lie outside the bounds.
    pub fn place(&self, [column, row]: [u64; 2], slice: u64) -> PerAxis {
        if self.is_wrapped {
            xyz(row.saturating_mul(self.cells[0]).saturating_add(column), 0, 0)
        } else {
            xyz(column, row, slice)
        }
    }

    /// What a box of places covers in one slice: up to three patches once wrapped.
    pub fn patches(&self, from: PerAxis, to: PerAxis, slice: u64) -> Vec<Patch> {
        let patch = |columns: Range<u64>, rows: Range<u64>| Patch { columns, rows, slice };
        let [left, top] = self.cell(from);
        let [right, bottom] = self.cell(to);
        let mut patches = if !(from.z..to.z).contains(&slice) || from.y >= to.y {
            Vec::new()
        } else if !self.is_wrapped {
            vec![patch(left..right, top..bottom)]
        } else if top == bottom {
            vec![patch(left..right, top..top + 1)]
        } else {
            let first_full = top + u64::from(left > 0);
            vec![
                patch(left..self.cells[0], top..first_full),
                patch(0..self.cells[0], first_full..bottom),
                patch(0..right, bottom..bottom + 1),
            ]
        };
        patches.retain(|patch| !patch.columns.is_empty() && !patch.rows.is_empty());
        patches
    }

    /// One key press away. Rows of a wrapped line count as up and down.
    pub fn step(&self, from: PerAxis, axis: Axis, steps: i64, stride: u64) -> PerAxis {
        let (axis, stride) = match axis {
            Axis::Y if self.is_wrapped => (Axis::X, self.cells[0].max(stride)),
            _ => (axis, stride),
        };
        let mut to = from;
        to[axis] = from[axis].checked_add_signed(steps * stride as i64).unwrap_or(from[axis]);
        if self.bounds.contains(to) { to } else { from }
    }
}

/// Makes the picture about as wide as a screen, with group borders that line up where they can.
fn row_length(length: u64, group_width: u64) -> u64 {
    let ideal = (length.isqrt() * 7 / 4).max(16);
    // 1, 2, 3, 4, 6, 8, 12, 16…, so that rows start on round numbers.
    let round = |value: u64| {
        let dropped = value.max(2).ilog2() - 1;
        (value >> dropped << dropped).max(1)
    };
    if group_width <= ideal * 3 / 2 {
        return (group_width * round(ideal / group_width)).min(length);
    }
    (ideal * 2 / 3..=ideal * 3 / 2)
        .filter(|&columns| group_width.is_multiple_of(columns))
        .min_by_key(|columns| columns.abs_diff(ideal))
        .unwrap_or(round(ideal))
}
