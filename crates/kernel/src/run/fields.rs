//! Reads the text of a value, a size or a launch.

use crate::error::InputProblem;
use crate::syntax::ast::ExprKind;
use crate::syntax::constant::{self, Lookup, Number};
use crate::syntax::grammar::Grammar;
use crate::syntax::parser::Parser;
use crate::syntax::token::tokenize;

/// An empty field states nothing.
pub fn stated(text: Option<&String>) -> Option<&str> {
    text.map(|text| text.trim()).filter(|text| !text.is_empty())
}

pub fn numbers(text: &str, lookup: Lookup) -> Result<Vec<Number>, InputProblem> {
    let tokens =
        tokenize(text.trim_end_matches([',', ' ']), false).map_err(|_| InputProblem::Unreadable)?;
    let expr =
        Parser::whole_expression(tokens, Grammar::PLAIN).map_err(|_| InputProblem::Unreadable)?;
    match &expr.kind {
        ExprKind::Sequence(all) | ExprKind::List(all) => {
            all.iter().map(|expr| constant::evaluate(expr, lookup)).collect()
        }
        _ => Ok(vec![constant::evaluate(&expr, lookup)?]),
    }
}

/// One to three whole numbers, none below `least`.
pub fn axes(text: &str, least: u64, lookup: Lookup) -> Result<Vec<u64>, InputProblem> {
    let numbers = numbers(text, lookup)?;
    match numbers.len() {
        0 => return Err(InputProblem::TooFew(1)),
        4.. => return Err(InputProblem::TooMany(3)),
        _ => {}
    }
    let axis = |number: Number| match number.integer() {
        None => Err(InputProblem::NotWhole),
        Some(whole) if whole < least.into() => Err(InputProblem::NotPositive),
        Some(whole) => u64::try_from(whole).map_err(|_| InputProblem::OutOfRange("ulong".into())),
    };
    numbers.into_iter().map(axis).collect()
}
