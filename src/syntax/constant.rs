//! Evaluates an expression to a number or a vector, remembering the division that it came from.

mod functions;
mod number;

pub use number::{Dialect, Division, Number, Rounding};

use super::expr::{Argument, Binary, Expr, Node, Unary, axis_named};
use super::token::Span;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Scalar(Number),
    Vector(Vec<Number>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EvalError {
    UnknownName(Span),
    DivisionByZero(Span),
    TooLarge,
    /// Valid code, perhaps, but not something that we can put a number to.
    Unsupported(Span),
}

pub type Evaluated = Result<Value, EvalError>;

/// Gives names their values.
pub trait Scope {
    /// `None` leaves the path to be taken apart, or to be reported as unknown.
    fn lookup(&mut self, path: &Expr, dialect: Dialect) -> Option<Evaluated>;

    /// Calls a function that the text itself defines.
    fn call(&mut self, _callee: &Expr, _values: &[Value], _dialect: Dialect) -> Option<Evaluated> {
        None
    }
}

/// The scope of typed input, where only numbers mean anything.
pub struct NoNames;

impl Scope for NoNames {
    fn lookup(&mut self, _path: &Expr, _dialect: Dialect) -> Option<Evaluated> {
        None
    }
}

impl Value {
    pub fn numbers(&self) -> &[Number] {
        match self {
            Self::Scalar(number) => std::slice::from_ref(number),
            Self::Vector(numbers) => numbers,
        }
    }

    pub fn map(&self, change: &dyn Fn(&Number) -> Number) -> Self {
        match self {
            Self::Scalar(number) => Self::Scalar(change(number)),
            Self::Vector(numbers) => Self::Vector(numbers.iter().map(change).collect()),
        }
    }

    /// Combines axis by axis. A scalar stands for every axis.
    fn zip(&self, other: &Self, span: &Span, combine: &Combine) -> Evaluated {
        let length = match (self, other) {
            (Self::Scalar(a), Self::Scalar(b)) => return combine(a, b).map(Self::Scalar),
            (Self::Vector(a), Self::Vector(b)) if a.len() != b.len() => {
                return Err(EvalError::Unsupported(span.clone()));
            }
            (Self::Vector(numbers), _) | (_, Self::Vector(numbers)) => numbers.len(),
        };
        let pairs = self.numbers().iter().cycle().zip(other.numbers().iter().cycle());
        let combined: Result<_, _> = pairs.take(length).map(|(a, b)| combine(a, b)).collect();
        combined.map(Self::Vector)
    }
}

type Combine<'a> = dyn Fn(&Number, &Number) -> Result<Number, EvalError> + 'a;

pub fn evaluate(expr: &Expr, dialect: Dialect, scope: &mut dyn Scope) -> Evaluated {
    if let Some(found) = scope.lookup(expr, dialect) {
        return found;
    }
    let unsupported = || EvalError::Unsupported(expr.span.clone());
    let component = |base: Value, axis: Option<usize>| {
        let Value::Vector(numbers) = base else { return Err(unsupported()) };
        let number = axis.and_then(|axis| numbers.get(axis)).ok_or_else(unsupported)?;
        Ok(Value::Scalar(number.clone()))
    };
    match &expr.node {
        Node::Number(text) => Number::parse(text, dialect, &expr.span).map(Value::Scalar),
        Node::Name(_) | Node::Scoped(..) => Err(EvalError::UnknownName(expr.span.clone())),
        Node::Member(base, name) => component(evaluate(base, dialect, scope)?, axis_named(name)),
        Node::Index(parts) => {
            let position = usize::try_from(scalar(&parts[1], dialect, scope)?.whole()).ok();
            component(evaluate(&parts[0], dialect, scope)?, position)
        }
        Node::Unary(operator, operand) => {
            Ok(evaluate(operand, dialect, scope)?.map(&|number| match operator {
                Unary::Negate => number.negated(),
                Unary::Not => Number::truth(!number.is_true()),
                Unary::Invert => Number::integer(!number.whole()),
            }))
        }
        Node::Binary(operator, sides) => {
            let left = evaluate(&sides[0], dialect, scope)?;
            if let (Binary::And | Binary::Or, Value::Scalar(left)) = (operator, &left)
                && left.is_true() == (*operator == Binary::Or)
            {
                return Ok(Value::Scalar(left.logical(dialect)));
            }
            let right = evaluate(&sides[1], dialect, scope)?;
            left.zip(&right, &expr.span, &|a, b| a.apply(*operator, b, dialect, &sides[1].span))
        }
        Node::Choice(parts) => {
            let taken = if scalar(&parts[0], dialect, scope)?.is_true() { 1 } else { 2 };
            Ok(evaluate(&parts[taken], dialect, scope)?.map(&Number::chosen))
        }
        Node::List(items) => vector(items, &expr.span, dialect, scope),
        Node::Call(callee, items) => functions::call(callee, items, &expr.span, dialect, scope),
        Node::Interpolated(inner) => evaluate(inner, Dialect::JavaScript, scope),
    }
}

pub fn scalar(expr: &Expr, dialect: Dialect, scope: &mut dyn Scope) -> Result<Number, EvalError> {
    match evaluate(expr, dialect, scope)? {
        Value::Scalar(number) => Ok(number),
        Value::Vector(_) => Err(EvalError::Unsupported(expr.span.clone())),
    }
}

/// One to three numbers, in order or by label. An axis that the labels skip is 1.
pub fn vector(
    items: &[Argument],
    span: &Span,
    dialect: Dialect,
    scope: &mut dyn Scope,
) -> Evaluated {
    let mut numbers: Vec<Number> = Vec::new();
    for item in items {
        let value = evaluate(&item.value, dialect, scope)?;
        match (item.label.map(axis_named), value) {
            (None, value) => numbers.extend_from_slice(value.numbers()),
            (Some(Some(axis)), Value::Scalar(number)) => {
                numbers.resize(numbers.len().max(axis + 1), Number::integer(1));
                numbers[axis] = number;
            }
            _ => return Err(EvalError::Unsupported(item.value.span.clone())),
        }
    }
    if !(1..=3).contains(&numbers.len()) {
        return Err(EvalError::Unsupported(span.clone()));
    }
    Ok(Value::Vector(numbers))
}
