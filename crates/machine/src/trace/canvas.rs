//! From what happened to each element to a [`Sheet`] that the page can draw.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};
use threadgrid_model::flatten;
use threadgrid_model::layout::{CellRun, Layout};
use threadgrid_model::shading::{ColourMap, Pyramid, Shading};

use super::cell_set::CellSet;
use super::frame::{Frame, range_of};
use crate::inputs::{Contents, Space};
use crate::interpreter::{AccessEvent, Job, MachineState, Storage};
use crate::ir::ResourceId;

/// The names are those of the link's `colour`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Colouring {
    #[default]
    Value,
    Accesses,
    Group,
    Wave,
}

/// One resource's picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub resource: ResourceId,
    pub layout: Layout,
    pub shading: Rc<Shading>,
    /// 255 where an element has a finding.
    pub faults: Option<Rc<Pyramid>>,
    /// Where accesses out of bounds landed.
    pub strays: Vec<CellRun>,
    pub is_cut_short: bool,
    /// Where the values are of one of several numbers in each element: which, from 0, and of how many.
    pub component: Option<(usize, usize)>,
}

/// For any colouring but by value. A tally is 0 for nothing, and else a count, or an owner plus 1.
pub(super) fn tally_shading(
    frame: &Frame,
    job: &Job,
    colouring: Colouring,
    tallies: &[u32],
) -> Shading {
    let (map, first, last) = match colouring {
        Colouring::Group => {
            (ColourMap::Owners, 0, (job.launch.groups().total() as u32).saturating_sub(1))
        }
        Colouring::Wave => {
            (ColourMap::Owners, 0, (job.launch.size().total() as u32 - 1) / job.wave as u32)
        }
        _ => (ColourMap::Ramp, 1, tallies.iter().copied().max().unwrap_or(0).max(1)),
    };
    let numbers = tallies.iter().map(|&tally| Some(f64::from(tally.checked_sub(1)? + first)));
    frame.shading(map, (first.into(), last.into()), numbers)
}

/// Gathers one resource's sheet while the kernel runs.
pub struct Canvas {
    resource: ResourceId,
    frame: Frame,
    colouring: Colouring,
    is_written: bool,
    /// For each slot. By value, it only says whether the element has been written.
    tallies: Vec<u32>,
    strays: CellSet,
}

impl Canvas {
    pub fn new(job: &Job, resource: ResourceId, frame: Frame, colouring: Colouring) -> Self {
        let is_needed = colouring != Colouring::Value || starts_blank(job, resource);
        Self {
            resource,
            frame,
            colouring,
            is_written: job.program.sites_of(resource).any(|site| site.writes()),
            tallies: vec![0; if is_needed { frame.slots() } else { 0 }],
            strays: CellSet::default(),
        }
    }

    pub fn note(&mut self, state: &MachineState, event: &AccessEvent) {
        if !self.strays.is_full() {
            for (_, place) in state.stray_places(event) {
                self.strays.add(&self.frame.layout, place);
            }
        }
        // An element belongs to whoever wrote it last, or in an input to whoever read it first.
        let counts =
            self.colouring == Colouring::Accesses || event.site.writes() == self.is_written;
        if self.tallies.is_empty() || !counts {
            return;
        }
        let job = state.job;
        let threads = job.launch.size().total() as u32;
        let first_group = (state.batch * job.groups_per_batch) as u32;
        for (lane, elements) in state.elements(event) {
            for slot in elements.filter_map(|element| self.frame.slot(element)) {
                // An older value can lead a thread past what the judged run touched.
                let Some(tally) = self.tallies.get_mut(slot) else { continue };
                *tally = match self.colouring {
                    Colouring::Accesses => tally.saturating_add(1),
                    _ if *tally != 0 && !self.is_written => *tally,
                    Colouring::Value => 1,
                    Colouring::Group => first_group + u32::from(lane) / threads + 1,
                    Colouring::Wave => u32::from(lane) % threads / job.wave as u32 + 1,
                };
            }
        }
    }

    pub fn sheet(&self, job: &Job, storage: &Storage, is_faulty: Option<&[bool]>) -> Sheet {
        let component = shown_component(job, self.resource);
        let shading = match self.colouring {
            Colouring::Value => self.values(job, storage, component),
            colouring => tally_shading(&self.frame, job, colouring, &self.tallies),
        };
        let count = job.program.resources[self.resource].scalars.len();
        let is_partial =
            self.colouring == Colouring::Value && count > 1 && shading.map != ColourMap::Image;
        Sheet {
            resource: self.resource,
            layout: self.frame.layout,
            shading: Rc::new(shading),
            faults: is_faulty.map(|is_faulty| Rc::new(self.frame.faults(is_faulty))),
            strays: self.strays.runs(),
            is_cut_short: self.strays.is_full(),
            component: is_partial.then_some((component, count)),
        }
    }

    fn values(&self, job: &Job, storage: &Storage, component: usize) -> Shading {
        let resource = &job.program.resources[self.resource];
        let frame = &self.frame;
        let channel = |position: usize| {
            let mut numbers = Vec::with_capacity(frame.slots());
            frame.for_each_place(|place| {
                let is_blank = self.tallies.get(numbers.len()) == Some(&0);
                numbers.push(match (place, resource.scalars.get(position)) {
                    (Some(place), Some(&part)) if !is_blank => {
                        Some(storage.number(resource, flatten(place, frame.room) as usize, part))
                    }
                    _ => None,
                });
            });
            numbers
        };
        let is_float = resource.scalars.get(component).is_some_and(|(_, scalar)| scalar.is_float());
        let is_flat = frame.layout.bounds.rank() == 1;
        if is_flat || !is_float || !(2..=4).contains(&resource.scalars.len()) {
            let numbers = channel(component);
            let range = range_of(numbers.iter().flatten().copied(), is_float);
            let map = if is_flat { ColourMap::Ramp } else { ColourMap::Grey };
            return frame.shading(map, range, numbers.iter().copied());
        }
        let mut channels = (0..resource.scalars.len().min(3)).map(|position| {
            frame.shading(ColourMap::Image, (0.0, 1.0), channel(position).iter().copied())
        });
        let mut image = channels.next().expect("an image has two channels at least");
        image.shades.extend(channels.flat_map(|channel| channel.shades));
        image.numbers.clear();
        image
    }
}

/// The first of an element's numbers that the kernel writes, or else the first of all.
fn shown_component(job: &Job, id: ResourceId) -> usize {
    let resource = &job.program.resources[id];
    let writes = job.program.sites_of(id).filter(|site| site.writes());
    let offsets = writes.flat_map(|site| {
        site.parts.iter().map(|&(offset, _)| (site.offset + offset) % resource.element_bytes)
    });
    offsets
        .min()
        .and_then(|first| resource.scalars.iter().position(|&(offset, _)| offset == first))
        .unwrap_or(0)
}

/// Whether its elements hold nothing worth showing until they are written. An image shows black.
pub(super) fn starts_blank(job: &Job, id: ResourceId) -> bool {
    let resource = &job.program.resources[id];
    if resource.space == Space::Shared {
        return !job.rules.zeroes_shared_memory;
    }
    let allocation = &job.allocations[id];
    allocation.size.rank() == 1
        && allocation.contents == Contents::Sample
        && resource.first.is_empty()
        && job.program.sites_of(id).all(|site| !site.reads())
}
