//! Writes scalar instructions, and works out at once whatever is constant.

use threadgrid_model::{Axis, PerAxis};

use crate::arithmetic::{self, BinaryOp, Num, One, Two, UnaryOp};
use crate::ir::{Compute, Constant, IdSource, Instruction, Op, Operation, Origins, Program, Reg};
use crate::scalar::Scalar;
use crate::syntax::ast::sign_of;

/// What is known about a register.
#[derive(Clone, Copy, Debug, Default)]
pub struct RegInfo {
    pub constant: Option<u64>,
    /// Those of a constant.
    pub origins: Origins,
    pub is_variable: bool,
    /// The value and the component that it is, unchanged.
    pub value: Option<(usize, usize)>,
    /// Set if it is a sum of multiples of the group's ID and the ID in the group, on one axis.
    id: Option<IdSum>,
    /// The 32-bit integer that it was widened from.
    pub narrow: Option<(Reg, Num)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct IdSum {
    axis: Axis,
    groups: u64,
    locals: u64,
}

#[derive(Default)]
pub struct Builder {
    pub program: Program,
    /// The block being written.
    pub block: Vec<Instruction>,
    pub regs: Vec<RegInfo>,
    pub emitted: u64,
    /// See `Dialect::clamps_as_float`.
    pub clamps_as_float: bool,
}

impl Builder {
    pub fn info(&self, reg: Reg) -> RegInfo {
        self.regs[reg as usize]
    }

    pub fn new_reg(&mut self) -> Reg {
        self.regs.push(RegInfo::default());
        self.regs.len() as Reg - 1
    }

    pub fn emit(&mut self, instruction: Instruction) {
        self.emitted += 1;
        self.block.push(instruction);
    }

    pub fn constant(&mut self, num: Num, bits: u64, origins: Origins) -> Reg {
        let reg = self.new_reg();
        self.regs[reg as usize] = RegInfo { constant: Some(bits), origins, ..RegInfo::default() };
        self.program.constants.push(Constant { reg, bits, is_wide: num.is_wide(), origins });
        reg
    }

    pub fn integer(&mut self, num: Num, value: i64) -> Reg {
        self.constant(num, num.of_integer(value), Origins::NONE)
    }

    /// A constant that the text alone fixes.
    pub fn literal(&self, reg: Reg) -> Option<u64> {
        let info = self.info(reg);
        info.constant.filter(|_| info.origins == Origins::NONE)
    }

    pub fn compute(&mut self, op: Op, operands: &[Reg]) -> Reg {
        let output = self.new_reg();
        let mut inputs = [0; 3];
        inputs[..operands.len()].copy_from_slice(operands);
        self.emit(Instruction::Compute(Compute { op, output, inputs, watch: None }));
        self.regs[output as usize].id = match op {
            Op::Id(IdSource::Local(axis)) => Some(IdSum { axis, groups: 0, locals: 1 }),
            Op::Id(IdSource::Group(axis)) => Some(IdSum { axis, groups: 1, locals: 0 }),
            _ => None,
        };
        output
    }

    /// The axis on which a register holds the global ID, if it does.
    pub fn global_axis(&self, reg: Reg, group_size: PerAxis) -> Option<Axis> {
        let sum = self.info(reg).id?;
        (sum.locals == 1 && sum.groups == group_size[sum.axis]).then_some(sum.axis)
    }

    pub fn unary(&mut self, op: UnaryOp, num: Num, input: Reg) -> Reg {
        let info = self.info(input);
        match info.constant {
            Some(bits) => self.constant(num, arithmetic::unary(op, num, One(bits)), info.origins),
            None => self.compute(Op::Unary(op, num), &[input]),
        }
    }

