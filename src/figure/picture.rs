//! What a feature asks the figure to show.

use std::rc::Rc;

use super::{Area, Colour, Flow, Layout, Patch, Raster};
use crate::model::{Axis, Extent, GlobalId, IdKind, Launch, PerAxis, Thread};

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub launch: Launch,
    /// The launch, or more where data reaches past it.
    pub bounds: Extent,
    /// The cell that the keyboard moves.
    pub focus: Option<PerAxis>,
    pub labels: Option<IdKind>,
    pub detail: Detail,
    pub regions: Vec<Region>,
    pub marks: Vec<Mark>,
    pub tint: Option<SharedTint>,
    /// A line under the figure.
    pub note: Option<String>,
    pub raster: Option<Raster>,
    pub areas: Vec<Area>,
    pub flows: Vec<Flow>,
    /// In place of the one that follows from the bounds.
    pub own_layout: Option<Layout>,
    /// In place of the rows' numbers.
    pub row_names: Vec<String>,
    /// One of several side by side, with no room for more than its coordinates and its scale.
    pub is_compact: bool,
}

/// How much the figure may give away. Each level adds to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Cells and their coordinates, with no groups: the cells are data, not threads.
    Elements,
    /// Group borders, but no numbers.
    Shape,
    /// Rulers.
    Coordinates,
    /// The group of the focus, and the numbers of the groups.
    Group,
    /// The braces that draw the formula.
    Working,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionStyle {
    Hatched(Colour),
    Outline(Colour),
}

/// The cells from `from` up to, but not including, `to`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub from: PerAxis,
    pub to: PerAxis,
    pub style: RegionStyle,
    pub label: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub place: PerAxis,
    pub colour: Colour,
    /// So that colour is not the only cue.
    pub glyph: char,
}

/// Colours cells by the patch, so that it costs the same at every zoom.
pub trait Tint {
    /// The size of the cells that always share a colour.
    fn grain(&self) -> [u64; 2] {
        [1, 1]
    }

    /// `first` is the place at the patch's top left.
    fn colour(&self, patch: &Patch, first: PerAxis) -> Option<Colour>;

    /// Replaces the label of a cell.
    fn label(&self, place: PerAxis) -> Option<String>;

    /// The only cells that it colours, if not all.
    fn area(&self) -> Option<(PerAxis, PerAxis)> {
        None
    }
}

#[derive(Clone)]
pub struct SharedTint(pub Rc<dyn Tint>);

impl PartialEq for SharedTint {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// The words that the figure needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caption {
    Empty,
    Group(Axis, u64),
    WholeGroups {
        groups: u64,
        size: u64,
    },
    SquareOfGroups([u64; 2]),
    SquareOfThreads([u64; 2]),
    SquareOfElements([u64; 2]),
    Wrapped {
        columns: u64,
    },
    Stretched,
    /// The colours are of one cell in each square with this side.
    Sampled(u64),
}

pub type Captions<'a> = &'a dyn Fn(Caption) -> String;

impl Picture {
    pub fn of(launch: Launch, detail: Detail) -> Self {
        Self {
            launch,
            bounds: launch.extent(),
            focus: None,
            labels: None,
            detail,
            regions: Vec::new(),
            marks: Vec::new(),
            tint: None,
            note: None,
            raster: None,
            areas: Vec::new(),
            flows: Vec::new(),
            own_layout: None,
            row_names: Vec::new(),
            is_compact: false,
        }
    }

    /// Bare cells that stand for data.
    pub fn of_elements(data: Extent) -> Self {
        Self { bounds: data, ..Self::of(Launch::literal([1; 3], [1; 3]), Detail::Elements) }
    }

    /// Lays data over the launch: its edge, what no thread reaches, and the threads outside it.
    pub fn over_data(mut self, data: Extent, reached: Extent) -> Self {
        let threads = self.launch.extent();
        if !self.launch.is_empty() {
            self.regions.extend(beyond(threads, data, Colour::Line));
        }
        self.bounds = Extent(threads.zip(data.0, u64::max));
        self.regions.extend(beyond(data, reached, Colour::Problem));
        self.regions.push(Region {
            from: PerAxis::ZERO,
            to: data.0,
            style: RegionStyle::Outline(Colour::Text),
            label: None,
        });
        self
    }

    pub fn layout(&self) -> Layout {
        self.own_layout.unwrap_or(Layout::new(self.bounds, self.launch.size().x))
    }

    /// How many cells its areas reach beyond each end of an axis of the plane.
    pub(super) fn overhang(&self, axis: usize) -> [u64; 2] {
        let count = self.layout().cells[axis] as i64;
        let mut overhang = [0; 2];
        for run in self.areas.iter().flat_map(|area| &area.runs) {
            let (first, length) =
                if axis == 0 { (run.first.x, run.length) } else { (run.first.y, 1) };
            overhang = [overhang[0].max(-first), overhang[1].max(first + length - count)];
        }
        overhang.map(|cells| cells as u64)
    }

    /// The cell most worth looking at: the focus, or else the last mark, or the start of the top area.
    pub fn landmark(&self) -> Option<PerAxis> {
        let in_area = || {
            let first = self.areas.iter().rev().find_map(|area| area.runs.first())?.first;
            let cell = first.map(|cell| cell.max(0) as u64);
            self.bounds.nearest(self.layout().place([cell.x, cell.y], cell.z))
        };
        self.focus.or(self.marks.last().map(|mark| mark.place)).or_else(in_area)
    }

    /// The thread at the focus, if it may be shown as one.
    pub fn selected(&self) -> Option<Thread> {
        if self.detail < Detail::Group {
            return None;
        }
        self.launch.thread(GlobalId(self.focus?))
    }

    /// The cells that have a fill.
    pub(super) fn filled(&self) -> Extent {
        if self.detail == Detail::Elements { self.bounds } else { self.launch.extent() }
    }
}

/// The part of `outer` that lies outside `inner`, as slabs that do not overlap: z, then y, then x.
fn beyond(outer: Extent, inner: Extent, colour: Colour) -> Vec<Region> {
    let mut to = outer.0;
    let mut regions = Vec::new();
    for axis in Axis::ALL.into_iter().rev() {
        if inner[axis] < to[axis] && !Extent(to).is_empty() {
            let from = PerAxis::ZERO.with(axis, inner[axis]);
            regions.push(Region { from, to, style: RegionStyle::Hatched(colour), label: None });
            to[axis] = inner[axis];
        }
    }
    regions
}
