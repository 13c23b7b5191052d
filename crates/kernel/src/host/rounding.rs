//! Tells by its shape how a count of groups was rounded, and what was divided.
//!
//! | Shape | Rounding |
//! |---|---|
//! | `n / d`, `n >> k`, `ceil(n / d)` in whole numbers | down |
//! | `(n + d - 1) / d`, `(n + 15) / 16`, `(n - 1) / d + 1`, `n / d + (n % d != 0)` | up |
//! | `ceil(n / 8.0)`, `divUp(n, d)` | up |
//! | `n / d + 1`, `(n + d) / d` | one more, always |
//!
//! A name is one number, whatever it was made from: `(n + r) / 16` is no round-up for `r` being 15.

use super::evaluate::{Shape, Term};
use super::found::{Division, Rounding};
use crate::arithmetic::BinaryOp;

/// A term of a sum, and whether it is added.
type Addend<'a> = (&'a Term, bool);

/// None for any other shape.
pub fn division(term: &Term) -> Option<Division> {
    let term = core(term);
    match &*term.shape {
        Shape::DividedUp(data, divisor) => of(&[(data, true)], divisor, 0, Some(Rounding::Up)),
        Shape::Ceiling(inner) => match &*core(inner).shape {
            Shape::Binary(BinaryOp::Divide, data, divisor) if is_real_throughout(inner) => {
                of(&[(data, true)], divisor, 0, Some(Rounding::Up))
            }
            _ => division(inner),
        },
        Shape::Binary(BinaryOp::Max, one, other) | Shape::Binary(BinaryOp::Max, other, one)
            if is_literal(one, 1) =>
        {
            division(other)
        }
        Shape::Binary(BinaryOp::Add, count, one) | Shape::Binary(BinaryOp::Add, one, count)
            if is_literal(one, 1) =>
        {
            plus_one(count)
        }
        Shape::Binary(BinaryOp::Add, count, extra) if tests_remainder(extra) => {
            by_remainder(term, count)
        }
        Shape::Chosen(test, side) if tests_remainder(test) => by_remainder(term, side),
        _ => quotient(term),
    }
}

/// Through names and conversions.
fn core(term: &Term) -> &Term {
    match &*term.shape {
        Shape::Named(_, inner) | Shape::Converted(inner) => core(inner),
        _ => term,
    }
}

/// Whether the quotient inside has kept its fraction.
fn is_real_throughout(term: &Term) -> bool {
    match &*term.shape {
        Shape::Named(_, inner) | Shape::Converted(inner) => {
            let keeps_value = (term.value.float() - inner.value.float()).abs() < 1e-3;
            term.value.num.is_float() && keeps_value && is_real_throughout(inner)
        }
        _ => term.value.num.is_float(),
    }
}

fn is_literal(term: &Term, value: i128) -> bool {
    match &*term.shape {
        Shape::Converted(inner) => is_literal(inner, value),
        shape => matches!(shape, Shape::Literal) && term.value.integer() == Some(value),
    }
}

fn addends<'a>(term: &'a Term, is_added: bool, all: &mut Vec<Addend<'a>>) {
    match &*term.shape {
        Shape::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), left, right) => {
            addends(left, is_added, all);
            addends(right, is_added == (*op == BinaryOp::Add), all);
        }
        Shape::Converted(inner) if inner.value.integer().is_some() => addends(inner, is_added, all),
        _ => all.push((term, is_added)),
    }
}

/// The terms that are divided, the divisor, and the bits to shift that by.
fn parts(term: &Term) -> Option<(Vec<Addend<'_>>, &Term, u32)> {
    let Shape::Binary(op @ (BinaryOp::Divide | BinaryOp::ShiftRight), data, by) =
        &*core(term).shape
    else {
        return None;
    };
    let mut sum = Vec::new();
    addends(data, true, &mut sum);
    Some((sum, by, if *op == BinaryOp::ShiftRight { by.integer() as u32 + 1 } else { 0 }))
}

fn divisor_of(by: &Term, shift: u32) -> Option<i128> {
    if shift > 0 { Some(1 << (shift - 1)) } else { by.value.integer() }
}

/// Takes the last term that fits out of a sum, unless it is the only one.
fn take(sum: &mut Vec<Addend>, fits: impl Fn(&Term, bool) -> bool) -> bool {
    let position = sum.iter().rposition(|&(term, is_added)| fits(term, is_added));
    position.filter(|_| sum.len() > 1).map(|position| sum.remove(position)).is_some()
}

