//! Every access of a small run, for the course to judge a technique by.

use threadgrid_model::Thread;

use crate::finding::AccessKind;
use crate::interpreter::{AccessEvent, Job, MachineState, Observer, Storage};
use crate::ir::ResourceId;

/// Twenty times what the costliest honest answer to an exercise makes.
const MOST_ACCESSES: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub struct RecordedAccess {
    /// Its place among [`Recording::threads`].
    pub thread: u32,
    pub resource: ResourceId,
    pub element: u32,
    pub kind: AccessKind,
    pub line: u32,
}

#[derive(Default)]
pub struct Recording {
    /// Group by group. The launch has to have whole groups.
    pub threads: Vec<Thread>,
    /// In bounds, and not of a thread's own arrays.
    pub accesses: Vec<RecordedAccess>,
    /// For each resource, the first number of each element at the end.
    pub contents: Vec<Vec<f64>>,
}

impl Recording {
    /// None if there were too many accesses to keep.
    pub fn finish(mut self, job: &Job, storages: &[Storage]) -> Option<Self> {
        let count = job.launch.extent().total() as usize;
        let thread = |at: usize| job.thread((at / job.width()) as u64, at % job.width());
        self.threads = (0..count).map(thread).collect();
        for (resource, storage) in job.program.resources.iter().zip(storages) {
            let numbers = if resource.is_bound() { storage.numbers(resource) } else { Vec::new() };
            self.contents
                .push(numbers.into_iter().step_by(resource.scalars.len().max(1)).collect());
        }
        (self.accesses.len() < MOST_ACCESSES).then_some(self)
    }
}

impl Observer for Recording {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let site = event.site;
        if !state.job.program.resources[site.resource].is_pictured() {
            return;
        }
        let first = state.batch as u32 * state.job.width() as u32;
        let accesses = state.elements(event).flat_map(|(lane, elements)| {
            elements.map(move |element| RecordedAccess {
                thread: first + u32::from(lane),
                resource: site.resource,
                element: element as u32,
                kind: site.kind(),
                line: site.span.line,
            })
        });
        self.accesses.extend(accesses.take(MOST_ACCESSES - self.accesses.len()));
    }
}
