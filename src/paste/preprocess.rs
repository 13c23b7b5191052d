//! As much of the C preprocessor as sizes need, with a third answer to `#if`: undecided.

use std::collections::HashMap;

use super::reader::{LONGEST_CALL, split_arguments};
use super::{
    Answers, MAX_BRANCH_DEPTH, MAX_FINDINGS, MAX_MACRO_DEPTH, Need, Refusal, TOKENS_PER_STEP,
};
use crate::model::Pace;
use crate::syntax::constant::{Dialect, NoNames, scalar};
use crate::syntax::parser::parse;
use crate::syntax::token::{Kind, Token, tokenize};

/// Unity kernels whose `#pragma kernel` lines define the same things.
#[derive(Default)]
pub struct Variant<'a> {
    pub kernels: Vec<&'a str>,
    defines: Vec<(&'a str, Vec<Token<'a>>)>,
}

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

#[derive(Clone)]
struct Macro<'a> {
    parameters: Option<Vec<&'a str>>,
    /// `None` after an `#undef`, or where the host sets the value.
    body: Option<Vec<Token<'a>>>,
    /// The undecided branch that it was defined in.
    branch: Option<usize>,
    is_default: bool,
}

struct Branch<'a> {
    /// Unique among all branches.
    number: usize,
    is_taken: Option<bool>,
    /// Whether an earlier arm of this `#if` was taken.
    was_taken: Option<bool>,
    line: &'a str,
    /// The name that this branch gives a default to.
    default_for: Option<&'a str>,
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

/// The source line around an offset, cut short if it is very long.
pub fn line_at(text: &str, offset: usize) -> &str {
    let (from, to) = (
        text.ceil_char_boundary(offset.saturating_sub(80)),
        text.floor_char_boundary(offset + 160),
    );
    let start = text[from..offset].rfind('\n').map_or(from, |newline| from + newline + 1);
    text[start..to].lines().next().unwrap_or_default().trim()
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

pub fn variants<'a>(source: &[Token<'a>]) -> Result<Vec<Variant<'a>>, Refusal> {
    let mut variants = vec![Variant::default()];
    let mut kernels = 0;
    for at in (0..source.len()).filter(|&at| source[at].text == "#" && source[at].begins_line) {
        let [_, pragma, kernel, name, rest @ ..] = &source[at..at + line_length(&source[at..])]
        else {
            continue;
        };
        if (pragma.text, kernel.text) != ("pragma", "kernel") {
            continue;
        }
        kernels += 1;
        if kernels > MAX_FINDINGS {
            return Err(Refusal::TooManyFindings);
        }
        // Spaces part one `NAME=value` from the next, and none may stand around the `=`.
        let words =
            rest.chunk_by(|a, b| a.span().end == b.span().start || a.text == "=" || b.text == "=");
        let defines: Vec<_> = words
            .map(|word| {
                (word[0].text, word.get(2..).map_or_else(|| tokenize("1"), <[Token]>::to_vec))
            })
            .collect();
        if defines.is_empty() {
            variants[0].kernels.push(name.text);
        } else {
            variants.push(Variant { kernels: vec![name.text], defines });
        }
    }
    if variants.len() > 1 && variants[0].kernels.is_empty() {
        variants.remove(0);
    }
    Ok(variants)
}

pub async fn run<'a>(
    text: &'a str,
    source: &[Token<'a>],
    variant: &Variant<'a>,
    variants: &[Variant<'a>],
    answers: &'a Answers,
    budget: &mut usize,
    pace: &dyn Pace,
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
            pace.step(0, 1).await;
        }
    }
    Ok(state.code)
}

