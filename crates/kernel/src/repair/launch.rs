//! Launches that might reach the elements that were left out.

use threadgrid_model::{Axis, Launch, PerAxis};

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
    let launches = larger.map(|count| request.api.adopt(Launch::of_groups(old.size(), count)));
    launches.map(|launch| Edit::launch(launch, dispatch_text(request, old, launch))).collect()
}

/// Keeps what the user typed on each axis that stays, and rounds up each division.
fn dispatch_text(request: &Request, old: Launch, new: Launch) -> String {
    let typed = request.dispatch.as_deref().unwrap_or_default();
    let arguments = new.counting(request.unit).arguments();
    if typed.contains(['(', ')']) || typed.trim().is_empty() {
        return arguments.join(", ");
    }
    let typed: Vec<&str> = typed.split(',').map(str::trim).collect();
    let axes = Axis::first(typed.len().max(arguments.rank())).map(|axis| {
        let text = typed.get(axis as usize).filter(|text| !text.is_empty());
        let kept = match new.groups()[axis] - old.groups()[axis] {
            0 if !old.has_partial_groups() => {
                text.map(|text| rounded_up(text).unwrap_or(text.to_string()))
            }
            1 => text.and_then(|text| rounded_up(text)),
            _ => None,
        };
        kept.unwrap_or_else(|| arguments[axis].to_string())
    });
    axes.collect::<Vec<_>>().join(", ")
}

/// `n / 8` as `(n + 7) / 8`.
fn rounded_up(text: &str) -> Option<String> {
    let (dividend, rest) =
        text.split_once('/').filter(|(dividend, _)| !dividend.contains(['+', '-']))?;
    let divisor = rest.split('*').next()?.trim();
    let addend = divisor
        .parse::<u64>()
        .map_or(format!("{divisor} - 1"), |divisor| divisor.saturating_sub(1).to_string());
    Some(format!("({} + {addend}) /{rest}", dividend.trim()))
}
