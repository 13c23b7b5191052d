//! Works out an expression of host code or of a typed field, to a number for each axis.
//!
//! A [`Term`] keeps its shape beside its value, so that `(n + 7) / 8` can be told from `n / 8`.

use std::rc::Rc;

use threadgrid_model::Axis;

use super::found::Trouble;
use super::language::{HostLanguage, scalar_type, vector_type};
use crate::arithmetic::{BinaryOp, Num};
use crate::scalar::Scalar;
use crate::syntax::ast::{Expr, ExprKind, Infix, Prefix, TypeExpr};
use crate::syntax::constant::{self, Number};

/// The usual names, in lower case and without underscores.
const DIVIDE_UP: &str = "divideandroundup divideroundup dividebymultiple divroundup roundupdiv divup \
    idivup divideup ceildiv ceildivide divceil divideceil cdiv idivceil divisionroundup getgroupcount";
/// What every desktop API allows on an axis.
const MOST_UNWRAPPED: i128 = 65_535;

#[derive(Clone, Debug)]
pub struct Term {
    pub value: Number,
    pub(super) shape: Rc<Shape>,
}

#[derive(Debug)]
pub(super) enum Shape {
    Literal,
    Named(String, Term),
    /// To another type, or by `floor`.
    Converted(Term),
    Ceiling(Term),
    Binary(BinaryOp, Term, Term),
    DividedUp(Term, Term),
    /// A condition, and the side of its `?:` that was taken.
    Chosen(Term, Term),
}

/// One for a scalar.
pub type Terms = Result<Vec<Term>, Trouble>;

/// Gives names their values. The defaults are those of typed input, where only numbers count.
pub trait Scope {
    /// For `n`, `size.x` or `image.width()`. None leaves it to be taken apart.
    fn name(&mut self, _path: &Expr) -> Option<Terms> {
        None
    }

    /// Calls a function that the text itself defines.
    fn call(&mut self, _path: &str, _arguments: &[Vec<Term>]) -> Option<Terms> {
        None
    }
}

impl Scope for () {}

impl Term {
    fn new(value: Number, shape: Shape) -> Self {
        Self { value, shape: Rc::new(shape) }
    }

    pub fn whole(value: u64) -> Self {
        let num = if i64::try_from(value).is_ok() { Num::I64 } else { Num::U64 };
        Self::new(Number { num, bits: value }, Shape::Literal)
    }

    pub(super) fn named(self, name: &str) -> Self {
        Self::new(self.value, Shape::Named(name.to_owned(), self))
    }

    /// With any fraction dropped.
    pub fn integer(&self) -> i128 {
        self.value.num.integer(self.value.bits)
    }

    fn converted(self, to: Scalar) -> Result<Self, Trouble> {
        let value = match (to.is_float(), self.value.num.is_float()) {
            (true, _) => Number { num: to.num(), bits: self.value.bits_as(to.num()) },
            (false, true) => {
                Number::whole(self.integer().try_into().map_err(|_| Trouble::TooLarge)?)
            }
            (false, false) => return Ok(self),
        };
        Ok(Self::new(value, Shape::Converted(self)))
    }

    fn apply(self, op: BinaryOp, right: Self) -> Result<Self, Trouble> {
        let value = constant::binary(op, self.value, right.value)?;
        Ok(Self::new(value, Shape::Binary(op, self, right)))
    }
}

pub(super) fn unreadable() -> Trouble {
    Trouble::Unreadable(String::new())
}

pub fn evaluate(expr: &Expr, language: HostLanguage, scope: &mut dyn Scope) -> Terms {
    Evaluator { language, scope }.terms(expr)
}

