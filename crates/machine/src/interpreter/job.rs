//! Everything that a run is given.

use threadgrid_model::{GroupId, Launch, LocalId, PerAxis, Thread, unflatten};

use crate::inputs::Contents;
use crate::inputs::Source;
use crate::ir::{Bound, Program, ResourceId, Site};
use crate::rules::Rules;

/// Enough lanes to pay for decoding an instruction, and few enough to stay in the cache.
const BATCH_LANES: u64 = 512;

#[derive(Clone)]
pub struct Job<'a> {
    pub code: &'a str,
    pub program: &'a Program,
    pub rules: Rules,
    pub launch: Launch,
    pub is_group_size_assumed: bool,
    pub is_dispatch_assumed: bool,
    pub wave: usize,
    /// One for each resource.
    pub allocations: Vec<Allocation>,
    pub groups_per_batch: u64,
}

/// The room that a resource gets.
#[derive(Clone, Debug, PartialEq)]
pub struct Allocation {
    /// In elements.
    pub size: PerAxis,
    /// None if the resource has no size, and `size` is only a guess at the room that it needs.
    pub source: Option<Source>,
    pub contents: Contents,
}

impl Allocation {
    pub fn elements(&self) -> u64 {
        self.size.product().min(1 << 40) as u64
    }
}

impl Job<'_> {
    /// Puts several groups in a batch where nothing can tell.
    pub fn batched(self) -> Self {
        let is_free = !self.program.cooperates() && !self.launch.has_partial_groups();
        let most = if is_free && !self.is_dispatch_assumed {
            BATCH_LANES / self.launch.size().total()
        } else {
            1
        };
        Self { groups_per_batch: most.min(self.launch.groups().total() as u64).max(1), ..self }
    }

    /// The lanes of a full batch.
    pub fn width(&self) -> usize {
        (self.groups_per_batch * self.launch.size().total()) as usize
    }

    pub fn batches(&self) -> u64 {
        (self.launch.groups().total() as u64).div_ceil(self.groups_per_batch)
    }

    pub fn group(&self, number: u64) -> GroupId {
        GroupId(unflatten(number, self.launch.groups().0))
    }

    pub fn thread(&self, batch: u64, lane: usize) -> Thread {
        let per_group = self.launch.size().total();
        let group = self.group(batch * self.groups_per_batch + lane as u64 / per_group);
        let index = lane as u64 % per_group;
        let local = LocalId(unflatten(index, self.launch.size_of(group)));
        Thread { group, local, global: self.launch.global_id(group, local), index }
    }

    /// The bytes of one copy of a resource.
    pub fn bytes(&self, resource: ResourceId) -> u64 {
        let element = self.program.resources[resource].element_bytes;
        self.allocations[resource].elements().saturating_mul(element.into())
    }

    pub fn total_bytes(&self) -> u64 {
        let with_copies = self.program.resources.iter().enumerate().map(|(id, resource)| {
            self.bytes(id).saturating_mul(if resource.is_private() {
                self.width() as u64
            } else {
                1
            })
        });
        let registers = self.program.registers as u64 * self.width() as u64 * 8;
        with_copies.fold(registers, u64::saturating_add)
    }

    /// For each of a site's indices: its stride in bytes, and the first value that is too large.
    pub fn strides_and_bounds(&self, site: &Site) -> Vec<(u32, u32)> {
        let size = self.allocations[site.resource].size;
        let element = u64::from(self.program.resources[site.resource].element_bytes);
        let pairs = site.indices.iter().map(|index| match index.bound {
            Bound::Length(length) => (index.stride, length),
            Bound::Axis(axis) => {
                let before: u64 = size.leading(axis as usize).iter().product();
                ((before * element) as u32, size[axis] as u32)
            }
            Bound::End(reach) => {
                let last_start = self.bytes(site.resource).checked_sub(reach.into());
                (
                    index.stride,
                    last_start.map_or(0, |start| start / u64::from(index.stride) + 1) as u32,
                )
            }
        });
        pairs.collect()
    }

    pub fn element_name(&self, resource: ResourceId, element: u64) -> String {
        self.program.resources[resource]
            .element_name(element, &self.allocations[resource].size.to_array())
    }
}
