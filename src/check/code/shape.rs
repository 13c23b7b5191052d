//! What kind of kernel some inputs call for.

use crate::check::inputs::{CheckInputs, SIZE_NAMES};
use crate::model::launch::Unit;
use crate::model::{Axis, GroupSize, Launch, PerAxis, sizing, xyz};

/// The row of groups that every API takes, at which the templates fold.
const LONGEST_ROW: u64 = 65_535;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KernelShape {
    /// The axes of the data. The group and the block of each thread have no others.
    pub rank: usize,
    pub size: GroupSize,
    pub per_thread: PerAxis,
    /// For a grid-stride loop, the most groups to launch.
    pub most_groups: Option<PerAxis>,
    /// For a row of groups folded into y, the axes that the data had before it was flattened.
    pub folded_rank: Option<usize>,
}

impl KernelShape {
    pub fn new(inputs: &CheckInputs) -> Self {
        let data_rank = inputs.workload().data.rank();
        let is_folded = inputs.unfolded().is_some();
        let rank = if is_folded { 1 } else { data_rank };
        let own_size = inputs.launch.size();
        // Threads on an axis that the data lacks would all write the same element.
        let size = match rank {
            1 => xyz(own_size.total().min(GroupSize::MAX_AXIS), 1, 1),
            2 => own_size.with(Axis::Z, 1),
            _ => own_size.axes(),
        };
        Self {
            rank,
            size: GroupSize::new(size).unwrap_or(own_size),
            per_thread: PerAxis::padded(&inputs.per_thread.leading(rank), 1),
            most_groups: inputs
                .grid_stride
                .then(|| inputs.launch.groups().map(|count| count.max(1))),
            folded_rank: is_folded.then_some(data_rank),
        }
    }

    /// What the host code launches for this data, unless that is past our own limits.
    pub fn launch(&self, inputs: &CheckInputs) -> Option<Launch> {
        let mut groups = self.data(inputs)?.zip(self.tile(), u64::div_ceil);
        if let Some(most) = self.most_groups {
            groups = groups.zip(most, u64::min);
        }
        if self.folded_rank.is_some() {
            groups = sizing::fold(groups.x, LONGEST_ROW);
        }
        Launch::new(self.size, Unit::Groups, groups).ok()
    }

    /// Whether every size, and every step past it, stays within `largest`.
    pub fn fits_in(&self, inputs: &CheckInputs, largest: u64) -> bool {
        let Some(data) = self.data(inputs) else { return false };
        let groups = self.most_groups.unwrap_or(PerAxis::ONE);
        Axis::first(self.rank).all(|axis| {
            let step = u128::from(groups[axis]) * u128::from(self.tile()[axis]);
            u128::from(data[axis]) + step - 1 <= u128::from(largest)
        })
    }

    /// The data's size on the kernel's own axes.
    fn data(&self, inputs: &CheckInputs) -> Option<PerAxis> {
        let data = inputs.workload().data;
        if self.rank > 1 {
            return Some(data.0);
        }
        Some(xyz(u64::try_from(data.total()).ok()?, 1, 1))
    }

    /// The elements that one group handles at a time.
    pub fn tile(&self) -> PerAxis {
        self.size.zip(self.per_thread, |threads, elements| threads * elements)
    }

    /// What the code calls the data's size on an axis.
    pub fn size_name(&self, axis: Axis) -> &'static str {
        if self.rank == 1 { "count" } else { SIZE_NAMES[axis] }
    }

    /// The axes on which the host works out a number of groups.
    pub fn launch_rank(&self) -> usize {
        if self.folded_rank.is_some() { 2 } else { self.rank }
    }
}
