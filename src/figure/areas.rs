//! Sets of cells of any shape, which may reach outside the plane, and arrows between rows.

use std::ops::Range;

use super::scene::{Point, TRANSLUCENT};
use super::{Colour, Layer, Path, Picture, Rect, Viewport};
use crate::model::layout::CellRun;

/// In pixels. From afar, an area is drawn in blocks of at least this size.
const SMALLEST_BLOCK: f64 = 3.0;
/// An area that is no larger gets a ring.
const TINY: f64 = 7.0;
/// Around anything shorter, dashes would be specks.
const SHORTEST_DASHED: f64 = 14.0;
const READ_OPACITY: u8 = 35;
const WRITE_OPACITY: u8 = 80;

#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub runs: Vec<CellRun>,
    pub style: AreaStyle,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AreaStyle {
    Outline,
    /// A dashed outline, with a faint fill.
    Dashed,
    /// An outline with a stronger fill.
    Solid,
    /// A pale fill with a thin outline, for where there is nothing to show through.
    Washed,
}

/// An arrow from a cell in the row above `row` to one in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flow {
    pub row: u64,
    pub from: u64,
    pub to: u64,
    pub colour: Colour,
}

/// Which blocks on show an area covers, with one more all round so that no false edge shows.
struct Cover {
    /// Cells to a block, and the blocks, on each axis.
    step: [i64; 2],
    blocks: [Range<i64>; 2],
    is_set: Vec<bool>,
}

impl Cover {
    fn new(runs: &[CellRun], view: &Viewport) -> Option<Self> {
        let step = view.tracks.map(|track| track.step(1, SMALLEST_BLOCK) as i64);
        let shown = [0, 1].map(|axis| {
            let track = &view.tracks[axis];
            let block = |pixel: f64| (track.position(pixel).cell as i64).div_euclid(step[axis]);
            block(track.start) - 1..block(track.end) + 2
        });
        let in_slice = runs.iter().filter(|run| run.first.z == view.slice as i64);
        let spans = in_slice.filter_map(|run| {
            let row = run.first.y.div_euclid(step[1]);
            let first = run.first.x.div_euclid(step[0]).max(shown[0].start);
            let end = ((run.first.x + run.length - 1).div_euclid(step[0]) + 1).min(shown[0].end);
            (shown[1].contains(&row) && first < end).then_some([first..end, row..row + 1])
        });
        let spans: Vec<[Range<i64>; 2]> = spans.collect();
        let around = |axis: usize| {
            let each = spans.iter().map(|span| &span[axis]);
            Some(each.clone().map(|span| span.start).min()?..each.map(|span| span.end).max()?)
        };
        let blocks = [around(0)?, around(1)?];
        let width = blocks[0].end - blocks[0].start;
        let mut is_set = vec![false; (width * (blocks[1].end - blocks[1].start)) as usize];
        for [columns, rows] in spans {
            let start = (rows.start - blocks[1].start) * width - blocks[0].start;
            is_set[(start + columns.start) as usize..(start + columns.end) as usize].fill(true);
        }
        Some(Self { step, blocks, is_set })
    }

    fn has(&self, [column, row]: [i64; 2]) -> bool {
        let [columns, rows] = &self.blocks;
        columns.contains(&column)
            && rows.contains(&row)
            && self.is_set[((row - rows.start) * (columns.end - columns.start) + column
                - columns.start) as usize]
    }

    fn cells(&self, axis: usize, blocks: Range<i64>) -> Range<i128> {
        (blocks.start * self.step[axis]).into()..(blocks.end * self.step[axis]).into()
    }

    /// One for each run of blocks in a row.
    fn rects(&self, view: &Viewport) -> Vec<Rect> {
        let mut rects = Vec::new();
        for row in self.blocks[1].clone() {
            for columns in stretches(self.blocks[0].clone(), |column| self.has([column, row])) {
                rects.push(view.signed_rect(self.cells(0, columns), self.cells(1, row..row + 1)));
            }
        }
        rects
    }

    /// The lines between blocks that are set and blocks that are not.
    fn edges(&self, view: &Viewport) -> Vec<[Point; 2]> {
        let mut edges = Vec::new();
        for (along, across) in [(0, 1), (1, 0)] {
            let pair = |first: i64, second: i64| {
                if along == 0 { [first, second] } else { [second, first] }
            };
            let point = |block: [i64; 2]| {
                [0, 1].map(|axis| {
                    view.tracks[axis].signed_pixel((block[axis] * self.step[axis]).into())
                })
            };
            for line in self.blocks[across].start..=self.blocks[across].end {
                let is_edge =
                    |block: i64| self.has(pair(block, line - 1)) != self.has(pair(block, line));
                for blocks in stretches(self.blocks[along].clone(), is_edge) {
                    edges.push([point(pair(blocks.start, line)), point(pair(blocks.end, line))]);
                }
            }
        }
        edges
    }
}

