//! One number for each lane. While they are all the same, only one is computed.

use crate::arithmetic::Lane;

#[derive(Default)]
pub struct Register {
    /// Narrow numbers use the first half.
    lanes: Vec<u64>,
    uniform: Option<u64>,
    /// Whether `lanes` holds a uniform number too.
    is_spread: bool,
    /// For a variable, how many lanes were active where it was declared. Lanes only drop out within
    /// its scope, so while as many are active, an assignment can replace it whole.
    pub declared_lanes: usize,
}

impl Register {
    pub fn new(width: usize) -> Self {
        Self { lanes: vec![0; width], ..Self::default() }
    }

    pub fn uniform(&self) -> Option<u64> {
        self.uniform
    }

    pub fn set_uniform(&mut self, bits: u64) {
        self.uniform = Some(bits);
        self.is_spread = false;
    }

    /// Makes [`Self::lanes`] valid for a uniform number.
    pub fn spread(&mut self, is_wide: bool) {
        if let Some(bits) = self.uniform
            && !std::mem::replace(&mut self.is_spread, true)
        {
            let width = self.lanes.len();
            if is_wide {
                self.lanes.fill(bits);
            } else {
                self.lanes[..width.div_ceil(2)].fill(bits << 32 | bits);
            }
        }
    }

    pub fn lanes<T: Lane>(&self) -> &[T] {
        &bytemuck::cast_slice(&self.lanes)[..self.lanes.len()]
    }

    /// From now on, the lanes may differ.
    pub fn lanes_mut<T: Lane>(&mut self) -> &mut [T] {
        self.uniform = None;
        let width = self.lanes.len();
        &mut bytemuck::cast_slice_mut(&mut self.lanes)[..width]
    }

    pub fn bits(&self, lane: usize, is_wide: bool) -> u64 {
        match self.uniform {
            Some(bits) => bits,
            None if is_wide => self.lanes[lane],
            None => self.lanes::<u32>()[lane].into(),
        }
    }

    pub fn set_bits(&mut self, lane: usize, is_wide: bool, bits: u64) {
        if is_wide {
            self.lanes_mut::<u64>()[lane] = bits;
        } else {
            self.lanes_mut::<u32>()[lane] = bits as u32;
        }
    }

    /// Takes the other's numbers, and leaves it with nonsense.
    pub fn take_from(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.lanes, &mut other.lanes);
        self.uniform = other.uniform;
        self.is_spread = other.is_spread;
    }

    pub fn copy_from(&mut self, other: &Self, lanes: std::ops::Range<usize>, is_wide: bool) {
        match (other.uniform, is_wide) {
            (Some(bits), true) => self.lanes_mut::<u64>()[lanes].fill(bits),
            (Some(bits), false) => self.lanes_mut::<u32>()[lanes].fill(bits as u32),
            (None, true) => {
                self.lanes_mut::<u64>()[lanes.clone()].copy_from_slice(&other.lanes()[lanes])
            }
            (None, false) => {
                self.lanes_mut::<u32>()[lanes.clone()].copy_from_slice(&other.lanes()[lanes])
            }
        }
    }
}
