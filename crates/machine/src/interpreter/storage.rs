//! The bytes of one resource.

use threadgrid_model::PerAxis;

use super::job::{Allocation, Job};
use super::sample::{self, Landscape};
use crate::finding::AccessKind;
use crate::inputs::Contents;
use crate::inputs::Space;
use crate::ir::{Resource, ResourceId};
use crate::scalar::Scalar;

pub struct Storage {
    /// Most accesses are to whole words, and take the short way through these.
    pub words: Vec<u32>,
    /// In bytes, from one lane's copy to the next. 0 if they share one.
    pub lane_stride: u32,
    /// The bytes of one copy.
    pub length: usize,
}

impl Storage {
    pub fn new(job: &Job, id: ResourceId) -> Self {
        let resource = &job.program.resources[id];
        let length = job.bytes(id) as usize;
        let words = length.div_ceil(4);
        if resource.is_private() {
            return Self {
                words: vec![0; words * job.width()],
                lane_stride: 4 * words as u32,
                length,
            };
        }
        let mut storage = Self { words: vec![0; words], lane_stride: 0, length };
        // A counter or a histogram is best shown starting from zero.
        let mut sites = job.program.sites_of(id);
        let is_tally = sites.clone().all(|site| site.kind() == AccessKind::Atomic);
        let wants_samples = !is_tally && sites.any(|site| site.reads());
        if resource.is_bound()
            && (wants_samples || job.allocations[id].contents != Contents::Sample)
        {
            storage.fill(job, id);
        }
        for ((address, scalar), &bits) in scalars(resource, length).zip(&resource.first) {
            storage.write(address, scalar, bits);
        }
        storage
    }

    /// Every scalar in it, in order.
    pub fn numbers(&self, resource: &Resource) -> Vec<f64> {
        scalars(resource, self.length)
            .map(|(address, scalar)| scalar.num().float(self.read(address, scalar)))
            .collect()
    }

    /// The register bits of one of an element's scalars.
    #[inline]
    pub fn bits(
        &self,
        resource: &Resource,
        element: usize,
        (offset, scalar): (u32, Scalar),
    ) -> u64 {
        self.read(element * resource.element_bytes as usize + offset as usize, scalar)
    }

    #[inline]
    pub fn number(&self, resource: &Resource, element: usize, part: (u32, Scalar)) -> f64 {
        part.1.number(self.bits(resource, element, part))
    }

    fn fill(&mut self, job: &Job, id: ResourceId) {
        let resource = &job.program.resources[id];
        let Allocation { size, contents, .. } = job.allocations[id];
        let stride = resource.element_bytes as usize;
        let seed = sample::seed_of(&resource.name);
        let fraction = |address: usize| sample::fraction(seed.wrapping_add(address as u32));
        let is_all_floats = resource.scalars.iter().all(|&(_, scalar)| scalar == Scalar::F32);
        let is_image =
            resource.space == Space::Texture || (is_all_floats && resource.scalars.len() <= 4);
        match contents {
            Contents::Zeros => {}
            Contents::Ramp => {
                for (address, scalar) in scalars(resource, self.length) {
                    let element = address / stride;
                    let step = if scalar == Scalar::Bool { element % 2 } else { element };
                    self.write(address, scalar, scalar.num().of_integer(step as i64));
                }
            }
            Contents::Sample if is_image && size.y > 1 => self.paint(resource, size, is_all_floats),
            Contents::Sample if is_all_floats => {
                for (position, word) in self.words.iter_mut().enumerate() {
                    *word = fraction(4 * position).to_bits();
                }
            }
            Contents::Sample => {
                for &(offset, scalar) in &resource.scalars {
                    for address in (offset as usize..self.length).step_by(stride) {
                        self.write(address, scalar, sample::number(scalar, fraction(address)));
                    }
                }
            }
        }
    }

    fn paint(&mut self, resource: &Resource, size: PerAxis, is_all_floats: bool) {
        let landscape = Landscape::new(size);
        let stride = resource.element_bytes as usize;
        let row_bytes = stride * size.x as usize;
        let mut colours = vec![[0.0; 4]; size.x as usize];
        for (row, start) in (0..self.length).step_by(row_bytes).enumerate() {
            landscape.paint_row(row % size.y as usize, &mut colours);
            if is_all_floats && stride == size_of::<[f32; 4]>() {
                self.words[start / 4..][..row_bytes / 4]
                    .copy_from_slice(bytemuck::cast_slice(&colours));
                continue;
            }
            for (channel, &(offset, scalar)) in resource.scalars.iter().enumerate().take(4) {
                for (x, colour) in colours.iter().enumerate() {
                    self.write(
                        start + x * stride + offset as usize,
                        scalar,
                        sample::number(scalar, colour[channel]),
                    );
                }
            }
        }
    }

    /// Gives a register's bits.
    #[inline]
    pub fn read(&self, address: usize, scalar: Scalar) -> u64 {
        let bytes: &[u8] = &bytemuck::cast_slice(&self.words)[address..];
        scalar.unpack(match scalar.bytes() {
            1 => bytes[0].into(),
            2 => bytemuck::pod_read_unaligned::<u16>(&bytes[..2]).into(),
            4 => bytemuck::pod_read_unaligned::<u32>(&bytes[..4]).into(),
            _ => bytemuck::pod_read_unaligned(&bytes[..8]),
        })
    }

    #[inline]
    pub fn write(&mut self, address: usize, scalar: Scalar, bits: u64) {
        let bytes: &mut [u8] = &mut bytemuck::cast_slice_mut(&mut self.words)[address..];
        let stored = scalar.pack(bits).to_le_bytes();
        // Each arm copies a known length, which is one instruction and not a call.
        match scalar.bytes() {
            1 => bytes[0] = stored[0],
            2 => bytes[..2].copy_from_slice(&stored[..2]),
            4 => bytes[..4].copy_from_slice(&stored[..4]),
            _ => bytes[..8].copy_from_slice(&stored),
        }
    }
}

/// The address and the type of each scalar in `length` bytes.
fn scalars(resource: &Resource, length: usize) -> impl Iterator<Item = (usize, Scalar)> {
    let starts = (0..length).step_by(resource.element_bytes as usize);
    starts.flat_map(|start| {
        resource.scalars.iter().map(move |&(offset, scalar)| (start + offset as usize, scalar))
    })
}
