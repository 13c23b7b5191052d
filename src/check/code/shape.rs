//! What kind of kernel some inputs call for.

use crate::check::inputs::CheckInputs;
use crate::model::launch::Unit;
use crate::model::{Axis, GroupSize, Launch, PerAxis, xyz};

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
        let data = inputs.workload().data;
        let data =
            if self.rank == 1 { xyz(u64::try_from(data.total()).ok()?, 1, 1) } else { data.0 };
        let mut groups = data.zip(self.tile(), u64::div_ceil);
        if let Some(most) = self.most_groups {
            groups = groups.zip(most, u64::min);
        }
        if self.folded_rank.is_some() {
            let rows = groups.x.div_ceil(65_535);
            groups = xyz(groups.x.div_ceil(rows), rows, 1);
        }
        Launch::new(self.size, Unit::Groups, groups).ok()
    }

    /// The elements that one group handles at a time.
    pub fn tile(&self) -> PerAxis {
        self.size.zip(self.per_thread, |threads, elements| threads * elements)
    }

    /// What the code calls the data's size on an axis.
    pub fn size_name(&self, axis: Axis) -> &'static str {
        if self.rank == 1 { "count" } else { xyz("width", "height", "depth")[axis] }
    }

    /// The axes on which the host works out a number of groups.
    pub fn launch_rank(&self) -> usize {
        if self.folded_rank.is_some() { 2 } else { self.rank }
    }
}
