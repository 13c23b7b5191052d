//! What one mention of a name does to it.
//!
//! Only the forms that surely leave a name alone are listed. Whatever else mentions it counts as
//! a change, so syntax that we do not know leads to a question and never to a wrong number.

use std::ops::Range;

use super::calls::{CALLS, may_be_call};
use super::evaluate::{axis_named, divides_up, is_method, plain_name};
use super::language::{is_vector_type, scalar_type};
use super::text::{HostText, LONGEST, is_assignment};

/// Functions that change none of their arguments, in lower case.
const HARMLESS: &str = "if while switch return sizeof min max ceil ceilf floor malloc calloc printf \
    cudamalloc cudamallocmanaged cudamemcpy cudamemset clcreatebuffer setdefine >>>";
const NOT_TYPES: &str = "return else case in of new await throw as is do and or not yield";
const OPERATORS: &str = "+ - * / % << >> < > <= >= == != ? && || ^ ! ~";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mention {
    Read,
    /// Handed to a function, which in C++ may take it by reference.
    Argument,
    /// Its address is taken, or the like. That cannot change a constant.
    Exposed,
    Declared(Declaration),
    /// With the start of the value.
    Assigned(usize),
    /// A parameter, with the tokens that see it.
    Parameter(Range<usize>),
    /// The member of some other object.
    Member {
        is_assigned: bool,
    },
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// The start of an expression, or for `dim3 block(8, 8)` its bracket.
    pub value: Option<usize>,
    pub is_constructed: bool,
    /// The position of its type's name.
    pub type_name: usize,
    pub is_const: bool,
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

impl HostText<'_> {
    pub fn mention(&self, at: usize) -> Mention {
        self.effort.update(|effort| effort + 1);
        let is_own_member = matches!(self.before(at, 2), "this" | "self" | "Self");
        let is_member = matches!(self.before(at, 1), "." | "->" | "::");
        let start = if is_member { at.saturating_sub(2) } else { at };
        let end = self.end_of_component(at);
        let (before, next) = (self.before(start, 1), self.text(end));
        let is_assigned = matches!(before, "++" | "--") || is_assignment(next);
        if is_member && !is_own_member {
            return Mention::Member { is_assigned: is_assigned || before == "&" };
        }
        if let Some(scope) = self.parameter_scope(at) {
            return Mention::Parameter(scope);
        }
        if let Some(type_name) = self.type_before(at) {
            return self.declaration(at, type_name);
        }
        let list = self.opener(at);
        // The name before `(`, or before `<T>(`.
        let callee = list
            .map_or("", |list| self.before(list, if self.before(list, 1) == ">" { 4 } else { 1 }));
        let is_in_call = list.is_some_and(|list| self.text(list) == "(");
        let is_launch = may_be_call(callee)
            && CALLS.iter().any(|call| call.is_named(callee, "FComputeShaderUtils"));
        let is_in_pattern = list.is_some_and(|list| self.is_pattern(list));
        match (before, next) {
            (";" | "{" | "}" | "", "=") if end == at + 1 => Mention::Assigned(end + 1),
            (_, "=")
                if end == at + 1
                    && self.begins_line(start)
                    && !matches!(before, ")" | ":" | "else" | ",") =>
            {
                Mention::Assigned(end + 1)
            }
            _ if is_assigned || is_in_pattern || next == "(" => Mention::Unknown,
            // The label of an argument, or the key of an object.
            ("(" | "," | "{", ":") if list.is_some() => Mention::Read,
            (_, "." | "->")
                if !is_method(self.text(end + 1), 0) && !is_method(self.text(end + 1), 1) =>
            {
                Mention::Exposed
            }
            (_, "." | "as") => Mention::Read,
            ("&", "," | ")") if is_launch || callee == "clSetKernelArg" => Mention::Read,
            // `cin >> n`, `f(&n)` and `int& alias = n`.
            (">>", ";" | ">>") | ("&", "," | ")" | "}" | ";") => Mention::Exposed,
            (">>", ")") if matches!(callee, "if" | "while") => Mention::Exposed,
            ("=", _) if self.before(start, 3) == "&" => Mention::Exposed,
            _ if is_among(before, OPERATORS) || is_among(next, OPERATORS) => Mention::Read,
            _ if before.ends_with('=') => Mention::Read,
            (":" | "return" | "...", _) | (")", ")" | "," | ";") => Mention::Read,
            ("(" | ",", ")" | ",") if is_in_call => {
                let is_harmless = is_launch
                    || scalar_type(callee).is_some()
                    || is_vector_type(callee)
                    || list.is_some_and(|list| is_vector_type(self.before(list, 2)))
                    || is_among(&callee.to_ascii_lowercase(), HARMLESS)
                    || divides_up(&plain_name(callee))
                    || self.takes_copies(callee)
                    || matches!(callee, "=" | "(" | "," | "/" | "*" | "+" | "-");
                if is_harmless { Mention::Read } else { Mention::Argument }
            }
            ("[" | "{" | ",", "]" | "}" | ",") if list.is_some_and(|list| !self.is_block(list)) => {
                Mention::Read
            }
            _ => Mention::Unknown,
        }
    }

    /// Whether the text declares this function, and never with a reference.
    fn takes_copies(&self, function: &str) -> bool {
        let mentions = self.mentions.get(function).into_iter().flatten().take(64);
        let mut lists = mentions
            .filter(|&&at| self.text(at + 1) == "(" && self.type_before(at).is_some())
            .peekable();
        lists.peek().is_some()
            && lists.all(|&at| {
                self.inside(Some(at + 1)).take(LONGEST).all(|word| self.text(word) != "&")
            })
    }

    /// Past the `.x` or `[0]` after a name.
    fn end_of_component(&self, at: usize) -> usize {
        match self.text(at + 1) {
            "." if axis_named(self.text(at + 2)).is_some() => at + 3,
            ".0" | ".1" | ".2" => at + 2,
            "[" => self.closer(at + 1).map_or(at + 1, |closer| closer + 1),
            _ => at + 1,
        }
    }

    /// Whether a bracket holds statements or members, and not a list of values.
    fn is_block(&self, opener: usize) -> bool {
        let first = self.expression(opener + 1);
        self.text(opener) == "{" && (self.before(opener, 1) == ")" || self.text(first.end) == ";")
    }

    /// `const { n } = …` or `for (auto [m, n] : …)`, but not `a[n] = …`.
    fn is_pattern(&self, opener: usize) -> bool {
        let after = self.closer(opener).map_or("", |closer| self.text(closer + 1));
        let is_declared =
            matches!(self.before(opener, 1), "const" | "let" | "var" | "auto" | "&" | "for");
        let is_index = self.text(opener) == "[" && !is_declared;
        !is_index && (matches!(after, "=" | "of" | "in") || (is_declared && after == ":"))
    }

    /// If the name stands in a function's parameters, or is declared by a `for`.
    fn parameter_scope(&self, at: usize) -> Option<Range<usize>> {
        let mut list = self.opener(at)?;
        if self.text(list) == "{" && matches!(self.before(list, 1), "(" | ",") {
            list = self.opener(list)?;
        }
        let closer = self.closer(list).filter(|_| self.text(list) == "(")?;
        let is_typed = self.type_before(at).is_some();
        let is_bare = matches!(self.before(at, 1), "(" | "," | "{")
            && matches!(self.text(at + 1), ")" | "," | "}" | ":" | "=");
        let is_test = matches!(self.before(list, 1), "if" | "while" | "switch");
        let is_passed =
            [1, 2].iter().any(|&back| matches!(self.before(at, back), "out" | "ref" | "mut"));
        let body = (closer + 1..closer + 8)
            .take_while(|&at| !matches!(self.text(at), ";" | ")" | "," | "}"));
        let body = body.into_iter().find(|&at| self.text(at) == "{");
        match (self.text(closer + 1), body) {
            _ if is_test || is_passed || !(is_typed || is_bare) => None,
            ("{" | "=" | ":" | "->" | "const", Some(body)) => {
                Some(list..self.inside(Some(body)).end)
            }
            (";", _) if is_typed => Some(list..closer),
            // We cannot tell where the body ends.
            (sign, _) if is_typed || matches!(sign, "=" | ":" | "->") => {
                Some(list..self.inside(self.opener(list)).end)
            }
            _ => None,
        }
    }

    /// The last word of the type or the keyword that declares the name.
    pub fn type_before(&self, at: usize) -> Option<usize> {
        let mut word = at.checked_sub(1)?;
        match self.text(word) {
            "," | "{"
                if self
                    .opener(at)
                    .is_some_and(|list| self.header(list).any(|word| word == "enum")) =>
            {
                return Some(word);
            }
            "," => word = self.start_of_list(at)?,
            "&" | "*"
                if scalar_type(self.before(word, 1)).is_some()
                    || self.before(word, 1) == "auto" =>
            {
                word -= 1
            }
            "]" if self.before(word, 1) == "[" => word = word.checked_sub(2)?,
            _ if self.begins_line(at) => return None,
            _ => {}
        }
        (self.is_name(word) && !is_among(self.text(word), NOT_TYPES)).then_some(word)
    }

    /// The type in `int a = 1, b`.
    fn start_of_list(&self, at: usize) -> Option<usize> {
        let list = self.opener(at);
        if list.is_some_and(|list| self.text(list) != "{") {
            return None;
        }
        let own = (at.saturating_sub(LONGEST)..at).rev().take_while(|&word| Some(word) != list);
        let own = own.filter(|&word| self.opener(word) == list).take_while(|&word| {
            let is_continued = !self.begins_line(word + 1) || self.text(word) == ",";
            self.text(word) != ";" && is_continued
        });
        let declares = |&word: &usize| {
            self.is_name(word)
                && self.is_name(word + 1)
                && matches!(self.text(word + 2), "=" | "," | "(" | "[" | "{")
        };
        own.into_iter().find(declares)
    }

    /// The words before a brace, last first: `class Blur`.
    pub fn header(&self, opener: usize) -> impl Iterator<Item = &str> {
        let words = (1..12).map(move |back| self.before(opener, back));
        words.take_while(|word| !matches!(*word, "" | ";" | "{" | "}" | "(" | ")" | "="))
    }

    fn declaration(&self, at: usize, mut type_name: usize) -> Mention {
        let is_listed = !self.is_name(type_name);
        let is_in_brackets = self.opener(at).is_some_and(|list| self.text(list) != "{");
        let is_in_template = matches!(self.before(type_name, 1), "<" | ",");
        if !is_listed && (is_in_brackets || is_in_template) {
            return Mention::Unknown;
        }
        let keywords = (0..4)
            .map(|back| self.before(type_name, back))
            .take_while(|word| !matches!(*word, ";" | "{" | "}" | ")"));
        let is_const =
            is_listed || keywords.into_iter().any(|word| matches!(word, "const" | "constexpr"));
        let mut next = self.end_of_component(at);
        if self.text(next) == ":" {
            // `let n: u32 = 8`, or GDScript's `var n := 8`.
            type_name = next + 1;
            let is_on_line = |&word: &usize| !self.begins_line(word);
            let sign =
                (next..next + 12).take_while(is_on_line).find(|&word| self.text(word) == "=");
            next = sign.unwrap_or(next);
        }
        let is_constructed = matches!(self.text(next), "(" | "{");
        let value = match self.text(next) {
            "=" => Some(next + 1),
            _ => is_constructed.then_some(next),
        };
        Mention::Declared(Declaration { value, is_constructed, type_name, is_const })
    }
}
