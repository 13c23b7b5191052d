//! Gives a formula's names their meaning, and its expressions their types.

use std::ops::Range;

use super::error::{Fault, FormulaError};
use super::lines::FormulaLine;
use super::names::{Quantity, Vector, quantity};
use super::tree::{Body, FormulaNode, FormulaStep, Typed};
use crate::kernel::arithmetic::BinaryOp;
use crate::kernel::host::scalar_type;
use crate::kernel::scalar::Scalar;
use crate::kernel::syntax::ast::{Expr, ExprKind, Infix, Prefix, TypeExpr};
use crate::kernel::syntax::literal::{self, Literal};
use crate::kernel::syntax::token::Token;
use crate::model::{Axis, GlobalId, PerAxis};

type Resolved<T = Typed> = Result<T, FormulaError>;

#[derive(Default)]
struct Resolver {
    body: Body,
    /// The latest comes last.
    declared: Vec<(String, Typed)>,
    index: Option<Typed>,
    in_guard: bool,
    rank: usize,
}

/// The index is the field's last value or declaration. `rank` is that of the launch.
pub fn body(index: Vec<FormulaLine>, guard: Vec<FormulaLine>, rank: usize) -> Resolved<Body> {
    let mut resolver = Resolver { rank, ..Resolver::default() };
    let mut last = None;
    for (position, line) in index.iter().enumerate() {
        last = resolver.line(line, position + 1 == index.len(), index.len() == 1)?.or(last);
    }
    let end = match index.last() {
        Some(FormulaLine::Guard { condition, .. }) => condition.span.end as usize,
        _ => 0,
    };
    let index = last.ok_or_else(|| resolver.fail(Fault::UnexpectedEnd, end..end))?;
    resolver.index = Some(index.clone());
    resolver.in_guard = true;
    for line in &guard {
        resolver.line(line, false, false)?;
    }
    resolver.body.steps.push(FormulaStep::Write(index));
    Ok(resolver.body)
}

fn is_supported(scalar: Scalar) -> bool {
    (Scalar::I32..=Scalar::U64).contains(&scalar)
}

impl Resolver {
    fn fail(&self, fault: Fault, span: Range<usize>) -> FormulaError {
        FormulaError { in_guard: self.in_guard, span, fault }
    }

    /// Gives what it computes, unless that is a condition.
    fn line(
        &mut self,
        line: &FormulaLine,
        is_last: bool,
        is_alone: bool,
    ) -> Resolved<Option<Typed>> {
        let divisions = self.body.divisions.len();
        let (name, value) = match line {
            FormulaLine::Guard { condition, is_return } => {
                return self.guard(condition, *is_return);
            }
            FormulaLine::Value(condition) if self.in_guard => return self.guard(condition, false),
            FormulaLine::Value(value) => (None, self.expression(value)?),
            FormulaLine::Declare { name, words, value } => {
                let value = self.expression(value)?;
                let ty = self.declared_type(name, words, is_alone)?;
                (
                    Some(&*name.text),
                    match ty {
                        Some(ty) => value.cast(ty),
                        None => value,
                    },
                )
            }
        };
        let ty = value.ty.unwrap_or(Scalar::U32);
        let mut value = value.cast(ty);
        // The guard may be what keeps the index from dividing by zero, so that one is computed
        // only where it is used.
        if !is_last || self.body.divisions.len() == divisions {
            let variable = self.body.variables.len();
            self.body.variables.push(name.unwrap_or("index").to_owned());
            self.body.steps.push(FormulaStep::Declare(variable, value));
            value = Typed::new(FormulaNode::Variable(variable), Some(ty));
        }
        self.declared.extend(name.map(|name| (name.to_owned(), value.clone())));
        Ok(Some(value))
    }

    fn guard(&mut self, condition: &Expr, is_return: bool) -> Resolved<Option<Typed>> {
        let mut condition = self.expression(condition)?;
        if is_return {
            condition = Typed::new(FormulaNode::Prefix(Prefix::Not, condition), None);
        }
        self.body.steps.push(FormulaStep::Guard(condition));
        Ok(None)
    }