fn take_minus_one(sum: &mut Vec<Addend>) -> bool {
    take(sum, |term, is_added| !is_added && is_literal(term, 1))
}

/// Whoever computed it may have rounded it up there: `n + 15`, `n & ~15` or `groups * 16`.
fn may_be_padded(term: &Term) -> bool {
    use BinaryOp::*;
    let is_count = |factor: &Term| {
        matches!(
            *core(factor).shape,
            Shape::Binary(Divide | ShiftRight, ..) | Shape::DividedUp(..) | Shape::Ceiling(_)
        )
    };
    match &*core(term).shape {
        Shape::Binary(Multiply | ShiftLeft, left, right) => is_count(left) || is_count(right),
        shape => matches!(shape, Shape::Binary(Add | Subtract | And, ..)),
    }
}

fn quotient(term: &Term) -> Option<Division> {
    let (mut sum, by, shift) = parts(term)?;
    let divisor = divisor_of(by, shift)?;
    let has_name_of_divisor = |term: &Term| match (&*term.shape, &*by.shape) {
        (Shape::Named(name, _), Shape::Named(other, _)) => name == other && shift == 0,
        _ => false,
    };
    let rounding = if let [(only, _)] = sum[..] {
        (!may_be_padded(only)).then_some(Rounding::Down)
    } else if take(&mut sum, |term, is_added| is_added && is_literal(term, divisor - 1)) {
        Some(Rounding::Up)
    } else if take_minus_one(&mut sum) {
        let is_padded = take(&mut sum, |term, is_added| is_added && term.integer() == divisor);
        Some(is_padded.then_some(Rounding::Up)?)
    } else {
        let is_divisor = |term: &Term| is_literal(term, divisor) || has_name_of_divisor(term);
        Some(
            take(&mut sum, |term, is_added| is_added && is_divisor(term))
                .then_some(Rounding::PlusOne)?,
        )
    };
    of(&sum, by, shift, rounding)
}

fn plus_one(count: &Term) -> Option<Division> {
    let (mut sum, by, shift) = parts(count)?;
    if take_minus_one(&mut sum) {
        return of(&sum, by, shift, Some(Rounding::Up));
    }
    let plain = quotient(count)?;
    let rounding = (plain.rounding == Some(Rounding::Down)).then_some(Rounding::PlusOne);
    Some(Division { rounding, ..plain })
}

fn tests_remainder(term: &Term) -> bool {
    match &*core(term).shape {
        Shape::Binary(BinaryOp::Remainder, ..) => true,
        Shape::Binary(op, left, _) if op.is_comparison() => tests_remainder(left),
        Shape::Chosen(test, _) => tests_remainder(test),
        _ => false,
    }
}

/// The test could be the wrong way round, so the result has to agree too.
fn by_remainder(whole: &Term, count: &Term) -> Option<Division> {
    let plain = division(count)?;
    let is_up = whole.integer() == plain.data.div_ceil(plain.divisor).into();
    Some(Division { rounding: is_up.then_some(Rounding::Up), ..plain })
}

fn of(sum: &[Addend], by: &Term, shift: u32, rounding: Option<Rounding>) -> Option<Division> {
    let signed =
        |&(term, is_added): &Addend| Some(term.value.integer()? * if is_added { 1 } else { -1 });
    let data = sum.iter().try_fold(0, |all: i128, addend| all.checked_add(signed(addend)?))?;
    let data = u64::try_from(data).ok()?;
    let divisor = u64::try_from(divisor_of(by, shift)?).ok().filter(|&divisor| divisor > 0)?;
    let mut found = Division { data, divisor, rounding, per_thread: None, drops_tail: false };
    if let [(only, true)] = sum
        && !matches!(*only.shape, Shape::Named(..))
        && let Some(inner) = division(only).filter(|inner| inner.rounding.is_some())
    {
        found.data = inner.data;
        found.divisor = divisor.checked_mul(inner.divisor)?;
        found.per_thread = Some(inner.divisor);
        found.drops_tail =
            inner.rounding == Some(Rounding::Down) && inner.data % inner.divisor != 0;
    } else if let Shape::Binary(BinaryOp::Multiply, left, right) = &*core(by).shape
        && shift == 0
    {
        found.per_thread = left.integer().min(right.integer()).try_into().ok();
    }
    Some(found)
}
