//! From what happened to each element to a [`Sheet`] that the page can draw.

use std::collections::HashSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};
use threadgrid_model::layout::{CellRun, Layout};
use threadgrid_model::shading::{ColourMap, Pyramid, Shading, blocks_at};
use threadgrid_model::{Extent, PerAxis, flatten, unflatten, xyz};

use crate::inputs::{Contents, Space};
use crate::interpreter::{AccessEvent, Job, MachineState, Storage};
use crate::ir::ResourceId;

/// A larger sheet has colours, but no numbers in its cells.
const MOST_NUMBERS: usize = 1 << 16;
const MOST_STRAY_CELLS: usize = 1 << 17;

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
}

/// Where a resource's elements lie in its picture.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub layout: Layout,
    /// The size in memory. Without a stated size, that is more than is shown.
    pub room: PerAxis,
    /// A plane that is too large keeps one cell of each block at this level.
    pub level: u32,
}

impl Frame {
    /// None if even the coarsest level has more than `most_cells`.
    pub fn new(job: &Job, shown: PerAxis, room: PerAxis, most_cells: u128) -> Option<Self> {
        // In a 1D launch, data is wrapped into the same rows as its threads.
        let group_width = if job.launch.rank() == 1 { job.launch.size().x } else { 1 };
        let layout = Layout::new(Extent(shown), group_width);
        let level =
            (0..32).find(|&level| blocks_at(layout.plane(), level).product() <= most_cells)?;
        (!layout.is_empty()).then_some(Self { layout, room, level })
    }

    pub fn slots(&self) -> usize {
        blocks_at(self.layout.plane(), self.level).product() as usize
    }

    fn is_one_to_one(&self) -> bool {
        self.level == 0 && (self.room == self.layout.bounds.0 || self.room.rank() == 1)
    }

    /// The block that has an element, and whether the element is the one that stands for it.
    fn block_of(&self, element: usize) -> Option<(usize, bool)> {
        let place = unflatten(element as u64, self.room);
        let [column, row] = self.layout.cell(place);
        let block = xyz(column >> self.level, row >> self.level, place.z);
        let slot = flatten(block, blocks_at(self.layout.plane(), self.level)) as usize;
        let is_first = (column | row).is_multiple_of(1 << self.level);
        self.layout.bounds.contains(place).then_some((slot, is_first))
    }

    #[inline]
    pub fn slot(&self, element: usize) -> Option<usize> {
        if self.is_one_to_one() {
            return Some(element);
        }
        self.block_of(element).and_then(|(slot, is_first)| is_first.then_some(slot))
    }

    /// The place of each slot. The last row of a wrapped line may have slots with none.
    pub fn for_each_place(&self, mut visit: impl FnMut(Option<PerAxis>)) {
        let blocks = blocks_at(self.layout.plane(), self.level);
        for slice in 0..blocks.z {
            for row in 0..blocks.y {
                for column in 0..blocks.x {
                    let place = self.layout.place([column << self.level, row << self.level], slice);
                    visit(self.layout.bounds.contains(place).then_some(place));
                }
            }
        }
    }

    pub fn pyramid(&self, bytes: Vec<u8>) -> Pyramid {
        Pyramid::new(self.layout.plane(), self.level, bytes)
    }

    /// `numbers` has one for each slot, or None where it is blank.
    pub fn shading(
        &self,
        map: ColourMap,
        range: (f64, f64),
        numbers: impl Iterator<Item = Option<f64>> + Clone,
    ) -> Shading {
        let blank: Vec<u8> =
            numbers.clone().map(|number| if number.is_some() { 0 } else { 255 }).collect();
        let shades = numbers.clone().map(|number| number.map_or(0, |number| shade(number, range)));
        let has_numbers = self.level == 0 && blank.len() <= MOST_NUMBERS;
        Shading {
            map,
            range,
            shades: vec![self.pyramid(shades.collect())],
            blank: blank.contains(&255).then(|| self.pyramid(blank)),
            numbers: if has_numbers {
                numbers.map(|number| number.unwrap_or(f64::NAN)).collect()
            } else {
                Vec::new()
            },
        }
    }

    /// For any colouring but by value. A tally is 0 for nothing, and else a count, or an owner plus 1.
    pub fn tally_shading(&self, job: &Job, colouring: Colouring, tallies: &[u32]) -> Shading {
        let (map, first, last) = match colouring {
            Colouring::Group => (ColourMap::Owners, 0, job.launch.groups().total() as u32 - 1),
            Colouring::Wave => {
                (ColourMap::Owners, 0, (job.launch.size().total() as u32 - 1) / job.wave as u32)
            }
            _ => (ColourMap::Ramp, 1, tallies.iter().copied().max().unwrap_or(0).max(1)),
        };
        let numbers = tallies.iter().map(|&tally| Some(f64::from(tally.checked_sub(1)? + first)));
        self.shading(map, (first.into(), last.into()), numbers)
    }

    fn faults(&self, is_faulty: &[bool]) -> Pyramid {
        let mut counts = vec![0u32; self.slots()];
        for element in (0..is_faulty.len()).filter(|&element| is_faulty[element]) {
            if let Some((slot, _)) = self.block_of(element) {
                counts[slot] += 1;
            }
        }
        let share = |count: u32| (u64::from(count) * 255).div_ceil(1 << (2 * self.level)) as u8;
        self.pyramid(counts.into_iter().map(share).collect())
    }
}

pub(super) fn shade(number: f64, (low, high): (f64, f64)) -> u8 {
    // A cast saturates, and takes the NaN of an empty range to 0.
    ((number - low) / (high - low) * 255.0 + 0.5) as u8
}

/// Fractions keep the scale from 0 to 1, so that a tile has the same greys as its image.
pub(super) fn range_of(numbers: impl Iterator<Item = f64>, is_float: bool) -> (f64, f64) {
    let finite = numbers.filter(|number| number.is_finite());
    let (low, high) =
        finite.fold((0.0, 0.0), |(low, high), number| (number.min(low), number.max(high)));
    (low, if is_float && low == 0.0 { high.max(1.0) } else { high })
}

/// Gathers one resource's sheet while the kernel runs.
pub struct Canvas {
    resource: ResourceId,
    frame: Frame,
    colouring: Colouring,
    is_written: bool,
    /// For each slot. By value, it only says whether the element has been written.
    tallies: Vec<u32>,
    strays: HashSet<PerAxis<i64>>,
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
            strays: HashSet::new(),
        }
    }

    pub fn note(&mut self, state: &MachineState, event: &AccessEvent) {
        if self.strays.len() < MOST_STRAY_CELLS {
            let places = state.stray_places(event);
            self.strays.extend(places.map(|(_, place)| self.frame.layout.signed_cell(place)));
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
        Sheet {
            resource: self.resource,
            layout: self.frame.layout,
            shading: Rc::new(match self.colouring {
                Colouring::Value => self.values(job, storage),
                colouring => self.frame.tally_shading(job, colouring, &self.tallies),
            }),
            faults: is_faulty.map(|is_faulty| Rc::new(self.frame.faults(is_faulty))),
            strays: CellRun::merge(self.strays.iter().copied().collect()),
        }
    }

    fn values(&self, job: &Job, storage: &Storage) -> Shading {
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
        let is_float = resource.scalars.first().is_some_and(|(_, scalar)| scalar.is_float());
        let is_flat = frame.layout.bounds.rank() == 1;
        if is_flat || !is_float || !(2..=4).contains(&resource.scalars.len()) {
            let numbers = channel(0);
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
