//! The margins: coordinates, group numbers, the braces that draw the formula, and the z strip.

use std::ops::Range;

use super::camera::AxisScale;
use super::raster_marks;
use super::scene::Point;
use super::{
    Anchor, Caption, Captions, Colour, Detail, Layer, Layout, Path, Picture, Position, Rect,
    TextStyle, Viewport,
};
use crate::model::{Axis, Thread};

const TICK: TextStyle = TextStyle::new(Colour::Muted, 11);
const NOTE: TextStyle = TextStyle::new(Colour::Muted, 11);
const LANE: f64 = 22.0;
const NOTE_LINE: f64 = 15.0;
const TILE_HEIGHT: f64 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margins {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    /// The room that the coordinates of rows take.
    numbers: f64,
    has_braces: bool,
    has_groups: bool,
}

pub fn margins(picture: &Picture, layout: &Layout, size: Point) -> Margins {
    let is_roomy = size[0] >= 520.0 && size[1] >= 340.0;
    let has_numbers = picture.detail != Detail::Shape;
    let has_braces = picture.detail == Detail::Working;
    let has_groups = picture.detail >= Detail::Group
        && !picture.is_compact
        && !layout.is_wrapped
        && (is_roomy || !has_braces);
    let has_rows = layout.cells[1] > 1;
    let last_row =
        layout.bounds[if layout.is_wrapped { Axis::X } else { Axis::Y }].saturating_sub(1);
    let numbers = TextStyle::new(Colour::Global, 13).width(&last_row.to_string())
        + if is_roomy { 14.0 } else { 8.0 };
    let room = |is_shown: bool, pixels: f64| if is_shown { pixels } else { 0.0 };
    let lanes = room(has_braces, LANE) + room(has_groups, LANE);
    let notes = 1.0 + room(layout.is_wrapped, 1.0) + room(picture.note.is_some(), 1.0);
    let note_lines = if picture.is_compact {
        1.0
    } else if is_roomy {
        (notes / 2.0).ceil()
    } else {
        notes
    };
    Margins {
        left: 4.0 + room(has_numbers && has_rows, numbers + room(!layout.is_wrapped, lanes)),
        top: if picture.is_compact { 2.0 } else { 6.0 } + room(has_numbers, 18.0 + lanes),
        right: if layout.is_wrapped { 20.0 } else { 8.0 },
        bottom: 5.0
            + note_lines * NOTE_LINE
            + room(layout.bounds.z > 1, TILE_HEIGHT + 12.0 + lanes),
        numbers,
        has_braces,
        has_groups,
    }
}

/// One axis's strip of the margin.
struct Ruler<'a> {
    axis: Axis,
    track: AxisScale,
    group_size: u64,
    thread: Option<Thread>,
    captions: Captions<'a>,
    layer: &'a mut Layer,
}

pub fn draw(
    picture: &Picture,
    view: &Viewport,
    square: Option<Caption>,
    captions: Captions,
    layer: &mut Layer,
) {
    let content = view.content();
    let margins = view.margins;
    let layout = view.layout;
    let sizes = picture.launch.size().axes();
    let thread = picture.selected();
    let tracks = view.tracks.into_iter().chain(slice_strip(view).map(|(track, _)| track));
    for (axis, track) in Axis::ALL.into_iter().zip(tracks) {
        let mut ruler = Ruler { axis, track, group_size: sizes[axis], thread, captions, layer };
        let (mut lane, direction) = match axis {
            Axis::Z => (ruler.slices(picture, view), 1.0),
            _ if picture.detail == Detail::Shape || (axis == Axis::Y && layout.cells[1] == 1) => {
                continue;
            }
            Axis::X => (ruler.coordinates(picture, &layout, content.min[1] - 12.0) - 20.0, -1.0),
            Axis::Y => (
                ruler.coordinates(picture, &layout, content.min[0] - 7.0) - margins.numbers - 4.0,
                -1.0,
            ),
        };
        if margins.has_braces && !layout.is_wrapped {
            ruler.braces(lane);
            lane += direction * LANE;
        }
        if margins.has_groups {
            let is_over_strip = axis == Axis::Y && layout.bounds.z > 1;
            let end = if is_over_strip { content.max[1] + 14.0 } else { track.end + 8.0 };
            ruler.groups(lane, picture.launch.groups()[axis], end);
        }
    }
    if layout.is_wrapped {
        let worked_thread = if margins.has_braces { thread } else { None };
        wrapping(view, worked_thread, sizes.x, captions, layer);
    }
    if picture.is_compact {
        return match &picture.raster {
            Some(raster) => {
                raster_marks::scale(raster, view, picture.note.as_deref(), captions, layer)
            }
            None => notes(view, square.into_iter().map(captions), layer),
        };
    }
    let wrapped = layout.is_wrapped.then_some(Caption::Wrapped { columns: layout.cells[0] });
    let shown = [wrapped, square, view.is_stretched().then_some(Caption::Stretched)];
    notes(view, shown.into_iter().flatten().map(captions).chain(picture.note.clone()), layer);
}