    /// A lone declaration only names the index, so any type will do there.
    fn declared_type(
        &self,
        name: &Token,
        words: &[Token],
        is_alone: bool,
    ) -> Resolved<Option<Scalar>> {
        let is_keyword =
            |word: &Token| matches!(&*word.text, "const" | "let" | "var" | "auto" | "mut" | ":");
        let mut ty = None;
        for word in words.iter().filter(|word| word.span != name.span && !is_keyword(word)) {
            match scalar_type(&word.text).filter(|&scalar| is_supported(scalar)) {
                Some(Scalar::I64) if ty == Some(Scalar::U32) => ty = Some(Scalar::U64),
                Some(scalar) => ty = ty.max(Some(scalar)),
                None if is_alone => return Ok(None),
                None => return Err(self.fail(Fault::Unsupported, word.span.range())),
            }
        }
        Ok(ty)
    }

    fn expression(&mut self, expr: &Expr) -> Resolved {
        let unsupported = self.fail(Fault::Unsupported, expr.span.range());
        match &expr.kind {
            ExprKind::Number(text) => match literal::read(text) {
                Some(Literal::Integer { value, is_unsigned, .. }) if value <= u32::MAX.into() => {
                    let is_unsigned = is_unsigned || value > i32::MAX as u64;
                    Ok(Typed::new(FormulaNode::Literal(value), is_unsigned.then_some(Scalar::U32)))
                }
                _ => Err(unsupported),
            },
            ExprKind::Path(path) => self.named(&path.name, expr.span.range(), None),
            ExprKind::Member(owner, member) => {
                let axis =
                    Axis::ALL.into_iter().find(|axis| member.eq_ignore_ascii_case(axis.name()));
                match (&owner.kind, axis) {
                    (ExprKind::Path(path), Some(_)) => {
                        self.named(&path.name, owner.span.range(), axis)
                    }
                    _ => Err(self.fail(Fault::UnknownName, expr.span.range())),
                }
            }
            ExprKind::Index(owner, axis) if let ExprKind::Path(path) = &owner.kind => {
                self.component(&path.name, owner.span.range(), axis)
            }
            ExprKind::Prefix(Prefix::Plus, operand) => self.expression(operand),
            ExprKind::Prefix(op @ (Prefix::Minus | Prefix::Complement | Prefix::Not), operand) => {
                let operand = self.expression(operand)?;
                let ty = operand.ty.filter(|_| *op != Prefix::Not);
                Ok(Typed::new(FormulaNode::Prefix(*op, operand), ty))
            }
            ExprKind::Prefix(Prefix::Dereference | Prefix::AddressOf, operand) => {
                Err(self
                    .fail(Fault::Unexpected, expr.span.start as usize..operand.span.start as usize))
            }
            ExprKind::Chain(first, rest) => {
                let mut left = self.expression(first)?;
                for (op, right) in rest {
                    let is_division = matches!(op, Infix::Binary(op) if op.is_division());
                    left = left.infix(
                        *op,
                        if is_division { self.divisor(right)? } else { self.expression(right)? },
                    );
                }
                Ok(left)
            }
            ExprKind::Conditional(parts) => {
                let [condition, then, otherwise] = &**parts;
                let parts = [
                    self.expression(condition)?,
                    self.expression(then)?,
                    self.expression(otherwise)?,
                ];
                let ty = parts[1].ty.max(parts[2].ty);
                Ok(Typed::new(FormulaNode::Choice(parts), ty))
            }
            ExprKind::Assign { target, value, .. } => {
                Err(self
                    .fail(Fault::Unexpected, target.span.end as usize..value.span.start as usize))
            }
            ExprKind::Cast(TypeExpr::Named(ty), operand) if scalar_type(ty.last()).is_some() => {
                self.call(ty.last(), expr.span.range(), &[operand])
            }
            ExprKind::Call(path, arguments) => {
                let start = expr.span.start as usize;
                self.call(
                    path.last(),
                    start..start + path.name.len(),
                    &arguments.iter().collect::<Vec<_>>(),
                )
            }
            // `n as u32`, or `Math.min(a, b)`.
            ExprKind::Method(owner, method, arguments) => {
                let receiver = (arguments.len() < 2).then_some(&**owner);
                self.call(
                    &method.name,
                    expr.span.range(),
                    &receiver.into_iter().chain(arguments).collect::<Vec<_>>(),
                )
            }
            _ => Err(unsupported),
        }
    }