/// A declaration or a cast to a type. One that we do not know changes nothing.
pub(super) fn convert(type_name: &str, terms: Vec<Term>) -> Terms {
    let as_vector = vector_type(type_name);
    let Some(scalar) = scalar_type(type_name).or(as_vector.map(|(scalar, _)| scalar)) else {
        return Ok(terms);
    };
    let mut terms = terms.into_iter().map(|term| term.converted(scalar)).collect::<Terms>()?;
    match (as_vector.and_then(|(_, length)| length), &terms[..]) {
        (Some(3), [_] | [_, _]) if type_name == "dim3" => terms.resize(3, Term::whole(1)),
        (Some(length), [only]) => terms = vec![only.clone(); length],
        (Some(length), _) if length != terms.len() => return Err(unreadable()),
        _ => {}
    }
    Ok(terms)
}

/// The axis that a member or an argument's label stands for.
pub fn axis_named(name: &str) -> Option<Axis> {
    let name = plain_name(name);
    let prefixes = ["localsize", "threadgroupcount", "threadgroups", "groupcount"];
    let bare = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name);
    match bare.trim_suffix("groups") {
        "x" | "width" => Some(Axis::X),
        "y" | "height" => Some(Axis::Y),
        "z" | "depth" => Some(Axis::Z),
        _ => None,
    }
}

struct Evaluator<'a> {
    language: HostLanguage,
    scope: &'a mut dyn Scope,
}