fn notes(view: &Viewport, notes: impl Iterator<Item = String>, layer: &mut Layer) {
    let mut lines: Vec<String> = Vec::new();
    for note in notes {
        match lines.last_mut() {
            Some(line) if NOTE.width(line) + NOTE.width(&note) + 36.0 < view.size[0] => {
                *line += &format!(" · {note}")
            }
            _ => lines.push(note),
        }
    }
    let top = view.size[1] - 11.0 - lines.len().saturating_sub(1) as f64 * NOTE_LINE;
    for (index, line) in lines.into_iter().enumerate() {
        layer.label(NOTE, [view.size[0] / 2.0, top + index as f64 * NOTE_LINE], line);
    }
}

/// Braces cannot follow a wrapped line, so the formula is written out, and each row ends in a hook.
fn wrapping(
    view: &Viewport,
    thread: Option<Thread>,
    size: u64,
    captions: Captions,
    layer: &mut Layer,
) {
    let content = view.content();
    let [x, y] = &view.tracks;
    if let Some(thread) = thread {
        let rest = vec![
            (format!(" + {}", thread.local.x), Colour::Local),
            (format!(" = {}", thread.global.x), Colour::Global),
        ];
        let groups = captions(Caption::WholeGroups { groups: thread.group.x, size });
        layer.runs(
            TextStyle::new(Colour::Group, 13).bold(),
            [view.size[0] / 2.0, content.min[1] - 34.0],
            groups,
            rest,
        );
    }
    if x.visible().end == x.count {
        let mut hooks = Path::stroked(Colour::Line, 1).smooth();
        for row in y.multiples(y.step(1, 22.0)).filter(|row| row + 1 < y.count) {
            let [left, middle] = [content.max[0] + 6.0, y.pixel(row) + y.scale / 2.0];
            if (y.start..y.end).contains(&middle) {
                hooks.line(&[
                    [left + 9.0, middle - 3.0],
                    [left + 9.0, middle + 3.0],
                    [left, middle + 3.0],
                ]);
                hooks.line(&[
                    [left + 3.0, middle],
                    [left, middle + 3.0],
                    [left + 3.0, middle + 6.0],
                ]);
            }
        }
        layer.path(hooks);
    }
}

/// The row of slices under a 3D figure, and the box around its tiles.
pub fn slice_strip(view: &Viewport) -> Option<(AxisScale, Rect)> {
    let count = Some(view.layout.bounds.z).filter(|&count| count > 1)?;
    let start = 34.0;
    let end = view.size[0] - 12.0;
    let least = TICK.width(&(count - 1).to_string()) + 18.0;
    let scale = ((end - start) / count as f64).min(56.0).max(least);
    let centre = Position::edge_of(view.slice).moved(0.5);
    let track = AxisScale { centre, scale, start, end, count, overhang: [0; 2] }.settled(0.0);
    let across = track.shown(0..count)?;
    let top = view.content().max[1] + 14.0;
    Some((track, Rect { min: [across.start, top], max: [across.end, top + TILE_HEIGHT] }))
}

