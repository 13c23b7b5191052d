//! The cells and the lines between them, at the detail that the zoom allows.

use super::camera::AxisScale;
use super::scene::FAINT;
use super::{Caption, Colour, Detail, Layer, Path, Picture, RasterPatch, Rect, Viewport};
use crate::model::{Axis, PerAxis, xyz};

/// In pixels: below these, lines would crowd into a grey.
const SMALLEST_CELL: f64 = 5.0;
const SMALLEST_TEXEL: f64 = 7.0;
const SMALLEST_BLOCK: f64 = 11.0;
/// A group this long needs lines inside it even while its threads are too small to draw.
const LONG_GROUP: f64 = 120.0;

pub fn fill(picture: &Picture, view: &Viewport, layer: &mut Layer) {
    if let Some(raster) = &picture.raster {
        layer.raster = RasterPatch::new(raster, view);
        // The last row of a wrapped line may end early.
        let end = view.layout.place([0, view.layout.cells[1]], 0).with(Axis::Y, 1).with(Axis::Z, 1);
        let rest = if view.layout.is_wrapped {
            view.rects(xyz(view.layout.bounds.x, 0, 0), end)
        } else {
            Vec::new()
        };
        let rest: Vec<Rect> = rest
            .iter()
            .map(|rect| Rect { min: [rect.min[0], rect.min[1] - 1.0], ..rect.grown(1.0) })
            .collect();
        return layer.path(Path::filled(Colour::Panel).with_rects(&rest));
    }
    layer.path(
        Path::filled(Colour::Cell).with_rects(&view.rects(PerAxis::ZERO, picture.filled().0)),
    );
    layer.path(Path::filled(Colour::GroupWash).with_rects(&selected_group(picture, view)));
}

pub fn selected_group(picture: &Picture, view: &Viewport) -> Vec<Rect> {
    let Some(thread) = picture.selected() else { return Vec::new() };
    let (from, to) = picture.launch.corners(thread.group);
    view.rects(from, to)
}

/// The cells between lines on one axis.
#[derive(Clone, Copy)]
struct Spacing {
    /// A group, or a block of groups.
    major: u64,
    /// A thread, or a block of threads inside a group.
    minor: Option<u64>,
}

impl Spacing {
    fn new(track: &AxisScale, group: u64, shows_cells: bool) -> Self {
        let minor = if shows_cells {
            Some(1)
        } else {
            (group as f64 * track.scale >= LONG_GROUP).then(|| track.step(1, SMALLEST_BLOCK))
        };
        Self {
            major: track.step(group, if shows_cells { SMALLEST_CELL } else { SMALLEST_BLOCK }),
            minor,
        }
    }

    fn finest(self) -> u64 {
        self.minor.unwrap_or(self.major)
    }

    /// Minor lines start afresh in each group.
    fn minor_lines(self, track: &AxisScale) -> Vec<u64> {
        let (Some(minor), visible) = (self.minor, track.visible()) else { return Vec::new() };
        let mut lines = Vec::new();
        for first in track.multiples(self.major) {
            let skipped = visible.start.saturating_sub(first) / minor;
            let last = (visible.end - first).min(self.major).div_ceil(minor);
            lines.extend((skipped..last).map(|index| first + index * minor));
        }
        lines
    }
}

