//! Operators on scalars, vectors and matrices, by each language's rules.

use super::context::{Lowered, Lowerer};
use super::value::Value;
use crate::arithmetic::{BinaryOp, Num, UnaryOp};
use crate::dialect::Comparison;
use crate::error::CodeProblem;
use crate::ir::{Reg, ValueRole};
use crate::scalar::Scalar;
use crate::syntax::ast::sign_of;
use crate::types::{Numeric, Type};

impl Lowerer<'_> {
    pub fn bad_operand<T>(&self, operator: &str, operand: &Type) -> Lowered<T> {
        self.fail(CodeProblem::BadOperand {
            operator: operator.into(),
            operand: self.spell(operand),
        })
    }

    pub fn numbers(&self, value: Value, operator: &str) -> Lowered<(Numeric, Vec<Reg>)> {
        match value {
            Value::Numbers(numeric, regs) => Ok((numeric, regs)),
            _ => self.bad_operand(operator, &self.type_of_value(&value)),
        }
    }

    /// C computes with nothing narrower than `int`.
    fn promoted(&self, numeric: Numeric) -> Scalar {
        let is_small = numeric.scalar.bytes() < 4 && !numeric.scalar.is_float();
        let widens = is_small && numeric.count() == 1 && self.dialect().widens_small_integers;
        if widens || numeric.scalar == Scalar::Bool { Scalar::I32 } else { numeric.scalar }
    }

    pub fn unary(&mut self, op: UnaryOp, operator: &str, value: Value) -> Lowered<Value> {
        let Value::Numbers(numeric, _) = value else {
            return if matches!(value, Value::Unknown) {
                Ok(value)
            } else {
                self.numbers(value, operator).map(|_| Value::Void)
            };
        };
        let (from, to) = match op {
            UnaryOp::PackHalf => (Scalar::F32, Scalar::U32),
            UnaryOp::UnpackHalf => (Scalar::U32, Scalar::F32),
            _ => (self.promoted(numeric), self.promoted(numeric)),
        };
        if !op.applies_to(from.num()) {
            return self.bad_operand(operator, &Type::Numeric(numeric));
        }
        let mut regs = self.numbers_as(value, numeric.of(from))?;
        for reg in &mut regs {
            let result = self.builder.unary(op, from.num(), *reg);
            *reg = self.builder.narrow(result, to);
        }
        Ok(Value::Numbers(numeric.of(to), regs))
    }

    pub fn logical_not(&mut self, value: Value) -> Lowered<Value> {
        let truth = self.with_scalar(value, Scalar::Bool)?;
        let (numeric, regs) = self.numbers(truth, "!")?;
        let regs = regs.into_iter().map(|reg| self.builder.not(reg)).collect();
        Ok(self.truths(numeric.of(Scalar::I32), regs))
    }

    /// The result of comparing values of type `compared`.
    pub fn truths(&mut self, compared: Numeric, regs: Vec<Reg>) -> Value {
        if self.dialect().comparison != Comparison::Masks || compared.count() == 1 {
            return Value::Numbers(compared.of(Scalar::Bool), regs);
        }
        let mask = compared.scalar.signed();
        Value::Numbers(
            compared.of(mask),
            regs.into_iter().map(|reg| self.builder.convert(reg, Scalar::I32, mask)).collect(),
        )
    }

    /// The type in which two operands meet.
    pub fn common_type(&self, left: Numeric, right: Numeric) -> Numeric {
        let shape = match (left.count(), right.count()) {
            (1, _) => right,
            (_, 1) => left,
            (first, second) if first <= second => left,
            _ => right,
        };
        let is_mixed = (left.count() == 1) != (right.count() == 1);
        let wider = left.scalar.max(right.scalar);
        let scalar = if left.scalar == Scalar::Bool && right.scalar == Scalar::Bool {
            Scalar::Bool
        } else if is_mixed
            && self.dialect().scalars_follow_vectors
            && wider.is_float() == shape.scalar.is_float()
        {
            shape.scalar
        } else {
            self.promoted(left).max(self.promoted(right))
        };
        let stays_abstract = left.scalar.is_abstract() && right.scalar.is_abstract();
        Numeric {
            is_packed: false,
            ..shape.of(if stays_abstract { scalar } else { scalar.concrete() })
        }
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Lowered<Value> {
        let (first, second) = match (&left, &right) {
            (Value::Numbers(first, _), Value::Numbers(second, _)) => (*first, *second),
            (Value::Pointer(_) | Value::Reference(_), _)
            | (_, Value::Pointer(_) | Value::Reference(_)) => {
                return self.pointer_arithmetic(op, left, right);
            }
            // A counter has to go on counting, or its loop would never end.
            (Value::Numbers(counter, regs), Value::Unknown)
                if counter.count() == 1
                    && self.builder.info(regs[0]).is_variable
                    && !counter.scalar.is_float() =>
            {
                let step = self.convert(right, &Type::Numeric(*counter))?;
                return self.binary(op, left, step);
            }
            (Value::Unknown, _) | (_, Value::Unknown) => return Ok(Value::Unknown),
            (Value::Numbers(..), other) | (other, _) => {
                return self.bad_operand(sign_of(op), &self.type_of_value(other));
            }
        };
        let has_matrix = first.is_matrix() || second.is_matrix();
        if op == BinaryOp::Multiply && self.dialect().multiplies_matrices && has_matrix {
            // Stored by columns, `a * b` is what `mul(b, a)` is by rows.
            return self.product(right, left);
        }
        let mut ty = self.common_type(first, second);
        if op.is_shift() && !(first.scalar.is_abstract() && second.scalar.is_abstract()) {
            ty.scalar = self.promoted(first).concrete();
        } else if ty.scalar == Scalar::Bool && !op.is_bitwise() {
            ty.scalar = Scalar::I32;
        }
        if !op.applies_to(ty.scalar.num()) {
            return self.bad_operand(sign_of(op), &Type::Numeric(ty));
        }
        let lefts = self.numbers_as(left, ty)?;
        let rights = self.numbers_as(right, ty)?;
        let regs: Vec<Reg> = lefts
            .into_iter()
            .zip(rights)
            .map(|(a, b)| self.scalar_binary(op, ty.scalar, a, b))
            .collect();
        match (op, self.dialect().comparison) {
            (BinaryOp::Equal, Comparison::Whole) => {
                self.reduce(BinaryOp::And, Value::Numbers(ty.of(Scalar::Bool), regs))
            }
            (BinaryOp::NotEqual, Comparison::Whole) => {
                self.reduce(BinaryOp::Or, Value::Numbers(ty.of(Scalar::Bool), regs))
            }
            _ if op.is_comparison() => Ok(self.truths(ty, regs)),
            _ => Ok(Value::Numbers(ty, regs)),
        }
    }

    fn scalar_binary(&mut self, op: BinaryOp, scalar: Scalar, left: Reg, mut right: Reg) -> Reg {
        let num = scalar.num();
        let width = 8 * i64::from(scalar.bytes());
        if op.is_shift() && width < 32 && !self.frame.is_library {
            right = self.builder.with_integer(BinaryOp::And, num, right, width - 1);
        }
        let dialect = self.dialect();
        let is_watched = !self.frame.is_library && (op.is_division() || scalar.bytes() >= 4);
        let mut result =
            self.builder.binary(op, num, left, right, is_watched.then_some(self.span.line));
        if op.is_comparison() {
            self.note_limit(left, right);
            self.note_limit(right, left);
            return result;
        }
        let known = self.builder.info(right).constant;
        if op.is_division()
            && dialect.zero_divisor_gives_ones
            && num == Num::U32
            && known.is_none_or(|divisor| divisor == 0)
        {
            let is_zero = self.builder.with_integer(BinaryOp::Equal, num, right, 0);
            result = self.builder.binary(BinaryOp::Or, num, result, is_zero, None);
        }
        if op.is_shift() && dialect.clamps_shifts && known.is_none_or(|count| count >= width as u64)
        {
            let is_far = self.builder.with_integer(
                BinaryOp::GreaterOrEqual,
                scalar.unsigned().num(),
                right,
                width,
            );
            let nearly = self.builder.with_integer(op, num, left, width - 1);
            let emptied = self.builder.with_integer(op, num, nearly, 1);
            result = self.builder.select(num, is_far, emptied, result);
        }
        self.builder.narrow(result, scalar)
    }

    /// `id.x < width` says what `width` is.
    fn note_limit(&mut self, id: Reg, limit: Reg) {
        if let Some(axis) = self.builder.global_axis(id, self.given.launch.size().axes())
            && let Some((value, component)) = self.builder.info(limit).value
            && let Some(component) =
                self.builder.program.interface.values[value].components.get_mut(component)
            && component.role == ValueRole::Other
        {
            component.role = ValueRole::Limit(axis);
        }
    }

    /// Combines the components of a vector.
    pub fn reduce(&mut self, op: BinaryOp, value: Value) -> Lowered<Value> {
        let Value::Numbers(numeric, regs) = value else { return Ok(Value::Unknown) };
        let mut total = Value::scalar(numeric.scalar, regs[0]);
        for &reg in &regs[1..] {
            total = self.binary(op, total, Value::scalar(numeric.scalar, reg))?;
        }
        Ok(total)
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Lowered<Value> {
        let (&Value::Numbers(first, _), &Value::Numbers(second, _)) = (&then, &otherwise) else {
            return Ok(Value::Unknown);
        };
        let truth = self.with_scalar(condition, Scalar::Bool)?;
        let (shape, _) = self.numbers(truth.clone(), "?")?;
        let mut ty = self.common_type(first, second);
        ty = if ty.count() == 1 {
            shape.of(ty.scalar.concrete())
        } else {
            ty.of(ty.scalar.concrete())
        };
        let conditions = self.numbers_as(truth, ty.of(Scalar::Bool))?;
        let choices = self.numbers_as(then, ty)?.into_iter().zip(self.numbers_as(otherwise, ty)?);
        let chosen = conditions
            .into_iter()
            .zip(choices)
            .map(|(holds, (yes, no))| self.builder.select(ty.scalar.num(), holds, yes, no));
        Ok(Value::Numbers(ty, chosen.collect()))
    }

    /// HLSL's `mul`. A vector is a row on the left, and a column on the right.
    pub fn product(&mut self, left: Value, right: Value) -> Lowered<Value> {
        let (&Value::Numbers(first, _), &Value::Numbers(second, _)) = (&left, &right) else {
            return Ok(Value::Unknown);
        };
        let scalar = self.common_type(first, second).scalar;
        let (rows, inner, columns) = match (first.count(), second.count(), second.is_matrix()) {
            (1, ..) | (_, 1, _) => {
                let ty = self.common_type(first, second);
                let pairs = self.numbers_as(left, ty)?.into_iter().zip(self.numbers_as(right, ty)?);
                return Ok(Value::Numbers(
                    ty,
                    pairs
                        .map(|(a, b)| self.scalar_binary(BinaryOp::Multiply, scalar, a, b))
                        .collect(),
                ));
            }
            (.., true) => (first.vectors, first.length.min(second.vectors), second.length),
            (.., false) => (first.vectors, first.length.min(second.length), 1),
        };
        let lefts = self.numbers_as(left, first.of(scalar))?;
        let rights = self.numbers_as(right, second.of(scalar))?;
        let mut regs = Vec::new();
        for row in lefts.chunks(first.length.into()) {
            for column in 0..usize::from(columns) {
                let factors = row
                    .iter()
                    .zip(rights[column..].iter().step_by(columns.into()))
                    .take(inner.into());
                let terms = factors
                    .map(|(&a, &b)| self.scalar_binary(BinaryOp::Multiply, scalar, a, b))
                    .collect();
                let sum = self.reduce(BinaryOp::Add, Value::vector(scalar, terms))?;
                regs.push(self.single(sum, scalar)?);
            }
        }
        if first.is_matrix() && second.is_matrix() {
            return Ok(Value::Numbers(
                Numeric { vectors: rows, ..Numeric::vector(scalar, columns) },
                regs,
            ));
        }
        Ok(Value::vector(scalar, regs))
    }
}
