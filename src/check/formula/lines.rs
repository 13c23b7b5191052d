//! Splits a field into statements, which may be cut short as a line copied from a shader is.

use std::ops::Range;

use super::error::{Fault, FormulaError, MAX_LENGTH, MAX_NESTING};
use crate::kernel::error::CodeProblem;
use crate::kernel::host::HostLanguage;
use crate::kernel::syntax::ast::Expr;
use crate::kernel::syntax::token::{Token, TokenKind};
use crate::typed::{tidy, tokenize};

pub enum FormulaLine {
    /// `uint i = …` or `let i: u32 = …`. The words include the name.
    Declare { name: Token, words: Vec<Token>, value: Expr },
    /// What follows runs if the condition holds or, after an early return, if it does not.
    Guard { condition: Expr, is_return: bool },
    /// An expression alone, or the index in `out[…] = …`.
    Value(Expr),
}

pub fn read(typed: &str, in_guard: bool) -> Result<Vec<FormulaLine>, FormulaError> {
    let text = tidy(typed);
    let error = |fault: Fault, span: Range<usize>| FormulaError { in_guard, span, fault };
    if text.chars().count() > MAX_LENGTH {
        return Err(error(Fault::TooLong, 0..0));
    }
    // Both signs are two bytes long. The last comment closes any that is open.
    let mut tokens = tokenize(&format!("{}\n//*/", text.replace('×', "* ")));
    for token in &mut tokens {
        token.span.end = text.ceil_char_boundary(token.span.end as usize) as u32;
    }
    let mut rest = &tokens[..];
    let mut lines = Vec::new();
    while let Some(first) = rest.first() {
        let is_last_brace =
            first.is("}") && rest.iter().all(|token| token.is("}") || token.is(";"));
        if first.is(";") || first.is("{") || is_last_brace {
            rest = &rest[1..];
            continue;
        }
        let (line, after) = statement(rest)
            .map_err(|(fault, span)| error(fault, span.unwrap_or(text.len()..text.len())))?;
        lines.push(line);
        rest = after;
    }
    match lines.last() {
        None if !in_guard => Err(error(Fault::UnexpectedEnd, text.len()..text.len())),
        _ => Ok(lines),
    }
}

/// Without a span, the fault is at the end.
type Read<T> = Result<T, (Fault, Option<Range<usize>>)>;

fn statement(tokens: &[Token]) -> Read<(FormulaLine, &[Token])> {
    let end = tokens.iter().position(|token| matches!(&*token.text, ";" | "{" | "}" | "return"));
    let (own, after) = tokens.split_at(end.unwrap_or(tokens.len()));
    let Some(first) = own.first() else {
        return Err((Fault::Unexpected, Some(tokens[0].span.range())));
    };
    if first.is("if") {
        return guard(&tokens[1..], own.len() - 1);
    }
    let is_assignment =
        |&at: &usize| own[at].is("=") && (at == 0 || !own[at - 1].text.ends_with('='));
    let line = match (0..own.len()).find(is_assignment).map(|at| (&own[..at], &own[at + 1..])) {
        Some(([_, open, index @ .., close], _)) if open.is("[") && close.is("]") => {
            FormulaLine::Value(parse(index)?)
        }
        Some((words @ [.., last], value))
            if words.iter().all(|word| word.kind == TokenKind::Name || word.is(":")) =>
        {
            let name =
                words.array_windows().find(|[_, next]| next.is(":")).map_or(last, |[name, _]| name);
            FormulaLine::Declare { name: name.clone(), words: words.to_vec(), value: parse(value)? }
        }
        _ => FormulaLine::Value(parse(own)?),
    };
    Ok((line, after))
}

/// From after the `if`. WGSL's condition has no brackets, and then takes all of `length`.
fn guard(tokens: &[Token], length: usize) -> Read<(FormulaLine, &[Token])> {
    let mut depth = 0;
    let closer = tokens[..length].iter().position(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth == 0
    });
    let starts_statement =
        |at: usize| tokens[..length].get(at).is_some_and(|next| next.kind == TokenKind::Name);
    let end = closer.filter(|&at| at > 0 && starts_statement(at + 1)).map_or(length, |at| at + 1);
    let (condition, mut after) = (parse(&tokens[..end])?, &tokens[end..]);
    let endings: [&[&str]; 3] = [&["{", "return", ";", "}"], &["{", "return"], &["return"]];
    let starts = |words: &&[&str]| {
        after.iter().zip(*words).take_while(|(token, word)| token.is(word)).count() == words.len()
    };
    let ending = endings.into_iter().find(starts);
    after = &after[ending.map_or(0, <[_]>::len)..];
    Ok((FormulaLine::Guard { condition, is_return: ending.is_some() }, after))
}

fn parse(tokens: &[Token]) -> Read<Expr> {
    let mut depth = 0_usize;
    for token in tokens {
        depth = (depth + usize::from(token.is("("))).saturating_sub(token.is(")").into());
        if depth > MAX_NESTING {
            return Err((Fault::TooDeep, Some(0..0)));
        }
    }
    // An error says only which line it is on, so each token gets a line of its own.
    let mut numbered = tokens.to_vec();
    numbered.iter_mut().zip(1..).for_each(|(token, line)| token.span.line = line);
    HostLanguage::C.parse(&numbered).map_err(|error| {
        let mut from_there = tokens.iter().skip(error.line as usize - 1);
        match error.problem {
            CodeProblem::TooLarge(_) => (Fault::TooDeep, Some(0..0)),
            CodeProblem::Expected { found: None, .. } => (Fault::UnexpectedEnd, None),
            CodeProblem::Expected { found: Some(text), .. } => {
                let culprit =
                    from_there.clone().find(|token| token.is(&text)).or(from_there.next());
                (Fault::Unexpected, culprit.map(|token| token.span.range()))
            }
            _ => (Fault::Unexpected, from_there.next().map(|token| token.span.range())),
        }
    })
}
