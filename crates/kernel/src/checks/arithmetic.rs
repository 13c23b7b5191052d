//! A zero divisor or a signed overflow, whose result reaches an address.
//!
//! When an operation goes wrong for a lane, that is held. It counts once the same lane makes an
//! access that the result flows into. So `int i = n / d; if (d != 0) out[i] = 1;` is no finding.

use std::collections::BTreeMap;

use super::check::{Check, Conclusions};
use super::tally::{Occurrence, Tally};
use crate::arithmetic::{BinaryOp, Lane, Num};
use crate::finding::{Cause, Evidence, FindingKind};
use crate::flow::Downstream;
use crate::ir::{Compute, Operation, OperationId};
use crate::machine::{AccessEvent, Job, MachineState, Observer, Register};
use crate::syntax::ast::sign_of;

#[derive(Clone, Copy, Default)]
struct Held {
    times: u64,
    operands: (u64, u64),
}

/// An operation that has gone wrong at some time.
struct Suspect {
    downstream: Downstream,
    /// By lane.
    held: Vec<Held>,
    holds_any: bool,
}

pub struct Arithmetic {
    suspects: BTreeMap<OperationId, Suspect>,
    /// For each resource.
    tallies: Vec<Tally>,
}

impl Arithmetic {
    pub fn new(job: &Job) -> Self {
        Self {
            suspects: BTreeMap::new(),
            tallies: job.program.resources.iter().map(|_| Tally::default()).collect(),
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
    let lanes = state.active.range();
    if op.is_division() {
        let is_risky = |divisor: u64| divisor == 0 || num.integer(divisor) == -1;
        return right.uniform().map_or_else(
            || lanes.into_iter().any(|lane| is_risky(right.bits(lane, num.is_wide()))),
            is_risky,
        );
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
    fn begin_batch(&mut self, _: &MachineState) {
        for suspect in self.suspects.values_mut().filter(|suspect| suspect.holds_any) {
            suspect.held.fill(Held::default());
            suspect.holds_any = false;
        }
    }

    fn operation(&mut self, state: &MachineState, id: OperationId, compute: &Compute) {
        let operation = &state.job.program.operations[id];
        let left = &state.registers[compute.inputs[0] as usize];
        let right = &state.registers[compute.inputs[1] as usize];
        let holds_any = self.suspects.get(&id).is_some_and(|suspect| suspect.holds_any);
        if !holds_any && !may_go_wrong(state, operation, left, right) {
            return;
        }
        let suspect = self.suspects.entry(id).or_insert_with(|| Suspect {
            downstream: state.job.dataflow.downstream(id),
            held: vec![Held::default(); state.job.width()],
            holds_any: false,
        });
        let is_wide = operation.num.is_wide();
        for lane in state.active.lanes() {
            let held = &mut suspect.held[lane];
            if !suspect.downstream.feeds_itself {
                held.times = 0;
            }
            let operands = (left.bits(lane, is_wide), right.bits(lane, is_wide));
            if operation.op.goes_wrong(operation.num, operands.0, operands.1) {
                *held = Held { times: held.times + 1, operands };
                suspect.holds_any = true;
            }
        }
    }

    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        for (&id, suspect) in &mut self.suspects {
            if !suspect.holds_any
                || suspect.downstream.sites.binary_search(&event.access.site).is_err()
            {
                continue;
            }
            let Operation { op, num, line, origins } = state.job.program.operations[id];
            let tally = &mut self.tallies[event.site.resource];
            let mut first = None;
            for lane in state.active.lanes() {
                let held = std::mem::take(&mut suspect.held[lane]);
                tally.count += held.times;
                if held.times > 0 {
                    first = first.or(Some((lane as u16, held.operands)));
                }
            }
            let Some((lane, (left, right))) = first else { continue };
            let rules = &state.job.rules;
            let (effect, cause) = if op.is_division() && right == 0 {
                (rules.zero_divisor, Cause::ZeroDivisor)
            } else {
                (rules.signed_overflow, Cause::SignedOverflow)
            };
            let doubt = (origins | event.site.guard_origins).doubt();
            tally.note(
                Occurrence::new(state, effect, doubt),
                &[line, event.site.span.line],
                || {
                    let operation =
                        format!("{} {} {}", num.format(left), sign_of(op), num.format(right));
                    (
                        Evidence::BadArithmetic {
                            line,
                            operation,
                            touch: state.touch(state.moment(event, lane)),
                        },
                        cause,
                    )
                },
            );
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
