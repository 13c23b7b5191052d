//! A zero divisor or a signed overflow, whose result reaches an address.
//!
//! When an operation goes wrong for a lane, its result is stained. From then on the check follows
//! every instruction, and a stain spreads to whatever is computed from it. It counts once it is in
//! an index. So `int i = n / d; if (d == 0) i = 0; out[i] = 1;` is no finding.

use std::collections::HashMap;

use super::check::{Check, Conclusions};
use super::tally::{Occurrence, Tally};
use crate::arithmetic::{BinaryOp, Lane, Num};
use crate::finding::{Cause, Evidence, FindingKind};
use crate::interpreter::{AccessEvent, Job, MachineState, Observer, Register};
use crate::ir::{Compute, Op, Operation, OperationId, Reg, ResourceId};

/// Following an instruction lane by lane costs this many steps for each.
const STEPS_PER_LANE: u64 = 8;

/// One time that an operation went wrong for one lane.
#[derive(Clone, Copy)]
struct Stain {
    operation: OperationId,
    /// Tells the times apart, so that each counts once.
    serial: u64,
    operands: (u64, u64),
}

pub struct Arithmetic {
    /// By lane, for each register that has any.
    stains: HashMap<Reg, Vec<Option<Stain>>>,
    /// By lane and address. Only a thread's own memory is sure to give a value back to that thread.
    in_memory: HashMap<(ResourceId, u16, u32), Stain>,
    serial: u64,
    last_counted: HashMap<(OperationId, usize), u64>,
    /// For each resource.
    tallies: Vec<Tally>,
}

impl Arithmetic {
    pub fn new(job: &Job) -> Self {
        Self {
            stains: HashMap::new(),
            in_memory: HashMap::new(),
            serial: 0,
            last_counted: HashMap::new(),
            tallies: job.program.resources.iter().map(|_| Tally::default()).collect(),
        }
    }

    fn stain(&self, reg: Reg, lane: usize) -> Option<Stain> {
        self.stains.get(&reg)?[lane]
    }

    fn set(&mut self, state: &MachineState, reg: Reg, stains: Vec<Option<Stain>>) {
        state.charge(STEPS_PER_LANE * stains.len() as u64);
        if stains.iter().any(Option::is_some) {
            self.stains.insert(reg, stains);
            state.is_followed.set(true);
        } else {
            self.stains.remove(&reg);
        }
    }

    fn report(&mut self, state: &MachineState, event: &AccessEvent, lane: usize, stain: Stain) {
        let Operation { op, sign, num, line, origins } =
            state.job.program.operations[stain.operation];
        let tally = &mut self.tallies[event.site.resource];
        if self.last_counted.insert((stain.operation, lane), stain.serial) == Some(stain.serial) {
            return;
        }
        tally.count += 1;
        let (left, right) = stain.operands;
        let rules = &state.job.rules;
        let (effect, cause) = if op.is_division() && right == 0 {
            (rules.zero_divisor, Cause::ZeroDivisor)
        } else {
            (rules.signed_overflow, Cause::SignedOverflow)
        };
        let doubt = (origins | event.site.guard_origins).doubt();
        tally.note(Occurrence::new(state, effect, doubt), &[line, event.site.span.line], || {
            let operation = format!("{} {sign} {}", num.format(left), num.format(right));
            let touch = state.touch(state.moment(event, lane as u16));
            (Evidence::BadArithmetic { line, operation, touch }, cause)
        });
    }

    fn follow_into_memory(&mut self, state: &MachineState, event: &AccessEvent) {
        let places = event.lanes.iter().zip(event.addresses);
        for (position, &(offset, _)) in event.site.parts.iter().enumerate() {
            let key = |lane: u16, address: u32| (event.site.resource, lane, address + offset);
            if let Some(&input) = event.access.inputs.get(position) {
                for (&lane, &address) in places.clone() {
                    match self.stain(input, lane.into()) {
                        Some(stain) => self.in_memory.insert(key(lane, address), stain),
                        None => self.in_memory.remove(&key(lane, address)),
                    };
                }
            } else if let Some(&Some(output)) = event.access.outputs.get(position) {
                let mut stains = vec![None; state.job.width()];
                for (&lane, &address) in places.clone() {
                    stains[usize::from(lane)] = self.in_memory.get(&key(lane, address)).copied();
                }
                self.set(state, output, stains);
            }
        }
    }
}