/// The longest stretches in which `holds` does.
fn stretches(range: Range<i64>, holds: impl Fn(i64) -> bool) -> Vec<Range<i64>> {
    let mut found: Vec<Range<i64>> = Vec::new();
    for at in range.filter(|&at| holds(at)) {
        match found.last_mut() {
            Some(last) if last.end == at => last.end += 1,
            _ => found.push(at..at + 1),
        }
    }
    found
}

pub fn draw(picture: &Picture, view: &Viewport, layer: &mut Layer) {
    for area in &picture.areas {
        if let Some(cover) = Cover::new(&area.runs, view) {
            draw_area(area, &cover, view, layer);
        }
    }
    for colour in [Colour::Line, Colour::Local] {
        let mut lines = Path::stroked(colour, if colour == Colour::Line { 1 } else { 2 }).smooth();
        let mut heads = Path::filled(colour).smooth();
        for flow in picture.flows.iter().filter(|flow| flow.colour == colour) {
            arrow(flow, view, &mut lines, &mut heads);
        }
        layer.path(lines);
        layer.path(heads);
    }
}

fn draw_area(
    &Area { style, colour, .. }: &Area,
    cover: &Cover,
    view: &Viewport,
    layer: &mut Layer,
) {
    let rects = cover.rects(view);
    let fill = match style {
        AreaStyle::Outline => None,
        AreaStyle::Dashed => Some(Path { opacity: READ_OPACITY, ..Path::filled(glow(colour)) }),
        AreaStyle::Solid => Some(Path { opacity: WRITE_OPACITY, ..Path::filled(glow(colour)) }),
        AreaStyle::Washed => Some(Path::filled(colour.wash())),
    };
    layer.paths.extend(fill.map(|fill| fill.with_rects(&rects)));

    let mut outline = Path::stroked(colour, if style == AreaStyle::Washed { 1 } else { 2 });
    if view.layout.has_row_gaps() && cover.step[1] == 1 {
        outline = outline.with_rects(&rects);
    } else {
        cover.edges(view).iter().for_each(|edge| outline.line(edge));
    }
    if style != AreaStyle::Washed {
        // A pale edge keeps it visible over an image.
        layer.path(Path {
            stroke: Some((Colour::Panel, 4)),
            opacity: TRANSLUCENT,
            ..outline.clone()
        });
    }
    let is_long = rects.iter().any(|rect| rect.size()[0] >= SHORTEST_DASHED);
    layer.path(match style {
        AreaStyle::Dashed if is_long => Path { is_dashed: true, ..outline },
        AreaStyle::Dashed => Path { stroke: Some((colour, 1)), ..outline },
        _ => outline,
    });

    let whole = view.signed_rect(
        cover.cells(0, cover.blocks[0].clone()),
        cover.cells(1, cover.blocks[1].clone()),
    );
    if style != AreaStyle::Outline
        && cover.step != [1, 1]
        && whole.size().iter().all(|&side| side < TINY)
    {
        let mut ring = Path::stroked(colour, 2).smooth();
        ring.circle(whole.centre(), 10.0);
        layer.path(ring);
    }
}

/// The outlines' colours are too dark to lay over values.
fn glow(colour: Colour) -> Colour {
    match colour {
        Colour::Local => Colour::Glow,
        Colour::Index => Colour::Ramp2,
        Colour::Global => Colour::Ramp5,
        _ => colour.wash(),
    }
}

fn arrow(flow: &Flow, view: &Viewport, lines: &mut Path, heads: &mut Path) {
    let cell = |column: u64, row: u64| {
        view.signed_rect(column.into()..(column + 1).into(), row.into()..(row + 1).into())
    };
    let source = cell(flow.from, flow.row - 1);
    let target = cell(flow.to, flow.row);
    // A slanting arrow lands beside the middle, to leave that to an upright one.
    let aside = (flow.from.cmp(&flow.to) as i8 as f64) * target.size()[0] * 0.25;
    let tail = [source.centre()[0], source.max[1] + 1.0];
    let tip = [target.centre()[0] + aside, target.min[1] - 1.0];
    let length = (tip[0] - tail[0]).hypot(tip[1] - tail[1]).max(1.0);
    let [dx, dy] = [0, 1].map(|axis| (tip[axis] - tail[axis]) / length * 3.0);
    let neck = [tip[0] - 2.0 * dx, tip[1] - 2.0 * dy];
    lines.line(&[tail, neck]);
    heads.polygon(&[tip, [neck[0] - dy, neck[1] + dx], [neck[0] + dy, neck[1] - dx]]);
}
