//! What one mention of a name does to its value. In doubt it unsettles it: that costs a question,
//! where the other mistake would cost a wrong number.

use std::ops::Range;

use super::scopes::{Group, Scopes};
use super::{Binding, Reach, Source};
use crate::paste::preprocess::{lines_at, set_define};
use crate::syntax::expr::{Scalar, is_real_vector, is_vector_type, scalar_type};
use crate::syntax::token::{Kind, Token, text_at};

const UPDATES: [&str; 12] =
    ["+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=", "++", "--"];

/// GLSL layout qualifiers, which look like assignments.
const LABELS: [&str; 5] = ["local_size", "binding", "set", "location", "constant_id"];

/// Words that can stand before a name without declaring it.
const NOT_TYPES: [&str; 11] =
    ["return", "else", "new", "in", "as", "case", "if", "await", "do", "and", "or"];

/// Words whose brackets hold a condition, and not parameters.
const CONTROLS: [&str; 6] = ["if", "elif", "while", "switch", "for", "foreach"];

/// Words whose brackets take a value apart, as in `let (width, height) = …`.
const UNPACKERS: [&str; 7] = ["let", "const", "var", "auto", "for", "Some", "Ok"];

/// Most calls that take `&name` may write to it. These are known not to.
const READERS: [&str; 4] =
    ["clEnqueueNDRangeKernel", "clSetKernelArg", "vkCmdPushConstants", "setBytes"];

/// How far past its parameters a function's body is looked for, in tokens.
const LONGEST_SIGNATURE: usize = 60;

/// Whether the name at `at` has a type, or a word such as `let`, before it on its line.
pub fn is_declared(tokens: &[Token], at: usize) -> bool {
    let before = at.checked_sub(1).filter(|_| !tokens[at].begins_line).map(|before| tokens[before]);
    before.is_some_and(|before| before.kind == Kind::Name && !NOT_TYPES.contains(&before.text))
}

/// A name in the code, and what stands around it.
pub struct Mention<'t, 'a> {
    source: &'t str,
    tokens: &'t [Token<'a>],
    scopes: &'t Scopes<'a>,
    at: usize,
    /// The token of its type, or of a word such as `let`, if it is being declared.
    type_at: Option<usize>,
}

