//! Everything that a verdict depends on.

use super::formula::{Formula, FormulaError, compile};
use crate::model::coverage::Workload;
use crate::model::{Api, Extent, Launch, PerAxis, xyz};

/// What formulas and kernels call the data's size.
pub const SIZE_NAMES: PerAxis<&str> = PerAxis { x: "width", y: "height", z: "depth" };

/// What a kernel needs once its row of groups has been folded into y.
pub const FOLDED_INDEX: &str = "(groupId.y * groupCount.x + groupId.x) * groupSize.x + localId.x";
pub const FOLDED_GUARD: &str = "index < count";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckInputs {
    pub api: Api,
    /// In the API's own form.
    pub launch: Launch,
    /// Until it is given, the data is taken to be the size of the launch.
    pub data: Option<Extent>,
    pub per_thread: PerAxis,
    pub grid_stride: bool,
    pub index: String,
    pub guard: String,
    /// The launch came with a kernel, which Check does not read.
    pub has_kernel: bool,
}

impl CheckInputs {
    pub fn workload(&self) -> Workload {
        let assumed = Extent(self.launch.extent().map(|threads| threads.max(1)));
        Workload {
            data: self.data.unwrap_or(assumed),
            per_thread: self.per_thread,
            grid_stride: self.grid_stride,
        }
    }

    /// Whether each thread writes one element, which is all that a formula can say.
    pub fn is_one_write(&self) -> bool {
        self.per_thread == PerAxis::ONE && !self.grid_stride
    }

    pub fn has_formula(&self) -> bool {
        !self.index.trim().is_empty()
    }

    pub fn has_guard(&self) -> bool {
        !self.guard.trim().is_empty()
    }

    pub fn compile(&self) -> Result<Formula, FormulaError> {
        compile(&self.index, &self.guard, self.launch, self.workload().data)
    }

    /// With the folded index, the launch as the one row of groups that it stands for, and the data
    /// as one row of elements.
    pub fn unfolded(&self) -> Option<(Launch, Workload)> {
        let launch = self.launch;
        let is_folded = without_spaces(&self.index) == without_spaces(FOLDED_INDEX)
            && matches!(
                without_spaces(&self.guard).split_once('<'),
                Some(("index" | "i", "count" | "N"))
            )
            && self.is_one_write()
            && launch.size().rank() == 1
            && launch.groups().z == 1
            && !launch.has_partial_groups();
        if !is_folded {
            return None;
        }
        let threads = u64::try_from(launch.extent().total()).ok()?;
        let elements = u64::try_from(self.workload().data.total()).ok()?;
        let row = Launch::of_groups(launch.size(), xyz(threads / launch.size().x, 1, 1));
        Some((row.counting(launch.unit()), Workload::plain(Extent(xyz(elements, 1, 1)))))
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}
