//! Divides a resource into the largest cells that no access splits.
//!
//! If every access takes a whole `Particle`, a cell is a particle. Once one takes only its
//! `velocity`, a cell is as large as that, and each access covers one cell or several.

use crate::ir::{Program, ResourceId, Site, gcd};

/// Divides by a number that is mostly a power of two.
#[derive(Clone, Copy, Debug)]
pub struct Divisor {
    value: u32,
    shift: Option<u32>,
}

impl Divisor {
    pub fn new(value: u32) -> Self {
        Self { value, shift: value.is_power_of_two().then_some(value.trailing_zeros()) }
    }

    #[inline]
    pub fn divide(self, number: u32) -> usize {
        match self.shift {
            Some(shift) => (number >> shift) as usize,
            None => (number / self.value) as usize,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Cells {
    bytes: u32,
    element_bytes: u32,
    pub divisor: Divisor,
}

impl Cells {
    pub fn of(program: &Program, id: ResourceId) -> Self {
        let resource = &program.resources[id];
        let mut bytes = resource.element_bytes;
        for site in program.sites_of(id) {
            bytes = site
                .indices
                .iter()
                .fold(gcd(bytes, site.offset), |bytes, index| gcd(bytes, index.stride));
            // Padding between the parts of a whole element splits nothing.
            if site.parts != resource.scalars {
                bytes = edges(site).into_iter().fold(bytes, gcd);
            }
        }
        Self { bytes, element_bytes: resource.element_bytes, divisor: Divisor::new(bytes) }
    }

    pub fn count(self, resource_bytes: u64) -> u64 {
        resource_bytes / u64::from(self.bytes)
    }

    pub fn element(self, cell: usize) -> usize {
        cell / (self.element_bytes / self.bytes) as usize
    }

    /// The cells that a site covers, counted from that of its address.
    pub fn covered(self, site: &Site) -> Vec<usize> {
        let mut cells = Vec::new();
        for run in edges(site).chunks(2) {
            cells.extend(
                (run[0] / self.bytes..run[1].div_ceil(self.bytes)).map(|cell| cell as usize),
            );
        }
        cells.dedup();
        cells
    }
}

/// The start and the end of each unbroken run of bytes that a site touches.
fn edges(site: &Site) -> Vec<u32> {
    if let Some(bytes) = site.spill {
        return vec![0, bytes];
    }
    let mut parts = site.parts.clone();
    parts.sort_unstable();
    parts.dedup();
    let mut edges = Vec::new();
    for (offset, scalar) in parts {
        if edges.pop_if(|end| *end == offset).is_none() {
            edges.push(offset);
        }
        edges.push(offset + scalar.bytes());
    }
    edges
}
