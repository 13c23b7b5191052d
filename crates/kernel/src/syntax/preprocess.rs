//! Follows the directives of a text, and expands its macros.
//!
//! A macro that the user has given a value is left as a name, and gets that value later. An
//! `#include` is passed over: what it would have declared stays unknown.

use std::collections::BTreeSet;

use super::constant::{self, Lookup, Number};
use super::grammar::Grammar;
use super::macros::Macros;
use super::parser::Parser;
use super::token::{Name, Span, Token, TokenKind, tokenize};
use crate::error::{CodeError, CodeProblem, InputProblem, Wanted};

#[derive(Default)]
pub struct Preprocessed {
    pub tokens: Vec<Token>,
    /// The names in Unity's `#pragma kernel` lines.
    pub kernels: Vec<Name>,
    /// Given values that a condition used.
    pub tested: BTreeSet<Name>,
    /// Numbers that were defined under an `#ifndef` of their own name, as defaults.
    pub defaults: Vec<(Name, Name)>,
    /// Every macro that stands for a number, so that typed sizes can use it.
    pub numbers: Vec<(Name, Number)>,
}

/// One `#if` that is still open.
struct Conditional {
    span: Span,
    is_active: bool,
    /// Whether no later branch can be taken.
    is_settled: bool,
    /// The name in an `#ifndef`.
    guards: Option<Name>,
}

struct Preprocessor<'a> {
    macros: Macros,
    open: Vec<Conditional>,
    given: Lookup<'a>,
    entry: Option<&'a str>,
    output: Preprocessed,
}

/// `predefined` is text to read first. `entry` picks among Unity's `#pragma kernel` lines.
pub fn preprocess(
    tokens: Vec<Token>,
    predefined: &str,
    given: Lookup,
    entry: Option<&str>,
) -> Result<Preprocessed, CodeError> {
    let is_listed =
        |entry: &&str| tokens.windows(2).any(|two| two[0].is("kernel") && two[1].is(entry));
    let mut preprocessor = Preprocessor {
        macros: Macros::default(),
        open: Vec::new(),
        given,
        entry: entry.filter(is_listed),
        output: Preprocessed::default(),
    };
    preprocessor.read(&tokenize(predefined, false)?)?;
    preprocessor.read(&tokens)?;
    match preprocessor.open.pop() {
        Some(unclosed) => Err(CodeError::at(unclosed.span, CodeProblem::Unclosed("#if".into()))),
        None => Ok(preprocessor.output),
    }
}

