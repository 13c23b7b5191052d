//! Works out an expression that has no types: an `#if`, or a typed size such as `(n + 63) / 64`.
//!
//! Whole numbers have 64 bits and divide as in C. A fraction on either side makes a fraction.

use super::ast::{Expr, ExprKind, Infix, Prefix};
use super::literal::{self, FloatSuffix, Literal};
use crate::arithmetic::{self, BinaryOp, Num, One, Two, UnaryOp};
use crate::error::InputProblem;
pub use crate::number::Number;

/// Gives the value of a name such as `width` or `params.size.x`.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Option<Number>;

pub fn evaluate(expr: &Expr, lookup: Lookup) -> Result<Number, InputProblem> {
    if let Some(name) = dotted_name(expr) {
        return match name.as_str() {
            "true" => Ok(Number::whole(1)),
            "false" => Ok(Number::whole(0)),
            _ => lookup(&name).ok_or(InputProblem::UnknownName(name)),
        };
    }
    match &expr.kind {
        ExprKind::Number(text) => number(text),
        ExprKind::Prefix(op, operand) => {
            let operand = evaluate(operand, lookup)?;
            match op {
                Prefix::Plus => Ok(operand),
                Prefix::Minus => binary(BinaryOp::Subtract, Number::whole(0), operand),
                Prefix::Not => Ok(Number::whole((!operand.is_true()).into())),
                Prefix::Complement => binary(BinaryOp::Xor, operand, Number::whole(-1)),
                Prefix::Dereference | Prefix::AddressOf => Err(InputProblem::Unreadable),
            }
        }
        ExprKind::Chain(first, rest) => {
            let mut result = evaluate(first, lookup);
            for (op, right) in rest {
                result = infix(*op, result, evaluate(right, lookup));
            }
            result
        }
        ExprKind::Conditional(parts) => {
            let [condition, then, otherwise] = &**parts;
            evaluate(if evaluate(condition, lookup)?.is_true() { then } else { otherwise }, lookup)
        }
        ExprKind::Call(path, arguments) => call(path.last(), arguments, lookup),
        _ => Err(InputProblem::Unreadable),
    }
}

pub fn number(text: &str) -> Result<Number, InputProblem> {
    match literal::read(text) {
        Some(Literal::Integer { value, .. }) => {
            let num = if i64::try_from(value).is_ok() { Num::I64 } else { Num::U64 };
            Ok(Number { num, bits: value })
        }
        Some(Literal::Float { value, suffix: FloatSuffix::Single }) => {
            Ok(Number { num: Num::F32, bits: Num::F32.of_float(value) })
        }
        Some(Literal::Float { value, .. }) => Ok(Number::fraction(value)),
        None if text.len() > 19 && text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(InputProblem::OutOfRange("ulong".into()))
        }
        None => Err(InputProblem::Unreadable),
    }
}

fn dotted_name(expr: &Expr) -> Option<String> {
    match &expr.kind {
        ExprKind::Path(path) => Some(path.name.to_string()),
        ExprKind::Member(owner, member) => Some(format!("{}.{member}", dotted_name(owner)?)),
        _ => None,
    }
}

/// One side can settle `&&` or `||`, even if the other has no value.
fn infix(
    op: Infix,
    left: Result<Number, InputProblem>,
    right: Result<Number, InputProblem>,
) -> Result<Number, InputProblem> {
    let settling = match op {
        Infix::Binary(op) => return binary(op, left?, right?),
        Infix::And => false,
        Infix::Or => true,
    };
    if [&left, &right].into_iter().flatten().any(|side| side.is_true() == settling) {
        return Ok(Number::whole(settling.into()));
    }
    left.and(right).map(|_| Number::whole((!settling).into()))
}

pub fn binary(op: BinaryOp, left: Number, right: Number) -> Result<Number, InputProblem> {
    let is_either = |num: &Num| left.num == *num || right.num == *num;
    let num = [Num::F64, Num::F32, Num::U64].into_iter().find(is_either).unwrap_or(Num::I64);
    let operands = Two(left.bits_as(num), right.bits_as(num));
    if !op.applies_to(num) {
        return Err(InputProblem::NotWhole);
    }
    if op.is_division() && !right.is_true() {
        return Err(InputProblem::ZeroDivisor);
    }
    let may_overflow = op.goes_wrong(num, operands.0, operands.1);
    let bits = arithmetic::binary(op, num, operands);
    if may_overflow || (!num.is_float() && has_wrapped(op, left, right, num.integer(bits))) {
        return Err(InputProblem::OutOfRange("long".into()));
    }
    Ok(if op.is_comparison() { Number::whole((bits != 0).into()) } else { Number { num, bits } })
}

/// A kernel's shifts and unsigned numbers wrap around, but nobody means that in a size.
fn has_wrapped(op: BinaryOp, left: Number, right: Number, result: i128) -> bool {
    let [left, right] = [left, right].map(|number| number.num.integer(number.bits));
    match op {
        _ if op.is_shift() && !(0..64).contains(&right) => true,
        BinaryOp::ShiftLeft => left << right != result,
        BinaryOp::Add => left + right != result,
        BinaryOp::Subtract => left - right != result,
        BinaryOp::Multiply => left.checked_mul(right) != Some(result),
        _ => false,
    }
}

fn call(name: &str, arguments: &[Expr], lookup: Lookup) -> Result<Number, InputProblem> {
    let rounding = match (name, arguments) {
        ("min", [a, b]) => {
            return binary(BinaryOp::Min, evaluate(a, lookup)?, evaluate(b, lookup)?);
        }
        ("max", [a, b]) => {
            return binary(BinaryOp::Max, evaluate(a, lookup)?, evaluate(b, lookup)?);
        }
        ("ceil", [_]) => UnaryOp::Ceil,
        ("floor", [_]) => UnaryOp::Floor,
        _ => return Err(InputProblem::UnknownName(name.to_owned())),
    };
    // Whoever types `ceil(n / 64)` means the exact quotient.
    let exact = |name: &str| lookup(name).map(|number| Number::fraction(number.float()));
    let value = match &arguments[0].kind {
        ExprKind::Chain(first, rest) => {
            let mut result = evaluate(first, &exact).map(|first| Number::fraction(first.float()));
            for (op, right) in rest {
                result = infix(*op, result, evaluate(right, &exact));
            }
            result?
        }
        _ => evaluate(&arguments[0], lookup)?,
    };
    let rounded = arithmetic::unary(rounding, Num::F64, One(value.bits_as(Num::F64)));
    Ok(Number::whole(f64::from_bits(rounded) as i64))
}