impl Evaluator<'_> {
    fn terms(&mut self, expr: &Expr) -> Terms {
        if let Some(terms) = self.scope.name(expr) {
            return terms;
        }
        match &expr.kind {
            ExprKind::Number(text) => Ok(vec![Term::new(constant::number(text)?, Shape::Literal)]),
            // `&size` hands a call the same number.
            ExprKind::Prefix(Prefix::Plus | Prefix::AddressOf, operand) => self.terms(operand),
            ExprKind::Prefix(op @ (Prefix::Minus | Prefix::Not | Prefix::Complement), operand) => {
                self.terms(operand)?.into_iter().map(|term| self.prefix(*op, term)).collect()
            }
            ExprKind::Chain(first, rest) => {
                let mut left = self.terms(first)?;
                for (op, right) in rest {
                    let right = self.terms(right)?;
                    left = zip(&left, &right, |left, right| self.infix(*op, left, right))?;
                }
                Ok(left)
            }
            ExprKind::Conditional(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.terms(condition)?;
                let taken =
                    self.terms(if condition[0].value.is_true() { then } else { otherwise })?;
                zip(&condition, &taken, |test, side| {
                    Ok(Term::new(side.value, Shape::Chosen(test, side)))
                })
            }
            // In C, `(32, 16)` is 16.
            ExprKind::Sequence(items) if self.language != HostLanguage::C => self.vector(items),
            ExprKind::List(items) => self.vector(items),
            ExprKind::Member(owner, name) => {
                self.component(owner, axis_named(name).map(|axis| axis as usize))
            }
            ExprKind::Index(owner, index) => {
                let position = self.terms(index)?[0].integer().try_into().ok();
                self.component(owner, position)
            }
            ExprKind::Cast(TypeExpr::Named(ty), operand) if scalar_type(ty.last()).is_some() => {
                convert(ty.last(), self.terms(operand)?)
            }
            ExprKind::Call(path, arguments) => self.call(&path.name, None, arguments),
            ExprKind::Method(owner, method, arguments) => match (&owner.kind, arguments.len()) {
                // Swift's `x.rounded(.up)`.
                (_, 1) if &*method.name == "rounded" => match &arguments[0].kind {
                    ExprKind::Path(rule) if &*rule.name == "up" => {
                        self.call("ceil", Some(owner), &[])
                    }
                    _ => Err(unreadable()),
                },
                _ if is_method(&method.name, arguments.len()) => {
                    self.call(&method.name, Some(owner), arguments)
                }
                (ExprKind::Path(class), _) => {
                    self.call(&format!("{}::{}", class.name, method.name), None, arguments)
                }
                _ => self.call(&method.name, None, arguments),
            },
            _ => Err(unreadable()),
        }
    }

    fn prefix(&self, op: Prefix, operand: Term) -> Result<Term, Trouble> {
        let zero = Term::whole(0);
        // Rust's `!63` flips bits. C# has `!` only for a truth value.
        let is_number = operand.integer() > 1 || matches!(*operand.shape, Shape::Literal);
        let flips_bits = self.language == HostLanguage::Modern && is_number;
        match op {
            Prefix::Minus => zero.apply(BinaryOp::Subtract, operand),
            Prefix::Not if !flips_bits => zero.apply(BinaryOp::Equal, operand),
            _ => zero.apply(BinaryOp::Subtract, Term::whole(1))?.apply(BinaryOp::Xor, operand),
        }
    }

    fn infix(&self, op: Infix, left: Term, right: Term) -> Result<Term, Trouble> {
        let is_script = self.language == HostLanguage::JavaScript;
        match op {
            Infix::Binary(BinaryOp::Divide) if is_script => {
                left.apply(BinaryOp::Divide, right.converted(Scalar::F64)?)
            }
            // `n / 8 | 0` drops the fraction.
            Infix::Binary(BinaryOp::Or) if is_script && right.integer() == 0 => {
                left.converted(Scalar::I64)
            }
            Infix::Binary(op) if is_script && (op.is_bitwise() || op.is_shift()) => {
                left.converted(Scalar::I64)?.apply(op, right.converted(Scalar::I64)?)
            }
            Infix::Binary(op) => left.apply(op, right),
            Infix::And | Infix::Or => {
                let deciding = if left.value.is_true() == (op == Infix::Or) { left } else { right };
                if is_script {
                    Ok(deciding)
                } else {
                    deciding.apply(BinaryOp::NotEqual, Term::whole(0))
                }
            }
        }
    }

    fn component(&mut self, owner: &Expr, position: Option<usize>) -> Terms {
        let terms = self.terms(owner)?;
        Ok(vec![position.and_then(|at| terms.get(at)).ok_or_else(unreadable)?.clone()])
    }

    /// In order or by label. An axis that the labels skip is 1. All are read before any fault
    /// counts, so that every missing name is asked for at once.
    fn vector(&mut self, items: &[Expr]) -> Terms {
        let values: Vec<Terms> = items.iter().map(|item| self.terms(labelled(item).1)).collect();
        let mut terms = Vec::new();
        for (item, value) in items.iter().zip(values) {
            match (labelled(item).0.map(axis_named), &value?[..]) {
                (None, value) => terms.extend_from_slice(value),
                (Some(Some(axis)), [term]) => {
                    terms.resize(terms.len().max(axis as usize + 1), Term::whole(1));
                    terms[axis as usize] = term.clone();
                }
                _ => return Err(unreadable()),
            }
        }
        if (1..=3).contains(&terms.len()) { Ok(terms) } else { Err(unreadable()) }
    }

    fn call(&mut self, path: &str, receiver: Option<&Expr>, arguments: &[Expr]) -> Terms {
        let name = path.rsplit("::").next().unwrap_or(path);
        if scalar_type(name).is_some() || vector_type(name).is_some() {
            let terms = match receiver {
                Some(receiver) => self.terms(receiver)?,
                None => self.vector(arguments)?,
            };
            return convert(name, terms);
        }
        let all = receiver.into_iter().chain(arguments.iter().map(|item| labelled(item).1));
        let values: Vec<Terms> = all.map(|argument| self.terms(argument)).collect();
        let values = values.into_iter().collect::<Result<Vec<_>, _>>()?;
        // The text's own helper outranks the usual meaning of its name.
        let own = if receiver.is_none() { self.scope.call(path, &values) } else { None };
        own.unwrap_or_else(|| helper(&plain_name(name), &values))
    }
}

