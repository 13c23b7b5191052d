//! How a launch lies over its data. All closed-form, so the size costs nothing.

use super::{Extent, GroupCount, Launch, PerAxis, sizing};

/// The data, and how a kernel walks over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Workload {
    pub data: Extent,
    /// The block of elements that one thread handles.
    pub per_thread: PerAxis,
    /// Each thread steps by the size of the launch until it leaves the data.
    pub grid_stride: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// Elements that no thread reaches.
    pub missed: u128,
    /// Threads that have no element.
    pub spare: u128,
    /// Elements reached, per axis.
    pub reached: Extent,
    pub needed: GroupCount,
}

impl Workload {
    pub fn plain(data: Extent) -> Self {
        Self { data, per_thread: PerAxis::ONE, grid_stride: false }
    }

    /// The threads that it takes to give every block of elements its own.
    pub fn items(&self) -> Extent {
        Extent(self.data.zip(self.per_thread, u64::div_ceil))
    }

    pub fn coverage(&self, launch: &Launch) -> Coverage {
        let items = self.items();
        let threads = launch.extent();
        let busy = threads.zip(items.0, u64::min);
        let reached = if self.grid_stride && !launch.is_empty() {
            self.data
        } else {
            Extent(busy.zip(self.per_thread, u64::saturating_mul).zip(self.data.0, u64::min))
        };
        Coverage {
            missed: self.data.total() - reached.total(),
            spare: threads.total() - busy.product(),
            reached,
            needed: sizing::groups_for(items, launch.size()),
        }
    }
}
