//! Where the figure looks.

use std::ops::Range;

/// A point on one axis of the plane. An `f64` alone cannot tell cells apart in the far corner of
/// the largest launch, so the whole cells are kept as an integer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub cell: i128,
    /// From 0 up to 1.
    pub fraction: f64,
}

impl Position {
    pub fn edge_of(cell: u64) -> Self {
        Self { cell: cell.into(), fraction: 0.0 }
    }

    pub fn middle_of(cells: Range<u64>) -> Self {
        let twice = i128::from(cells.start) + i128::from(cells.end);
        Self { cell: twice / 2, fraction: (twice % 2) as f64 / 2.0 }
    }

    pub fn moved(self, cells: f64) -> Self {
        let total = self.fraction + cells;
        Self { cell: self.cell + total.floor() as i128, fraction: total - total.floor() }
    }

    pub fn cells_from(self, other: Self) -> f64 {
        (self.cell - other.cell) as f64 + self.fraction - other.fraction
    }

    /// The nearest of `count` cells.
    pub fn among(self, count: u64) -> u64 {
        self.cell.min(i128::from(count) - 1).max(0) as u64
    }
}

/// Says nothing in pixels, so that it shows the same part of a launch in a frame of any size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub centre: [Position; 2],
    /// How many cells fit along the shorter side of the viewport.
    pub span: f64,
}

/// Maps one axis of the plane to pixels and back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AxisScale {
    pub centre: Position,
    /// Pixels per cell.
    pub scale: f64,
    /// The pixels on show.
    pub start: f64,
    pub end: f64,
    pub count: u64,
    /// The cells before the first and after the last that have something drawn in them.
    pub overhang: [u64; 2],
}

impl AxisScale {
    /// The leading edge of a cell.
    pub fn pixel(&self, cell: u64) -> f64 {
        self.signed_pixel(cell.into())
    }

    pub fn signed_pixel(&self, cell: i128) -> f64 {
        let edge = Position { cell, fraction: 0.0 };
        self.start.midpoint(self.end) + edge.cells_from(self.centre) * self.scale
    }

    /// The cells with the overhang.
    pub fn reach(&self) -> Range<i128> {
        -i128::from(self.overhang[0])..i128::from(self.count) + i128::from(self.overhang[1])
    }

    pub fn position(&self, pixel: f64) -> Position {
        self.centre.moved((pixel - self.start.midpoint(self.end)) / self.scale)
    }

    pub fn visible(&self) -> Range<u64> {
        self.position(self.start).among(self.count)..self.position(self.end).among(self.count) + 1
    }

    /// The multiples of `step` whose stretch of cells is at least partly on show.
    pub fn multiples(&self, step: u64) -> impl Iterator<Item = u64> + use<> {
        let visible = self.visible();
        (visible.start / step..visible.end.div_ceil(step)).map(move |index| index * step)
    }

    /// The smallest doubling of `unit` cells that takes up at least `pixels`.
    pub fn step(&self, unit: u64, pixels: f64) -> u64 {
        let units = (pixels / (self.scale * unit as f64)).ceil() as u64;
        unit.saturating_mul(units.checked_next_power_of_two().unwrap_or(u64::MAX))
    }

    /// The part of a stretch of cells that is on show, in pixels.
    pub fn shown(&self, cells: Range<u64>) -> Option<Range<f64>> {
        let start = self.pixel(cells.start).max(self.start);
        let end = self.pixel(cells.end).min(self.end);
        (start <= end).then_some(start..end)
    }

    /// Keeps the cells from leaving the view, and centres them if they all fit.
    pub fn settled(mut self, margin: f64) -> Self {
        let reach = ((self.end - self.start) / 2.0 - margin) / self.scale;
        let [before, after] = self.overhang.map(|cells| cells as f64);
        let first = Position::edge_of(0).moved(reach - before);
        let last = Position::edge_of(self.count).moved(after - reach);
        if last.cells_from(first) <= 0.0 {
            self.centre = Position::middle_of(0..self.count).moved((after - before) / 2.0);
        } else if self.centre.cells_from(first) < 0.0 {
            self.centre = first;
        } else if self.centre.cells_from(last) > 0.0 {
            self.centre = last;
        }
        self
    }
}
