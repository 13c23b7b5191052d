//! Loads, stores and atomics.

use std::ops::Range;

use super::control::Machine;
use super::job::Job;
use super::mask::Mask;
use super::observer::{AccessEvent, MachineState};
use super::register::Register;
use super::storage::Storage;
use crate::arithmetic::{self, BinaryUser, Lane, Two};
use crate::ir::{Access, AtomicOp, Site, SiteAction};
use crate::scalar::Scalar;

/// Works out where each lane's access goes, and which lanes are out of bounds.
pub struct Addresser {
    /// For each site, the stride and the bound of each index.
    limits: Vec<Vec<(u32, u32)>>,
    /// 0, 1, 2 and so on.
    every_lane: Vec<u16>,
    /// By lane.
    addresses: Vec<u32>,
    is_stray: Vec<u32>,
    /// Filled only if some lane is inactive or stray.
    kept_lanes: Vec<u16>,
    kept_addresses: Vec<u32>,
    strays: Vec<u16>,
}

impl Addresser {
    pub fn new(job: &Job) -> Self {
        Self {
            limits: job.program.sites.iter().map(|site| job.strides_and_bounds(site)).collect(),
            every_lane: (0..job.width() as u16).collect(),
            addresses: vec![0; job.width()],
            is_stray: vec![0; job.width()],
            kept_lanes: Vec::new(),
            kept_addresses: Vec::new(),
            strays: Vec::new(),
        }
    }

    fn resolve<'a>(
        &'a mut self,
        access: &'a Access,
        site: &'a Site,
        registers: &[Register],
        active: &Mask,
    ) -> AccessEvent<'a> {
        let range = active.range();
        let limits = &self.limits[access.site];
        let indices = access.indices.iter().zip(&site.indices).zip(limits);
        let indices = indices
            .map(|((&reg, index), &limit)| (&registers[reg as usize], index.num.is_wide(), limit));

        // A negative index has its top bit set, so it fails the same test as a large one.
        let mut base = site.offset;
        let mut are_all_stray = false;
        for (register, _, (stride, bound)) in indices.clone() {
            if let Some(index) = register.uniform() {
                base = base.wrapping_add((index as u32).wrapping_mul(stride));
                are_all_stray |= index >= bound.into();
            }
        }
        let varying = indices.filter(|(register, ..)| register.uniform().is_none());
        let addresses = &mut self.addresses[range.clone()];
        addresses.fill(base);
        let mut may_stray = are_all_stray;
        for (register, is_wide, limit) in varying.clone() {
            let add = if is_wide { add_index::<u64> } else { add_index::<u32> };
            may_stray |= add(addresses, register, range.clone(), limit);
        }

        self.strays.clear();
        let is_uniform = varying.clone().next().is_none();
        let mut event = AccessEvent {
            access,
            site,
            lanes: &[],
            addresses: &[],
            strays: &[],
            is_uniform,
            limits,
        };
        if !may_stray && active.is_dense() {
            event.lanes = &self.every_lane[range.clone()];
            event.addresses = &self.addresses[range];
            return event;
        }
        if may_stray {
            let is_stray = &mut self.is_stray[range.clone()];
            is_stray.fill(if are_all_stray { u32::MAX } else { 0 });
            for (register, is_wide, (_, bound)) in varying {
                let mark = if is_wide { mark_strays::<u64> } else { mark_strays::<u32> };
                mark(is_stray, register, range.clone(), bound);
            }
        }
        let stray = if may_stray { active.keeping(&self.is_stray) } else { Mask::default() };
        self.strays.extend(stray.lanes().map(|lane| lane as u16));
        self.kept_lanes.clear();
        self.kept_addresses.clear();
        for run in active.without(&stray).runs() {
            // Short runs are common, and a call to copy each would cost more than the copying.
            self.kept_lanes.extend(run.clone().map(|lane| lane as u16));
            self.kept_addresses.extend(run.map(|lane| self.addresses[lane]));
        }
        AccessEvent {
            lanes: &self.kept_lanes,
            addresses: &self.kept_addresses,
            strays: &self.strays,
            ..event
        }
    }
}

