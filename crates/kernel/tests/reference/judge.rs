//! What a kernel should give, worked out from the threads' traces by the rules alone. It keeps every
//! access, and holds each against every other of the same element.

use std::collections::BTreeMap;

use threadgrid_kernel::finding::FindingKind;
use threadgrid_model::Api;

use crate::trace::{Access, Action, Operand, Trace, trace};
use crate::tree::*;

/// By kind and array. A barrier has no array.
pub type Counts = BTreeMap<(FindingKind, Option<String>), u64>;

pub struct Verdict {
    pub counts: Counts,
    /// "A read that races with its write is a race instead" leaves one case open: an element with
    /// several early reads, of which only some race, or which race only with an atomic. It is a race
    /// for sure, and may count as uninitialised too. These are such elements.
    pub undecided: Counts,
    /// Where some threads miss a barrier unexcused, nothing says what it orders. The counts then
    /// leave out races and uninitialised reads.
    pub is_order_defined: bool,
    /// Whether two accesses meet, legally or not, in an order that decides the result.
    pub depends_on_order: bool,
    /// The buffers that are written, if no order of the threads could make them differ.
    pub contents: Option<BTreeMap<String, Vec<f64>>>,
}

pub fn judge(kernel: &Kernel) -> Verdict {
    let mut counts = Counts::new();
    let mut undecided = Counts::new();
    let mut is_order_defined = true;
    let mut accesses = Vec::new();
    for group in 0..kernel.group_count() {
        let threads = 0..kernel.group_threads();
        let traces: Vec<Trace> = threads.map(|thread| trace(kernel, group, thread)).collect();
        if traces.iter().any(|trace| trace.barriers != traces[0].barriers) {
            *counts.entry((FindingKind::DivergentBarrier, None)).or_default() += 1;
        }
        let most = traces.iter().map(|trace| &trace.barriers).max_by_key(|all| all.len()).unwrap();
        is_order_defined &= traces.iter().all(|trace| {
            trace.barriers == *most || (trace.is_excused && most.starts_with(&trace.barriers))
        });
        for wave in traces.chunks(kernel.wave as usize) {
            is_order_defined &= wave.iter().all(|lane| lane.wave_barriers == wave[0].wave_barriers);
        }
        accesses.extend(traces.into_iter().flat_map(|trace| trace.accesses));
    }

    let mut depends_on_order = false;
    for (id, array) in kernel.arrays.iter().enumerate() {
        let mut count = |kind| *counts.entry((kind, Some(array.name.clone()))).or_default() += 1;
        let mut by_element = vec![Vec::new(); array.elements() as usize];
        for access in accesses.iter().filter(|access| access.array == id) {
            if let Some(element) = access.element {
                by_element[element as usize].push(access);
                continue;
            }
            if access.reads() {
                count(FindingKind::OutOfBoundsRead);
            }
            if access.writes() {
                count(FindingKind::OutOfBoundsWrite);
            }
        }
        let is_output = array.memory == Memory::Buffer && array.is_written && !array.is_read;
        for accesses in &by_element {
            let element = History { kernel, array, accesses };
            if is_output && accesses.is_empty() {
                count(FindingKind::Unwritten);
            }
            if !is_order_defined {
                continue;
            }
            if element.any_pair(History::is_race) {
                count(FindingKind::Race);
            }
            let early_reads = element.early_reads();
            if early_reads.iter().any(|&read| read != EarlyRead::RacesWithStore) {
                if early_reads.iter().all(|&read| read == EarlyRead::Alone) {
                    count(FindingKind::UninitialisedRead);
                } else {
                    let key = (FindingKind::UninitialisedRead, Some(array.name.clone()));
                    *undecided.entry(key).or_default() += 1;
                }
            }
            depends_on_order |= element.any_pair(History::depends_on_order);
        }
    }
    let has_one_result = is_order_defined
        && !depends_on_order
        && counts.keys().all(|(kind, _)| *kind == FindingKind::Unwritten);
    let contents = if has_one_result { Some(replay(kernel, accesses)) } else { None };
    Verdict { counts, undecided, is_order_defined, depends_on_order, contents }
}

/// All accesses of one element. In shared memory that is one element in each group.
struct History<'a> {
    kernel: &'a Kernel,
    array: &'a Array,
    accesses: &'a [&'a Access],
}

