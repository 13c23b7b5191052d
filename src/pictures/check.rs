//! Check's figure: the launch over the data, or what a formula writes.

use std::rc::Rc;

use crate::app::State;
use crate::check::{CoverageCheck, Verdict};
use crate::figure::{
    Camera, Colour, Detail, Layout, Mark, Patch, Picture, Region, RegionStyle, SharedTint, Tint,
};
use crate::kernel::writes::{MANY, NEVER, WriteReport};
use crate::model::{Axis, GlobalId, IdKind, PerAxis, xyz};
use crate::text::{Locale, Message, check as text, explore, formula};

/// A figure with no more cells than this is legible whole.
const SMALL: u128 = 4096;

struct Writes {
    analysis: Rc<WriteReport>,
    layout: Layout,
}

impl Writes {
    fn bits(&self, place: PerAxis) -> u8 {
        let [column, row] = self.layout.cell(place);
        self.analysis.map.within(&(column..column + 1), &(row..row + 1), place.z)
    }
}

impl Tint for Writes {
    fn colour(&self, patch: &Patch, _: PerAxis) -> Option<Colour> {
        Some(match self.analysis.map.within(&patch.columns, &patch.rows, patch.slice) {
            bits if bits & MANY != 0 => Colour::Twice,
            bits if bits & NEVER != 0 => Colour::Never,
            _ => Colour::IndexWash,
        })
    }

    fn label(&self, place: PerAxis) -> Option<String> {
        let count = match self.bits(place) {
            NEVER => "0",
            MANY => "2+",
            _ => "1",
        };
        Some(count.to_owned())
    }
}

/// The element picked, or else the first bad one.
pub fn element(verdict: &Verdict, state: &State) -> Option<PerAxis> {
    let first_fault = verdict.analysis()?.map.first_fault;
    let data = verdict.inputs.workload().data;
    state.check.picked.filter(|&place| data.contains(place)).or(first_fault)
}

/// Whether the figure is of the threads, in place of the data that a formula writes.
pub fn shows_threads(verdict: &Verdict, state: &State) -> bool {
    verdict.analysis().is_some() && state.check.shows_threads
}

/// The picture, and a camera on the fault if that is too small to see in the whole.
pub fn of(verdict: &Verdict, state: &State, locale: Locale) -> (Picture, Option<Camera>) {
    let Some(analysis) = verdict.analysis() else {
        return coverage(&verdict.coverage, state.check.picked, locale);
    };
    if shows_threads(verdict, state) {
        let picture =
            Picture { labels: Some(IdKind::Global), ..super::stage(state, Detail::Group) };
        return (picture, None);
    }
    let data = verdict.inputs.workload().data;
    let mut picture = Picture {
        focus: element(verdict, state),
        note: Some(locale.plain(&formula::LEGEND)),
        ..Picture::of_elements(data)
    };
    let layout = picture.layout();
    picture.tint = Some(SharedTint(Rc::new(Writes { analysis: analysis.clone(), layout })));
    let faults = u128::from(analysis.counts.many + analysis.counts.never);
    let camera = match analysis.map.first_fault {
        Some(place) if faults * 50 < data.total() && data.total() > SMALL => {
            Some(Camera::on(&layout, place, 14.0))
        }
        _ => None,
    };
    (picture, camera)
}

pub fn writer_mark(thread: GlobalId) -> Mark {
    Mark { place: thread.0, colour: Colour::Global, glyph: '●' }
}

fn coverage(
    coverage: &CoverageCheck,
    picked: Option<PerAxis>,
    locale: Locale,
) -> (Picture, Option<Camera>) {
    let CoverageCheck { launch, workload, counts, .. } = coverage;
    let items = workload.items();
    let threads = launch.extent();
    let reached = if counts.missed == 0 { items } else { threads };
    let mut picture = Picture::of(*launch, Detail::Group).over_data(items, reached);
    picture.note = Some(locale.plain(&text::edge(workload)));
    for region in &mut picture.regions {
        region.label = region_label(region, coverage).map(|label| locale.plain(&label));
    }
    let gap = threads.zip(items.0, |threads, items| {
        if workload.grid_stride && threads < items { 0 } else { threads.abs_diff(items) }
    });
    let has_gap_in_slice = gap.x > 0 || gap.y > 0;
    // Missing slices are out of sight from the first one.
    let hidden = (gap.z > 0 && !has_gap_in_slice).then(|| xyz(0, 0, threads.z.min(items.z)));
    picture.focus = picked.filter(|&place| picture.bounds.contains(place)).or(hidden);

    let bounds = picture.bounds;
    let is_sliver = has_gap_in_slice
        && Axis::first(2).all(|axis| gap[axis] == 0 || gap[axis] < bounds[axis] / 16);
    if !is_sliver || bounds.with(Axis::Z, 1).product() <= SMALL {
        return (picture, None);
    }
    let layout = picture.layout();
    // A wrapped line has no far corner to anchor to, so look at where the gap begins.
    let camera = if layout.is_wrapped {
        Camera::on(&layout, xyz(bounds.x - gap.x, 0, 0), 24.0)
    } else {
        let group_side = launch.size().x.min(launch.size().y);
        let cells = gap.x.max(gap.y).max(group_side).max(8);
        Camera::on(&layout, bounds.map(|count| count - 1), cells as f64 * 2.6)
    };
    (picture, Some(camera))
}

fn region_label(
    region: &Region,
    CoverageCheck { workload, .. }: &CoverageCheck,
) -> Option<Message> {
    let axis = region.from.map(|from| from > 0).first_true().unwrap_or(Axis::X);
    match region.style {
        RegionStyle::Hatched(Colour::Problem) => {
            let first = region.from[axis] * workload.per_thread[axis];
            Some(text::unreached(axis, first, workload.data[axis] - 1))
        }
        RegionStyle::Hatched(_) => Some(text::SPARE_LABEL),
        RegionStyle::Outline(_) => None,
    }
}

pub fn description(verdict: &Verdict, state: &State) -> Message {
    if verdict.analysis().is_some() && !state.check.shows_threads {
        formula::figure(verdict.inputs.workload().data)
    } else {
        explore::figure(&verdict.inputs.launch)
    }
}