impl<'t, 'a> Mention<'t, 'a> {
    /// `statement` is the type of the declaration under way, for the `b` of `float a = 1, b = 2`.
    pub fn new(
        source: &'t str,
        tokens: &'t [Token<'a>],
        scopes: &'t Scopes<'a>,
        at: usize,
        statement: Option<usize>,
    ) -> Self {
        let mut mention = Self { source, tokens, scopes, at, type_at: None };
        let is_type =
            |name: &str| scalar_type(name).is_some() || is_vector_type(name) || name == "auto";
        mention.type_at = match mention.before(1) {
            _ if is_declared(tokens, at) => Some(at - 1),
            "," => statement.filter(|&type_at| mention.group().tokens.start <= type_at),
            "&" | "*" if is_type(mention.before(2)) => Some(at - 2),
            "::" if is_type(mention.before(3)) => Some(at - 3),
            _ => None,
        };
        mention
    }

    /// The type that further names after a comma would share.
    pub fn list_type(&self) -> Option<usize> {
        self.type_at.filter(|_| self.group().is_block())
    }

    pub fn binding(&self) -> Option<(&'a str, Binding<'a>)> {
        let (at, name) = (self.at, self.text(self.at));
        let plain = |source: Source, reach: Reach<'a>| Binding {
            at,
            source,
            reach,
            declared: None,
            is_dim3: false,
            is_default: false,
        };
        if let Some((name, value)) = set_define(&self.tokens[at..]) {
            return Some((name, plain(Source::Value(at + value), Reach::FromHost)));
        }
        let next = self.next()?;
        let (source, reach) = if let Some(body) = self.body_of_parameter() {
            (Source::Opaque, Reach::Declared(body, None))
        } else if self.is_of_other_object() {
            // Setting one axis unsettles the whole vector.
            let unsettled = (self.before(2), plain(Source::Opaque, Reach::Assigned(0..0)));
            let is_set = self.text(next) == "=" || self.is_changed(next, 3);
            return is_set.then_some(unsettled);
        } else if self.is_changed(next, self.path_length()) || self.is_bound_by_pattern() {
            (Source::Opaque, Reach::Assigned(0..0))
        } else {
            (self.source(next)?, self.reach())
        };
        let binding = Binding {
            declared: self.declared(),
            is_dim3: self.type_name() == "dim3",
            is_default: self.before(1) == "override"
                || (1..7).any(|steps| self.before(steps) == "constant_id"),
            ..plain(source, reach)
        };
        Some((name, binding))
    }

    fn text(&self, position: usize) -> &'a str {
        text_at(self.tokens, position)
    }

    fn before(&self, steps: usize) -> &'a str {
        self.text(self.at.wrapping_sub(steps))
    }

    fn is_name(&self, position: usize) -> bool {
        self.tokens.get(position).is_some_and(|token| token.kind == Kind::Name)
    }

    fn group(&self) -> &'t Group<'a> {
        self.scopes.around(self.at)
    }

    fn type_name(&self) -> &'a str {
        self.type_at.map_or("", |at| self.text(at))
    }

    /// 3 for `this.size`, and 1 for `size`.
    fn path_length(&self) -> usize {
        if matches!(self.before(1), "." | "->") { 3 } else { 1 }
    }

    fn is_of_other_object(&self) -> bool {
        self.path_length() > 1 && !matches!(self.before(2), "this" | "self")
    }

    /// `name: u32`, as opposed to the label in `width: Int(n)`.
    fn is_annotated(&self) -> bool {
        self.text(self.at + 1) == ":" && self.type_at.is_some()
    }

    fn declared(&self) -> Option<Scalar> {
        let name = if self.text(self.at + 1) == ":" { self.text(self.at + 2) } else { "" };
        let is_real = is_real_vector(self.type_name());
        scalar_type(name).or(scalar_type(self.type_name())).or(is_real.then_some(Scalar::Real))
    }

    /// The token after the name, and after any `[2]` or `: (u32, u32)`.
    fn next(&self) -> Option<usize> {
        let past = |at: usize| self.scopes.opened_at(at).map_or(at, |group| group.tokens.end + 1);
        let after = self.at + 1;
        if self.is_annotated() {
            let ends = |&position: &usize| {
                matches!(self.text(position), "=" | ">=" | ";" | "," | ")" | "")
                    || self.tokens[position].begins_line
            };
            (past(after + 1)..).take(12).find(ends)
        } else {
            Some(if self.text(after) == "[" { past(after) } else { after })
        }
    }

    /// Whether its value is changed here in a way that we do not follow.
    fn is_changed(&self, next: usize, path_length: usize) -> bool {
        let (sign, before) = (self.text(next), |steps: usize| self.before(path_length + steps));
        let is_element = self.text(self.at + 1) == "[" && self.type_at.is_none();
        let is_argument = matches!(sign, "," | ")");
        let is_written_from_before = match [before(1), before(0)] {
            ["out" | "&", _] | [_, "out" | "ref"] if is_argument && self.type_at.is_some() => true,
            ["(" | ",", "&"] => is_argument && !self.follows(48, &READERS),
            [_, ">>"] => self.follows(8, &["cin"]),
            // A constructor's `: width(w), height(h)`.
            [")" | "}", ":" | ","] => {
                sign == "(" && self.type_at.is_none() && self.group().is_block()
            }
            [_, other] => matches!(other, "++" | "--"),
        };
        UPDATES.contains(&sign) || (is_element && sign == "=") || is_written_from_before
    }

    /// Whether one of these words comes shortly before it, in its statement.
    fn follows(&self, within: usize, words: &[&str]) -> bool {
        let before = self.tokens[..self.at].iter().rev().take(within);
        before.take_while(|token| token.text != ";").any(|token| words.contains(&token.text))
    }

    /// Whether it stands by itself in a list, as parameters and patterns do.
    fn is_listed(&self) -> bool {
        let is_index = self.before(1) == "[" && self.is_name(self.at.wrapping_sub(2));
        let opens = matches!(self.before(1), "(" | "," | "{" | "[" | "&" | "*" | ">" | "]" | ":");
        (opens || self.is_name(self.at.wrapping_sub(1)))
            && !is_index
            && matches!(self.text(self.at + 1), "," | ")" | "}" | "]" | ":" | "=" | "[" | "?")
    }

    /// Its own brackets, and those around them while they are items of a list.
    fn lists(&self) -> impl Iterator<Item = &'t Group<'a>> {
        let outer = |group: &&'t Group<'a>| {
            let is_item = matches!(self.text(group.tokens.start.wrapping_sub(1)), "(" | "," | ":");
            is_item.then(|| self.scopes.parent(group))
        };
        std::iter::successors(self.is_listed().then(|| self.group()), outer).take(3)
    }

    /// The tokens that see it, if it is a function's parameter.
    fn body_of_parameter(&self) -> Option<Range<usize>> {
        let list = &self.lists().find(|group| group.sign == "(")?.tokens;
        let before = |steps: usize| self.text(list.start.wrapping_sub(steps));
        let is_signature = match self.text(list.end + 1) {
            ":" if self.scopes.opened_at(list.end + 1).is_some() => {
                matches!(before(2), "func" | "def")
            }
            "{" | "=>" | "->" | ":" | "const" | "override" | "noexcept" | "throws" | "async" => {
                true
            }
            _ => false,
        };
        if !is_signature || CONTROLS.contains(&before(1)) {
            return None;
        }
        let is_arrow = self.text(list.end + 1) == "=>";
        let mut at = list.end + 1;
        for _ in 0..LONGEST_SIGNATURE {
            match self.scopes.opened_at(at) {
                Some(group) if group.is_block() => return Some(self.at..group.tokens.end),
                Some(group) => at = group.tokens.end + 1,
                None if matches!(self.text(at), ";" | ")" | "}" | "") => break,
                None => at += 1,
            }
        }
        is_arrow.then_some(self.at..at)
    }

    /// A loop's variable, a part of an unpacked value, or a parameter of some other kind.
    fn is_bound_by_pattern(&self) -> bool {
        let takes = |position: usize| matches!(self.text(position), "in" | "of" | "=>");
        let unpacks = |group: &Group| {
            let (before, after) = (group.tokens.start.wrapping_sub(1), group.tokens.end + 1);
            let is_call = self.is_name(before) && !UNPACKERS.contains(&self.text(before));
            let is_line_start = self.tokens[group.tokens.start].begins_line;
            (is_line_start || !(is_call || matches!(self.text(before), "]" | ")")))
                && (self.text(after) == "=" || takes(after))
        };
        // A bare list, as in `w, h = size` or `|w, h|`, reaches a few names either way.
        let pairs = |step: &dyn Fn(usize) -> usize| {
            let is_pair = |&at: &usize| self.text(step(at)) == "," && self.is_name(step(step(at)));
            std::iter::successors(Some(self.at), |at| is_pair(at).then(|| step(step(*at))))
                .take(4)
                .last()
                .unwrap_or(self.at)
        };
        let (first, last) = (pairs(&|at| at.wrapping_sub(1)), pairs(&|at| at + 1));
        let opener = [2, 1].map(|steps| self.text(first.wrapping_sub(steps)));
        let is_typed = scalar_type(self.type_name()).is_some();
        let (after, in_block) = (self.text(last + 1), self.group().is_block());
        // C#'s `int Groups => …` is a property, with a value.
        let is_taken = takes(last + 1) && !(is_typed && after == "=>");
        let is_in_tuple = first < last && self.tokens[first].begins_line && after == "=";
        let is_of_closure = matches!(opener, ["(" | "," | "=" | "move", "|"]);
        let is_of_template = is_typed && in_block && matches!(self.before(2), "<" | ",");
        let is_of_range_for = self.is_annotated() && !in_block && self.follows(6, &["for"]);
        let is_of_objective_c =
            in_block && matches!([4, 3, 1].map(|steps| self.before(steps)), [":", "(", ")"]);
        self.lists().any(unpacks)
            || is_taken
            || is_in_tuple
            || is_of_closure
            || is_of_template
            || is_of_range_for
            || is_of_objective_c
    }

    fn source(&self, next: usize) -> Option<Source> {
        let (is_declared, name) = (self.type_at.is_some(), self.text(self.at));
        let is_scalar = scalar_type(self.type_name()).is_some();
        let in_brackets = !self.group().is_block();
        Some(match self.text(next) {
            "=" if in_brackets
                && LABELS.iter().any(|label| name.starts_with(label))
                && !is_declared =>
            {
                return None;
            }
            // In brackets this is a label, or the start of a loop.
            "=" if in_brackets || self.is_misleading(next + 1) => Source::Opaque,
            "=" | ":=" => Source::Value(next + 1),
            ">=" if self.is_annotated() => Source::Value(next + 1),
            "(" | "{" if is_vector_type(self.type_name()) => Source::Constructed(self.type_at?),
            "(" if is_scalar && self.tokens.get(next + 1)?.kind == Kind::Number => {
                Source::Value(next)
            }
            "(" if is_declared => Source::Function(next),
            "{" if is_scalar => Source::Value(next),
            "=>" if is_declared => Source::Value(next + 1),
            ";" | "," if is_declared && !in_brackets => Source::Unset,
            _ => return None,
        })
    }

    /// Whether the value that starts at a token is likely not what it reads as.
    fn is_misleading(&self, value: usize) -> bool {
        // Some call fills it in, perhaps by a reference that the call does not show.
        let is_placeholder = self.text(value) == "0"
            && matches!(self.text(value + 1), "," | ";")
            && !self.group().is_enum
            && !self.follows(4, &["const", "constexpr"]);
        // `dim3 block = (32, 16)` is C's comma operator, and gives 16.
        let is_comma_operator =
            is_vector_type(self.type_name())
                && self.text(value) == "("
                && self.scopes.opened_at(value).is_some_and(|group| {
                    group.tokens.clone().take(LONGEST_SIGNATURE).any(|at| {
                        self.text(at) == "," && self.scopes.around(at).tokens == group.tokens
                    })
                });
        // In Python, `n // 64` divides.
        let may_divide = self.type_at.is_none() && !self.group().is_enum && {
            let start = self.tokens[self.at].start as usize;
            let line = lines_at(self.source, start, start);
            line.split_once("//").is_some_and(|(code, _)| !code.contains(';'))
        };
        is_placeholder || is_comma_operator || may_divide
    }

    fn reach(&self) -> Reach<'a> {
        let group = self.group();
        let start = self.at + 1 - self.path_length().min(self.at + 1);
        let before = self.text(start.wrapping_sub(1));
        if group.is_enum {
            let outer = self.scopes.parent(group);
            Reach::Declared(outer.tokens.clone(), group.owner.or(outer.owner))
        } else if !group.is_block() {
            Reach::Assigned(0..0)
        } else if before == "::" {
            Reach::Declared(0..0, Some(self.before(2)))
        } else if self.type_at.is_some() {
            Reach::Declared(group.tokens.clone(), group.owner)
        } else {
            let is_statement = matches!(before, ";" | "{" | "}")
                || (self.tokens[start].begins_line && !self.is_under_condition(start));
            Reach::Assigned(if is_statement { self.at..group.tokens.end } else { 0..0 })
        }
    }

    /// Whether the statement at `start` is the whole body of an `if` or the like.
    fn is_under_condition(&self, start: usize) -> bool {
        match self.text(start.wrapping_sub(1)) {
            ")" if start >= 2 => {
                let condition = self.scopes.around(start - 2);
                CONTROLS.contains(&self.text(condition.tokens.start.wrapping_sub(1)))
            }
            word => word == "else",
        }
    }
}