/// Whether the first operand stands before the dot, as in Rust's `n.div_ceil(8)`.
pub(super) fn is_method(name: &str, arguments: usize) -> bool {
    match arguments {
        0 => matches!(name, "ceil" | "floor") || scalar_type(name).is_some(),
        1 => matches!(name, "div_ceil" | "max" | "min"),
        _ => false,
    }
}

/// Splits off the label of `width = 8`.
fn labelled(item: &Expr) -> (Option<&str>, &Expr) {
    match &item.kind {
        ExprKind::Assign { op: None, target, value }
            if let ExprKind::Path(label) = &target.kind =>
        {
            (Some(&label.name), value)
        }
        _ => (None, item),
    }
}

/// Combines axis by axis. A scalar stands for every axis.
fn zip(
    left: &[Term],
    right: &[Term],
    combine: impl Fn(Term, Term) -> Result<Term, Trouble>,
) -> Terms {
    if left.len() != right.len() && left.len() > 1 && right.len() > 1 {
        return Err(unreadable());
    }
    let pairs = left.iter().cycle().zip(right.iter().cycle()).take(left.len().max(right.len()));
    pairs.map(|(left, right)| combine(left.clone(), right.clone())).collect()
}

pub(super) fn plain_name(name: &str) -> String {
    name.to_ascii_lowercase().replace('_', "")
}

pub(super) fn divides_up(plain_name: &str) -> bool {
    DIVIDE_UP.split(' ').any(|known| known == plain_name)
}

fn helper(name: &str, values: &[Vec<Term>]) -> Terms {
    match (name, values) {
        ("max" | "maxi", [a, b]) => zip(a, b, |a, b| a.apply(BinaryOp::Max, b)),
        ("min" | "mini", [a, b]) => zip(a, b, |a, b| a.apply(BinaryOp::Min, b)),
        ("divideandrounddown", [a, b]) => zip(a, b, |a, b| a.apply(BinaryOp::Divide, b)),
        ("getgroupcountwrapped", [groups]) => match &groups[..] {
            [count] if count.integer() <= MOST_UNWRAPPED => Ok(groups.clone()),
            _ => Err(Trouble::Wrapped),
        },
        ("getgroupcountwrapped", [a, b]) => helper(name, &[zip(a, b, divided_up)?]),
        (_, [a, b]) if divides_up(name) => zip(a, b, divided_up),
        (_, [value]) => value.iter().map(|term| rounded(name, term.clone())).collect(),
        _ => Err(unreadable()),
    }
}

fn divided_up(data: Term, divisor: Term) -> Result<Term, Trouble> {
    let padding = divisor.clone().apply(BinaryOp::Subtract, Term::whole(1))?;
    let padded = data.clone().apply(BinaryOp::Add, padding)?.converted(Scalar::I64)?;
    let quotient = padded.apply(BinaryOp::Divide, divisor.clone().converted(Scalar::I64)?)?;
    Ok(Term::new(quotient.value, Shape::DividedUp(data, divisor)))
}

/// `ceil`, `floorf`, `CeilToInt` and the like.
fn rounded(name: &str, term: Term) -> Result<Term, Trouble> {
    let to_integer = ["toint32", "toint", "i"].iter().find_map(|suffix| name.strip_suffix(suffix));
    let is_single = name.ends_with('f') || term.value.num == Num::F32;
    let scalar = if is_single { Scalar::F32 } else { Scalar::F64 };
    let real = term.clone().converted(scalar)?.value.float();
    let result = match to_integer.unwrap_or(name).trim_suffix('f') {
        "ceil" | "ceiling" => Term::new(Number::fraction(real.ceil()), Shape::Ceiling(term)),
        "floor" => Term::new(Number::fraction(real.floor()), Shape::Converted(term)),
        "trunc" | "truncate" => Term::new(Number::fraction(real.trunc()), Shape::Converted(term)),
        _ => return Err(unreadable()),
    };
    result.converted(if to_integer.is_some() { Scalar::I64 } else { scalar })
}
