//! Runs a prepared kernel under all the checks, within the limits.

use threadgrid_model::{PerAxis, xyz};

use super::setup::{Prepared, Touched};
use super::smaller::smaller;
use crate::checks::{self, Conclusions};
use crate::interpreter::{Allocation, Halt, Job, Machine, Observer, Storage};
use crate::ir::{ResourceId, Shape};
use crate::limits::Limit;
use crate::report::{RunOutcome, Source, Space, Unjudged};
use crate::request::Request;

/// A resource without a size gets more room this many times, and up to this many bytes. One wild
/// index must not cost a gigabyte.
const MOST_ATTEMPTS: usize = 4;
const MOST_GUESSED_BYTES: u64 = 128 << 20;

pub struct Execution {
    pub conclusions: Conclusions,
    pub storages: Vec<Storage>,
    /// The room and the batches that it ended up with.
    pub allocations: Vec<Allocation>,
    pub groups_per_batch: u64,
}

pub fn execute(
    request: &Request,
    prepared: &Prepared,
    progress: &mut dyn FnMut(f32),
) -> Result<Execution, RunOutcome> {
    let Prepared { given, program, .. } = prepared;
    let refuse = |limit: Limit, asked: u128| {
        let excess = asked.div_ceil(limit.most().into()).min(u64::MAX.into()) as u64;
        RunOutcome::Refused { limit, smaller: smaller(request, prepared, excess) }
    };
    let threads = given.launch.extent().total();
    if threads > Limit::Threads.most().into() {
        return Err(refuse(Limit::Threads, threads));
    }
    let mut job = first_job(request, prepared);
    let mut attempts = 0;
    loop {
        attempts += 1;
        let mut checks = checks::all(&job);
        let bytes =
            checks.iter().map(|check| check.bytes()).fold(job.total_bytes(), u64::saturating_add);
        if bytes > Limit::Memory.most() {
            return Err(refuse(Limit::Memory, bytes.into()));
        }
        let observers = checks.iter_mut().map(|check| &mut **check as &mut dyn Observer).collect();
        let storages = match Machine::new(&job, observers).run(0..job.batches(), progress) {
            Ok(storages) => storages,
            Err(Halt::TooMuchWork(steps)) => return Err(refuse(Limit::Work, steps.into())),
            // The limit is on one group's work, and several have shared it.
            Err(Halt::EndlessLoop(_)) if job.groups_per_batch > 1 => {
                job.groups_per_batch = 1;
                continue;
            }
            Err(Halt::EndlessLoop(label)) => {
                let label = program.labels[label];
                return Err(RunOutcome::EndlessLoop {
                    line: label.line,
                    doubt: label.origins.doubt(),
                });
            }
        };
        let mut conclusions = Conclusions::default();
        for check in checks {
            check.conclude(&job, &mut conclusions);
        }
        let cramped = cramped(&job, &conclusions.touched);
        if attempts >= MOST_ATTEMPTS || !make_room(&mut job, &cramped) {
            let far = cramped.iter().map(|&(id, _)| Unjudged::FarElements {
                resource: program.resources[id].name.clone(),
            });
            conclusions.unjudged.extend(far);
            conclusions.findings.sort_by_key(|finding| {
                (std::cmp::Reverse(finding.level), finding.kind, finding.lines.first().copied())
            });
            let Job { allocations, groups_per_batch, .. } = job;
            return Ok(Execution { conclusions, storages, allocations, groups_per_batch });
        }
    }
}

pub fn first_job<'a>(request: &'a Request, prepared: &'a Prepared) -> Job<'a> {
    let Prepared { kernel, given, program } = prepared;
    let is_group_size_assumed =
        given.group_size_source == Source::Assumed || super::propose::is_group_size_open(program);
    let job = Job {
        code: &request.code,
        program,
        rules: kernel.unit.dialect.rules,
        launch: given.launch,
        is_group_size_assumed,
        is_dispatch_assumed: given.dispatch_source == Source::Assumed,
        wave: given.wave as usize,
        allocations: (0..program.resources.len()).map(|id| allocation(prepared, id)).collect(),
        groups_per_batch: 1,
    };
    job.batched()
}

fn allocation(prepared: &Prepared, id: ResourceId) -> Allocation {
    let resource = &prepared.program.resources[id];
    let given = &prepared.given;
    let launch = given.launch;
    let (size, source) = match (&resource.shape, given.size(&resource.name)) {
        _ if prepared.program.sites_of(id).next().is_none() => (PerAxis::ZERO, Some(Source::Code)),
        (Shape::Fixed(lengths), _) => (
            xyz(lengths.iter().map(|&length| u64::from(length)).product(), 1, 1),
            Some(Source::Code),
        ),
        (Shape::Open(_), Some((size, source))) => (size, Some(source)),
        (Shape::Open(_), None) if resource.space == Space::Shared => {
            (xyz(4 * launch.size().total(), 1, 1), None)
        }
        (Shape::Open(1), None) => {
            let most = MOST_GUESSED_BYTES / u64::from(resource.element_bytes);
            (xyz((launch.extent().total() as u64 + 4096).min(most).max(1), 1, 1), None)
        }
        (Shape::Open(rank), None) => {
            (PerAxis::padded(&launch.extent().map(|axis| axis + 2).leading(*rank), 1), None)
        }
    };
    Allocation {
        size,
        source,
        contents: given.contents.get(&resource.name).copied().unwrap_or_default(),
    }
}

/// The resources whose room was too small, each with the room that would have done.
fn cramped(job: &Job, touched: &Touched) -> Vec<(ResourceId, PerAxis)> {
    let needs = touched.iter().map(|(&id, touched)| {
        let needed: Vec<u64> =
            touched.iter().map(|&(_, high)| high.saturating_add(1).min(1 << 40)).collect();
        (id, PerAxis::padded(&needed, 1).zip(job.allocations[id].size, u64::max))
    });
    needs.filter(|&(id, needed)| needed != job.allocations[id].size).collect()
}

/// Returns whether any got more.
fn make_room(job: &mut Job, cramped: &[(ResourceId, PerAxis)]) -> bool {
    let mut has_grown = false;
    for &(id, needed) in cramped {
        let resource = &job.program.resources[id];
        let most = if resource.space == Space::Shared { 1 << 20 } else { MOST_GUESSED_BYTES };
        if needed.product() * u128::from(resource.element_bytes) <= most.into() {
            job.allocations[id].size = needed;
            has_grown = true;
        }
    }
    has_grown
}