/// Returns whether any index in `lanes`, active or not, is out of bounds.
fn add_index<T: Lane + Ord>(
    addresses: &mut [u32],
    register: &Register,
    lanes: Range<usize>,
    (stride, bound): (u32, u32),
) -> bool {
    let mut highest = 0;
    let mut upper_halves = 0;
    for (address, index) in addresses.iter_mut().zip(&register.lanes::<T>()[lanes]) {
        let low = index.bits() as u32;
        *address = address.wrapping_add(low.wrapping_mul(stride));
        highest = highest.max(low);
        upper_halves |= (index.bits() >> 32) as u32;
    }
    highest >= bound || upper_halves != 0
}

fn mark_strays<T: Lane + Ord>(
    is_stray: &mut [u32],
    register: &Register,
    lanes: Range<usize>,
    bound: u32,
) {
    let bound = T::of_bits(bound.into());
    for (is_stray, &index) in is_stray.iter_mut().zip(&register.lanes::<T>()[lanes]) {
        *is_stray |= u32::from(index >= bound).wrapping_neg();
    }
}

impl Machine<'_, '_> {
    #[inline(never)]
    pub(super) fn access(&mut self, access: &Access) {
        let site = &self.state.job.program.sites[access.site];
        let event = self.addresser.resolve(access, site, &self.state.registers, &self.state.active);
        self.steps += ((4 + site.parts.len()) * event.lanes.len() + 32 * event.strays.len()) as u64;
        if site.writes() {
            self.steps += 8 * event.lanes.len() as u64;
        }
        for observer in &mut self.observers {
            observer.access(&self.state, &event);
        }
        let stale_reads = &mut self.stale_reads[site.resource];
        if let (Some(stale_reads), SiteAction::Store) = (&mut *stale_reads, site.action) {
            stale_reads.before_store(&self.state, &event);
        }
        let MachineState { registers, storages, clock, .. } = &mut self.state;
        let Some(storage) = storages.get_mut(site.resource) else { return };
        match site.action {
            SiteAction::Load => {
                for (&part, output) in site.parts.iter().zip(&access.outputs) {
                    if let Some(output) = output {
                        load(&event, storage, part, &mut registers[*output as usize]);
                    }
                }
                if let Some(stale_reads) = stale_reads {
                    stale_reads.after_load(&mut self.state, &event);
                }
            }
            SiteAction::Store => {
                for (&part, &input) in site.parts.iter().zip(&access.inputs) {
                    store(&event, storage, part, &mut registers[input as usize]);
                }
            }
            SiteAction::Atomic(op) => {
                clock.note_atomic();
                atomic(&event, op, storage, registers);
            }
        }
    }
}

/// Each lane that is in bounds, with the byte at which a part of its access lies.
pub(super) fn places<'a>(
    event: &AccessEvent<'a>,
    lane_stride: u32,
    offset: u32,
) -> impl Iterator<Item = (usize, usize)> + 'a {
    let place = move |(&lane, &address): (&u16, &u32)| {
        (usize::from(lane), (address + offset + u32::from(lane) * lane_stride) as usize)
    };
    event.lanes.iter().zip(event.addresses).map(place)
}

/// The lanes, if they are neighbours with one copy of the resource between them.
fn shared_run(event: &AccessEvent, storage: &Storage) -> Option<Range<usize>> {
    let run = usize::from(*event.lanes.first()?)..usize::from(*event.lanes.last()?) + 1;
    (run.len() == event.lanes.len() && storage.lane_stride == 0).then_some(run)
}

/// Whether a part is one whole word. Only a cast can put four bytes across two.
fn is_word(event: &AccessEvent, (offset, scalar): (u32, Scalar)) -> bool {
    let steps =
        event.limits.iter().fold(event.site.offset | offset, |all, &(stride, _)| all | stride);
    scalar.bytes() == 4 && steps.is_multiple_of(4)
}

#[inline(never)]
fn load(event: &AccessEvent, storage: &Storage, part: (u32, Scalar), output: &mut Register) {
    let (offset, scalar) = part;
    if event.is_uniform && storage.lane_stride == 0 {
        let first = event.addresses.first();
        return output.set_uniform(
            first.map_or(0, |address| storage.read((address + offset) as usize, scalar)),
        );
    }
    let is_wide = scalar.num().is_wide();
    let outputs = output.lanes_mut::<u32>();
    match (is_word(event, part), shared_run(event, storage)) {
        (true, Some(run)) => {
            gather(&storage.words[offset as usize / 4..], event.addresses, &mut outputs[run])
        }
        (true, None) => places(event, storage.lane_stride, offset)
            .for_each(|(lane, address)| outputs[lane] = storage.words[address / 4]),
        (false, _) if is_wide => places(event, storage.lane_stride, offset)
            .for_each(|(lane, address)| output.set_bits(lane, true, storage.read(address, scalar))),
        (false, _) => places(event, storage.lane_stride, offset)
            .for_each(|(lane, address)| outputs[lane] = storage.read(address, scalar) as u32),
    }
    for &lane in event.strays {
        output.set_bits(lane.into(), is_wide, 0);
    }
}