/// Draws the lines, and says what one square stands for unless it is one cell.
pub fn lines(picture: &Picture, view: &Viewport, layer: &mut Layer) -> Option<Caption> {
    let PerAxis { x: width, y: height, .. } = picture.launch.size().axes();
    let columns = view.layout.cells[0];
    let is_wrapped = view.layout.is_wrapped;
    let group = if is_wrapped { [width.min(columns), 1] } else { [width, height] };
    let cell = view.cell_size();
    let is_image = picture.raster.is_some() && !view.layout.has_row_gaps();
    let shows_cells = cell[0].min(cell[1]) >= if is_image { SMALLEST_TEXEL } else { SMALLEST_CELL };
    let spacing = [0, 1].map(|axis| Spacing::new(&view.tracks[axis], group[axis], shows_cells));
    let has_groups = picture.detail != Detail::Elements;

    let filled = view.rects(PerAxis::ZERO, picture.filled().0);
    let mut minor = Path::stroked(Colour::Panel, if cell[0].min(cell[1]) >= 28.0 { 2 } else { 1 });
    if is_image {
        minor = Path { opacity: FAINT, ..Path::stroked(Colour::Panel, 1) };
    }
    // Squares of many elements would only be a mesh over the image.
    if picture.raster.is_some() && !has_groups && !shows_cells {
        let outline = if is_wrapped { &[][..] } else { &filled };
        layer.path(Path::stroked(Colour::Line, 1).with_rects(outline));
        return None;
    }
    // Where each thread has a box, a group's border has to outweigh the gaps between them.
    let is_roomy = picture.raster.is_none() && cell[0].min(cell[1]) >= 16.0;
    let border =
        if is_roomy { Path::stroked(Colour::Muted, 2) } else { Path::stroked(Colour::Line, 1) };
    let mut major = if has_groups { border.clone() } else { minor.clone() };
    for axis in 0..if view.layout.has_row_gaps() { 1 } else { 2 } {
        let track = &view.tracks[axis];
        let borders: Vec<u64> = track.multiples(spacing[axis].major).collect();
        for (path, cells) in [(&mut minor, spacing[axis].minor_lines(track)), (&mut major, borders)]
        {
            for pixel in cells.into_iter().map(|cell| track.pixel(cell)) {
                for Rect { mut min, mut max } in filled.iter().copied() {
                    if min[axis] < pixel && pixel < max[axis] {
                        min[axis] = pixel;
                        max[axis] = pixel;
                        path.line(&[min, max]);
                    }
                }
            }
        }
    }
    layer.path(minor);
    layer.path(major);
    if view.layout.has_row_gaps() {
        row_gaps(view, spacing[1].finest(), layer);
        layer.path(borders_across_rows(view, width));
    } else {
        let edge = if has_groups { border } else { Path::stroked(Colour::Line, 1) };
        layer.path(edge.with_rects(&filled));
    }

    let square = spacing.map(Spacing::finest);
    let in_groups =
        square[0].is_multiple_of(width) && (is_wrapped || square[1].is_multiple_of(height));
    match square {
        [1, 1] => None,
        _ if !has_groups => Some(Caption::SquareOfElements(square)),
        [across, down] if in_groups => {
            Some(Caption::SquareOfGroups([across / width, down / group[1]]))
        }
        _ => Some(Caption::SquareOfThreads(square)),
    }
}

/// Blank strips between the rows of a wrapped line, or between bands of `step` rows.
fn row_gaps(view: &Viewport, step: u64, layer: &mut Layer) {
    let track = &view.tracks[1];
    let thickness = (track.scale - view.cell_size()[1]).max(if step == 1 { 2.0 } else { 3.0 });
    let mut gaps = Path::filled(Colour::Panel);
    for row in track.multiples(step).filter(|&row| row > 0) {
        gaps.rect(Rect::around(
            [view.plot.centre()[0], track.pixel(row)],
            [view.plot.size()[0], thickness],
        ));
    }
    layer.path(gaps);
}

/// Where a group takes more than a row, its border runs between rows and steps down mid-row.
fn borders_across_rows(view: &Viewport, group_width: u64) -> Path {
    let mut path = Path::stroked(Colour::Line, 1);
    let [x, y] = &view.tracks;
    let columns = view.layout.cells[0];
    if group_width <= columns || (group_width / columns) as f64 * y.scale < SMALLEST_CELL {
        return path;
    }
    let rows = y.visible();
    let content = view.content();
    let end = rows.end.saturating_mul(columns).min(view.layout.bounds.x);
    for group in (rows.start * columns / group_width).max(1)..end.div_ceil(group_width) {
        let [column, row] = view.layout.cell(xyz(group * group_width, 0, 0));
        let turn = x.pixel(column).max(content.min[0] - 2.0).min(content.max[0] + 2.0);
        let [above, below] = [row, row + 1].map(|row| y.pixel(row).max(y.start - 2.0));
        let points =
            [[content.min[0], below], [turn, below], [turn, above], [content.max[0], above]];
        path.line(&points[if column == 0 { 2 } else { 0 }..]);
    }
    path
}
