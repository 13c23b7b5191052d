//! Reads and writes out of bounds. Of a resource without a size, it notes what was touched.

use std::collections::BTreeSet;

use threadgrid_model::Axis;
use threadgrid_model::format::tuple;

use super::check::{Check, Conclusions};
use super::tally::{Occurrence, Tally};
use crate::finding::{Cause, Doubt, Evidence, FindingKind, Unjudged};
use crate::inputs::{Source, Space};
use crate::interpreter::{AccessEvent, Job, MachineState, Observer, is_below_zero};
use crate::ir::{Bound, Shape};

#[derive(Default)]
struct Strays {
    tally: Tally,
    /// Whether any went further than the element just past the end.
    went_far: bool,
}

#[derive(Default)]
struct Watch {
    reads: Strays,
    writes: Strays,
    /// Without a size: the lowest and highest index on each axis, and the lines that used them.
    touched: Vec<(u64, u64)>,
    lines: BTreeSet<u32>,
}

pub struct Bounds(Vec<Watch>);

impl Bounds {
    pub fn new(job: &Job) -> Self {
        Self(job.program.resources.iter().map(|_| Watch::default()).collect())
    }
}

impl Observer for Bounds {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let site = event.site;
        let watch = &mut self.0[site.resource];
        let is_sized = state.job.allocations[site.resource].source.is_some();
        if !is_sized {
            watch.note_touched(state, event);
        }
        let mut first = None;
        let mut count = 0;
        let mut went_far = false;
        for &lane in event.strays {
            let Some(position) =
                (0..site.indices.len()).find(|&at| state.is_outside(event, at, lane))
            else {
                watch.note_beyond_room(state, event, lane);
                continue;
            };
            first = first.or(Some((lane, position)));
            count += 1;
            went_far |= state.index(event, position, lane) > event.limits[position].1.into();
        }
        let Some((lane, position)) = first else { return };

        let job = state.job;
        let (read_effect, write_effect) = match job.program.resources[site.resource].space {
            Space::Buffer => job.rules.buffer,
            Space::Texture => job.rules.texture,
            Space::Shared => job.rules.shared,
            Space::Local => job.rules.local,
        };
        let is_size_assumed = job.allocations[site.resource].source == Some(Source::Assumed)
            && !matches!(site.indices[position].bound, Bound::Length(_))
            && !is_below_zero(state.index(event, position, lane));
        let doubt = site.origins().doubt().or(is_size_assumed.then_some(Doubt::AssumedSize));
        let kinds = [
            (site.reads(), &mut watch.reads, read_effect),
            (site.writes(), &mut watch.writes, write_effect),
        ];
        for (_, strays, effect) in kinds.into_iter().filter(|kind| kind.0) {
            strays.went_far |= went_far;
            strays.tally.count += count;
            strays.tally.note(Occurrence::new(state, effect, doubt), &[site.span.line], || {
                (evidence(state, event, lane), cause(state, event, position, lane))
            });
        }
    }
}

impl Watch {
    fn stretch(&mut self, axis: usize, low: u64, high: u64) {
        if self.touched.len() <= axis {
            self.touched.resize(axis + 1, (u64::MAX, 0));
        }
        self.touched[axis] = (self.touched[axis].0.min(low), self.touched[axis].1.max(high));
    }

    fn note_touched(&mut self, state: &MachineState, event: &AccessEvent) {
        self.lines.insert(event.site.span.line);
        if event.lanes.is_empty() {
            return;
        }
        let resource = &state.job.program.resources[event.site.resource];
        if resource.space != Space::Texture {
            let (low, high) = extremes(event.addresses.iter().copied());
            let element = u64::from(resource.element_bytes);
            return self.stretch(0, low / element, (high + last_byte(event)) / element);
        }
        for (axis, &reg) in event.access.indices.iter().enumerate() {
            let register = &state.registers[reg as usize];
            let (low, high) =
                extremes(event.lanes.iter().map(|&lane| register.bits(lane.into(), false) as u32));
            self.stretch(axis, low, high);
        }
    }

    /// The access could be in bounds, but is past the room that was made.
    fn note_beyond_room(&mut self, state: &MachineState, event: &AccessEvent, lane: u16) {
        let resource = &state.job.program.resources[event.site.resource];
        let indices =
            (0..event.limits.len()).map(|position| state.index(event, position, lane) as u64);
        if resource.space == Space::Texture {
            return indices.enumerate().for_each(|(axis, index)| self.stretch(axis, index, index));
        }
        let bytes = indices
            .zip(event.limits)
            .map(|(index, &(stride, _))| index.saturating_mul(stride.into()));
        let start = bytes.fold(event.site.offset.into(), u64::saturating_add);
        let element = u64::from(resource.element_bytes);
        self.stretch(0, start / element, start.saturating_add(last_byte(event)) / element);
    }
}