/// Four at a time, as a browser's compiler unrolls nothing.
fn gather(words: &[u32], addresses: &[u32], outputs: &mut [u32]) {
    let word = |address: u32| words[address as usize / 4];
    let (output_fours, output_rest) = outputs.as_chunks_mut::<4>();
    let (address_fours, address_rest) = addresses.as_chunks::<4>();
    for (outputs, &[a, b, c, d]) in output_fours.iter_mut().zip(address_fours) {
        *outputs = [word(a), word(b), word(c), word(d)];
    }
    for (output, &address) in output_rest.iter_mut().zip(address_rest) {
        *output = word(address);
    }
}

#[inline(never)]
fn store(event: &AccessEvent, storage: &mut Storage, part: (u32, Scalar), input: &mut Register) {
    let (offset, scalar) = part;
    let is_wide = scalar.num().is_wide();
    input.spread(is_wide);
    let inputs = input.lanes::<u32>();
    match (is_word(event, part), shared_run(event, storage)) {
        (true, Some(run)) => {
            let words = &mut storage.words[offset as usize / 4..];
            inputs[run]
                .iter()
                .zip(event.addresses)
                .for_each(|(&word, &address)| words[address as usize / 4] = word);
        }
        (true, None) => places(event, storage.lane_stride, offset)
            .for_each(|(lane, address)| storage.words[address / 4] = inputs[lane]),
        (false, _) => places(event, storage.lane_stride, offset)
            .for_each(|(lane, address)| storage.write(address, scalar, input.bits(lane, is_wide))),
    }
}

/// A plain operation on whole words whose old values nobody wants, as in a histogram.
struct EachWord<'a> {
    event: &'a AccessEvent<'a>,
    storage: &'a mut Storage,
    operand: &'a Register,
}

impl BinaryUser for EachWord<'_> {
    type Output = ();

    fn with<A: Lane, R: Lane>(self, operation: impl Fn(A, A) -> R) {
        let operands = self.operand.lanes::<A>();
        for (lane, address) in places(self.event, self.storage.lane_stride, 0) {
            let word = &mut self.storage.words[address / 4];
            *word = operation(A::of_bits((*word).into()), operands[lane]).bits() as u32;
        }
    }
}

/// The lanes take their turns in order.
#[inline(never)]
fn atomic(event: &AccessEvent, op: AtomicOp, storage: &mut Storage, registers: &mut [Register]) {
    let (offset, scalar) = event.site.parts[0];
    let num = scalar.num();
    let output = event.access.outputs[0].map(|reg| reg as usize);
    if let (AtomicOp::Apply(op), None, true) = (op, output, is_word(event, (offset, scalar))) {
        let operand = &mut registers[event.access.inputs[0] as usize];
        operand.spread(false);
        return arithmetic::binary(op, num, EachWord { event, storage, operand });
    }
    for (lane, address) in places(event, storage.lane_stride, offset) {
        let operand = |position: usize| {
            registers[event.access.inputs[position] as usize].bits(lane, num.is_wide())
        };
        let old = storage.read(address, scalar);
        let new = match op {
            AtomicOp::Apply(op) => arithmetic::binary(op, num, Two(old, operand(0))),
            AtomicOp::Load => old,
            AtomicOp::Store | AtomicOp::Exchange => operand(0),
            AtomicOp::CompareExchange if old == operand(1) => operand(0),
            AtomicOp::CompareExchange => old,
            AtomicOp::Increment if old >= operand(0) => 0,
            AtomicOp::Increment => old + 1,
            AtomicOp::Decrement if old == 0 || old > operand(0) => operand(0),
            AtomicOp::Decrement => old - 1,
        };
        storage.write(address, scalar, new);
        if let Some(output) = output {
            registers[output].set_bits(lane, num.is_wide(), old);
        }
    }
    if let Some(output) = output {
        for &lane in event.strays {
            registers[output].set_bits(lane.into(), num.is_wide(), 0);
        }
    }
}
