//! Cells of a picture, up to a limit.

use std::collections::HashSet;

use threadgrid_model::PerAxis;
use threadgrid_model::layout::{CellRun, Layout};

/// Enough for the spare threads around a 4K image, and few enough to draw in a frame.
const MOST_CELLS: usize = 1 << 16;

#[derive(Default)]
pub struct CellSet(HashSet<PerAxis<i64>>);

impl CellSet {
    /// Then some may have been left out.
    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_CELLS
    }

    pub fn add(&mut self, layout: &Layout, place: PerAxis<i64>) {
        if !self.is_full() {
            self.0.insert(layout.signed_cell(place));
        }
    }

    pub fn runs(&self) -> Vec<CellRun> {
        CellRun::merge(self.0.iter().copied().collect())
    }
}