fn extremes(numbers: impl Iterator<Item = u32>) -> (u64, u64) {
    let (low, high) =
        numbers.fold((u32::MAX, 0), |(low, high), number| (low.min(number), high.max(number)));
    (low.into(), high.into())
}

fn last_byte(event: &AccessEvent) -> u64 {
    event.site.parts.iter().map(|&(offset, _)| offset.into()).max().unwrap_or(0)
}

fn evidence(state: &MachineState, event: &AccessEvent, lane: u16) -> Evidence {
    let site = event.site;
    let resource = &state.job.program.resources[site.resource];
    let allocation = &state.job.allocations[site.resource];
    let mut indices = Vec::new();
    let mut size = Vec::new();
    for (position, (index, &(stride, bound))) in site.indices.iter().zip(event.limits).enumerate() {
        let value = state.index(event, position, lane);
        if let Bound::End(reach) = index.bound {
            // After a cast, the pointer's steps are not elements. Name the first one that is outside.
            let element = i128::from(resource.element_bytes);
            let start = (value * i128::from(stride)).div_euclid(element);
            let last = (value * i128::from(stride) + i128::from(reach) - 1).div_euclid(element);
            indices.push(if start < 0 {
                start
            } else {
                last.min(start.max(allocation.elements().into()))
            });
            size.push(allocation.elements());
        } else {
            indices.push(value);
            size.push(bound.into());
        }
    }
    let mut element = resource.name.clone();
    if resource.space == Space::Texture {
        element += &format!("[{}]", tuple(&indices));
    } else {
        for (index, value) in site.indices.iter().zip(indices) {
            element += &format!("{}[{value}]", index.path);
        }
    }
    if allocation.source.is_none() {
        size.clear();
    }
    let touch = state.touch(state.moment(event, lane));
    Evidence::OutOfBounds { touch, element, place: state.stray_place(event, lane), size }
}

fn cause(state: &MachineState, event: &AccessEvent, position: usize, lane: u16) -> Cause {
    let job = state.job;
    let site = event.site;
    let index = state.index(event, position, lane);
    let bound = i128::from(event.limits[position].1);
    if is_below_zero(index) {
        return if index < 0 { Cause::BelowZero } else { Cause::UnsignedWrap };
    }
    if site.address_origins.doubt() == Some(Doubt::SampleData) {
        return Cause::IndexFromData;
    }
    let thread = state.thread(lane.into());
    let launched = job.launch.extent();
    let is_spare = match site.indices[position].bound {
        Bound::Axis(axis) => {
            let own_axis = i128::from(thread.global[axis]);
            let other_axis =
                i128::from(thread.global[if axis == Axis::X { Axis::Y } else { Axis::X }]);
            if axis != Axis::Z && site.indices.len() > 1 && index == other_axis && own_axis < bound
            {
                return Cause::SwappedAxes;
            }
            own_axis >= bound
        }
        Bound::End(_) if launched.rank() == 1 => i128::from(thread.global.x) >= bound,
        Bound::End(_) => {
            let is_on_edge = thread
                .group
                .zip(job.launch.groups().0, |id, count| id + 1 == count && count > 1)
                .any();
            let fits_rows = (bound as u64).is_multiple_of(launched.x)
                && (bound as u64).is_multiple_of(job.launch.size().total());
            is_on_edge && !fits_rows && launched.total() > bound as u128
        }
        Bound::Length(_) => index == thread.global.x.into() && thread.group.x > 0,
    };
    let is_data = job.program.resources[site.resource].space != Space::Shared;
    if is_spare && is_data { Cause::SpareThreads } else { Cause::IndexTooLarge }
}

impl Check for Bounds {
    fn conclude(self: Box<Self>, job: &Job, conclusions: &mut Conclusions) {
        for (id, watch) in self.0.into_iter().enumerate() {
            let kinds = [
                (FindingKind::OutOfBoundsRead, watch.reads),
                (FindingKind::OutOfBoundsWrite, watch.writes),
            ];
            for (kind, mut strays) in kinds {
                if let Some(cause @ (Cause::SpareThreads | Cause::IndexTooLarge)) =
                    strays.tally.cause_mut()
                    && !strays.went_far
                {
                    *cause = Cause::OnePastTheEnd;
                }
                strays.tally.conclude(kind, Some(id), job, conclusions);
            }
            let resource = &job.program.resources[id];
            if !watch.lines.is_empty() && matches!(resource.shape, Shape::Open(_)) {
                let lines = watch.lines.into_iter().collect();
                conclusions
                    .unjudged
                    .push(Unjudged::Bounds { resource: resource.name.clone(), lines });
                conclusions.touched.insert(id, watch.touched);
            }
        }
    }
}