impl Ruler<'_> {
    fn point(&self, along: f64, across: f64) -> Point {
        if self.axis == Axis::Y { [across, along] } else { [along, across] }
    }

    fn text(&mut self, style: TextStyle, along: f64, across: f64, text: String) {
        let style = TextStyle { is_turned: self.axis == Axis::Y, ..style };
        self.layer.label(style, self.point(along, across), text);
    }

    /// Returns `lane`, for the lanes further out to start from.
    fn coordinates(&mut self, picture: &Picture, layout: &Layout, lane: f64) -> f64 {
        let track = self.track;
        let is_row = self.axis == Axis::Y;
        let name = |cell: u64| match (layout.is_wrapped, is_row) {
            (_, true) if let Some(name) = picture.row_names.get(cell as usize) => name.clone(),
            (true, true) => (cell * layout.cells[0]).to_string(),
            (true, false) => format!("+{cell}"),
            (false, _) => cell.to_string(),
        };
        let anchor = if is_row { Anchor::End } else { Anchor::Middle };
        let room = if is_row { 15.0 } else { TICK.width(&name(track.visible().end - 1)) + 7.0 };
        let group_is_on_show =
            self.group_size as f64 * track.scale < (track.end - track.start) / 2.0;
        let by_group = track.scale < room && group_is_on_show && !(layout.is_wrapped && is_row);
        let step = if track.scale >= room {
            1
        } else {
            track.step(if by_group { self.group_size } else { 1 }, room * 1.5)
        };
        let middle = |cell: u64| track.pixel(cell) + track.scale / 2.0;
        let is_shown = |cell: &u64| (track.start..=track.end).contains(&middle(*cell));
        let focus =
            picture.focus.map(|focus| layout.cell(focus)[self.axis as usize]).filter(is_shown);
        // Keeps a long number from running off the end of the figure.
        let overhang = if is_row { 0.0 } else { room * 0.6 - 8.0 };
        let place = |cell: u64| middle(cell).min(track.end - overhang);
        for cell in track
            .multiples(step)
            .filter(is_shown)
            .filter(|&cell| middle(cell) <= track.end - overhang)
        {
            if focus.is_none_or(|focus| (place(focus) - place(cell)).abs() >= room * 0.98) {
                self.layer.label(TICK.anchored(anchor), self.point(place(cell), lane), name(cell));
            }
        }
        if let Some(cell) = focus {
            let colour =
                if picture.detail == Detail::Elements { Colour::Text } else { Colour::Global };
            self.layer.label(
                TextStyle::new(colour, 13).bold().anchored(anchor),
                self.point(place(cell), lane),
                name(cell),
            );
        }
        lane
    }

    /// No label reaches past `end`.
    fn groups(&mut self, lane: f64, count: u64, end: f64) {
        let track = self.track;
        let size = self.group_size;
        let pitch = size as f64 * track.scale;
        let name = |group: u64| (self.captions)(Caption::Group(self.axis, group));
        let room_of = |text: &str| TICK.width(text) + 14.0;
        let last = track.visible().end / size;
        // Where only numbers fit, one full name says what they are.
        let is_brief = (2.0 * room_of(&last.to_string())..room_of(&name(last))).contains(&pitch);
        let middle = |group: u64, room: f64| {
            let shown = track.shown(group * size..((group + 1) * size).min(track.count))?;
            let first = track.start + room / 2.0 - 20.0;
            let last = end - room / 2.0;
            let at = shown.start.midpoint(shown.end).max(first).min(last);
            // Moved in from the edge, it must not seem to name the next group.
            let is_astray = (is_brief || pitch >= room) && !shown.contains(&at);
            (!is_astray).then_some(at)
        };
        let selected = self.thread.map(|thread| thread.group[self.axis]);
        let step = if is_brief { size } else { track.step(size, room_of(&name(last))) };
        let others = track.multiples(step).map(|first| first / size);
        let mut labels: Vec<(f64, u64, String)> = Vec::new();
        for group in selected.into_iter().chain(others).filter(|&group| group < count) {
            let text = if is_brief && !labels.is_empty() { group.to_string() } else { name(group) };
            let room = room_of(&text);
            let is_clear = |at: &f64| {
                labels.iter().all(|(other, _, beside)| {
                    (at - other).abs() >= room.midpoint(room_of(beside)) * 0.95
                })
            };
            if let Some(at) = middle(group, room).filter(is_clear) {
                labels.push((at, group, text));
            }
        }
        for (at, group, text) in labels {
            let style = if selected == Some(group) {
                TextStyle::new(Colour::Group, 11).bold()
            } else {
                TICK
            };
            self.text(style, at, lane, text);
        }
    }

    /// One brace for the whole groups before the thread, and one for the rest.
    fn braces(&mut self, lane: f64) {
        let Some(thread) = self.thread else { return };
        let axis = self.axis;
        let size = self.group_size;
        let groups = thread.group[axis];
        let local = thread.local[axis];
        let global = thread.global[axis];
        let names =
            [(self.captions)(Caption::WholeGroups { groups, size }), format!("{groups}×{size}")];
        self.brace(0..global - local, Colour::Group, &names, lane);
        self.brace(global - local..global, Colour::Local, &[format!("+{local}")], lane);
    }

    /// Carries the first of `names` that fits.
    fn brace(&mut self, cells: Range<u64>, colour: Colour, names: &[String], lane: f64) {
        if cells.is_empty() {
            return;
        }
        let Some(shown) = self.track.shown(cells.clone()) else { return };
        let style = TextStyle::new(colour, 13).bold();
        let start = shown.start + 1.0;
        let end = (shown.end - 1.0).max(shown.start + 1.0);
        let mut path = Path::stroked(colour, 2);
        for (cell, at) in [(cells.start, start), (cells.end, end)] {
            if (self.track.start - 1.0..=self.track.end + 1.0).contains(&self.track.pixel(cell)) {
                path.line(&[self.point(at, lane - 5.0), self.point(at, lane + 5.0)]);
            }
        }
        let middle = start.midpoint(end);
        let fitting = names.iter().find(|name| style.width(name) + 14.0 <= end - start);
        let half_gap = fitting.map_or(0.0, |name| style.width(name) / 2.0 + 4.0);
        path.line(&[self.point(start, lane), self.point(middle - half_gap, lane)]);
        path.line(&[self.point(middle + half_gap, lane), self.point(end, lane)]);
        self.layer.path(path);
        let beside = end + 4.0 + style.width(&names[0]) / 2.0;
        match fitting {
            Some(name) => self.text(style, middle, lane, name.clone()),
            // The space after the second brace is free.
            None if colour == Colour::Local && 2.0 * beside - end < self.track.end + 12.0 => {
                self.text(style, beside, lane, names[0].clone())
            }
            None => {}
        }
    }

    /// Draws a tile for each slice, with a gap between groups. Returns the lane under them.
    fn slices(&mut self, picture: &Picture, view: &Viewport) -> f64 {
        let Some((track, tiles)) = slice_strip(view) else { return 0.0 };
        let middle = tiles.centre()[1];
        self.layer.label(
            TextStyle::new(Colour::Text, 13).bold(),
            [tiles.min[0] - 14.0, middle],
            "z".to_owned(),
        );
        for slice in track.visible() {
            let starts_group =
                slice.is_multiple_of(self.group_size) && picture.detail != Detail::Elements;
            let left = track.pixel(slice) + if starts_group { 7.0 } else { 1.0 };
            let tile = Rect {
                min: [left, tiles.min[1]],
                max: [track.pixel(slice + 1) - 1.0, tiles.max[1]],
            };
            if tile.min[0] < track.start - 1.0 || tile.max[0] > track.end + 1.0 {
                continue;
            }
            let is_in_group =
                self.thread.is_some_and(|thread| thread.group.z == slice / self.group_size);
            let (path, style) = match (slice == view.slice, is_in_group) {
                (true, _) => {
                    (Path::washed(Colour::Global, 2), TextStyle::new(Colour::Global, 12).bold())
                }
                (false, true) => (Path::washed(Colour::Group, 1), TICK),
                (false, false) => {
                    (Path { fill: Some(Colour::Cell), ..Path::stroked(Colour::Line, 1) }, TICK)
                }
            };
            self.layer.path(path.with_rects(&[tile]));
            if picture.detail != Detail::Shape {
                self.layer.label(style, tile.centre(), slice.to_string());
            }
            if let Some(mark) = picture.marks.iter().find(|mark| mark.place.z == slice) {
                self.layer.label(
                    TextStyle::new(mark.colour, 11).bold(),
                    [tile.centre()[0], tile.min[1] - 6.0],
                    mark.glyph.to_string(),
                );
            }
        }
        tiles.max[1] + 13.0
    }
}
