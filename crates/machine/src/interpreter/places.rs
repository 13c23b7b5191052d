//! Where an access lands, as a place in its resource: x along the innermost index.

use std::ops::Range;

use threadgrid_model::format::{joined, tuple};
use threadgrid_model::{Extent, PerAxis, flatten, unflatten, xyz};

use super::job::Job;
use super::observer::{AccessEvent, MachineState};
use crate::inputs::Space;
use crate::ir::{Bound, ResourceId, Shape};

/// Further out than any size, and still safe to add to.
const FARTHEST: i64 = 1 << 40;

/// Negative, or what an unsigned number becomes a little below zero.
pub fn is_below_zero(index: i128) -> bool {
    index < 0 || (1 << 31..1 << 32).contains(&index) || index >= 1 << 63
}

/// An index that wrapped around counts as the negative one that was meant.
fn signed(index: i128) -> i64 {
    let index =
        if (1 << 31..1 << 32).contains(&index) { i64::from(index as i32) } else { index as i64 };
    index.clamp(-FARTHEST, FARTHEST)
}

impl Job<'_> {
    /// `tile[4][10]` is 10 wide and 4 high. A fourth index and beyond are folded into z.
    pub fn shape(&self, resource: ResourceId) -> PerAxis {
        let Shape::Fixed(lengths) = &self.program.resources[resource].shape else {
            return self.allocations[resource].size;
        };
        let mut lengths = lengths.iter().rev().map(|&length| u64::from(length));
        xyz(lengths.next().unwrap_or(1), lengths.next().unwrap_or(1), lengths.product())
    }

    pub fn place_of(&self, resource: ResourceId, element: u64) -> PerAxis<i64> {
        unflatten(element, self.shape(resource)).signed()
    }

    /// A flat buffer has no edge in x: past the end of a row comes the next.
    pub fn carried(&self, id: ResourceId, place: PerAxis<i64>) -> PerAxis<i64> {
        let resource = &self.program.resources[id];
        if resource.space == Space::Texture || matches!(resource.shape, Shape::Fixed(_)) {
            return place;
        }
        beyond(flat_index(place, self.shape(id)), self.shape(id))
    }

    /// As code, whether or not the place is inside.
    pub fn place_name(&self, id: ResourceId, place: PerAxis<i64>) -> String {
        let shape = self.shape(id);
        if let Some(inside) = place.unsigned().filter(|&place| Extent(shape).contains(place)) {
            return self.element_name(id, flatten(inside, shape));
        }
        let resource = &self.program.resources[id];
        let indices = match &resource.shape {
            Shape::Open(rank) if resource.space == Space::Texture => tuple(&place.leading(*rank)),
            Shape::Open(_) => flat_index(place, shape).to_string(),
            Shape::Fixed(lengths) => {
                let mut indices = place.leading(lengths.len().max(1));
                indices.reverse();
                joined(&indices, "][")
            }
        };
        format!("{}[{indices}]", resource.name)
    }
}

impl MachineState<'_> {
    /// Each lane that is in bounds, with its elements. Only a cast gives it several.
    pub fn elements<'e>(
        &self,
        event: &AccessEvent<'e>,
    ) -> impl Iterator<Item = (u16, Range<usize>)> + use<'e> {
        let bytes = self.job.program.resources[event.site.resource].element_bytes;
        let ends = event.site.parts.iter().map(|&(offset, scalar)| offset + scalar.bytes());
        let last_byte = ends.max().unwrap_or(1) - 1;
        event.lanes.iter().zip(event.addresses).map(move |(&lane, &address)| {
            (lane, (address / bytes) as usize..((address + last_byte) / bytes) as usize + 1)
        })
    }

    /// Whether one of a lane's indices is out of bounds. Without a size, only one below zero is.
    pub fn is_outside(&self, event: &AccessEvent, position: usize, lane: u16) -> bool {
        let index = self.index(event, position, lane);
        let is_known = self.job.allocations[event.site.resource].source.is_some()
            || matches!(event.site.indices[position].bound, Bound::Length(_));
        is_below_zero(index) || (is_known && index >= event.limits[position].1.into())
    }

    pub fn stray_places(&self, event: &AccessEvent) -> impl Iterator<Item = (u16, PerAxis<i64>)> {
        let is_outside =
            move |&lane: &u16| (0..event.limits.len()).any(|at| self.is_outside(event, at, lane));
        event
            .strays
            .iter()
            .copied()
            .filter(is_outside)
            .map(move |lane| (lane, self.stray_place(event, lane)))
    }

    pub fn stray_place(&self, event: &AccessEvent, lane: u16) -> PerAxis<i64> {
        let site = event.site;
        let resource = &self.job.program.resources[site.resource];
        let index = |position: usize| signed(self.index(event, position, lane));
        let count = site.indices.len();
        let has_own_bound = |at: usize| matches!(site.indices[at].bound, Bound::Length(_));
        match &resource.shape {
            _ if resource.space == Space::Texture => {
                PerAxis::from_fn(
                    |axis| if (axis as usize) < count { index(axis as usize) } else { 0 },
                )
            }
            Shape::Fixed(lengths)
                if lengths.len() <= count.min(3) && (0..count).all(has_own_bound) =>
            {
                PerAxis::from_fn(|axis| {
                    lengths.len().checked_sub(axis as usize + 1).map_or(0, index)
                })
            }
            // Only an index into a member is astray, and the element is the one that has the member.
            Shape::Open(_)
                if count > 1 && !has_own_bound(0) && !self.is_outside(event, 0, lane) =>
            {
                let byte = index(0).saturating_mul(event.limits[0].0.into());
                beyond(byte / i64::from(resource.element_bytes), self.job.shape(site.resource))
            }
            _ => {
                let steps = event
                    .limits
                    .iter()
                    .enumerate()
                    .map(|(at, &(stride, _))| index(at).saturating_mul(stride.into()));
                let start = steps.fold(site.offset.into(), i64::saturating_add);
                let reach = site.parts.iter().map(|&(offset, _)| offset).max().unwrap_or(0);
                let [first, last] = [start, start.saturating_add(reach.into())].map(|byte| {
                    byte.div_euclid(resource.element_bytes.into()).clamp(-FARTHEST, FARTHEST)
                });
                // After a cast, the access may begin inside.
                let elements = self.job.allocations[site.resource].elements() as i64;
                let element = if first < 0 { first } else { last.min(first.max(elements)) };
                beyond(element, self.job.shape(site.resource))
            }
        }
    }
}

fn flat_index(place: PerAxis<i64>, shape: PerAxis) -> i64 {
    let row = place.z.saturating_mul(shape.y as i64).saturating_add(place.y);
    row.saturating_mul(shape.x as i64).saturating_add(place.x).clamp(-FARTHEST, FARTHEST)
}

/// Carries on along the last axis in use, in either direction.
fn beyond(element: i64, shape: PerAxis) -> PerAxis<i64> {
    let PerAxis { x: width, y: height, .. } = shape.signed();
    let row = element.div_euclid(width);
    match shape.rank() {
        1 => xyz(element, 0, 0),
        2 => xyz(element.rem_euclid(width), row, 0),
        _ => xyz(element.rem_euclid(width), row.rem_euclid(height), row.div_euclid(height)),
    }
}
