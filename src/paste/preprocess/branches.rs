//! `#if` and its kin.

use super::Preprocessor;
use crate::paste::{MAX_FINDINGS, Refusal};
use crate::syntax::constant::{Dialect, NoNames, scalar};
use crate::syntax::parser::parse;
use crate::syntax::token::{Kind, Token, tokenize};

pub(super) struct Branch<'a> {
    /// Unique among all branches.
    pub(super) number: usize,
    pub(super) is_taken: Option<bool>,
    /// Whether an earlier arm of this `#if` was taken.
    pub(super) was_taken: Option<bool>,
    pub(super) line: &'a str,
    /// The name that this branch gives a default to.
    pub(super) default_for: Option<&'a str>,
}

impl<'a> Preprocessor<'a, '_> {
    pub(super) fn is_skipping(&self) -> bool {
        self.branches.iter().any(|branch| branch.is_taken == Some(false))
    }

    pub(super) fn undecided(&self) -> Option<&Branch<'a>> {
        self.branches.iter().rev().find(|branch| branch.is_taken.is_none())
    }

    pub(super) fn enter(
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
}
