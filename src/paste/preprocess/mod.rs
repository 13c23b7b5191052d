//! As much of the C preprocessor as sizes need, with a third answer to `#if`: undecided.

mod branches;
mod macros;
mod variants;

use std::collections::HashMap;

use self::branches::Branch;
use self::macros::Macro;
pub use self::variants::{Variant, variants};
use super::{Answers, MAX_BRANCH_DEPTH, MAX_FINDINGS, Need, Refusal, TOKENS_PER_STEP};
use crate::model::Yielder;
use crate::syntax::token::{Kind, Token};

/// The code with directives obeyed and macros expanded.
#[derive(Default)]
pub struct Code<'a> {
    pub tokens: Vec<Token<'a>>,
    /// Macros that were left alone or stood in for, by the position of the token concerned.
    pub notes: Vec<(usize, Need)>,
    /// Defaults that decided an `#if`, and so may bear on anything.
    pub deciding: Vec<Need>,
    /// From each position on, the undecided `#if` in force.
    pub conditions: Vec<(usize, Option<&'a str>)>,
}

struct Preprocessor<'a, 'b> {
    text: &'a str,
    macros: HashMap<&'a str, Vec<Macro<'a>>>,
    /// Names that the host passes with `SetDefine`.
    set_by_host: Vec<&'a str>,
    branches: Vec<Branch<'a>>,
    branches_seen: usize,
    answers: &'a Answers,
    budget: &'b mut usize,
    code: Code<'a>,
}

fn line_length(tokens: &[Token]) -> usize {
    1 + tokens.iter().skip(1).take_while(|token| !token.begins_line).count()
}

pub fn spelled(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (at, token) in tokens.iter().take(24).enumerate() {
        if at > 0 && tokens[at - 1].span().end != token.span().start {
            text.push(' ');
        }
        text += token.text;
    }
    text
}

/// The source lines from one offset to another, cut short if they are very long.
pub fn lines_at(text: &str, first: usize, last: usize) -> &str {
    let (from, to) =
        (text.ceil_char_boundary(first.saturating_sub(80)), text.floor_char_boundary(first + 400));
    // A token that came from a macro can lie anywhere.
    let last = if (first..to).contains(&last) { last } else { first };
    let start = text[from..first].rfind('\n').map_or(from, |newline| from + newline + 1);
    let end = text[last..to].find('\n').map_or(to, |newline| last + newline);
    text[start..end].trim()
}

/// The name in `SetDefine(TEXT("NAME"), …)`, and the position of the value.
pub fn set_define<'a>(tokens: &[Token<'a>]) -> Option<(&'a str, usize)> {
    let head = tokens
        .first()
        .filter(|token| token.text == "SetDefine")
        .map(|_| &tokens[..tokens.len().min(8)])?;
    let name = head.iter().find(|token| token.kind == Kind::Quoted)?;
    Some((&name.text[1..name.text.len() - 1], head.iter().position(|token| token.text == ",")? + 1))
}

pub async fn run<'a>(
    text: &'a str,
    source: &[Token<'a>],
    variant: &Variant<'a>,
    variants: &[Variant<'a>],
    answers: &'a Answers,
    budget: &mut usize,
    yielder: &dyn Yielder,
) -> Result<Code<'a>, Refusal> {
    let set_by_host = (0..source.len())
        .filter_map(|at| Some(set_define(&source[at..])?.0))
        .take(MAX_FINDINGS * 5)
        .collect();
    let mut state = Preprocessor {
        text,
        macros: HashMap::new(),
        set_by_host,
        branches: Vec::new(),
        branches_seen: 0,
        answers,
        budget,
        code: Code::default(),
    };
    // A flag that only other kernels define is known to be off for this one.
    for (name, _) in variants.iter().flat_map(|other| &other.defines) {
        state.define(name, None, None);
    }
    for (name, body) in &variant.defines {
        state.define(name, None, Some(body.clone()));
    }
    let (mut rest, mut next_pause) = (source, *state.budget);
    while let Some(first) = rest.first() {
        let used = if first.text == "#" {
            // Mid-line, it starts a GDScript or Python comment.
            let line = &rest[..line_length(rest)];
            state.spend(line.len())?;
            if first.begins_line {
                state.directive(line)?;
            }
            line.len()
        } else if state.is_skipping() {
            state.spend(1)?;
            1
        } else {
            state.expand_first(rest, None, &mut Vec::new())?
        };
        rest = &rest[used..];
        if *state.budget < next_pause {
            next_pause = state.budget.saturating_sub(TOKENS_PER_STEP);
            yielder.checkpoint(0, 1).await;
        }
    }
    Ok(state.code)
}

impl<'a> Preprocessor<'a, '_> {
    fn spend(&mut self, tokens: usize) -> Result<(), Refusal> {
        *self.budget = self.budget.checked_sub(tokens).ok_or(Refusal::TooMuchExpansion)?;
        Ok(())
    }

    fn answer(&self, name: &str) -> Option<&'a str> {
        self.answers.iter().find(|(answered, _)| answered == name).map(|(_, text)| text.as_str())
    }

    fn directive(&mut self, line: &[Token<'a>]) -> Result<(), Refusal> {
        let [_, word, rest @ ..] = line else { return Ok(()) };
        let source_line = lines_at(self.text, word.span().start, word.span().start);
        match (word.text, rest) {
            ("if" | "ifdef" | "ifndef", _) => {
                if self.branches.len() >= MAX_BRANCH_DEPTH {
                    return Err(Refusal::BranchesTooDeep);
                }
                self.enter(word.text, rest, Some(false), source_line)?;
            }
            ("elif" | "else", _) => {
                if let Some(earlier) = self.branches.pop() {
                    let was_taken = match (earlier.was_taken, earlier.is_taken) {
                        (Some(true), _) | (_, Some(true)) => Some(true),
                        (Some(false), Some(false)) => Some(false),
                        _ => None,
                    };
                    self.enter(word.text, rest, was_taken, source_line)?;
                }
            }
            ("endif", _) => drop(self.branches.pop()),
            _ if self.is_skipping() => {}
            ("undef", [name]) => self.define(name.text, None, None),
            ("define", [name, open, after @ ..])
                if open.text == "(" && open.span().start == name.span().end =>
            {
                let close = after.iter().position(|token| token.text == ")").unwrap_or(after.len());
                let parameters = after[..close]
                    .iter()
                    .filter(|token| token.kind == Kind::Name)
                    .map(|token| token.text)
                    .collect();
                self.define(
                    name.text,
                    Some(parameters),
                    Some(after.get(close + 1..).unwrap_or_default().to_vec()),
                );
            }
            ("define", [name, body @ ..]) => self.define(name.text, None, Some(body.to_vec())),
            _ => {}
        }
        let condition = self.undecided().map(|branch| branch.line);
        self.code.conditions.push((self.code.tokens.len(), condition));
        Ok(())
    }
}
