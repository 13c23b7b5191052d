//! Batches and control flow.

use std::collections::BTreeMap;
use std::ops::Range;

use threadgrid_model::{Axis, PerAxis, unflatten};

use super::access::Addresser;
use super::clock::Clock;
use super::job::Job;
use super::mask::Mask;
use super::observer::{MachineState, Observer};
use super::register::Register;
use super::stale::StaleReads;
use super::storage::Storage;
use crate::finding::Doubt;
use crate::inputs::Space;
use crate::ir::{IdSource, Instruction, Label, Reg, ResourceId, Waits};
use crate::limits::Limit;

/// What decoding an instruction costs, in steps.
const OVERHEAD: u64 = 32;
/// After this many steps, the batches so far stand for the rest.
const FAIR_SAMPLE: u64 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    EndlessLoop(Label),
    /// The whole run would take about this many steps.
    TooMuchWork(u64),
}

pub struct Machine<'a, 'b> {
    pub(super) state: MachineState<'a>,
    pub(super) observers: Vec<&'b mut dyn Observer>,
    pub(super) addresser: Addresser,
    /// By resource.
    pub(super) stale_reads: Vec<Option<StaleReads>>,
    pub(super) steps: u64,
    /// How often this batch has run each `Op::Sample`, so that every run makes up the same values.
    pub(super) samples: BTreeMap<u32, u32>,
    /// When the current batch has had its share.
    deadline: u64,
    /// Each lane's ID in its group, and the group size that these are for.
    local_ids: PerAxis<Vec<u32>>,
    local_size: PerAxis,
    /// The loop that was stopped.
    endless_loop: Option<Label>,
}

impl<'a, 'b> Machine<'a, 'b> {
    pub fn new(job: &'a Job<'a>, observers: Vec<&'b mut dyn Observer>) -> Self {
        let mut machine = Self::without_memory(job, observers);
        let resources = 0..job.program.resources.len();
        machine.state.storages = resources.map(|id| Storage::new(job, id)).collect();
        machine
    }

    /// For a kernel that only writes. Its observers are told of each write, and nothing is stored.
    pub fn without_memory(job: &'a Job<'a>, observers: Vec<&'b mut dyn Observer>) -> Self {
        let program = job.program;
        let mut registers: Vec<Register> =
            (0..program.registers).map(|_| Register::new(job.width())).collect();
        for constant in &program.constants {
            registers[constant.reg as usize].set_uniform(constant.bits);
        }
        let state = MachineState {
            job,
            registers,
            storages: Vec::new(),
            clock: Clock::new(job.width(), job.wave),
            batch: 0,
            phase: 0,
            has_stale_reads: false,
            is_followed: false.into(),
            observer_steps: 0.into(),
            all: Mask::default(),
            active: Mask::default(),
            waiting: vec![Mask::default(); program.labels.len()],
        };
        Self {
            state,
            observers,
            addresser: Addresser::new(job),
            stale_reads: program.resources.iter().map(|_| None).collect(),
            steps: 0,
            samples: BTreeMap::new(),
            deadline: 0,
            local_ids: PerAxis::default(),
            local_size: PerAxis::ZERO,
            endless_loop: None,
        }
    }

    pub fn with_stale_reads(mut self, resources: &[ResourceId]) -> Self {
        for &id in resources {
            self.stale_reads[id] = Some(StaleReads::new(self.state.job, id));
        }
        self
    }

