//! The bytes of one resource.

use super::job::Job;
use super::sample::{self, Landscape};
use crate::finding::AccessKind;
use crate::ir::ResourceId;
use crate::report::Space;
use crate::request::Contents;
use crate::scalar::Scalar;

pub struct Storage {
    pub bytes: Vec<u8>,
    /// From one lane's copy to the next, or 0 if they share one.
    pub lane_stride: u32,
}

impl Storage {
    pub fn new(job: &Job, id: ResourceId) -> Self {
        let resource = &job.program.resources[id];
        let length = job.bytes(id) as usize;
        if resource.is_private() {
            return Self { bytes: vec![0; length * job.width()], lane_stride: length as u32 };
        }
        let mut storage = Self { bytes: vec![0; length], lane_stride: 0 };
        // A counter or a histogram is best shown starting from zero.
        let sites = job.program.sites_of(id);
        let is_tally = job.allocations[id].contents == Contents::Sample
            && sites.clone().all(|site| site.kind() == AccessKind::Atomic);
        let is_input = !is_tally && sites.into_iter().any(|site| site.reads());
        if is_input && resource.space != Space::Shared {
            storage.fill(job, id);
        }
        let elements = (0..length).step_by(resource.element_bytes as usize);
        let places =
            elements.flat_map(|start| resource.scalars.iter().map(move |part| (start, part)));
        for ((start, &(offset, scalar)), &bits) in places.zip(&resource.first) {
            storage.write(start + offset as usize, scalar, bits);
        }
        storage
    }

    fn fill(&mut self, job: &Job, id: ResourceId) {
        let resource = &job.program.resources[id];
        let allocation = &job.allocations[id];
        let stride = resource.element_bytes as usize;
        let seed = sample::seed_of(&resource.name);
        let size = allocation.size;
        match allocation.contents {
            Contents::Zeros => {}
            Contents::Ramp => self.fill_with(stride, &resource.scalars, |element, _, scalar| {
                let step = if scalar == Scalar::Bool { element % 2 } else { element };
                scalar.num().of_integer(step as i64)
            }),
            Contents::Sample if resource.space == Space::Texture && size.y > 1 => {
                let landscape = Landscape::new(size);
                for (row, bytes) in
                    self.bytes.chunks_exact_mut(stride * size.x as usize).enumerate()
                {
                    let y = row % size.y as usize;
                    for (x, texel) in bytes.chunks_exact_mut(stride).enumerate() {
                        for (&(offset, scalar), channel) in
                            resource.scalars.iter().zip(landscape.colour(x, y))
                        {
                            write(texel, offset as usize, scalar, sample::number(scalar, channel));
                        }
                    }
                }
            }
            Contents::Sample => self.fill_with(stride, &resource.scalars, |_, address, scalar| {
                sample::number(scalar, sample::fraction(seed.wrapping_add(address as u32)))
            }),
        }
    }

    /// `value` is given the element, the address and the type of each scalar.
    fn fill_with(
        &mut self,
        stride: usize,
        scalars: &[(u32, Scalar)],
        value: impl Fn(usize, usize, Scalar) -> u64,
    ) {
        for (element, bytes) in self.bytes.chunks_exact_mut(stride).enumerate() {
            for &(offset, scalar) in scalars {
                let offset = offset as usize;
                write(bytes, offset, scalar, value(element, element * stride + offset, scalar));
            }
        }
    }

    /// Gives a register's bits.
    pub fn read(&self, address: usize, scalar: Scalar) -> u64 {
        let bytes = &self.bytes[address..];
        scalar.unpack(match scalar.bytes() {
            1 => bytes[0].into(),
            2 => bytemuck::pod_read_unaligned::<u16>(&bytes[..2]).into(),
            4 => bytemuck::pod_read_unaligned::<u32>(&bytes[..4]).into(),
            _ => bytemuck::pod_read_unaligned(&bytes[..8]),
        })
    }

    pub fn write(&mut self, address: usize, scalar: Scalar, bits: u64) {
        write(&mut self.bytes, address, scalar, bits);
    }
}

#[inline]
fn write(bytes: &mut [u8], address: usize, scalar: Scalar, bits: u64) {
    let stored = scalar.pack(bits).to_le_bytes();
    // Each arm copies a known length, which is one instruction and not a call.
    match scalar.bytes() {
        1 => bytes[address] = stored[0],
        2 => bytes[address..address + 2].copy_from_slice(&stored[..2]),
        4 => bytes[address..address + 4].copy_from_slice(&stored[..4]),
        _ => bytes[address..address + 8].copy_from_slice(&stored),
    }
}
