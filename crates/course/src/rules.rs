//! Whether a run used the exercise's technique, told from its accesses.

use threadgrid_kernel::cost::{AccessCost, Measure, SECTOR_BYTES};
use threadgrid_kernel::finding::AccessKind;
use threadgrid_kernel::trace::RecordedAccess;

use crate::trial::Trial;
use crate::verdict::{Excess, Rule, Shortfall};

/// A tile of 8 × 8 with its border.
const HALO_SLOTS: u64 = 100;

/// What a count is kept for.
#[derive(Clone, Copy)]
enum Per {
    Thread,
    Group,
}

pub fn shortfall(trial: &Trial) -> Option<Shortfall> {
    let rules = trial.spec.rules.iter().chain(&[Rule::ShareOfWrites, Rule::ShareOfReads]);
    rules
        .copied()
        .find_map(|rule| Some(Shortfall { rule, size: trial.size, excess: excess(trial, rule)? }))
}

fn excess(trial: &Trial, rule: Rule) -> Option<Excess> {
    let spec = trial.spec;
    let id_of = |name: &&str| Some(trial.resource(name)?.id);
    let inputs: Vec<usize> = spec.inputs.iter().filter_map(id_of).collect();
    let output = id_of(&spec.output);
    let reads_input = |access: &RecordedAccess| inputs.contains(&access.resource);
    let writes = |access: &RecordedAccess| access.kind != AccessKind::Read;
    let threads = spec.group[0] * spec.group[1];
    let [most_reads, most_writes] = (spec.share)(trial.size);
    match rule {
        Rule::ShareOfReads => over_in_elements(trial, most_reads, &reads_input),
        Rule::ShareOfWrites => over_in_elements(trial, most_writes, &|access| {
            writes(access) && Some(access.resource) == output
        }),
        Rule::OwnElement => over(trial, Per::Thread, 0, &|access| {
            (reads_input(access) || Some(access.resource) == output)
                && access.element != access.thread
        }),
        Rule::TileReads => over(trial, Per::Group, HALO_SLOTS, &reads_input),
        Rule::FewAccesses => over(trial, Per::Thread, 6 * u64::from(threads.ilog2()), &|_| true),
        Rule::FewerBufferReads => {
            over(trial, Per::Group, 2 * threads * trial.size[0].div_ceil(8), &reads_input)
        }
        // The two spare ones are for a group that gathers its waves' sums in shared memory first.
        Rule::OnePerWave => {
            over(trial, Per::Group, threads.div_ceil(trial.wave.into()) + 2, &writes)
        }
        Rule::FullSectors => costliest(trial, Measure::Sectors, |access| {
            access.traffic.units * u64::from(SECTOR_BYTES) - access.traffic.used_bytes
        }),
        Rule::NoConflicts => costliest(trial, Measure::Passes, |access| access.traffic.waste()),
    }
}

type Filter<'a> = &'a dyn Fn(&RecordedAccess) -> bool;

fn over(trial: &Trial, per: Per, allowed: u64, counts: Filter) -> Option<Excess> {
    let accesses = trial.recording.accesses.iter().filter(|access| counts(access));
    busiest(trial, per, allowed, accesses.map(|access| access.thread))
}

/// A thread's accesses to one element count once.
fn over_in_elements(trial: &Trial, allowed: u64, counts: Filter) -> Option<Excess> {
    let accesses = trial.recording.accesses.iter().filter(|access| counts(access));
    let mut touched: Vec<_> =
        accesses.map(|access| (access.thread, access.resource, access.element)).collect();
    touched.sort_unstable();
    touched.dedup();
    busiest(trial, Per::Thread, allowed, touched.into_iter().map(|(thread, ..)| thread))
}

fn busiest(
    trial: &Trial,
    per: Per,
    allowed: u64,
    threads: impl Iterator<Item = u32>,
) -> Option<Excess> {
    let span = match per {
        Per::Thread => 1,
        Per::Group => (trial.spec.group[0] * trial.spec.group[1]) as usize,
    };
    let mut counts = vec![0; trial.recording.threads.len() / span];
    threads.for_each(|thread| counts[thread as usize / span] += 1);
    let (at, &found) = counts.iter().enumerate().rev().max_by_key(|&(_, count)| count)?;
    let thread = trial.recording.threads[at * span];
    (found > allowed).then_some(Excess::Count { thread, found, allowed })
}

/// Rows of an awkward width cannot all start on a sector, so cost is judged only as shown.
fn costliest(trial: &Trial, measure: Measure, waste: fn(&AccessCost) -> u64) -> Option<Excess> {
    if trial.size != trial.spec.shown || !trial.is_usual_wave() {
        return None;
    }
    let accesses = trial.replay.as_ref()?.costs()?.accesses.iter();
    let wasteful = accesses.filter(|access| access.measure == Ok(measure) && waste(access) > 0);
    Some(Excess::Cost(wasteful.rev().max_by_key(|access| waste(access))?.clone().into()))
}