    /// Gives back the memory as the threads left it.
    pub fn run(
        mut self,
        range: Range<u64>,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Vec<Storage>, Halt> {
        let job = self.state.job;
        let batches = job.batches();
        let mut reported = 0;
        for batch in range {
            self.begin_batch(batch);
            self.block(&job.program.body)?;
            for observer in &mut self.observers {
                observer.end_batch(&self.state);
            }
            self.steps += self.state.observer_steps.take();
            let expected =
                (u128::from(self.steps) * u128::from(batches) / u128::from(batch + 1)) as u64;
            // The first group alone proves little, as it often has a job of its own.
            if expected > Limit::Work.most() && self.steps > FAIR_SAMPLE && batch > 0 {
                return Err(Halt::TooMuchWork(expected));
            }
            if self.steps - reported > FAIR_SAMPLE / 10 {
                reported = self.steps;
                progress((batch + 1) as f32 / batches as f32);
            }
        }
        Ok(self.state.storages)
    }

    fn begin_batch(&mut self, batch: u64) {
        let job = self.state.job;
        let first_group = batch * job.groups_per_batch;
        let groups = job.groups_per_batch.min(job.launch.groups().total() as u64 - first_group);
        let size = job.launch.size_of(job.group(first_group));
        let threads = size.product() as u64;
        if size != self.local_size {
            let lanes = 0..threads * job.groups_per_batch;
            let ids = |axis: Axis| {
                lanes.clone().map(|lane| unflatten(lane % threads, size)[axis] as u32).collect()
            };
            self.local_ids = PerAxis::from_fn(ids);
            self.local_size = size;
        }
        let state = &mut self.state;
        state.batch = batch;
        state.phase = 0;
        self.samples.clear();
        state.all = Mask::first((groups * threads) as usize);
        state.active = state.all;
        state.clock.begin_batch();
        for (storage, resource) in state.storages.iter_mut().zip(&job.program.resources) {
            if resource.space == Space::Shared {
                storage.words.fill(0);
                self.steps += storage.words.len() as u64 / 4;
            }
        }
        self.steps += 16 * OVERHEAD;
        self.deadline = self.steps + Limit::GroupWork.most();
        for observer in &mut self.observers {
            observer.begin_batch(&self.state);
        }
    }

    fn block(&mut self, block: &[Instruction]) -> Result<(), Halt> {
        self.steps +=
            (block.len() as u64 + 1) * (self.state.active.range().len() as u64 + OVERHEAD);
        for instruction in block {
            match instruction {
                Instruction::Compute(compute) => {
                    self.compute(compute);
                    continue;
                }
                &Instruction::Assign { variable, source, is_wide, is_last_use } => {
                    self.assign(variable, source, is_wide, is_last_use);
                }
                Instruction::Access(access) => self.access(access),
                Instruction::Clear(resource) => {
                    let words = &mut self.state.storages[*resource].words;
                    words.fill(0);
                    self.steps += words.len() as u64 / 4;
                }
                &Instruction::Barrier(id) => {
                    let state = &mut self.state;
                    let barrier = &state.job.program.barriers[id];
                    state.clock.pass(barrier, &state.active, &state.all);
                    state.phase += u32::from(barrier.waits == Waits::Group);
                    for observer in &mut self.observers {
                        observer.barrier(&self.state, id);
                    }
                }
                Instruction::Note(id, inputs) => {
                    for observer in &mut self.observers {
                        observer.note(&self.state, *id, inputs);
                    }
                }
                Instruction::MayOrder(doubt) => self.state.clock.note_possible_barrier(*doubt),
                Instruction::If { condition, then, otherwise } => {
                    self.branch(*condition, then, otherwise)?
                }
                Instruction::Block { label, body } => {
                    self.block(body)?;
                    self.rejoin(*label);
                }
                Instruction::Loop { label, body } => {
                    self.repeat(*label, body)?;
                    self.rejoin(*label);
                }
                Instruction::Exit(label) => {
                    let leaving = std::mem::take(&mut self.state.active);
                    self.state.waiting[*label].add(&leaving);
                }
            }
            if self.state.active.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn rejoin(&mut self, label: Label) {
        if !self.state.waiting[label].is_empty() {
            let waiting = std::mem::take(&mut self.state.waiting[label]);
            self.state.active.add(&waiting);
        }
    }

    fn branch(
        &mut self,
        condition: Reg,
        then: &[Instruction],
        otherwise: &[Instruction],
    ) -> Result<(), Halt> {
        let condition = &self.state.registers[condition as usize];
        if let Some(bits) = condition.uniform() {
            let taken = if bits != 0 { then } else { otherwise };
            return if taken.is_empty() { Ok(()) } else { self.block(taken) };
        }
        let taking = self.state.active.keeping(condition.lanes());
        if taking.count() == self.state.active.count() {
            return self.block(then);
        }
        if taking.is_empty() {
            return self.block(otherwise);
        }
        let others = self.state.active.without(&taking);
        self.state.active = taking;
        self.block(then)?;
        let after_then = std::mem::replace(&mut self.state.active, others);
        self.block(otherwise)?;
        self.state.active.add(&after_then);
        Ok(())
    }

    fn repeat(&mut self, label: Label, body: &[Instruction]) -> Result<(), Halt> {
        if self.state.job.program.labels[label].is_closed {
            return Err(Halt::EndlessLoop(*self.endless_loop.insert(label)));
        }
        let start = self.steps;
        // A long wait would tell nothing about a loop that runs on what we made up.
        let doubt = self.state.job.program.labels[label].origins.doubt();
        let is_made_up =
            matches!(doubt, Some(Doubt::Undefined | Doubt::UnsetVariable | Doubt::AssumedValue));
        let share = Limit::GroupWork.most() / if is_made_up { 10 } else { 1 };
        let deadline = self.deadline.min(start + share);
        while !self.state.active.is_empty() {
            self.steps += self.state.observer_steps.take();
            if self.steps > deadline || self.block(body).is_err() {
                // Time may run out in a short loop inside the endless one.
                if self.steps - start > share / 2 {
                    self.endless_loop.get_or_insert(label);
                }
                return Err(Halt::EndlessLoop(self.endless_loop.unwrap_or(label)));
            }
        }
        Ok(())
    }

    fn assign(&mut self, variable: Reg, source: Reg, is_wide: bool, is_last_use: bool) {
        if self.state.is_followed.get() {
            for observer in &mut self.observers {
                observer.assign(&self.state, variable, source);
            }
        }
        let MachineState { registers, active, .. } = &mut self.state;
        let Ok([variable, source]) =
            registers.get_disjoint_mut([variable as usize, source as usize])
        else {
            return;
        };
        if active.count() == variable.declared_lanes {
            match source.uniform() {
                Some(bits) => variable.set_uniform(bits),
                None if is_last_use => variable.take_from(source),
                None => variable.copy_from(source, active.range(), is_wide),
            }
        } else if variable.uniform().is_none() || variable.uniform() != source.uniform() {
            variable.spread(is_wide);
            for run in active.runs() {
                variable.copy_from(source, run, is_wide);
            }
        }
    }

    pub(super) fn write_id(&self, source: IdSource, output: &mut Register) {
        let job = self.state.job;
        let threads = self.local_size.product() as usize;
        let first_group = self.state.batch * job.groups_per_batch;
        match source {
            IdSource::GroupSize(axis) => output.set_uniform(self.local_size[axis]),
            IdSource::Local(axis) if self.local_size[axis] == 1 => output.set_uniform(0),
            IdSource::Local(axis) => {
                let ids = &self.local_ids[axis];
                output.lanes_mut()[..ids.len()].copy_from_slice(ids);
            }
            IdSource::Index => {
                for group in output.lanes_mut::<u32>().chunks_mut(threads) {
                    group.iter_mut().zip(0..).for_each(|(lane, index)| *lane = index);
                }
            }
            IdSource::Group(axis)
                if job.groups_per_batch == 1 || job.launch.groups()[axis] == 1 =>
            {
                output.set_uniform(job.group(first_group)[axis]);
            }
            IdSource::Group(axis) => {
                let counts = job.launch.groups().0;
                for (lanes, number) in
                    output.lanes_mut::<u32>().chunks_mut(threads).zip(first_group..)
                {
                    lanes.fill(unflatten(number, counts)[axis] as u32);
                }
            }
        }
    }
}
