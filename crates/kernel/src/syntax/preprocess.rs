//! Follows the directives of a text, and expands its macros.
//!
//! A macro that the user has given a value is left as a name, and gets that value later. An
//! `#include` of a file that is not open is passed over: what it would have declared stays unknown.

use std::collections::BTreeSet;

use super::constant::{self, Lookup, Number};
use super::grammar::Grammar;
use super::macros::Macros;
use super::parser::Parser;
use super::token::{Name, Span, Token, TokenKind, tokenize};
use crate::error::{CodeError, CodeProblem, InputProblem, Wanted};
use crate::files::base_name;

const MOST_MISSING: usize = 16;

#[derive(Default)]
pub struct Preprocessed {
    pub tokens: Vec<Token>,
    /// The names in Unity's `#pragma kernel` lines.
    pub kernels: Vec<Name>,
    /// The files in quotes that were to be included, and are not open.
    pub missing: Vec<String>,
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

pub type Header<'a> = Option<&'a Result<Vec<Token>, CodeError>>;

/// All that a text is read with.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    /// Text to read first.
    pub predefined: &'a str,
    pub given: Lookup<'a>,
    /// Picks among Unity's `#pragma kernel` lines.
    pub entry: Option<&'a str>,
    /// The tokens of the file that an `#include` names.
    pub header: &'a dyn Fn(&str) -> Header<'a>,
    /// Takes a condition that the text leaves open, and says whether it is to hold. With this,
    /// the text is only being surveyed, so an `#error` or a missing `#endif` stops nothing.
    pub guess: Option<&'a dyn Fn(&str) -> bool>,
}

struct Preprocessor<'a> {
    environment: Environment<'a>,
    macros: Macros,
    open: Vec<Conditional>,
    /// The files that are being read, and those that have said `#pragma once`.
    including: Vec<String>,
    read_once: Vec<String>,
    /// The names that the files so far define somewhere, be it under an `#if`.
    own_names: BTreeSet<Name>,
    output: Preprocessed,
}

pub fn preprocess(tokens: &[Token], environment: Environment) -> Result<Preprocessed, CodeError> {
    let is_listed = |entry: &&str| pragma_kernels(tokens).any(|(name, _)| name.is(entry));
    let mut preprocessor = Preprocessor {
        environment: Environment { entry: environment.entry.filter(is_listed), ..environment },
        macros: Macros::default(),
        open: Vec::new(),
        including: Vec::new(),
        read_once: Vec::new(),
        own_names: BTreeSet::new(),
        output: Preprocessed::default(),
    };
    preprocessor.read(&tokenize(environment.predefined, false)?)?;
    preprocessor.read(tokens)?;
    match preprocessor.open.pop() {
        Some(unclosed) if environment.guess.is_none() => {
            Err(CodeError::at(unclosed.span, CodeProblem::Unclosed("#if".into())))
        }
        _ => Ok(preprocessor.output),
    }
}

pub fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|_, next| !next.begins_line)
}

/// The kernel in each of Unity's `#pragma kernel` lines, with the macros that follow it.
pub fn pragma_kernels(tokens: &[Token]) -> impl Iterator<Item = (&Token, &[Token])> {
    lines(tokens).filter_map(|line| match line {
        [_, pragma, word, name, macros @ ..] if pragma.is("pragma") && word.is("kernel") => {
            Some((name, macros))
        }
        _ => None,
    })
}

