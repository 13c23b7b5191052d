//! Check's figure: the launch over the data, or what a formula writes.

use std::rc::Rc;

use super::findings::{Findings, Test};
use crate::app::State;
use crate::check::analysis::Analysis;
use crate::check::{MANY, NEVER};
use crate::figure::{
    Camera, Colour, Detail, Layout, Mark, Patch, Picture, RegionStyle, SharedTint, Tint,
};
use crate::model::{Axis, Extent, IdKind, PerAxis, xyz};
use crate::text::{Locale, Message, check as text, explore, formula};
use crate::ui::explore::picture as stage_picture;

/// A figure with no more cells than this is legible whole.
const SMALL: u128 = 4096;

struct Writes {
    analysis: Rc<Analysis>,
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

/// The picture, and a camera on the trouble if that is too small to see in the whole.
pub fn of(findings: &Findings, state: &State, locale: Locale) -> (Picture, Option<Camera>) {
    if matches!(findings.test, Test::Folded) {
        return (Picture::of(findings.launch, Detail::Group), None);
    }
    let Some(analysis) = findings.analysis() else {
        return coverage(findings, state.check.picked, locale);
    };
    if state.check.shows_threads {
        let writers = findings.writers.iter().flat_map(|(_, threads)| threads);
        let marks = writers
            .map(|thread| Mark { place: thread.0, colour: Colour::Global, glyph: '●' })
            .collect();
        return (
            Picture {
                marks,
                labels: Some(IdKind::Global),
                ..stage_picture(&state.stage, Detail::Group)
            },
            None,
        );
    }
    let data = findings.workload.data;
    let mut picture = Picture {
        focus: findings.element,
        note: Some(locale.plain(&formula::LEGEND)),
        ..Picture::of_elements(data)
    };
    let layout = picture.layout();
    picture.tint = Some(SharedTint(Rc::new(Writes { analysis: analysis.clone(), layout })));
    let is_rare = u128::from(analysis.counts.many + analysis.counts.never) * 50 < data.total()
        && data.total() > SMALL;
    (
        picture,
        analysis.map.first_fault.filter(|_| is_rare).map(|place| Camera::on(&layout, place, 14.0)),
    )
}

fn coverage(
    findings: &Findings,
    picked: Option<PerAxis>,
    locale: Locale,
) -> (Picture, Option<Camera>) {
    let Findings { launch, workload, .. } = findings;
    let items = workload.items();
    let threads = launch.extent();
    let reached = if findings.diagnosis.coverage.missed == 0 { items } else { threads };
    let mut picture = Picture::of(*launch, Detail::Group).over_data(items, reached);
    picture.note = Some(locale.plain(&text::edge(workload)));
    for region in &mut picture.regions {
        let axis = Axis::ALL.into_iter().find(|&axis| region.from[axis] > 0).unwrap_or(Axis::X);

        let per_thread = workload.per_thread[axis];
        region.label = match region.style {
            RegionStyle::Hatched(Colour::Problem) => {
                Some(text::unreached(axis, region.from[axis] * per_thread, workload.data[axis] - 1))
            }
            RegionStyle::Hatched(_) => Some(text::SPARE_LABEL),
            RegionStyle::Outline(_) => None,
        }
        .map(|label| locale.plain(&label));
    }
    let gap = PerAxis::from_fn(|axis| {
        if workload.grid_stride && threads[axis] < items[axis] {
            0
        } else {
            threads[axis].abs_diff(items[axis])
        }
    });
    // Missing slices are out of sight from the first one.
    let hidden = (gap.z > 0 && [gap.x, gap.y] == [0, 0]).then(|| xyz(0, 0, threads.z.min(items.z)));
    picture.focus = picked.filter(|&place| picture.bounds.contains(place)).or(hidden);

    let Extent(bounds) = picture.bounds;
    let is_sliver = Axis::first(2).all(|axis| gap[axis] < bounds[axis] / 16 || gap[axis] == 0)
        && [gap.x, gap.y] != [0, 0];
    let layout = picture.layout();
    let camera = (is_sliver && u128::from(bounds.x) * u128::from(bounds.y) > SMALL).then(|| {
        let size = launch.size().axes();
        // A wrapped line has no far corner to anchor to, so look at where the gap begins.
        let (place, span) = if layout.is_wrapped {
            (xyz(bounds.x - gap.x, 0, 0), 24)
        } else {
            (bounds.map(|count| count - 1), gap.x.max(gap.y).max(size.x.min(size.y)).max(8))
        };
        Camera::on(&layout, place, span as f64 * if layout.is_wrapped { 1.0 } else { 2.6 })
    });
    (picture, camera)
}

pub fn description(findings: &Findings, state: &State) -> Message {
    if findings.analysis().is_some() && !state.check.shows_threads {
        formula::figure(findings.workload.data)
    } else {
        explore::figure(&findings.launch)
    }
}
