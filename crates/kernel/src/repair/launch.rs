//! Launches that might reach the elements that were left out.

use threadgrid_model::{Launch, PerAxis};

use super::edit::Edit;
use crate::finding::{Cause, KernelFinding};
use crate::report::Source;
use crate::request::Request;
use crate::run::Prepared;

pub fn candidates(request: &Request, prepared: &Prepared, unwritten: &KernelFinding) -> Vec<Edit> {
    let given = &prepared.given;
    let size = unwritten.resource.as_ref().and_then(|name| given.size(name));
    let Some((size, Source::User)) = size.filter(|_| unwritten.cause == Cause::LaunchTooSmall)
    else {
        return Vec::new();
    };
    let old = given.launch;
    let groups = old.groups().0;
    let data = if old.rank() == 1 { PerAxis::padded(&[size.product() as u64], 1) } else { size };
    let rounded_up = data.zip(old.size().axes(), u64::div_ceil).zip(groups, u64::max);
    // Where a thread has several elements, the rounding is still out by one group at most.
    let one_more = [[1, 0, 0], [0, 1, 0], [1, 1, 0], [0, 0, 1]]
        .map(|more| groups.zip(more.into(), |count, more| count + more));
    let mut counts = vec![rounded_up];
    counts.extend(one_more.into_iter().filter(|count| count.rank() <= old.rank()));
    counts.sort_by_key(|count| count.product());
    counts.dedup();
    let larger =
        counts.into_iter().filter(|&count| count != groups && count.product() <= u32::MAX.into());
    larger
        .map(|count| {
            Edit::launch(request.api.adopt(Launch::of_groups(old.size(), count)), request.unit)
        })
        .collect()
}
