//! Runs a formula on every thread, and counts what it does to the data.

use futures::future::LocalBoxFuture;
use threadgrid_runner::RunnerFailure;

use super::formula::{Formula, FormulaError};
use crate::kernel::WriteQuery;
pub use crate::kernel::writes::Counts;
use crate::kernel::writes::{WriteFocus, WriteReport};
use crate::model::{Extent, Launch, PerAxis};

/// The most threads, and the most elements, that are analysed. An element takes a byte.
pub const MAX_SIZE: u128 = 1 << 26;

/// Whatever runs kernels: on the page, the worker. None is a run that would be too much work.
pub type Count<'a> =
    &'a dyn Fn(WriteQuery) -> LocalBoxFuture<'a, Result<Option<WriteReport>, RunnerFailure>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NotCounted {
    Invalid(FormulaError),
    TooMuchWork,
    Runner(RunnerFailure),
}

pub fn is_too_large(launch: &Launch, data: Extent) -> bool {
    launch.extent().total().max(data.total()) > MAX_SIZE
}

/// A launch and data small enough to analyse, with the same overhang where they nearly agree.
pub fn scaled_down(launch: &Launch, data: Extent) -> (Launch, Extent) {
    let size = launch.size();
    let mut groups = launch.groups().0;
    let mut data = data.0;
    let launch_of = |groups: PerAxis| Launch::of_groups(size, groups);
    // Well under the limit, so that the offer is quick as well as allowed.
    let most = (MAX_SIZE / 16).max(launch.size().total().into());
    while launch_of(groups).extent().total().max(Extent(data).total()) > most {
        let axis =
            PerAxis::from_fn(|axis| groups[axis].max(data[axis] / size[axis])).longest_axis();
        let threads = groups[axis] * size[axis];
        let cut = groups[axis] / 2;
        if cut > 0 && data[axis].abs_diff(threads) < threads / 4 {
            data[axis] -= cut * size[axis];
        } else {
            // Flat data under a 2D launch shrinks along with whichever axis does.
            let shrinking = if data[axis] > 1 { axis } else { data.longest_axis() };
            data[shrinking] = data[shrinking].div_ceil(2);
        }
        groups[axis] -= cut;
    }
    (launch_of(groups).counting(launch.unit()), Extent(data))
}

impl Formula {
    /// The caller has ruled out [`is_too_large`].
    pub async fn run(
        &self,
        focus: WriteFocus,
        count: Count<'_>,
    ) -> Result<WriteReport, NotCounted> {
        let report = count(self.query(focus)).await.map_err(NotCounted::Runner)?;
        let report = report.ok_or(NotCounted::TooMuchWork)?;
        match report.zero_divisor {
            Some(place) => Err(NotCounted::Invalid(self.zero_divisor(place))),
            None => Ok(report),
        }
    }
}
