//! Writes a formula's body as code.

use super::names::Vector;
use super::tree::{Body, FormulaNode, FormulaStep, Typed};
use crate::kernel::arithmetic::BinaryOp;
use crate::kernel::scalar::Scalar;
use crate::kernel::syntax::ast::{Infix, Prefix, sign_of};
use crate::kernel::writes::OUTPUT;
use crate::model::Axis;

/// In each form, `$t` is a type, `$v` a variable, and `$0`, `$1` and `$2` are operands.
#[derive(Clone, Copy)]
pub struct FormulaSyntax {
    /// Signed and unsigned, of 32 bits and then of 64.
    pub types: [&'static str; 4],
    pub cast: &'static str,
    pub declaration: &'static str,
    pub choice: &'static str,
    /// `$1` is the number of the division.
    pub divisor: &'static str,
}

pub struct Printer<'a> {
    pub syntax: FormulaSyntax,
    pub component: &'a dyn Fn(Vector, Axis) -> String,
    pub variables: Vec<String>,
}

/// How loosely an operator binds. WGSL wants brackets wherever C's rules are hard to remember.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Looseness {
    Operand,
    Product,
    Sum,
    Bits,
    Comparison,
    Logic,
}

fn looseness(op: Infix) -> Looseness {
    match op {
        Infix::Binary(BinaryOp::Min | BinaryOp::Max) => Looseness::Operand,
        Infix::Binary(BinaryOp::Add | BinaryOp::Subtract) => Looseness::Sum,
        Infix::Binary(op) if op.is_shift() || op.is_bitwise() => Looseness::Bits,
        Infix::Binary(op) if op.is_comparison() => Looseness::Comparison,
        Infix::Binary(_) => Looseness::Product,
        Infix::And | Infix::Or => Looseness::Logic,
    }
}

/// Code, with the operator that is outermost in it.
type Printed = (String, Option<Infix>);

fn operand((text, own): Printed, of: Infix, is_left: bool) -> String {
    let (inner, outer) = (own.map_or(Looseness::Operand, looseness), looseness(of));
    let is_bare = match (inner, outer) {
        (Looseness::Operand, _) | (_, Looseness::Operand) => true,
        (Looseness::Bits, _) | (_, Looseness::Bits) => false,
        (Looseness::Logic, Looseness::Logic) => is_left && own == Some(of),
        _ => inner < outer || (inner == outer && is_left && inner != Looseness::Comparison),
    };
    if is_bare { text } else { format!("({text})") }
}

fn joined(left: Printed, op: Infix, right: Printed) -> Printed {
    let (left, right) = (operand(left, op, true), operand(right, op, false));
    let text = match op {
        Infix::Binary(BinaryOp::Min) => format!("min({left}, {right})"),
        Infix::Binary(BinaryOp::Max) => format!("max({left}, {right})"),
        Infix::Binary(op) => format!("{left} {} {right}", sign_of(op)),
        Infix::And => format!("{left} && {right}"),
        Infix::Or => format!("{left} || {right}"),
    };
    (text, Some(op))
}

fn prefixed(sign: &str, (text, own): Printed) -> Printed {
    let is_bare = own.is_none() && !text.starts_with('-');
    (if is_bare { format!("{sign}{text}") } else { format!("{sign}({text})") }, None)
}

impl Printer<'_> {
    pub fn body(&self, body: &Body) -> String {
        let mut lines = Vec::new();
        let mut depth = 1;
        for step in &body.steps {
            let own = |value: &Typed| self.number(value, value.ty.unwrap_or(Scalar::U32)).0;
            let line = match step {
                FormulaStep::Declare(variable, value) => {
                    let form = self.syntax.declaration.replace("$v", &self.variables[*variable]);
                    self.filled(&form, value.ty.unwrap_or(Scalar::U32), &[own(value)])
                }
                FormulaStep::Guard(condition) => format!("if ({}) {{", self.condition(condition).0),
                FormulaStep::Write(index) => format!("{OUTPUT}[{}] = 1u;", own(index)),
            };
            lines.push("    ".repeat(depth) + &line);
            depth += usize::from(matches!(step, FormulaStep::Guard(_)));
        }
        lines.extend((1..depth).rev().map(|depth| "    ".repeat(depth) + "}"));
        lines.join("\n")
    }

    fn filled(&self, form: &str, ty: Scalar, operands: &[String]) -> String {
        let text = form.replace("$t", self.syntax.types[ty as usize - Scalar::I32 as usize]);
        operands
            .iter()
            .zip(["$0", "$1", "$2"])
            .fold(text, |text, (operand, slot)| text.replace(slot, operand))
    }

    fn condition(&self, value: &Typed) -> Printed {
        match &*value.node {
            FormulaNode::Prefix(Prefix::Not, operand) => prefixed("!", self.condition(operand)),
            FormulaNode::Infix(op @ (Infix::And | Infix::Or), left, right) => {
                joined(self.condition(left), *op, self.condition(right))
            }
            FormulaNode::Infix(op, left, right) if value.is_condition() => {
                let ty = left.ty.max(right.ty).unwrap_or(Scalar::U32);
                joined(self.number(left, ty), *op, self.number(right, ty))
            }
            _ => self.condition(
                &value
                    .clone()
                    .binary(BinaryOp::NotEqual, Typed::new(FormulaNode::Literal(0), None)),
            ),
        }
    }

    /// As a number of this type.
    fn number(&self, value: &Typed, wanted: Scalar) -> Printed {
        // Beside 64 bits, literals are `int`s as they are in C.
        let own = value.ty.unwrap_or(if wanted == Scalar::U32 { wanted } else { Scalar::I32 });
        let printed =
            if value.is_condition() { self.condition(value) } else { self.as_own_type(value, own) };
        if own == wanted && !value.is_condition() {
            return printed;
        }
        (self.filled(self.syntax.cast, wanted, &[printed.0]), None)
    }

    fn as_own_type(&self, value: &Typed, ty: Scalar) -> Printed {
        let text = match &*value.node {
            FormulaNode::Literal(number) if ty == Scalar::U32 => format!("{number}u"),
            FormulaNode::Literal(number) => number.to_string(),
            FormulaNode::Component(vector, axis) => (self.component)(*vector, *axis),
            FormulaNode::Value(name) => (*name).to_owned(),
            FormulaNode::Variable(variable) => self.variables[*variable].clone(),
            FormulaNode::Prefix(Prefix::Minus, operand) if ty == Scalar::U32 => {
                return joined(
                    ("0u".into(), None),
                    Infix::Binary(BinaryOp::Subtract),
                    self.number(operand, ty),
                );
            }
            FormulaNode::Prefix(op, operand) => {
                return prefixed(
                    if *op == Prefix::Minus { "-" } else { "~" },
                    self.number(operand, ty),
                );
            }
            FormulaNode::Infix(op, left, right) => {
                let is_shift = matches!(op, Infix::Binary(op) if op.is_shift());
                return joined(
                    self.number(left, ty),
                    *op,
                    self.number(right, if is_shift { Scalar::U32 } else { ty }),
                );
            }
            FormulaNode::Divisor(number, divisor) => {
                let (text, own) = self.number(divisor, ty);
                return (self.filled(self.syntax.divisor, ty, &[text, number.to_string()]), own);
            }
            FormulaNode::Choice([condition, then, otherwise]) => {
                let parts = [
                    self.condition(condition).0,
                    self.number(then, ty).0,
                    self.number(otherwise, ty).0,
                ];
                self.filled(self.syntax.choice, ty, &parts)
            }
            FormulaNode::Cast(operand) => return self.number(operand, ty),
        };
        (text, None)
    }
}