impl Preprocessor<'_> {
    fn read(&mut self, tokens: &[Token]) -> Result<(), CodeError> {
        let mut code = Vec::new();
        self.note_own_names(tokens);
        for line in lines(tokens) {
            match line {
                [hash, word, rest @ ..] if hash.is("#") => {
                    // Other directives may stand in the middle of a macro's arguments.
                    if matches!(&*word.text, "define" | "undef" | "include") {
                        self.emit(std::mem::take(&mut code))?;
                    }
                    match self.directive(word, rest) {
                        Err(error) if self.is_tolerated(&error) => {}
                        outcome => outcome?,
                    }
                }
                [hash] if hash.is("#") => {}
                _ if self.is_active() => code.extend_from_slice(line),
                _ => {}
            }
        }
        self.emit(code)
    }

    fn note_own_names(&mut self, tokens: &[Token]) {
        let defined = tokens.array_windows().filter(|[word, _]| word.is("define"));
        let of_kernels = pragma_kernels(tokens).flat_map(|(_, macros)| macros);
        let names = defined.map(|[_, name]| name).chain(of_kernels);
        self.own_names.extend(names.map(|name| name.text.clone()));
    }

    fn is_tolerated(&self, error: &CodeError) -> bool {
        self.environment.guess.is_some() && !matches!(error.problem, CodeProblem::TooLarge(_))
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
                let guarded = match rest {
                    [name, ..] if word.is("ifndef") => Some(name),
                    [not, _, name] | [not, _, _, name, _] if not.is("!") => Some(name),
                    _ => None,
                };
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
            "include" => self.include(word, rest)?,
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

    fn include(&mut self, word: &Token, rest: &[Token]) -> Result<(), CodeError> {
        let written = spelled(&self.macros.expand(rest.to_vec())?);
        let name = included_name(&written);
        let Some(tokens) = (self.environment.header)(&name) else {
            if written.starts_with('"') && self.output.missing.len() < MOST_MISSING {
                self.output.missing.retain(|known| *known != name);
                self.output.missing.push(name);
            }
            return Ok(());
        };
        let name = name.to_ascii_lowercase();
        if self.including.contains(&name) || self.read_once.contains(&name) {
            return Ok(());
        }
        let tokens = tokens.as_ref().map_err(Clone::clone)?;
        self.macros.spend(tokens.len(), word.span)?;
        self.including.push(name);
        let outcome = self.read(tokens);
        self.including.pop();
        outcome
    }

    fn define(&mut self, name: &Token, body: &[Token]) -> Result<(), CodeError> {
        if let [number] = body
            && number.kind == TokenKind::Number
        {
            if (self.environment.given)(&name.text).is_some() {
                return Ok(());
            }
            if self.open.last().is_some_and(|open| open.guards.as_ref() == Some(&name.text)) {
                self.output.defaults.push((name.text.clone(), number.text.clone()));
            }
        }
        let numbers = &self.output.numbers;
        let recent = |wanted: &str| {
            let found = numbers.iter().rev().take(256).find(|(name, _)| &**name == wanted);
            found.map(|(_, number)| *number).or_else(|| (self.environment.given)(wanted))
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
        if rest.first().is_some_and(|word| word.is("once")) {
            self.read_once.extend(self.including.last().cloned());
        }
        let [word, name, definitions @ ..] = rest else { return Ok(()) };
        if !word.is("kernel") {
            return Ok(());
        }
        let is_chosen = match self.environment.entry {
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
        if (self.environment.given)(&name.text).is_some() {
            self.output.tested.insert(name.text.clone());
            return true;
        }
        self.macros.is_defined(&name.text)
    }

    fn holds(&mut self, word: &Token, rest: &[Token]) -> Result<bool, CodeError> {
        let decided = self.decide(word, rest);
        let Some(guess) = self.environment.guess else { return decided };
        let is_open = |name: &Token| {
            name.kind == TokenKind::Name
                && !matches!(&*name.text, "defined" | "true" | "false")
                && !name.text.starts_with("__")
                && !self.own_names.contains(&name.text)
                && (self.environment.given)(&name.text).is_none()
        };
        match decided {
            Ok(holds) if !rest.iter().any(is_open) => Ok(holds),
            _ => Ok(guess(&spelled(rest)) != word.text.ends_with("ndef")),
        }
    }

    fn decide(&mut self, word: &Token, rest: &[Token]) -> Result<bool, CodeError> {
        if word.text.ends_with("def") {
            return Ok(self.is_defined(first_name(word, rest)?) != word.text.ends_with("ndef"));
        }
        let condition = self.settle_defined(rest);
        let condition = self.macros.expand(condition)?;
        let condition = self.settle_defined(&condition);
        let mut open_names = BTreeSet::new();
        // A compiler's own, or one that this text defines elsewhere, is not the host's to set.
        let mut undefined = BTreeSet::new();
        for name in condition.iter().filter(|token| token.kind == TokenKind::Name) {
            if (self.environment.given)(&name.text).is_some() {
                self.output.tested.insert(name.text.clone());
            } else if self.own_names.contains(&name.text) || name.text.starts_with("__") {
                undefined.insert(name.text.clone());
            } else if !name.is("true") && !name.is("false") {
                open_names.insert(name.text.to_string());
            }
        }
        let expr = Parser::whole_expression(condition, Grammar::PLAIN)
            .map_err(|error| CodeError::at(word.span, error.problem))?;
        let lookup = |name: &str| {
            (self.environment.given)(name).or(undefined.contains(name).then_some(Number::whole(0)))
        };
        match constant::evaluate(&expr, &lookup) {
            Ok(number) => Ok(number.is_true()),
            Err(InputProblem::UnknownName(name)) if open_names.contains(&name) => Err(
                CodeError::at(word.span, CodeProblem::Undecided(open_names.into_iter().collect())),
            ),
            Err(_) => Err(CodeError::at(word.span, CodeProblem::NotConstant)),
        }
    }

    /// Replaces `defined X` and `defined(X)` with 1 or 0, and the same for `__has_include(…)`.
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
                    let path = close.and_then(|close| tokens.get(2..close)).unwrap_or_default();
                    let is_open = first.is("__has_include")
                        && (self.environment.header)(&included_name(&spelled(path))).is_some();
                    (is_open, close.map_or(tokens.len(), |close| close + 1))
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

pub fn spelled(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &*token.text).collect()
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

/// `Tile.ush` for `"/Project/Tile.ush"`.
fn included_name(written: &str) -> String {
    base_name(written.trim_matches(['"', '<', '>'])).to_owned()
}
