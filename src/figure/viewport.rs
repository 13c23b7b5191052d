//! A camera applied to a viewport. It serves drawing, picking and moving alike.

use std::ops::Range;

use super::camera::AxisScale;
use super::rulers::{self, Margins};
use super::scene::Point;
use super::{Camera, Layout, Patch, Picture, Position, Rect};
use crate::model::PerAxis;

/// Room inside the plot for outlines on the outermost cells.
const PADDING: f64 = 3.0;
const LARGEST_FITTED_CELL: f64 = 72.0;
const LARGEST_COMPACT_CELL: f64 = 44.0;
const LARGEST_CELL: f64 = 150.0;
/// A wrapped row and the gap under it, in cells. The gap tells it from a y axis.
const ROW_PITCH: f64 = 1.4;
/// Arrows run in the gaps of a ladder, whose cells may be wide, for their numbers.
const LADDER_PITCH: f64 = 2.0;
const WIDEST_RUNG: f64 = 52.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Viewport {
    pub size: Point,
    pub plot: Rect,
    pub layout: Layout,
    pub slice: u64,
    pub(super) margins: Margins,
    pub(super) tracks: [AxisScale; 2],
    /// Pixels per cell, before any stretching.
    zoom: f64,
    pub(super) is_compact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Place(PerAxis),
    Slice(u64),
}

impl Viewport {
    /// Without a camera, the view fits the whole slice. `slice` counts only without a focus.
    pub fn new(picture: &Picture, camera: Option<Camera>, slice: Option<u64>, size: Point) -> Self {
        let layout = picture.layout();
        let margins = rulers::margins(picture, &layout, size);
        let min = [margins.left, margins.top];
        let max = [
            (size[0] - margins.right).max(min[0] + 40.0),
            (size[1] - margins.bottom).max(min[1] + 40.0),
        ];
        let slice = picture
            .focus
            .map(|focus| focus.z)
            .or(slice)
            .or(picture.landmark().map(|place| place.z));
        let slice = slice.unwrap_or(0).min(layout.bounds.z.saturating_sub(1));
        let tracks = [0, 1].map(|axis| AxisScale {
            centre: Position::edge_of(0),
            scale: 1.0,
            start: min[axis],
            end: max[axis],
            count: layout.cells[axis].max(1),
            overhang: picture.overhang(axis),
        });
        let view = Self {
            size,
            plot: Rect { min, max },
            layout,
            slice,
            margins,
            tracks,
            zoom: 1.0,
            is_compact: picture.is_compact,
        };
        match camera {
            Some(camera) => view.aimed(camera.centre, view.shorter_side() / camera.span),
            None => view.aimed([Position::edge_of(0); 2], 0.0),
        }
    }

    fn shorter_side(&self) -> f64 {
        self.plot.size()[0].min(self.plot.size()[1])
    }

    fn pitch(&self, axis: usize) -> f64 {
        match axis {
            1 if self.layout.is_ladder => LADDER_PITCH,
            1 if self.layout.is_wrapped => ROW_PITCH,
            _ => 1.0,
        }
    }

    fn fitted_zoom(&self) -> f64 {
        let fit = |axis: usize| {
            let reach = self.tracks[axis].reach();
            (self.plot.size()[axis] - 2.0 * PADDING)
                / ((reach.end - reach.start) as f64 * self.pitch(axis))
        };
        fit(0).min(fit(1)).min(if self.is_compact {
            LARGEST_COMPACT_CELL
        } else {
            LARGEST_FITTED_CELL
        })
    }

    fn aimed(&self, centre: [Position; 2], zoom: f64) -> Self {
        let zoom = zoom.max(self.fitted_zoom()).min(LARGEST_CELL);
        let tracks = [0, 1].map(|axis| {
            let count = self.tracks[axis].count;
            let across = self.tracks[1 - axis].count;
            // A very thin launch would be a hairline, so from afar its short side is stretched.
            let wanted = (self.plot.size()[axis] / 2.0).min(200.0);
            let least = if self.layout.is_ladder && axis == 0 {
                ((self.plot.size()[0] - 2.0 * PADDING) / count as f64).min(WIDEST_RUNG)
            } else if across / count >= 16 {
                (wanted / count as f64).min(12.0)
            } else {
                0.0
            };
            let scale = (zoom * self.pitch(axis)).max(least);
            AxisScale { centre: centre[axis], scale, ..self.tracks[axis] }.settled(PADDING)
        });
        Self { tracks, zoom, ..self.clone() }
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom > self.fitted_zoom() * 1.001
    }

    pub fn can_zoom_in(&self) -> bool {
        self.zoom < LARGEST_CELL * 0.999
    }

    pub(super) fn is_stretched(&self) -> bool {
        (0..2).any(|axis| self.tracks[axis].scale > self.zoom * self.pitch(axis) * 1.05)
    }

    /// `None` when the whole slice is on show.
    pub fn camera(&self) -> Option<Camera> {
        let centre = self.tracks.map(|track| track.centre);
        self.is_zoomed().then(|| Camera { centre, span: self.shorter_side() / self.zoom })
    }

    /// The pixels of one cell, without the gap under a wrapped row.
    pub(super) fn cell_size(&self) -> Point {
        [self.tracks[0].scale, self.tracks[1].scale / self.pitch(1)]
    }

    pub(super) fn rect(&self, patch: &Patch) -> Rect {
        let [columns, rows] =
            [&patch.columns, &patch.rows].map(|cells| cells.start.into()..cells.end.into());
        self.signed_rect(columns, rows)
    }