    /// With a `line`, it is watched for overflow and for a zero divisor.
    pub fn binary(
        &mut self,
        op: BinaryOp,
        num: Num,
        left: Reg,
        right: Reg,
        line: Option<u32>,
    ) -> Reg {
        let [first, second] = [left, right].map(|reg| self.info(reg));
        // What goes wrong only with values that we made up is not worth telling.
        let is_certain = (first.origins | second.origins).doubt().is_none();
        if let (Some(a), Some(b)) = (first.constant, second.constant)
            && !(line.is_some() && is_certain && op.goes_wrong(num, a, b))
        {
            let result = if op.is_comparison() { Num::U32 } else { num };
            return self.constant(
                result,
                arithmetic::binary(op, num, Two(a, b)),
                first.origins | second.origins,
            );
        }
        if let Some(cheaper) = self.simplified(op, num, left, right) {
            return cheaper;
        }
        let output = self.compute(Op::Binary(op, num), &[left, right]);
        let is_safe = op.is_division() && second.constant.is_some_and(|bits| num.integer(bits) > 0);
        if let Some(line) = line
            && op.can_go_wrong(num)
            && !is_safe
            && let Some(Instruction::Compute(compute)) = self.block.last_mut()
        {
            compute.watch = Some(self.program.operations.len());
            self.program.operations.push(Operation {
                op,
                sign: sign_of(op),
                num,
                line,
                origins: Origins::NONE,
            });
        }
        self.regs[output as usize].id =
            id_sum(op, first, second).or_else(|| id_sum(op, second, first));
        output
    }

    fn simplified(&mut self, op: BinaryOp, num: Num, left: Reg, right: Reg) -> Option<Reg> {
        if num.is_float() {
            return None;
        }
        match (op, self.literal(left), self.literal(right)) {
            (BinaryOp::Add | BinaryOp::Subtract, _, Some(0)) | (BinaryOp::Multiply, _, Some(1)) => {
                return Some(left);
            }
            // The classic endless countdown.
            (BinaryOp::GreaterOrEqual, _, Some(0)) if !num.is_signed_integer() => {
                return Some(self.integer(Num::U32, -1));
            }
            (BinaryOp::Add, Some(0), _) | (BinaryOp::Multiply, Some(1), _) => return Some(right),
            _ => {}
        }
        // Division is the one integer operation that does not vectorise.
        let RegInfo { constant, origins, .. } = self.info(right);
        let divisor = constant.filter(|bits| bits.is_power_of_two() && !num.is_signed_integer())?;
        let (op, operand) = match op {
            BinaryOp::Divide => (BinaryOp::ShiftRight, divisor.trailing_zeros().into()),
            BinaryOp::Remainder => (BinaryOp::And, divisor - 1),
            _ => return None,
        };
        let operand = self.constant(num, operand, origins);
        Some(self.binary(op, num, left, operand, None))
    }

    pub fn with_integer(&mut self, op: BinaryOp, num: Num, left: Reg, right: i64) -> Reg {
        let right = self.integer(num, right);
        self.binary(op, num, left, right, None)
    }

    pub fn not(&mut self, condition: Reg) -> Reg {
        self.unary(UnaryOp::Not, Num::U32, condition)
    }

    pub fn select(&mut self, num: Num, condition: Reg, then: Reg, otherwise: Reg) -> Reg {
        let infos = [condition, then, otherwise].map(|reg| self.info(reg));
        match (self.literal(condition), infos.map(|info| info.constant)) {
            (Some(holds), _) => {
                if holds != 0 {
                    then
                } else {
                    otherwise
                }
            }
            (None, [Some(holds), Some(yes), Some(no)]) => {
                let origins = infos[0].origins | infos[1].origins | infos[2].origins;
                self.constant(num, if holds != 0 { yes } else { no }, origins)
            }
            _ => self.compute(Op::Select { is_wide: num.is_wide() }, &[condition, then, otherwise]),
        }
    }

