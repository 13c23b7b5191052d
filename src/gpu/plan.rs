//! Decides whether a launch may run, and which threads each run records.

use std::ops::Range;

use crate::model::launch::Unit;
use crate::model::limits::{LaunchFix, Limits, Violation};
use crate::model::{Api, Axis, GroupId, Launch, PerAxis, unflatten};

/// Every thread is compared up to here, which takes in an 8K frame.
pub const MOST_COMPARED: u128 = 1 << 25;
/// Past either ceiling one dispatch could run long enough for a watchdog to reset a weak GPU.
pub const MOST_THREADS: u128 = 1 << 27;
pub const MOST_GROUPS: u128 = 1 << 25;
/// A window's records then fit WebGPU's default limit of 128 MiB for a storage buffer.
const WINDOW_THREADS: u64 = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalReason {
    Empty,
    /// WebGPU has no call that counts threads.
    PartialGroups,
    Ceiling {
        threads: u128,
        groups: u128,
    },
    Device(Violation),
}

/// Why a launch was not run, and a nearby one that the user may choose instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaunchRefusal {
    pub reason: RefusalReason,
    pub offer: Option<Launch>,
}

/// The checks that need no device. `most_groups` is the job's own ceiling.
pub fn admit(launch: &Launch, most_groups: u128) -> Result<(), Box<LaunchRefusal>> {
    let whole = launch.counting(Unit::Groups);
    let reason = if launch.is_empty() {
        RefusalReason::Empty
    } else if whole.extent().total() > MOST_THREADS || whole.groups().total() > most_groups {
        RefusalReason::Ceiling { threads: MOST_THREADS, groups: most_groups }
    } else if launch.has_partial_groups() {
        RefusalReason::PartialGroups
    } else {
        return Ok(());
    };
    // No device has been asked yet, so the offer keeps to what WebGPU gives by default.
    let offer = runnable_near(launch, &Api::Wgsl.spec().limits[0], most_groups);
    Err(Box::new(LaunchRefusal { reason, offer }))
}

pub fn admit_on(
    launch: &Launch,
    device: &Limits,
    most_groups: u128,
) -> Result<(), Box<LaunchRefusal>> {
    let Some(&violation) = device.violations(launch).first() else { return Ok(()) };
    let offer = runnable_near(launch, device, most_groups);
    Err(Box::new(LaunchRefusal { reason: RefusalReason::Device(violation), offer }))
}

/// The same threads in other groups if that will run, and else fewer.
fn runnable_near(launch: &Launch, limits: &Limits, most_groups: u128) -> Option<Launch> {
    if launch.is_empty() {
        return None;
    }
    let runs = |launch: &Launch, most_threads: u128| {
        launch.extent().total() <= most_threads
            && launch.groups().total() <= most_groups
            && limits.violations(launch).is_empty()
    };
    let whole = launch.counting(Unit::Groups);
    let mut regrouped = limits.fixes(&whole).into_iter().map(LaunchFix::launch);
    if let Some(offer) = regrouped.find(|offer| runs(offer, MOST_THREADS)) {
        return Some(offer);
    }
    let shrunk = whole.with_size(limits.shrink(whole.size().axes())).ok()?;
    Some(shrunk.halved_until(&|smaller| runs(smaller, MOST_COMPARED)))
}

/// The threads that one run records: on each axis, up to three runs of global IDs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub runs: PerAxis<Vec<Range<u64>>>,
}

impl Window {
    pub fn threads(&self) -> u64 {
        let length = |axis: Axis| self.runs[axis].iter().map(|run| run.end - run.start).sum();
        PerAxis::from_fn(length).product() as u64
    }

    /// The `Window` struct of record.wgsl, in which each vector is padded to four words.
    pub fn uniform(&self, extent: PerAxis) -> Vec<u32> {
        let run = |axis: Axis, index: usize| self.runs[axis].get(index).cloned().unwrap_or(0..0);
        let mut vectors = vec![
            extent,
            PerAxis::from_fn(|axis| run(axis, 0).start),
            PerAxis::from_fn(|axis| run(axis, self.runs[axis].len() - 1).end - 1),
        ];
        vectors.extend((0..3).map(|index| PerAxis::from_fn(|axis| run(axis, index).start)));
        vectors.extend(
            (0..3).map(|index| {
                PerAxis::from_fn(|axis| run(axis, index).end - run(axis, index).start)
            }),
        );
        vectors.into_iter().flat_map(padded).collect()
    }
}

pub fn padded(PerAxis { x, y, z }: PerAxis) -> [u32; 4] {
    [x, y, z, 0].map(|value| value as u32)
}

/// Windows that tile the launch or, past [`MOST_COMPARED`], one that samples it.
pub fn windows(launch: &Launch, selected: GroupId) -> Vec<Window> {
    if launch.extent().total() > MOST_COMPARED {
        return vec![sample(launch, selected)];
    }
    let extent = launch.extent().0;
    let mut room = WINDOW_THREADS;
    let size = extent.map(|length| {
        let taken = length.min(room);
        room /= taken;
        taken
    });
    let tiles = extent.zip(size, u64::div_ceil);
    let window = |tile: u64| {
        let tile = unflatten(tile, tiles);
        let run =
            |axis: Axis| tile[axis] * size[axis]..((tile[axis] + 1) * size[axis]).min(extent[axis]);
        Window { runs: PerAxis::from_fn(|axis| vec![run(axis)]) }
    };
    (0..tiles.product() as u64).map(window).collect()
}

/// The groups at both ends of each axis and around the selection, which takes in every corner.
fn sample(launch: &Launch, selected: GroupId) -> Window {
    let groups = launch.groups().0;
    let size = launch.size().axes();
    let with_reach = |reach: u64| Window {
        runs: PerAxis::from_fn(|axis| {
            let mut runs: Vec<Range<u64>> = Vec::new();
            let last_start = groups[axis].saturating_sub(reach);
            for start in [0, selected[axis].saturating_sub(reach / 2).min(last_start), last_start] {
                let run = start * size[axis]..(start + reach).min(groups[axis]) * size[axis];
                match runs.last_mut() {
                    Some(last) if run.start <= last.end => last.end = run.end,
                    _ => runs.push(run),
                }
            }
            runs
        }),
    };
    let wider = (1..32).map(|power| with_reach(1 << power));
    wider
        .take_while(|window| window.threads() <= WINDOW_THREADS)
        .last()
        .unwrap_or_else(|| with_reach(1))
}