    fn divisor(&mut self, expr: &Expr) -> Resolved {
        let divisor = self.expression(expr)?;
        let culprit = match *divisor.node {
            FormulaNode::Literal(0) => None,
            FormulaNode::Literal(_) | FormulaNode::Value(_) => return Ok(divisor),
            FormulaNode::Component(vector, _)
                if !matches!(vector, Vector::Global | Vector::Local | Vector::Group) =>
            {
                return Ok(divisor);
            }
            _ => Some(GlobalId(PerAxis::ZERO)),
        };
        self.body.divisions.push(self.fail(Fault::DivisionByZero(culprit), expr.span.range()));
        let ty = divisor.ty;
        Ok(Typed::new(FormulaNode::Divisor(self.body.divisions.len() - 1, divisor), ty))
    }

    fn call(&mut self, name: &str, span: Range<usize>, arguments: &[&Expr]) -> Resolved {
        match (name, scalar_type(name), arguments) {
            (_, Some(to), [operand]) if is_supported(to) => Ok(self.expression(operand)?.cast(to)),
            (_, Some(_), _) => Err(self.fail(Fault::Unsupported, span)),
            ("min" | "max", _, [a, b]) => {
                let op = if name == "min" { BinaryOp::Min } else { BinaryOp::Max };
                Ok(self.expression(a)?.binary(op, self.expression(b)?))
            }
            (.., [axis]) => self.component(name, span, axis),
            (.., []) => self.named(name, span, None),
            _ => Err(self.fail(Fault::UnknownName, span)),
        }
    }

    /// `id[0]` or `get_global_id(0)`
    fn component(&mut self, name: &str, span: Range<usize>, axis: &Expr) -> Resolved {
        match &axis.kind {
            ExprKind::Number(text) if let Ok(position @ 0..3) = text.parse::<usize>() => {
                self.named(name, span, Some(Axis::ALL[position]))
            }
            _ => self
                .named(name, span.clone(), Some(Axis::X))
                .and(Err(self.fail(Fault::NeedsAxis, span))),
        }
    }

    fn named(&self, name: &str, span: Range<usize>, axis: Option<Axis>) -> Resolved {
        if let Some((_, value)) =
            self.declared.iter().rfind(|(own, _)| own == name && axis.is_none())
        {
            return Ok(value.clone());
        }
        let component =
            |vector: Vector, axis: Axis| Typed::unsigned(FormulaNode::Component(vector, axis));
        match (quantity(name), axis, &self.index) {
            (Some(Quantity::Value(name)), None, _) => Ok(Typed::unsigned(FormulaNode::Value(name))),
            (Some(Quantity::Index), None, Some(index)) => Ok(index.clone()),
            (Some(Quantity::Flat(id, size)), None, _) => {
                let row = |number: Typed, axis: Axis| {
                    number
                        .binary(BinaryOp::Multiply, component(size, axis))
                        .binary(BinaryOp::Add, component(id, axis))
                };
                let last = self.rank.max(1) - 1;
                Ok(Axis::first(last).rfold(component(id, Axis::ALL[last]), row))
            }
            // A 1D kernel may declare its IDs as plain numbers.
            (Some(Quantity::Vector(_)), None, _) if self.rank > 1 => {
                Err(self.fail(Fault::NeedsAxis, span))
            }
            (Some(Quantity::Vector(vector)), axis, _) => {
                Ok(component(vector, axis.unwrap_or(Axis::X)))
            }
            _ => Err(self.fail(Fault::UnknownName, span)),
        }
    }
}