impl History<'_> {
    fn any_pair(&self, test: impl Fn(&Self, &Access, &Access) -> bool) -> bool {
        let accesses = self.accesses;
        (0..accesses.len()).any(|at| accesses[..at].iter().any(|one| test(self, one, accesses[at])))
    }

    fn happens_before(&self, first: &Access, second: &Access) -> bool {
        if first.group != second.group {
            return false;
        }
        if first.thread == second.thread {
            return first.order < second.order;
        }
        let is_same_wave = first.thread / self.kernel.wave == second.thread / self.kernel.wave;
        let by_group = first.seen_after_barriers.is_some_and(|n| second.passed.barriers >= n);
        let by_wave =
            first.seen_after_wave_barriers.is_some_and(|n| second.passed.wave_barriers >= n);
        by_group || (is_same_wave && by_wave)
    }

    /// Whether both touch the same memory, one writes, and either could come first.
    fn conflict(&self, one: &Access, other: &Access) -> bool {
        let is_same_array = self.array.memory == Memory::Buffer || one.group == other.group;
        let is_same_thread = one.group == other.group && one.thread == other.thread;
        let is_indivisible = self.kernel.api == Api::Wgsl && self.array.element == Element::Vector;
        let overlap = is_indivisible || one.members.clone().any(|at| other.members.contains(&at));
        is_same_array
            && !is_same_thread
            && overlap
            && (one.writes() || other.writes())
            && !self.happens_before(one, other)
            && !self.happens_before(other, one)
    }

    fn is_atomic(&self, access: &Access) -> bool {
        self.array.element == Element::Atomic || matches!(access.action, Action::Atomic(..))
    }

    fn is_race(&self, one: &Access, other: &Access) -> bool {
        // Direct3D lets a load meet an atomic anywhere, and a store meet one in a buffer.
        let may_meet_atomic = |plain: &Access| {
            self.kernel.api == Api::Hlsl && (!plain.writes() || self.array.memory == Memory::Buffer)
        };
        let is_allowed = match (self.is_atomic(one), self.is_atomic(other)) {
            (true, true) => true,
            (true, false) => may_meet_atomic(other),
            (false, true) => may_meet_atomic(one),
            (false, false) => false,
        };
        !is_allowed && self.conflict(one, other)
    }

    fn depends_on_order(&self, one: &Access, other: &Access) -> bool {
        match (one.action, other.action) {
            (Action::Atomic(first, _), Action::Atomic(second, _)) if first == second => false,
            _ => self.conflict(one, other),
        }
    }

    /// One for each read of a member that no write comes before.
    fn early_reads(&self) -> Vec<EarlyRead> {
        let mut early_reads = Vec::new();
        if self.array.memory != Memory::Shared || self.kernel.api == Api::Wgsl {
            return early_reads;
        }
        for read in self.accesses.iter().filter(|access| access.reads()) {
            for member in read.members.clone() {
                let mut writes = self.accesses.to_vec();
                writes.retain(|write| write.writes() && write.members.contains(&member));
                if writes.iter().any(|write| self.happens_before(write, read)) {
                    continue;
                }
                writes.retain(|write| self.is_race(write, read));
                early_reads.push(if writes.is_empty() {
                    EarlyRead::Alone
                } else if writes.iter().all(|write| write.reads()) {
                    EarlyRead::RacesWithAtomic
                } else {
                    EarlyRead::RacesWithStore
                });
            }
        }
        early_reads
    }
}

#[derive(Clone, Copy, PartialEq)]
enum EarlyRead {
    Alone,
    RacesWithAtomic,
    RacesWithStore,
}

/// Carries out the accesses in one order that the barriers allow: a thread at a time between them.
fn replay(kernel: &Kernel, mut accesses: Vec<Access>) -> BTreeMap<String, Vec<f64>> {
    accesses.sort_by_key(|access| (access.group, access.passed, access.thread, access.order));
    let mut memory: Vec<Vec<u32>> = kernel.arrays.iter().map(starting_contents).collect();
    for group in accesses.chunk_by(|one, other| one.group == other.group) {
        for (array, contents) in kernel.arrays.iter().zip(&mut memory) {
            if array.memory == Memory::Shared {
                *contents = starting_contents(array);
            }
        }
        let first_id = group[0].group * kernel.group_threads();
        let ids = first_id..first_id + kernel.group_threads();
        let mut variables: Vec<[u32; VARIABLES]> = ids.map(|id| [id; VARIABLES]).collect();
        let mut fetched = Vec::new();
        for access in group {
            let members = kernel.arrays[access.array].element.members();
            let start = access.element.unwrap() as usize * members;
            let target = &mut memory[access.array][start..][access.members.clone()];
            perform(access.action, target, &mut variables[access.thread as usize], &mut fetched);
        }
    }
    let mut buffers = BTreeMap::new();
    for (array, contents) in kernel.arrays.iter().zip(memory) {
        if array.memory == Memory::Buffer && array.is_written {
            buffers.insert(array.name.clone(), contents.into_iter().map(f64::from).collect());
        }
    }
    buffers
}

/// A ramp in a buffer that is read. Only WGSL may read the zeros in shared memory.
fn starting_contents(array: &Array) -> Vec<u32> {
    let members = array.element.members() as u32;
    let scalars = 0..array.elements() * members;
    let is_ramp = array.memory == Memory::Buffer && array.is_read;
    scalars.map(|at| if is_ramp { at / members } else { 0 }).collect()
}

fn perform(action: Action, target: &mut [u32], variables: &mut [u32], fetched: &mut Vec<u32>) {
    let value = |operand: Operand| variables[operand.variable].wrapping_add(operand.plus);
    match action {
        Action::Load(into) => {
            variables[into] = variables[into].wrapping_mul(31).wrapping_add(target[0]);
        }
        Action::Store(operand) => target[0] = value(operand),
        Action::Fetch => *fetched = target.to_vec(),
        Action::StoreFetched(None) => target.copy_from_slice(fetched),
        Action::StoreFetched(Some(operand)) => target[0] = fetched[0].wrapping_add(value(operand)),
        Action::Atomic(operator, operand) => {
            target[0] = match operator {
                AtomicOperator::Add => target[0].wrapping_add(value(operand)),
                AtomicOperator::Max => target[0].max(value(operand)),
                AtomicOperator::Xor => target[0] ^ value(operand),
            };
        }
    }
}