/// A quick look at all the lanes in range. It says no only if none of them goes wrong.
fn may_go_wrong(
    state: &MachineState,
    operation: &Operation,
    left: &Register,
    right: &Register,
) -> bool {
    let Operation { op, num, .. } = *operation;
    if let (Some(left), Some(right)) = (left.uniform(), right.uniform()) {
        return op.goes_wrong(num, left, right);
    }
    let mut lanes = state.active.range();
    if op.is_division() {
        let is_risky = |divisor: u64| divisor == 0 || num.integer(divisor) == -1;
        return right
            .uniform()
            .map_or_else(|| lanes.any(|lane| is_risky(right.bits(lane, num.is_wide()))), is_risky);
    }
    // The bits that the largest magnitude takes.
    let width = |register: &Register| {
        let magnitudes = match (register.uniform(), num) {
            (Some(bits), _) => num.integer(bits).unsigned_abs() as u64,
            (None, Num::I32) => register.lanes::<i32>()[lanes.clone()]
                .iter()
                .fold(0, |all, n| all | n.unsigned_abs())
                .bits(),
            (None, _) => register.lanes::<i64>()[lanes.clone()]
                .iter()
                .fold(0, |all, n| all | n.unsigned_abs()),
        };
        64 - magnitudes.leading_zeros()
    };
    let needed = if op == BinaryOp::Multiply {
        width(left) + width(right)
    } else {
        width(left).max(width(right)) + 1
    };
    needed > if num.is_wide() { 63 } else { 31 }
}

impl Observer for Arithmetic {
    fn begin_batch(&mut self, state: &MachineState) {
        if state.is_followed.take() {
            self.stains.clear();
            self.in_memory.clear();
        }
    }

    fn compute(&mut self, state: &MachineState, compute: &Compute) {
        let inputs = &compute.inputs[..compute.op.arity()];
        let register = |position: usize| &state.registers[compute.inputs[position] as usize];
        let operations = &state.job.program.operations;
        let suspect = compute
            .watch
            .filter(|&id| may_go_wrong(state, &operations[id], register(0), register(1)));
        if suspect.is_none()
            && (self.stains.is_empty() || !inputs.iter().any(|reg| self.stains.contains_key(reg)))
        {
            if !self.stains.is_empty() {
                self.stains.remove(&compute.output);
            }
            return;
        }
        self.serial += 1;
        let sources: Vec<_> = inputs.iter().map(|reg| self.stains.get(reg)).collect();
        let mut stains = vec![None; state.job.width()];
        for lane in state.active.lanes() {
            let from = |position: usize| sources[position]?[lane];
            stains[lane] = match compute.op {
                // A condition chooses between values, and is not itself a part of the result.
                Op::Select { .. } => from(if register(0).bits(lane, false) != 0 { 1 } else { 2 }),
                _ => (0..inputs.len()).find_map(from),
            };
            if let Some(operation) = suspect {
                let Operation { op, num, .. } = operations[operation];
                let operands =
                    (register(0).bits(lane, num.is_wide()), register(1).bits(lane, num.is_wide()));
                if op.goes_wrong(num, operands.0, operands.1) {
                    stains[lane] = Some(Stain { operation, serial: self.serial, operands });
                }
            }
        }
        self.set(state, compute.output, stains);
    }

    fn assign(&mut self, state: &MachineState, variable: Reg, source: Reg) {
        if variable == source
            || (!self.stains.contains_key(&variable) && !self.stains.contains_key(&source))
        {
            return;
        }
        let mut stains =
            self.stains.remove(&variable).unwrap_or_else(|| vec![None; state.job.width()]);
        for lane in state.active.lanes() {
            stains[lane] = self.stain(source, lane);
        }
        self.set(state, variable, stains);
    }

    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        if !state.is_followed.get() {
            return;
        }
        for &index in &event.access.indices {
            if event.site.is_confined || !self.stains.contains_key(&index) {
                continue;
            }
            state.charge(4 * STEPS_PER_LANE * state.active.count() as u64);
            for lane in state.active.lanes() {
                if let Some(stain) = self.stain(index, lane) {
                    self.report(state, event, lane, stain);
                }
            }
        }
        for output in event.access.outputs.iter().flatten() {
            self.stains.remove(output);
        }
        if state.job.program.resources[event.site.resource].is_private() {
            self.follow_into_memory(state, event);
        }
    }
}

impl Check for Arithmetic {
    fn conclude(self: Box<Self>, job: &Job, conclusions: &mut Conclusions) {
        for (id, tally) in self.tallies.into_iter().enumerate() {
            tally.conclude(FindingKind::BadArithmetic, Some(id), job, conclusions);
        }
    }
}
