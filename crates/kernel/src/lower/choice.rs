//! `&&`, `||` and `?:`, whose operands do not all run.

use super::context::{Lowered, Lowerer};
use super::expression::has_effects;
use super::facts::Key;
use super::value::Value;
use crate::arithmetic::BinaryOp;
use crate::dialect::Comparison;
use crate::ir::{Instruction, Op, Origins, Reg};
use crate::scalar::Scalar;
use crate::syntax::ast::Expr;
use crate::types::Type;

impl Lowerer<'_> {
    /// A condition that is the same for the user as it is here.
    pub fn settled(&mut self, condition: Reg) -> Option<bool> {
        let info = self.builder.info(condition);
        let holds = info.constant.filter(|_| info.origins.doubt().is_none())?;
        if !self.frame.is_library {
            self.builder.program.interface.decisive |= info.origins;
        }
        Some(holds != 0)
    }

    /// `&&` and `||`. Between scalars, the right side runs only where it matters.
    pub fn logical(&mut self, op: BinaryOp, left: Value, right: &Expr) -> Lowered<Value> {
        let left = self.with_scalar(left, Scalar::Bool)?;
        let (shape, lefts) = self.numbers(left.clone(), "&&")?;
        if shape.count() == 1 && self.settled(lefts[0]) == Some(op == BinaryOp::Or) {
            return Ok(left);
        }
        let (right, mut block) = self.aside(|lowerer| {
            let value = lowerer.value(right)?;
            lowerer.with_scalar(value, Scalar::Bool)
        })?;
        let (right_shape, rights) = self.numbers(right.clone(), "&&")?;
        if shape.count() > 1 || right_shape.count() > 1 || is_harmless(&block) {
            self.builder.block.append(&mut block);
            // As a choice, so that whatever went wrong on a side that is skipped is left behind.
            let both = match op {
                BinaryOp::And => self.select(left.clone(), right, left)?,
                _ => self.select(left.clone(), left, right)?,
            };
            let (shape, regs) = self.numbers(both, "&&")?;
            return Ok(self.truths(shape.of(Scalar::I32), regs));
        }
        let num = Scalar::Bool.num();
        let result = self.builder.new_variable(num, lefts[0]);
        block.push(Instruction::Assign {
            variable: result,
            source: rights[0],
            is_wide: false,
            is_last_use: false,
        });
        let (then, otherwise) =
            if op == BinaryOp::And { (block, Vec::new()) } else { (Vec::new(), block) };
        self.builder.emit(Instruction::If { condition: lefts[0], then, otherwise });
        Ok(Value::scalar(Scalar::Bool, result))
    }

    pub fn conditional(
        &mut self,
        [condition, then, otherwise]: &[Expr; 3],
        key: Key,
    ) -> Lowered<Value> {
        let mut condition = self.value(condition)?;
        if let Value::Numbers(mask, _) = condition
            && mask.count() > 1
            && self.dialect().comparison == Comparison::Masks
        {
            // The top bit of each component decides.
            let signed = self.with_scalar(condition, mask.scalar.signed())?;
            let zero = self.zero(&Type::scalar(mask.scalar.signed()), Origins::NONE)?;
            condition = self.binary(BinaryOp::Less, signed, zero)?;
        }
        let condition = self.with_scalar(condition, Scalar::Bool)?;
        let (shape, holds) = self.numbers(condition.clone(), "?")?;
        if shape.count() == 1
            && let Some(holds) = self.settled(holds[0])
        {
            return self.settled_choice(if holds { [then, otherwise] } else { [otherwise, then] });
        }
        let (first, mut first_block) = self.aside(|lowerer| lowerer.value(then))?;
        let (second, mut second_block) = self.aside(|lowerer| lowerer.value(otherwise))?;
        let are_numbers = matches!((&first, &second), (Value::Numbers(..), Value::Numbers(..)));
        if shape.count() > 1
            || self.frame.is_library
            || (are_numbers && is_harmless(&first_block) && is_harmless(&second_block))
        {
            self.builder.block.append(&mut first_block);
            self.builder.block.append(&mut second_block);
            return self.select(condition, first, second);
        }
        let ty = match (self.type_of_value(&first), self.type_of_value(&second)) {
            (Type::Numeric(a), Type::Numeric(b)) => {
                let common = self.common_type(a, b);
                Type::Numeric(common.of(common.scalar.concrete()))
            }
            (Type::Numeric(_) | Type::Unknown, pointer @ Type::Pointer(_))
            | (Type::Unknown, pointer) => pointer,
            (first, _) => first,
        };
        let zero = self.zero(&ty, Origins::NONE)?;
        let result = self.new_variables(zero, key)?;
        for (value, block) in [(first, &mut first_block), (second, &mut second_block)] {
            let ((), assignment) = self.aside(|lowerer| {
                let value = lowerer.convert(value, &ty)?;
                lowerer.assign_variables(&result, value)
            })?;
            block.extend(assignment);
        }
        self.builder.emit(Instruction::If {
            condition: holds[0],
            then: first_block,
            otherwise: second_block,
        });
        Ok(result)
    }

    /// The side that does not run still has its say in the type. Not if it has a call, which may be
    /// the recursion that the condition ends.
    fn settled_choice(&mut self, [chosen, other]: [&Expr; 2]) -> Lowered<Value> {
        let value = self.value(chosen)?;
        if let Value::Numbers(first, _) = value
            && !has_effects(other)
            && let (place, _) = self.aside(|lowerer| lowerer.place(other))?
            && let Type::Numeric(second) = self.type_of(&place)
        {
            return self.convert(value, &Type::Numeric(self.common_type(first, second)));
        }
        Ok(value)
    }
}

/// Whether it makes no difference if threads run a block that they should have skipped.
fn is_harmless(block: &[Instruction]) -> bool {
    block.iter().all(|instruction| {
        matches!(instruction, Instruction::Compute(compute) if !matches!(compute.op, Op::Across(..)))
    })
}
