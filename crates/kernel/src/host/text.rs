//! One file of host code as tokens, after those of the files that it includes.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use super::language::is_python;
use crate::files;
use crate::sources::Sources;
use crate::syntax::embedded::{self, Excerpt};
use crate::syntax::preprocess::{lines, spelled};
use crate::syntax::token::{Name, Token, TokenKind};

/// A `#define`: its name, and what follows that.
pub struct Definition {
    pub tokens: Vec<Token>,
    /// Under an `#if`, so that it may not hold.
    pub is_conditional: bool,
}

#[derive(Default)]
pub struct HostText<'a> {
    pub code: &'a str,
    /// Without directives. `k<<<a, b>>>(x)` is `k <<< ( a , b ) >>> ( x )`.
    pub tokens: Vec<Token>,
    /// Where the file's own begin.
    pub own: usize,
    pub is_python: bool,
    pub macros: BTreeMap<Name, Vec<Definition>>,
    /// The names that some macro assigns to.
    pub set_by_macros: HashSet<Name>,
    pub mentions: HashMap<Name, Vec<usize>>,
    /// How many mentions have been looked at, for the limit on that.
    pub effort: Cell<usize>,
    /// For each token, the innermost open bracket before it. For a bracket, also its closer.
    openers: Vec<Option<u32>>,
    closers: HashMap<usize, usize>,
}

impl<'a> HostText<'a> {
    pub fn of_each_file(sources: &Sources<'a>) -> Vec<Self> {
        let tokens: Vec<Vec<Token>> =
            (0..sources.files.len()).map(|file| tokens_of(sources, file)).collect();
        let of_file = |file: usize| {
            let is_python = is_python(sources.files[file].text);
            let mut host = Self { code: sources.code, is_python, ..Self::default() };
            for header in sources.included_by(file).into_iter().filter(|&header| header != file) {
                host.add(&tokens[header]);
            }
            host.own = host.tokens.len();
            host.add(&tokens[file]);
            host.index();
            host
        };
        (0..tokens.len()).map(of_file).collect()
    }

    fn add(&mut self, tokens: &[Token]) {
        let mut conditions: Vec<String> = Vec::new();
        let mut is_in_launch = false;
        for line in lines(tokens) {
            let is_dead = conditions.iter().any(|condition| condition == "0");
            match line {
                [hash, word, rest @ ..] if hash.is("#") => match &*word.text {
                    "if" | "ifdef" | "ifndef" if conditions.len() < 200 => {
                        conditions.push(spelled(rest))
                    }
                    "elif" | "else" => conditions.last_mut().into_iter().for_each(String::clear),
                    "endif" => drop(conditions.pop()),
                    // An `#ifndef` with a bare `#define` after it only guards a header.
                    "define" if rest.len() == 1 => conditions
                        .last_mut()
                        .filter(|last| rest[0].is(last))
                        .into_iter()
                        .for_each(|last| *last = "1".into()),
                    "define" if !is_dead && !rest.is_empty() => {
                        let pairs = rest[1..].array_windows();
                        let targets = pairs.filter(|[_, sign]| is_assignment(&sign.text));
                        self.set_by_macros.extend(targets.map(|[name, _]| name.text.clone()));
                        let is_conditional = conditions.iter().any(|condition| condition != "1");
                        let definition = Definition { tokens: rest.to_vec(), is_conditional };
                        self.macros.entry(rest[0].text.clone()).or_default().push(definition);
                    }
                    _ => {}
                },
                _ if is_dead => {}
                _ => line.iter().for_each(|token| self.push(token, &mut is_in_launch)),
            }
        }
    }

    fn push(&mut self, token: &Token, is_in_launch: &mut bool) {
        let words = match (self.text(self.tokens.len().wrapping_sub(1)), &*token.text) {
            ("<<", "<") => ["<<<", "("],
            (">>", ">") if *is_in_launch => [")", ">>>"],
            _ => return self.tokens.push(token.clone()),
        };
        *is_in_launch = words[0] == "<<<";
        let first = self.tokens.pop().unwrap_or_else(|| token.clone());
        self.tokens.extend([first.reworded(words[0]), token.reworded(words[1])]);
    }