    pub fn convert(&mut self, mut reg: Reg, from: Scalar, to: Scalar) -> Reg {
        if from == to {
            return reg;
        }
        if to == Scalar::Bool {
            return self.with_integer(BinaryOp::NotEqual, from.num(), reg, 0);
        }
        if from == Scalar::Bool {
            let bit = self.with_integer(BinaryOp::And, Num::U32, reg, 1);
            return self.convert_num(bit, Num::U32, to.num());
        }
        if self.clamps_as_float && from == Scalar::F32 && matches!(to, Scalar::I32 | Scalar::U32) {
            let largest = (to.range().1 as f32).next_down();
            let largest = self.constant(Num::F32, largest.to_bits().into(), Origins::NONE);
            reg = self.binary(BinaryOp::Min, Num::F32, reg, largest, None);
        }
        let converted = self.convert_num(reg, from.num(), to.num());
        self.narrow(converted, to)
    }

    fn convert_num(&mut self, reg: Reg, from: Num, to: Num) -> Reg {
        let are_integers = !from.is_float() && !to.is_float();
        if from == to || (are_integers && from.is_wide() == to.is_wide()) {
            return reg;
        }
        let info = self.info(reg);
        if let Some((narrow, _)) = info.narrow.filter(|_| are_integers) {
            return narrow;
        }
        let output = match info.constant {
            Some(bits) => self.constant(to, arithmetic::convert(from, to, One(bits)), info.origins),
            None => self.compute(Op::Convert(from, to), &[reg]),
        };
        let made = &mut self.regs[output as usize];
        made.value = info.value;
        made.id = info.id;
        if are_integers && to.is_wide() && !info.is_variable {
            made.narrow = Some((reg, from));
        }
        output
    }

    /// Cuts a result down to a type that is narrower than its register.
    pub fn narrow(&mut self, reg: Reg, scalar: Scalar) -> Reg {
        let spare_bits = 32 - 8 * i64::from(scalar.bytes());
        match scalar {
            Scalar::U8 | Scalar::U16 => {
                self.with_integer(BinaryOp::And, Num::U32, reg, scalar.range().1 as i64)
            }
            Scalar::I8 | Scalar::I16 => {
                let raised = self.with_integer(BinaryOp::ShiftLeft, Num::I32, reg, spare_bits);
                self.with_integer(BinaryOp::ShiftRight, Num::I32, raised, spare_bits)
            }
            Scalar::F16 => {
                let packed = self.unary(UnaryOp::PackHalf, Num::F32, reg);
                self.unary(UnaryOp::UnpackHalf, Num::U32, packed)
            }
            _ => reg,
        }
    }

    pub fn new_variable(&mut self, num: Num, first: Reg) -> Reg {
        let variable = self.compute(Op::Declare { is_wide: num.is_wide() }, &[first]);
        self.regs[variable as usize].is_variable = true;
        variable
    }

    pub fn assign(&mut self, num: Num, variable: Reg, source: Reg) {
        self.emit(Instruction::Assign {
            variable,
            source,
            is_wide: num.is_wide(),
            is_last_use: false,
        });
    }

    /// What a register holds now, whatever is assigned to it later.
    pub fn snapshot(&mut self, num: Num, reg: Reg) -> Reg {
        if self.info(reg).is_variable {
            self.compute(Op::Copy { is_wide: num.is_wide() }, &[reg])
        } else {
            reg
        }
    }

    /// The same number, marked as depending on `origins` too.
    pub fn taint(&mut self, num: Num, reg: Reg, origins: Origins) -> Reg {
        let holds = self.constant(Num::U32, arithmetic::TRUE, origins);
        self.select(num, holds, reg, reg)
    }
}

fn id_sum(op: BinaryOp, left: RegInfo, right: RegInfo) -> Option<IdSum> {
    let sum = left.id?;
    match (op, right.id, right.constant) {
        (BinaryOp::Multiply, _, Some(factor)) => Some(IdSum {
            groups: sum.groups.checked_mul(factor)?,
            locals: sum.locals.checked_mul(factor)?,
            ..sum
        }),
        (BinaryOp::Add, Some(other), _) if other.axis == sum.axis => Some(IdSum {
            groups: sum.groups.checked_add(other.groups)?,
            locals: sum.locals.checked_add(other.locals)?,
            ..sum
        }),
        _ => None,
    }
}
