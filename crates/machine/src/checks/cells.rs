//! Divides a resource into the largest cells that no access splits.
//!
//! If every access takes a whole `Particle`, a cell is a particle. Once one takes only its
//! `velocity`, a cell is as large as that, and each access covers one cell or several.

use std::collections::BTreeMap;

use crate::interpreter::AccessEvent;
use crate::ir::{Program, ResourceId, Site, gcd};

#[derive(Clone, Copy, Debug)]
pub struct Cells {
    bytes: u32,
    element_bytes: u32,
    /// Multiplying by this undoes multiplying by the odd part of `bytes`. Every address is a multiple
    /// of `bytes`, so that and a shift divide it, several lanes at a time.
    inverse: u32,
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
        Self {
            bytes,
            element_bytes: resource.element_bytes,
            inverse: inverse(bytes >> bytes.trailing_zeros()),
        }
    }

    pub fn count(self, resource_bytes: u64) -> u64 {
        resource_bytes / u64::from(self.bytes)
    }

    /// Each lane's cell, `offset` cells after the first that it touches.
    pub fn locate(self, event: &AccessEvent, offset: u32, cells: &mut Vec<u32>) {
        let alignment = event.site.spill.map_or(1, u32::next_power_of_two).wrapping_neg();
        let shift = self.bytes.trailing_zeros();
        cells.clear();
        cells.extend(
            event.addresses.iter().map(|&address| {
                ((address & alignment) >> shift).wrapping_mul(self.inverse) + offset
            }),
        );
    }

    pub fn element(self, cell: usize) -> usize {
        cell / (self.element_bytes / self.bytes) as usize
    }

    /// The cells that a site covers, counted from that of its address.
    pub fn covered(self, site: &Site) -> Vec<u32> {
        let mut cells = Vec::new();
        for run in edges(site).chunks(2) {
            cells.extend(run[0] / self.bytes..run[1].div_ceil(self.bytes));
        }
        cells.dedup();
        cells
    }
}

/// Modulo 2³², by Newton's method. Each turn doubles the bits that are right.
fn inverse(odd: u32) -> u32 {
    (0..5).fold(odd, |guess, _| guess.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(guess))))
}

/// The start and the end of each unbroken run of bytes that a site touches.
fn edges(site: &Site) -> Vec<u32> {
    if let Some(bytes) = site.spill {
        return vec![0, bytes];
    }
    let parts: BTreeMap<u32, u32> =
        site.parts.iter().map(|&(offset, scalar)| (offset, scalar.bytes())).collect();
    let mut edges = Vec::new();
    for (offset, bytes) in parts {
        if edges.pop_if(|end| *end == offset).is_none() {
            edges.push(offset);
        }
        edges.push(offset + bytes);
    }
    edges
}