    fn index(&mut self) {
        let mut open: Vec<usize> = Vec::new();
        for (at, token) in self.tokens.iter().enumerate() {
            self.openers.push(open.last().map(|&opener| opener as u32));
            match &*token.text {
                "(" | "[" | "{" => open.push(at),
                // A brace also ends whatever was left open inside it.
                "}" => {
                    while let Some(opener) = open.pop() {
                        if self.tokens[opener].is("{") {
                            self.closers.insert(opener, at);
                            break;
                        }
                    }
                }
                ")" | "]" => {
                    let opener = open.pop_if(|&mut opener| !self.tokens[opener].is("{"));
                    self.closers.extend(opener.map(|opener| (opener, at)));
                }
                _ if token.kind == TokenKind::Name => {
                    self.mentions.entry(token.text.clone()).or_default().push(at)
                }
                _ => {}
            }
        }
    }

    /// Empty past either end.
    pub fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.text)
    }

    pub fn before(&self, at: usize, back: usize) -> &str {
        self.text(at.wrapping_sub(back))
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == TokenKind::Name)
    }

    pub fn begins_line(&self, at: usize) -> bool {
        self.tokens.get(at).is_none_or(|token| token.begins_line)
    }

    pub fn opener(&self, at: usize) -> Option<usize> {
        self.openers.get(at).copied().flatten().map(|opener| opener as usize)
    }

    pub fn closer(&self, opener: usize) -> Option<usize> {
        self.closers.get(&opener).copied()
    }

    /// The tokens in a bracket, or all of them for none. One left open runs to the end.
    pub fn inside(&self, opener: Option<usize>) -> Range<usize> {
        let end = opener.and_then(|opener| self.closer(opener)).unwrap_or(self.tokens.len());
        opener.map_or(0, |opener| opener + 1)..end
    }

    /// The expression that starts here. Where semicolons are optional, a line may end it.
    pub fn expression(&self, start: usize) -> Range<usize> {
        let is_operator = |text: &str| {
            text.starts_with(['+', '-', '*', '/', '%', '?', ':', '.', '&', '|', '<', '>'])
        };
        let is_in_list = self.opener(start).is_some_and(|opener| self.text(opener) != "{");
        let mut end = start;
        while !matches!(self.text(end), "" | ";" | "," | ")" | "]" | "}") && end - start <= LONGEST
        {
            let is_joined =
                is_in_list || is_operator(self.text(end)) || is_operator(self.before(end, 1));
            if end > start && self.begins_line(end) && !is_joined {
                break;
            }
            end = self.closer(end).unwrap_or(end) + 1;
        }
        start..end
    }

    /// What stands between a bracket's commas. None if it is not closed, or is no such list.
    pub fn items(&self, opener: usize) -> Option<Vec<Range<usize>>> {
        let closer = self.closer(opener)?;
        let mut items = Vec::new();
        let mut start = opener + 1;
        while start < closer && items.len() <= LONGEST {
            let item = self.expression(start);
            start = item.end + 1;
            items.push(Some(item).filter(|item| item.end == closer || self.text(item.end) == ",")?);
        }
        Some(items)
    }

    /// As it stands in the user's text.
    pub fn source(&self, tokens: Range<usize>) -> String {
        let Some([first, .., last] | [first @ last]) = self.tokens.get(tokens) else {
            return String::new();
        };
        let text = self.code.get(first.span.to(last.span).range()).unwrap_or_default();
        text.chars().take(80).collect()
    }
}

pub fn is_assignment(sign: &str) -> bool {
    matches!(sign, "++" | "--")
        || (sign.ends_with('=') && !matches!(sign, "<=" | ">=" | "==" | "!="))
}

/// The most tokens in one expression.
pub const LONGEST: usize = 400;

/// A shader in a string has names of its own, so it is left out.
fn tokens_of(sources: &Sources, file: usize) -> Vec<Token> {
    let own = sources.files[file];
    let is_string = |start: usize| own.text[..start].ends_with(['`', '"', '\'', '(']);
    let shaders = sources.shaders.iter().filter(|shader| shader.is_embedded && shader.file == file);
    let ranges = shaders.map(|shader| shader.excerpt.range());
    let ranges = ranges.map(|range| range.start - own.start..range.end - own.start);
    let mut text = embedded::without(own.text, ranges.filter(|range| is_string(range.start)));
    if is_python(own.text) {
        text = text.replace("//", "@@");
    }
    // A comment that is left open hides the rest, and not the whole.
    text.push_str("\n//*/");
    Excerpt { start: own.start, text }.tokens(files::lines_before(file), false).unwrap_or_default()
}
