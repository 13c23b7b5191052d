//! Operations among the threads of a wave or a group.

use super::context::{Lowered, Lowerer};
use super::facts::Key;
use super::value::Value;
use crate::arithmetic::{BinaryOp, Num};
use crate::ir::{Across, Instruction, Op, Origins};
use crate::scalar::Scalar;
use crate::syntax::ast::Expr;
use crate::types::Type;

impl Lowerer<'_> {
    pub fn across(&mut self, kind: Across, value: Value, lane: Option<Value>) -> Lowered<Value> {
        let value = self.concrete(value)?;
        let (numeric, regs) = self.numbers(value, "wave")?;
        let num = numeric.scalar.num();
        let mut is_group_wide = false;
        if let Across::Reduce { op, is_group } | Across::Prefix { op, is_group } = kind {
            is_group_wide = is_group;
            if !op.applies_to(num) {
                return self.bad_operand("wave", &Type::Numeric(numeric));
            }
        }
        self.builder.program.interface.uses_waves |= !is_group_wide;
        let lane = lane.map(|lane| self.single(lane, Scalar::U32)).transpose()?;
        let results = regs.into_iter().map(|reg| {
            let operands: Vec<_> = [reg].into_iter().chain(lane).collect();
            let result = self.builder.compute(Op::Across(kind, num), &operands);
            self.builder.narrow(result, numeric.scalar)
        });
        Ok(Value::Numbers(numeric, results.collect()))
    }

    /// `$in_teams(mask, operation)`: lanes with the same mask do it together, one team after another.
    pub fn in_teams(&mut self, mask: &Expr, operation: &Expr, key: Key) -> Lowered<Value> {
        let mask = self.value(mask)?;
        let mask = self.single(mask, Scalar::U32)?;
        if self.builder.info(mask).constant.is_some() {
            return self.value(operation);
        }
        let (value, mut then) = self.aside(|lowerer| lowerer.value(operation))?;
        let zero = self.zero(&self.type_of_value(&value), Origins::NONE)?;
        let result = self.new_variables(zero, key)?;
        let label = self.new_label();
        then.extend(self.aside(|lowerer| lowerer.assign_variables(&result, value))?.1);
        then.push(Instruction::Exit(label));
        let (condition, mut body) = self.aside(|lowerer| {
            let first = lowerer.builder.compute(Op::Across(Across::First, Num::U32), &[mask]);
            Ok(lowerer.builder.binary(BinaryOp::Equal, Num::U32, mask, first, None))
        })?;
        body.push(Instruction::If { condition, then, otherwise: Vec::new() });
        self.builder.emit(Instruction::Loop { label, body });
        Ok(result)
    }
}

/// `wave_add`, `prefix_add`, `group_add`, `group_prefix_add`, `first` or `shuffle`.
pub fn across_named(name: &str) -> Option<Across> {
    let Some((scope, op)) = name.rsplit_once('_') else {
        return [("first", Across::First), ("shuffle", Across::Shuffle)]
            .into_iter()
            .find(|row| row.0 == name)
            .map(|row| row.1);
    };
    let op = op.parse().ok()?;
    let is_group = scope.starts_with("group");
    match scope {
        "wave" | "group" => Some(Across::Reduce { op, is_group }),
        "prefix" | "group_prefix" => Some(Across::Prefix { op, is_group }),
        _ => None,
    }
}
