//! Arithmetic across the lanes. Inactive lanes between active ones are computed too, and ignored.

use std::ops::Range;

use super::control::Machine;
use super::register::Register;
use super::{across, sample};
use crate::arithmetic::{self, BinaryUser, Lane, One, Two, UnaryUser};
use crate::ir::{Compute, Op};
use crate::scalar::Scalar;

struct EachOne<'a> {
    output: &'a mut Register,
    input: &'a Register,
    lanes: Range<usize>,
}

impl UnaryUser for EachOne<'_> {
    type Output = ();

    fn with<A: Lane, R: Lane>(self, operation: impl Fn(A) -> R) {
        let inputs = &self.input.lanes::<A>()[self.lanes.clone()];
        for (output, &input) in self.output.lanes_mut::<R>()[self.lanes].iter_mut().zip(inputs) {
            *output = operation(input);
        }
    }
}

struct EachTwo<'a> {
    output: &'a mut Register,
    left: &'a Register,
    right: &'a Register,
    lanes: Range<usize>,
}

impl BinaryUser for EachTwo<'_> {
    type Output = ();

    /// The left one has been spread.
    fn with<A: Lane, R: Lane>(self, operation: impl Fn(A, A) -> R) {
        let outputs = self.output.lanes_mut::<R>()[self.lanes.clone()].iter_mut();
        let pairs = outputs.zip(&self.left.lanes::<A>()[self.lanes.clone()]);
        if let Some(right) = self.right.uniform().map(A::of_bits) {
            for (output, &left) in pairs {
                *output = operation(left, right);
            }
        } else {
            for ((output, &left), &right) in pairs.zip(&self.right.lanes::<A>()[self.lanes]) {
                *output = operation(left, right);
            }
        }
    }
}

impl Machine<'_, '_> {
    pub(super) fn compute(&mut self, compute: &Compute) {
        if compute.watch.is_some() || self.state.is_followed.get() {
            for observer in &mut self.observers {
                observer.compute(&self.state, compute);
            }
        }
        let registers = &mut self.state.registers;
        let [first, second, _] = compute.inputs.map(|reg| reg as usize);
        let uniform = match compute.op {
            Op::Unary(op, num) => {
                registers[first].uniform().map(|a| arithmetic::unary(op, num, One(a)))
            }
            Op::Convert(from, to) => {
                registers[first].uniform().map(|a| arithmetic::convert(from, to, One(a)))
            }
            Op::Binary(op, num) => {
                match (registers[first].uniform(), registers[second].uniform()) {
                    (Some(a), Some(b)) => Some(arithmetic::binary(op, num, Two(a, b))),
                    _ => None,
                }
            }
            _ => None,
        };
        match uniform {
            Some(bits) => registers[compute.output as usize].set_uniform(bits),
            None => {
                let mut output = std::mem::take(&mut registers[compute.output as usize]);
                self.compute_lanes(compute, &mut output);
                self.state.registers[compute.output as usize] = output;
            }
        }
    }

    #[inline(never)]
    fn compute_lanes(&mut self, compute: &Compute, output: &mut Register) {
        let state = &mut self.state;
        let registers = &mut state.registers;
        let lanes = state.active.range();
        let [first, second, third] = compute.inputs.map(|reg| reg as usize);
        match compute.op {
            Op::Unary(op, num) => {
                arithmetic::unary(op, num, EachOne { output, input: &registers[first], lanes })
            }
            Op::Convert(from, to) => {
                arithmetic::convert(from, to, EachOne { output, input: &registers[first], lanes })
            }
            Op::Binary(op, num) => {
                let swaps = registers[first].uniform().is_some() && op.commutes();
                let [left, right] = if swaps { [second, first] } else { [first, second] };
                registers[left].spread(num.is_wide());
                arithmetic::binary(
                    op,
                    num,
                    EachTwo { output, left: &registers[left], right: &registers[right], lanes },
                );
            }
            Op::Declare { is_wide } => {
                copy(output, &registers[first], lanes, is_wide);
                output.declared_lanes = state.active.count();
            }
            Op::Copy { is_wide } => {
                copy(output, &registers[first], lanes, is_wide);
                output.declared_lanes = 0;
            }
            Op::Select { is_wide } => {
                if let Some(condition) = registers[first].uniform() {
                    return copy(
                        output,
                        &registers[if condition != 0 { second } else { third }],
                        lanes,
                        is_wide,
                    );
                }
                registers[second].spread(is_wide);
                registers[third].spread(is_wide);
                let operands = [first, second, third].map(|reg| &registers[reg]);
                if is_wide {
                    select::<u64>(output, operands, lanes)
                } else {
                    select::<u32>(output, operands, lanes)
                }
            }
            Op::Id(source) => self.write_id(source, output),
            Op::Sample(num, number) => {
                let scalar = if num.is_float() { Scalar::F32 } else { Scalar::U32 };
                let turn = self.samples.entry(number).and_modify(|turn| *turn += 1).or_default();
                let seed = [state.batch as u32, number, *turn]
                    .into_iter()
                    .fold(1, |seed, part| sample::hash(seed ^ part));
                self.steps += 8 * lanes.len() as u64;
                for lane in lanes {
                    // Never zero, as it may be a step or a divisor.
                    let fraction = sample::fraction(seed.wrapping_add(lane as u32)).max(0.0625);
                    output.set_bits(lane, num.is_wide(), sample::number(scalar, fraction));
                }
            }
            Op::Across(kind, num) => {
                self.steps += 8 * lanes.len() as u64;
                let operands = [
                    &registers[first],
                    &registers[if compute.op.arity() == 2 { second } else { first }],
                ];
                across::compute(kind, num, operands, output, &state.active, state.job.wave);
            }
        }
    }
}

fn copy(output: &mut Register, input: &Register, lanes: Range<usize>, is_wide: bool) {
    match input.uniform() {
        Some(bits) => output.set_uniform(bits),
        None => output.copy_from(input, lanes, is_wide),
    }
}

fn select<T: Lane>(
    output: &mut Register,
    [condition, then, otherwise]: [&Register; 3],
    lanes: Range<usize>,
) {
    let choices =
        then.lanes::<T>()[lanes.clone()].iter().zip(&otherwise.lanes::<T>()[lanes.clone()]);
    let conditions = &condition.lanes::<u32>()[lanes.clone()];
    for ((output, &condition), (&then, &otherwise)) in
        output.lanes_mut()[lanes].iter_mut().zip(conditions).zip(choices)
    {
        *output = if condition != 0 { then } else { otherwise };
    }
}