impl<'a> Preprocessor<'a, '_> {
    fn spend(&mut self, tokens: usize) -> Result<(), Refusal> {
        *self.budget = self.budget.checked_sub(tokens).ok_or(Refusal::TooMuchExpansion)?;
        Ok(())
    }

    fn is_skipping(&self) -> bool {
        self.branches.iter().any(|branch| branch.is_taken == Some(false))
    }

    fn undecided(&self) -> Option<&Branch<'a>> {
        self.branches.iter().rev().find(|branch| branch.is_taken.is_none())
    }

    fn answer(&self, name: &str) -> Option<&'a str> {
        self.answers.iter().find(|(answered, _)| answered == name).map(|(_, text)| text.as_str())
    }

    fn define(
        &mut self,
        name: &'a str,
        parameters: Option<Vec<&'a str>>,
        body: Option<Vec<Token<'a>>>,
    ) {
        let branch = self.undecided().map(|branch| branch.number);
        let is_default = self.branches.iter().any(|branch| branch.default_for == Some(name));
        let known = self.macros.entry(name).or_default();
        // A definition replaces those of its own branch, and one outside any branch replaces all.
        known.retain(|earlier| branch.is_some() && earlier.branch != branch);
        // A few are enough to show that they differ.
        known.truncate(8);
        known.push(Macro { parameters, body, branch, is_default });
    }

    /// The definition in force, where every way through the undecided branches agrees on one.
    fn settled(&self, name: &str) -> Option<&Macro<'a>> {
        let known = self.macros.get(name)?;
        let holds_here = |known: &Macro| {
            known
                .branch
                .is_none_or(|number| self.branches.iter().any(|branch| branch.number == number))
        };
        // Several arms that all say the same are as good as one definition outside them.
        let certain = known.iter().rposition(holds_here).or((known.len() > 1).then_some(0))?;
        let body = |known: &Macro| {
            known.body.as_ref().map(|body| body.iter().map(|token| token.text).collect::<String>())
        };
        known[certain + 1..]
            .iter()
            .all(|later| body(later) == body(&known[certain]))
            .then_some(&known[certain])
    }

    fn directive(&mut self, line: &[Token<'a>]) -> Result<(), Refusal> {
        let [_, word, rest @ ..] = line else { return Ok(()) };
        let source_line = line_at(self.text, word.span().start);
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

    fn enter(
        &mut self,
        word: &str,
        rest: &[Token<'a>],
        was_taken: Option<bool>,
        line: &'a str,
    ) -> Result<(), Refusal> {
        let texts: Vec<&str> = rest.iter().map(|token| token.text).collect();
        let missing = match (word, texts.as_slice()) {
            ("ifndef", &[name])
            | ("if", &["!", "defined", name] | &["!", "defined", "(", name, ")"]) => Some(name),
            _ => None,
        };
        let default_for = missing.filter(|name| {
            self.is_defined(name).is_none()
                && !self.macros.contains_key(name)
                && self.defines_soon(name, line)
        });
        let holds = match (word, texts.as_slice()) {
            _ if self.is_skipping() => Some(false),
            _ if default_for.is_some() => Some(true),
            ("else", _) => Some(true),
            ("ifdef" | "ifndef", [name, ..]) => {
                self.is_defined(name).map(|is_defined| is_defined == (word == "ifdef"))
            }
            _ => self.condition(rest)?,
        };
        let is_taken = match (was_taken, holds) {
            (Some(true), _) | (_, Some(false)) => Some(false),
            (Some(false), holds) => holds,
            (None, _) => None,
        };
        self.branches_seen += 1;
        self.branches.push(Branch {
            number: self.branches_seen,
            is_taken,
            was_taken,
            line,
            default_for,
        });
        Ok(())
    }

    /// Whether the `#ifndef` on `line` is there to define `name`: a default or an include guard.
    fn defines_soon(&self, name: &str, line: &str) -> bool {
        let after = line.as_ptr() as usize - self.text.as_ptr() as usize + line.len();
        let soon = &self.text[after..self.text.floor_char_boundary(after + 600)];
        let directives = soon.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
        let mut own = directives
            .map(str::trim_start)
            .take_while(|line| !line.starts_with("endif") && !line.starts_with("el"));
        own.any(|line| line.split_whitespace().take(2).eq(["define", name]))
    }

    fn is_defined(&self, name: &str) -> Option<bool> {
        match self.settled(name) {
            Some(known) => Some(known.body.is_some()),
            None => self.set_by_host.contains(&name).then_some(true),
        }
    }

    fn condition(&mut self, tokens: &[Token<'a>]) -> Result<Option<bool>, Refusal> {
        let mut rewritten = Vec::new();
        let mut rest = tokens;
        while let [first, after @ ..] = rest {
            let (name, used) = match (first.text, after) {
                ("defined", [open, name, _, ..]) if open.text == "(" => (Some(name.text), 4),
                ("defined", [name, ..]) => (Some(name.text), 2),
                // Known to be undefined, and so 0.
                (name, _) if self.is_defined(name) == Some(false) => (Some(name), 1),
                _ => (None, 1),
            };
            let truth = name.and_then(|name| self.is_defined(name));
            rewritten.push(truth.map_or(*first, |truth| Token {
                kind: Kind::Number,
                text: if truth { "1" } else { "0" },
                ..*first
            }));
            rest = &rest[used..];
        }
        let (start, notes) = (self.code.tokens.len(), self.code.notes.len());
        self.expand(&rewritten, None, &mut Vec::new())?;
        let mut expanded = self.code.tokens.split_off(start);
        for (position, need) in
            self.code.notes.split_off(notes).into_iter().filter(|(_, need)| need.is_default)
        {
            if let Some(&[answer]) = self.answer(&need.name).map(tokenize).as_deref() {
                expanded[position - start] = answer;
            }
            if !self.code.deciding.contains(&need) && self.code.deciding.len() < MAX_FINDINGS {
                self.code.deciding.push(need);
            }
        }
        Ok(parse(&expanded)
            .ok()
            .and_then(|expr| scalar(&expr, Dialect::C, &mut NoNames).ok())
            .map(|number| number.is_true()))
    }

    /// `site` is where the outermost macro was used, and `open` the macros being expanded.
    fn expand(
        &mut self,
        mut tokens: &[Token<'a>],
        site: Option<u32>,
        open: &mut Vec<&'a str>,
    ) -> Result<(), Refusal> {
        while !tokens.is_empty() {
            tokens = &tokens[self.expand_first(tokens, site, open)?..];
        }
        Ok(())
    }

    /// Returns how many tokens it used.
    fn expand_first(
        &mut self,
        tokens: &[Token<'a>],
        site: Option<u32>,
        open: &mut Vec<&'a str>,
    ) -> Result<usize, Refusal> {
        self.spend(1)?;
        let token = Token { start: site.unwrap_or(tokens[0].start), ..tokens[0] };
        let known = (token.kind == Kind::Name && !open.contains(&token.text))
            .then(|| self.macros.get(token.text))
            .flatten();
        let Some(known) = known else {
            self.code.tokens.push(token);
            return Ok(1);
        };
        let settled = self.settled(token.text).cloned();
        let is_default = settled.as_ref().is_some_and(|known| {
            known.is_default && known.body.as_ref().is_some_and(|body| !body.is_empty())
        });
        if is_default || settled.is_none() {
            let choices =
                known.iter().filter_map(|known| known.body.as_deref().map(spelled)).collect();
            // Notes cost memory, so they count against the budget as well.
            self.spend(16)?;
            self.code.notes.push((
                self.code.tokens.len(),
                Need { name: token.text.to_owned(), choices, is_default },
            ));
        }
        let (body, used) =
            match settled.filter(|_| !is_default || self.answer(token.text).is_none()) {
                Some(Macro { parameters: None, body: Some(body), .. }) => (body, 1),
                Some(Macro { parameters: Some(parameters), body: Some(body), .. })
                    if tokens.get(1).is_some_and(|next| next.text == "(") =>
                {
                    self.substitute(&body, &parameters, tokens, token.start, open)?
                }
                _ => {
                    self.code.tokens.push(token);
                    return Ok(1);
                }
            };
        let first = self.code.tokens.len();
        self.nested(token.text, &body, token.start, open)?;
        if let Some(expanded) = self.code.tokens.get_mut(first) {
            expanded.begins_line = token.begins_line;
        }
        Ok(used)
    }

    fn nested(
        &mut self,
        name: &'a str,
        tokens: &[Token<'a>],
        site: u32,
        open: &mut Vec<&'a str>,
    ) -> Result<(), Refusal> {
        if open.len() >= MAX_MACRO_DEPTH {
            return Err(Refusal::MacrosTooDeep);
        }
        open.push(name);
        self.expand(tokens, Some(site), open)?;
        open.pop();
        Ok(())
    }

    /// Puts the arguments of `call`, expanded, into `body`. Also returns the length of the call.
    fn substitute(
        &mut self,
        body: &[Token<'a>],
        parameters: &[&str],
        call: &[Token<'a>],
        site: u32,
        open: &mut Vec<&'a str>,
    ) -> Result<(Vec<Token<'a>>, usize), Refusal> {
        let (ranges, end) = split_arguments(call, 2, ")").unwrap_or((Vec::new(), 1));
        self.spend(if end == 1 { call.len().min(LONGEST_CALL) } else { end })?;
        let (start, notes) = (self.code.tokens.len(), self.code.notes.len());
        let mut arguments = Vec::new();
        for range in ranges {
            self.nested("", &call[range], site, open)?;
            arguments.push(self.code.tokens.split_off(start));
        }
        // The tokens move, so what was noted about them now stands at the start of the call.
        self.code.notes[notes..].iter_mut().for_each(|(position, _)| *position = start);
        let mut result = Vec::new();
        for token in body {
            let argument = parameters
                .iter()
                .position(|name| *name == token.text)
                .and_then(|at| arguments.get(at));
            let tokens = argument.map_or(std::slice::from_ref(token), Vec::as_slice);
            self.spend(tokens.len())?;
            result.extend(tokens.iter().map(|token| Token { begins_line: false, ..*token }));
        }
        Ok((result, end))
    }
}
