//! A run that is small enough, and as awkward as the one that was refused.
//!
//! With groups of 16 × 16, an image of 30,000 × 20,007 becomes one of 480 × 327. Whole groups are
//! taken off, so the last ones are as full as they were.

use threadgrid_model::format::joined;
use threadgrid_model::launch::Unit;
use threadgrid_model::{Axis, Launch, PerAxis};

use super::fields;
use super::setup::{Prepared, named_numbers};
use crate::report::Source;
use crate::request::{Change, Input, Request};

/// A run of this many threads is over in a moment.
const COMFORTABLE_THREADS: u128 = 1 << 18;
/// Numbers below this are settings, and no sizes.
const LEAST_TO_SCALE: u64 = 1024;

struct Shrinker {
    old: Launch,
    new: Launch,
    /// The size of the data on each axis, as far as a value or a size shows it.
    data: PerAxis,
    /// By how much to divide what follows no axis.
    factor: u64,
}

/// `excess` is how many times too large the run is.
pub fn smaller(request: &Request, prepared: &Prepared, excess: u64) -> Option<Change> {
    let given = &prepared.given;
    let old = given.launch;
    let threads = old.extent().total();
    let factor = excess.saturating_mul(16);
    let most = (threads / u128::from(factor)).min(COMFORTABLE_THREADS).max(threads.min(1 << 12));
    let whole = old.halved_until(&|launch| launch.extent().total() <= most);
    let removed = old.counting(Unit::Groups).extent().zip(whole.extent().0, u64::saturating_sub);
    let new =
        Launch::new(old.size(), Unit::Threads, old.extent().zip(removed, u64::saturating_sub))
            .ok()?
            .counting(old.unit());

    let named = named_numbers(&prepared.program);
    let sizes = given.sizes.values().flat_map(|(size, _)| size.iter().copied());
    let numbers: Vec<u64> = named.iter().map(|value| value.number).chain(sizes).collect();
    let nearest = |axis: Axis| {
        numbers
            .iter()
            .copied()
            .find(|&number| is_near(number, &old, axis))
            .unwrap_or(old.extent()[axis])
    };
    let factor = factor.max((threads / new.extent().total().max(1)) as u64);
    let shrinker = Shrinker { old, new, data: PerAxis::from_fn(nearest), factor };

    let mut inputs = Vec::new();
    let mut shrink = |input: Input, text: &str| {
        // An expression follows its values by itself.
        let Ok(before) = fields::axes(text, 0, &|_| None) else { return };
        let after: Vec<u64> = before
            .iter()
            .zip(Axis::ALL)
            .map(|(&number, axis)| shrinker.number(number, axis))
            .collect();
        if after != before {
            inputs.push((input, joined(&after, ", ")));
        }
    };
    for (name, text) in &request.values {
        if named
            .iter()
            .any(|value| value.name == *name || value.name.strip_suffix(".x") == Some(name))
        {
            shrink(Input::Value(name.clone()), text);
        }
    }
    for (name, text) in &request.sizes {
        shrink(Input::Size(name.clone()), text);
    }
    let is_plain =
        request.dispatch.as_ref().is_some_and(|text| fields::axes(text, 0, &|_| None).is_ok());
    if new != old && given.dispatch_source == Source::User && (is_plain || inputs.is_empty()) {
        inputs.push((Input::Dispatch, new.counting(request.unit).arguments().join(", ")));
    }
    (!inputs.is_empty()).then_some(Change { code: None, inputs })
}

fn is_near(number: u64, launch: &Launch, axis: Axis) -> bool {
    launch.groups()[axis] > 4 && number.abs_diff(launch.extent()[axis]) < 2 * launch.size()[axis]
}

impl Shrinker {
    fn along(&self, number: u64, axis: Axis) -> u64 {
        let removed = self.old.extent()[axis] - self.new.extent()[axis];
        number
            .checked_sub(removed)
            .filter(|&left| left > 0)
            .unwrap_or(number % self.old.size()[axis] + self.old.size()[axis])
    }

    /// `likely` is the axis to try first.
    fn number(&self, number: u64, likely: Axis) -> u64 {
        if let Some(axis) =
            [likely].into_iter().chain(Axis::ALL).find(|&axis| is_near(number, &self.old, axis))
        {
            return self.along(number, axis);
        }
        if number < LEAST_TO_SCALE {
            return number;
        }
        // A few elements for each element of the data, or for each group.
        let new_data = PerAxis::from_fn(|axis| self.along(self.data[axis], axis));
        let totals = [
            (self.data.product(), new_data.product()),
            (self.old.groups().total(), self.new.groups().total()),
        ];
        for (old, new) in totals {
            if old > new && u128::from(number).is_multiple_of(old) && u128::from(number) / old <= 16
            {
                return (u128::from(number) / old * new) as u64;
            }
        }
        let group = self.old.size().x;
        number.min((number / self.factor / group + 1) * group + number % group)
    }
}