    pub(super) fn signed_rect(&self, columns: Range<i128>, rows: Range<i128>) -> Rect {
        let [x, y] = &self.tracks;
        let half_gap = (y.scale - self.cell_size()[1]) / 2.0;
        Rect {
            min: [x.signed_pixel(columns.start), y.signed_pixel(rows.start) + half_gap],
            max: [x.signed_pixel(columns.end), y.signed_pixel(rows.end) - half_gap],
        }
    }

    pub fn cell_rect(&self, place: PerAxis) -> Rect {
        let [column, row] = self.layout.cell(place);
        self.rect(&Patch {
            columns: column..column.saturating_add(1),
            rows: row..row + 1,
            slice: self.slice,
        })
    }

    /// A box of places on screen, cut just outside the plot so that no false edge shows.
    pub(super) fn rects(&self, from: PerAxis, to: PerAxis) -> Vec<Rect> {
        let patches = self.layout.patches(from, to, self.slice);
        let plot = self.plot.grown(8.0);
        patches.iter().filter_map(|patch| self.rect(patch).within(&plot)).collect()
    }

    /// The part of the plot that has cells or an overhang. Rulers hug it.
    pub(super) fn content(&self) -> Rect {
        let [x, y] = self.tracks.map(|track| {
            let reach = track.reach();
            track.signed_pixel(reach.start).max(track.start)
                ..track.signed_pixel(reach.end).min(track.end)
        });
        Rect { min: [x.start, y.start], max: [x.end, y.end] }
    }

    pub fn hit(&self, point: Point) -> Option<Hit> {
        if let Some((track, tiles)) = rulers::slice_strip(self)
            && tiles.grown(8.0).contains(point)
        {
            return Some(Hit::Slice(track.position(point[0]).among(track.count)));
        }
        let cell = [0, 1]
            .map(|axis| self.tracks[axis].position(point[axis]).among(self.tracks[axis].count));
        let place = self.layout.place(cell, self.slice);
        (self.content().contains(point) && self.layout.bounds.contains(place))
            .then_some(Hit::Place(place))
    }

    /// Where the keyboard starts from: the focus, or else the first cell on show.
    pub fn cursor(&self, picture: &Picture) -> PerAxis {
        let corner = self.layout.place(self.tracks.map(|track| track.visible().start), self.slice);
        picture.focus.or(self.layout.bounds.nearest(corner)).unwrap_or_default()
    }

    pub fn panned(&self, pixels: Point) -> Self {
        self.aimed(
            [0, 1].map(|axis| {
                self.tracks[axis].centre.moved(-pixels[axis] / self.tracks[axis].scale)
            }),
            self.zoom,
        )
    }

    /// Keeps what is under `anchor` there.
    pub fn zoomed(&self, factor: f64, anchor: Point) -> Self {
        let under = [0, 1].map(|axis| self.tracks[axis].position(anchor[axis]));
        let scales = self.aimed(under, self.zoom * factor).tracks.map(|track| track.scale);
        let middle = self.plot.centre();
        let centre =
            [0, 1].map(|axis| under[axis].moved((middle[axis] - anchor[axis]) / scales[axis]));
        self.aimed(centre, self.zoom * factor)
    }

    /// Zooms on a place if it is on show, and else on the middle.
    pub fn zoomed_towards(&self, factor: f64, place: Option<PerAxis>) -> Self {
        match place.filter(|&place| self.plot.contains(self.cell_rect(place).centre())) {
            // Pixels cannot name one cell among billions, so aim at the cell and shift it back.
            Some(place) => {
                let at = self.cell_rect(place).centre();
                let middle = self.plot.centre();
                let target = self.middle_of(place);
                let scales = self.aimed(target, self.zoom * factor).tracks.map(|track| track.scale);
                let shift = |axis: usize| (middle[axis] - at[axis]) * 0.7 / scales[axis];
                self.aimed([0, 1].map(|axis| target[axis].moved(shift(axis))), self.zoom * factor)
            }
            None => self.zoomed(factor, self.plot.centre()),
        }
    }

    fn middle_of(&self, place: PerAxis) -> [Position; 2] {
        Camera::on(&self.layout, place, 1.0).centre
    }

    /// Close enough to read the labels around a place.
    pub fn close_to(&self, place: PerAxis) -> Self {
        let digits = place[place.longest_axis()].checked_ilog10().unwrap_or(0);
        self.aimed(self.middle_of(place), self.zoom.max(52.0 + 4.0 * f64::from(digits)))
    }

    /// Pans as little as it takes to show a place.
    pub fn showing(&self, place: PerAxis) -> Self {
        let rect = self.cell_rect(place);
        let target = self.middle_of(place);
        let centre = [0, 1].map(|axis| {
            let track = &self.tracks[axis];
            let overshoot = (rect.min[axis] - track.start - PADDING).min(0.0)
                + (rect.max[axis] - track.end + PADDING).max(0.0);
            let is_near = overshoot.abs() < self.plot.size()[axis] / 2.0;
            if is_near { track.centre.moved(overshoot / track.scale) } else { target[axis] }
        });
        self.aimed(centre, self.zoom)
    }
}

impl Camera {
    /// Looks at a place, with `span` cells along the shorter side.
    pub fn on(layout: &Layout, place: PerAxis, span: f64) -> Self {
        let centre = layout.cell(place).map(|cell| Position::edge_of(cell).moved(0.5));
        Self { centre, span }
    }
}
