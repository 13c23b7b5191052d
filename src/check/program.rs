//! Runs a formula on a batch of threads at a time, which spreads the cost of interpreting it.

use crate::model::Extent;
use crate::syntax::expr::Binary;
use crate::syntax::token::Span;

pub const LANES: usize = 512;
pub type Lanes = [u32; LANES];

/// The position of a step, and so of the values that it gave.
pub type Register = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    GlobalId(usize),
    Constant(u32),
    Binary(Binary, Register, Register),
    /// Condition, yes, no.
    Select(Register, Register, Register),
    /// Stops the run if a thread that is `live` has a `divisor` of zero.
    Trap {
        divisor: Register,
        live: Register,
        site: usize,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    steps: Vec<Step>,
    /// The divisions that can fail: whether each is in the guard, and where.
    pub sites: Vec<(bool, Span)>,
}

/// A thread that divided by zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trapped {
    pub site: usize,
    pub lane: usize,
}

impl Program {
    /// Reuses an equal step, so that naming a value twice costs nothing.
    pub fn push(&mut self, step: Step) -> Register {
        self.steps.iter().position(|known| *known == step).unwrap_or_else(|| {
            self.steps.push(step);
            self.steps.len() - 1
        })
    }

    pub fn constant(&self, register: Register) -> Option<u32> {
        match self.steps[register] {
            Step::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn cost(&self) -> usize {
        self.steps.len()
    }
}

pub struct Machine<'a> {
    program: &'a Program,
    pub registers: Vec<Lanes>,
    extent: [u64; 3],
    next: [u64; 3],
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, extent: Extent, first: [u64; 3]) -> Self {
        let registers = (0..program.steps.len())
            .map(|register| [program.constant(register).unwrap_or(0); LANES])
            .collect();
        Self { program, registers, extent: extent.to_array(), next: first }
    }

    /// Runs the next `count` threads, x changing fastest.
    pub fn run(&mut self, count: usize) -> Result<(), Trapped> {
        let first = self.next;
        for (register, step) in self.program.steps.iter().enumerate() {
            let (earlier, [out, ..]) = self.registers.split_at_mut(register) else { continue };
            match *step {
                Step::Constant(_) => {}
                Step::GlobalId(axis) => self.next = fill_ids(out, axis, first, self.extent, count),
                Step::Binary(operator, left, right) => {
                    binary(operator, out, &earlier[left], &earlier[right])
                }
                Step::Select(condition, yes, no) => {
                    let (condition, yes, no) = (&earlier[condition], &earlier[yes], &earlier[no]);
                    each(out, |lane| if condition[lane] != 0 { yes[lane] } else { no[lane] });
                }
                Step::Trap { divisor, live, site } => {
                    let fails =
                        |&lane: &usize| earlier[divisor][lane] == 0 && earlier[live][lane] != 0;
                    if let Some(lane) = (0..count).find(fails) {
                        return Err(Trapped { site, lane });
                    }
                }
            }
        }
        Ok(())
    }
}

/// Writes one axis of the IDs from `at` on, and returns the thread after them.
fn fill_ids(
    out: &mut Lanes,
    axis: usize,
    mut at: [u64; 3],
    extent: [u64; 3],
    count: usize,
) -> [u64; 3] {
    let mut lane = 0;
    while lane < count {
        let run = (extent[0] - at[0]).min((count - lane) as u64);
        let (end, increment) = ((lane + run as usize).min(LANES), u32::from(axis == 0));
        let mut value = at[axis] as u32;
        while lane < end {
            out[lane] = value;
            value = value.wrapping_add(increment);
            lane += 1;
        }
        at = match at {
            [x, y, z] if x + run < extent[0] => [x + run, y, z],
            [_, y, z] if y + 1 < extent[1] => [0, y + 1, z],
            [_, _, z] => [0, 0, z + 1],
        };
    }
    at
}

/// The page is built for size, where iterators are not inlined and loops not unrolled, so the
/// one hot loop is spelled out.
#[inline(always)]
fn each(out: &mut Lanes, value: impl Fn(usize) -> u32) {
    let mut lane = 0;
    while lane < LANES {
        out[lane] = value(lane);
        out[lane | 1] = value(lane | 1);
        out[lane | 2] = value(lane | 2);
        out[lane | 3] = value(lane | 3);
        lane += 4;
    }
}

/// Unsigned 32-bit arithmetic that wraps. A shift uses the low five bits of its amount.
fn binary(operator: Binary, out: &mut Lanes, left: &Lanes, right: &Lanes) {
    macro_rules! lanes {
        (|$a:ident, $b:ident| $value:expr) => {
            each(out, |lane| {
                let ($a, $b) = (left[lane], right[lane]);
                u32::from($value)
            })
        };
    }
    match operator {
        Binary::Multiply => lanes!(|a, b| a.wrapping_mul(b)),
        // A zero divisor either has been trapped, or is on a path that the thread does not take.
        Binary::Divide => lanes!(|a, b| a.checked_div(b).unwrap_or(0)),
        Binary::Remainder => lanes!(|a, b| a.checked_rem(b).unwrap_or(0)),
        Binary::Add => lanes!(|a, b| a.wrapping_add(b)),
        Binary::Subtract => lanes!(|a, b| a.wrapping_sub(b)),
        Binary::ShiftLeft => lanes!(|a, b| a.wrapping_shl(b)),
        Binary::ShiftRight => lanes!(|a, b| a.wrapping_shr(b)),
        Binary::Less => lanes!(|a, b| a < b),
        Binary::LessOrEqual => lanes!(|a, b| a <= b),
        Binary::Greater => binary(Binary::Less, out, right, left),
        Binary::GreaterOrEqual => binary(Binary::LessOrEqual, out, right, left),
        Binary::Equal => lanes!(|a, b| a == b),
        Binary::NotEqual => lanes!(|a, b| a != b),
        Binary::BitAnd => lanes!(|a, b| a & b),
        Binary::BitXor => lanes!(|a, b| a ^ b),
        Binary::BitOr => lanes!(|a, b| a | b),
        Binary::And => lanes!(|a, b| (a != 0) & (b != 0)),
        Binary::Or => lanes!(|a, b| a | b != 0),
    }
}