impl Preprocessor<'_> {
    fn read(&mut self, tokens: &[Token]) -> Result<(), CodeError> {
        let mut code = Vec::new();
        for line in tokens.chunk_by(|_, next| !next.begins_line) {
            match line {
                [hash, word, rest @ ..] if hash.is("#") => {
                    // Other directives may stand in the middle of a macro's arguments.
                    if word.is("define") || word.is("undef") {
                        self.emit(std::mem::take(&mut code))?;
                    }
                    self.directive(word, rest)?;
                }
                [hash] if hash.is("#") => {}
                _ if self.is_active() => code.extend_from_slice(line),
                _ => {}
            }
        }
        self.emit(code)
    }

    fn emit(&mut self, code: Vec<Token>) -> Result<(), CodeError> {
        self.output.tokens.extend(self.macros.expand(code)?);
        Ok(())
    }

    fn is_active(&self) -> bool {
        self.open.last().is_none_or(|conditional| conditional.is_active)
    }

    fn directive(&mut self, word: &Token, rest: &[Token]) -> Result<(), CodeError> {
        let misplaced =
            || CodeError::at(word.span, CodeProblem::Misplaced(format!("#{}", word.text)));
        match &*word.text {
            "if" | "ifdef" | "ifndef" => {
                let is_skipped = !self.is_active();
                let is_active = !is_skipped && self.holds(word, rest)?;
                let guarded = if word.is("ifndef") { rest.first() } else { None };
                self.open.push(Conditional {
                    span: word.span,
                    is_active,
                    is_settled: is_skipped || is_active,
                    guards: guarded.map(|name| name.text.clone()),
                });
            }
            "elif" | "elifdef" | "elifndef" | "else" => {
                let mut conditional = self.open.pop().ok_or_else(misplaced)?;
                conditional.is_active =
                    !conditional.is_settled && (word.is("else") || self.holds(word, rest)?);
                conditional.is_settled |= conditional.is_active;
                self.open.push(conditional);
            }
            "endif" => drop(self.open.pop().ok_or_else(misplaced)?),
            _ if !self.is_active() => {}
            "define" => self.define(first_name(word, rest)?, &rest[1..])?,
            "undef" => self.macros.undefine(&first_name(word, rest)?.text),
            "pragma" => self.pragma(rest)?,
            "error" => {
                let touching = rest[..rest.len().min(40)]
                    .chunk_by(|left, right| left.span.end == right.span.start);
                let words: Vec<String> =
                    touching.map(|word| word.iter().map(|token| &*token.text).collect()).collect();
                return Err(CodeError::at(word.span, CodeProblem::ErrorDirective(words.join(" "))));
            }
            _ => {}
        }
        Ok(())
    }

    fn define(&mut self, name: &Token, body: &[Token]) -> Result<(), CodeError> {
        if let [number] = body
            && number.kind == TokenKind::Number
        {
            if (self.given)(&name.text).is_some() {
                return Ok(());
            }
            if self.open.last().is_some_and(|open| open.guards.as_ref() == Some(&name.text)) {
                self.output.defaults.push((name.text.clone(), number.text.clone()));
            }
        }
        let numbers = &self.output.numbers;
        let recent = |wanted: &str| {
            let found = numbers.iter().rev().take(256).find(|(name, _)| &**name == wanted);
            found.map(|(_, number)| *number).or_else(|| (self.given)(wanted))
        };
        if let Ok(expr) = Parser::whole_expression(body.to_vec(), Grammar::PLAIN)
            && let Ok(number) = constant::evaluate(&expr, &recent)
        {
            self.output.numbers.push((name.text.clone(), number));
        }
        self.macros.define(name, body)
    }

    /// `#pragma kernel Blur RADIUS=2 FAST` names a kernel, and macros for it alone.
    fn pragma(&mut self, rest: &[Token]) -> Result<(), CodeError> {
        let [word, name, definitions @ ..] = rest else { return Ok(()) };
        if !word.is("kernel") {
            return Ok(());
        }
        let is_chosen = match self.entry {
            Some(entry) => name.is(entry),
            None => self.output.kernels.is_empty(),
        };
        self.output.kernels.push(name.text.clone());
        if !is_chosen {
            return Ok(());
        }
        let one = tokenize("1", false)?;
        for definition in definitions.chunk_by(|left, right| left.is("=") || right.is("=")) {
            if definition[0].kind == TokenKind::Name {
                self.define(&definition[0], definition.get(2..).unwrap_or(&one))?;
            }
        }
        Ok(())
    }

    fn is_defined(&mut self, name: &Token) -> bool {
        if (self.given)(&name.text).is_some() {
            self.output.tested.insert(name.text.clone());
            return true;
        }
        self.macros.is_defined(&name.text)
    }

    fn holds(&mut self, word: &Token, rest: &[Token]) -> Result<bool, CodeError> {
        if word.text.ends_with("def") {
            return Ok(self.is_defined(first_name(word, rest)?) != word.text.ends_with("ndef"));
        }
        let condition = self.settle_defined(rest);
        let condition = self.macros.expand(condition)?;
        let condition = self.settle_defined(&condition);
        let mut open_names = BTreeSet::new();
        for name in condition.iter().filter(|token| token.kind == TokenKind::Name) {
            if (self.given)(&name.text).is_some() {
                self.output.tested.insert(name.text.clone());
            } else if !name.is("true") && !name.is("false") {
                open_names.insert(name.text.to_string());
            }
        }
        let expr = Parser::whole_expression(condition, Grammar::PLAIN)
            .map_err(|error| CodeError::at(word.span, error.problem))?;
        match constant::evaluate(&expr, self.given) {
            Ok(number) => Ok(number.is_true()),
            Err(InputProblem::UnknownName(name)) if open_names.contains(&name) => Err(
                CodeError::at(word.span, CodeProblem::Undecided(open_names.into_iter().collect())),
            ),
            Err(_) => Err(CodeError::at(word.span, CodeProblem::NotConstant)),
        }
    }

    /// Replaces `defined X` and `defined(X)` with 1 or 0, and `__has_include(…)` with 0.
    fn settle_defined(&mut self, mut tokens: &[Token]) -> Vec<Token> {
        let mut settled = Vec::new();
        while let Some(first) = tokens.first() {
            let (holds, length) = match tokens {
                [_, open, name, _, ..] if first.is("defined") && open.is("(") => {
                    (self.is_defined(name), 4)
                }
                [_, name, ..] if first.is("defined") => (self.is_defined(name), 2),
                _ if first.text.starts_with("__has_") => {
                    let close = tokens.iter().position(|token| token.is(")"));
                    (false, close.map_or(tokens.len(), |close| close + 1))
                }
                _ => {
                    settled.push(first.clone());
                    tokens = &tokens[1..];
                    continue;
                }
            };
            let text = if holds { "1" } else { "0" };
            settled.push(Token { kind: TokenKind::Number, text: text.into(), ..first.clone() });
            tokens = &tokens[length..];
        }
        settled
    }
}

fn first_name<'a>(word: &Token, rest: &'a [Token]) -> Result<&'a Token, CodeError> {
    match rest.first() {
        Some(name) if name.kind == TokenKind::Name => Ok(name),
        other => {
            let found = other.map(|token| token.text.to_string());
            Err(CodeError::at(word.span, CodeProblem::Expected { wanted: Wanted::Name, found }))
        }
    }
}
