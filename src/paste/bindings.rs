//! Every place where the text gives a name a value, or takes away the certainty of one.

use std::collections::HashMap;
use std::ops::Range;

use super::TOKENS_PER_STEP;
use super::preprocess::set_define;
use crate::model::Pace;
use crate::syntax::expr::{Scalar, is_vector_type, scalar_type};
use crate::syntax::token::{Kind, Token, text_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// An expression that starts at this token.
    Value(usize),
    /// `dim3 block(8, 8)`: the type's token, which the name and the arguments follow.
    Constructed(usize),
    /// A function, with its opening parenthesis.
    Function(usize),
    /// A parameter, a compound assignment or the like: only the running program knows.
    Opaque,
    /// A declaration with no value yet.
    Unset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    /// The token of the name.
    pub at: usize,
    pub source: Source,
    pub declared: Option<Scalar>,
    /// The block that a declaration is visible in. An assignment has none.
    pub block: Option<usize>,
    /// WGSL's `override`, or a GLSL specialization constant.
    pub is_default: bool,
    /// Set with `SetDefine`, and so visible everywhere.
    pub is_from_host: bool,
}

pub struct Bindings<'a> {
    by_name: HashMap<&'a str, Vec<Binding>>,
    /// Each block's tokens. The first is the whole text.
    blocks: Vec<Range<usize>>,
}

const UPDATES: [&str; 12] =
    ["+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=", "++", "--"];

/// GLSL layout qualifiers, which look like assignments.
const LABELS: [&str; 5] = ["local_size", "binding", "set", "location", "constant_id"];

/// Words that can stand before a name without declaring it.
const NOT_TYPES: [&str; 11] =
    ["return", "else", "new", "in", "as", "case", "if", "await", "do", "and", "or"];

/// Whether the name at `at` has a type, or a word such as `let`, before it on its line.
pub fn is_declared(tokens: &[Token], at: usize) -> bool {
    let before = at.checked_sub(1).filter(|_| !tokens[at].begins_line).map(|before| tokens[before]);
    before.is_some_and(|before| before.kind == Kind::Name && !NOT_TYPES.contains(&before.text))
}

impl<'a> Bindings<'a> {
    pub async fn collect(tokens: &[Token<'a>], pace: &dyn Pace) -> Self {
        let mut bindings = Self { by_name: HashMap::new(), blocks: vec![0..tokens.len(); 1] };
        let (mut open_blocks, mut parentheses) = (vec![0], 0_usize);
        let mut statement = None;
        for (at, token) in tokens.iter().enumerate() {
            match token.text {
                "{" | "${" => {
                    // A callback's body inside a call holds ordinary statements.
                    if token.text == "{" && at > 0 && matches!(tokens[at - 1].text, ")" | "=>") {
                        parentheses = 0;
                    }
                    open_blocks.push(bindings.blocks.len());
                    bindings.blocks.push(at..tokens.len());
                }
                "}" if open_blocks.len() > 1 => {
                    bindings.blocks[open_blocks.pop().unwrap_or(0)].end = at
                }
                "(" => parentheses += 1,
                ")" => parentheses = parentheses.saturating_sub(1),
                ";" => (statement, parentheses) = (None, 0),
                _ if token.kind == Kind::Name => {
                    let block = open_blocks.last().copied().unwrap_or(0);
                    let mention = Mention::new(tokens, at, parentheses > 0, statement);
                    if let Some((name, binding)) = mention.binding(block) {
                        statement = mention.type_at.filter(|_| parentheses == 0).or(statement);
                        bindings.by_name.entry(name).or_default().push(binding);
                    }
                }
                _ => {}
            }
            if at % TOKENS_PER_STEP == 0 {
                pace.step(0, 1).await;
            }
        }
        bindings
    }

    /// The bindings that may hold at the token `used`. A qualified name may come from any block.
    pub fn candidates(&self, name: &str, used: usize, is_qualified: bool) -> Vec<Binding> {
        let all = self.by_name.get(name).map_or(&[][..], Vec::as_slice);
        let is_visible = |binding: &&Binding| {
            is_qualified || binding.block.is_none_or(|block| self.blocks[block].contains(&used))
        };
        // Later blocks lie further in, and a declaration there hides the outer ones.
        let hides = |binding: &&Binding| {
            !is_qualified && binding.at < used && binding.source != Source::Opaque
        };
        let innermost = all
            .iter()
            .filter(is_visible)
            .filter(hides)
            .filter_map(|binding| binding.block)
            .max()
            .unwrap_or(0);
        let reaches = |binding: &&Binding| match (binding.block, binding.source) {
            // A parameter is filed under the block around its function, so find its body.
            (Some(_), Source::Opaque) => {
                !is_qualified && {
                    let body = self.body_after(binding.at);
                    body >= innermost && self.blocks[body].contains(&used)
                }
            }
            (Some(block), _) => block >= innermost && is_visible(binding),
            (None, _) => binding.is_from_host || self.blocks[innermost].contains(&binding.at),
        };
        all.iter().filter(reaches).copied().collect()
    }

    /// The first block that opens after a token. Without braces, that is the whole text.
    fn body_after(&self, at: usize) -> usize {
        let next = self.blocks.partition_point(|block| block.start <= at);
        if self.blocks.get(next).is_some_and(|block| block.start < at + 100) { next } else { 0 }
    }
}

/// A name in the code, and what stands around it.
struct Mention<'t, 'a> {
    tokens: &'t [Token<'a>],
    at: usize,
    in_parentheses: bool,
    /// The token of its type, or of a word such as `let`, if it is being declared.
    type_at: Option<usize>,
}

impl<'t, 'a> Mention<'t, 'a> {
    /// `statement` is the type of the declaration under way, for the `b` of `float a = 1, b = 2`.
    fn new(
        tokens: &'t [Token<'a>],
        at: usize,
        in_parentheses: bool,
        statement: Option<usize>,
    ) -> Self {
        let mut mention = Self { tokens, at, in_parentheses, type_at: None };
        let is_type =
            |name: &str| scalar_type(name).is_some() || is_vector_type(name) || name == "auto";
        mention.type_at = match mention.before(1) {
            _ if is_declared(tokens, at) => Some(at - 1),
            "," if !in_parentheses => statement,
            "&" | "*" if is_type(mention.before(2)) => Some(at - 2),
            _ => None,
        };
        mention
    }

    fn text(&self, position: usize) -> &'a str {
        text_at(self.tokens, position)
    }

    fn before(&self, steps: usize) -> &'a str {
        self.text(self.at.wrapping_sub(steps))
    }

    fn type_name(&self) -> &'a str {
        self.type_at.map_or("", |at| self.text(at))
    }

    /// `name: u32`, as opposed to the label in `width: Int(n)`.
    fn is_annotated(&self) -> bool {
        let is_parameter = self.in_parentheses
            && scalar_type(self.text(self.at + 2)).is_some()
            && self.text(self.at + 3) != "(";
        self.text(self.at + 1) == ":" && (self.type_at.is_some() || is_parameter)
    }

    /// The token after the name, and after any `[2]` or `: u32`.
    fn next(&self) -> Option<usize> {
        let after = self.at + 1;
        if self.is_annotated() {
            let ends = |&position: &usize| {
                matches!(self.text(position), "=" | ">=" | ";" | "," | ")" | "")
                    || self.tokens[position].begins_line
            };
            (after + 1..after + 12).find(ends)
        } else if self.text(after) == "[" {
            Some((after + 1..after + 8).find(|&position| self.text(position) == "]")? + 1)
        } else {
            Some(after)
        }
    }

    /// The name whose value is changed here in a way that we do not follow.
    fn unsettled(&self, next: usize) -> Option<&'a str> {
        let (name, sign) = (self.text(self.at), self.text(next));
        let is_written = sign == "=" || UPDATES.contains(&sign);
        let is_argument = matches!(sign, "," | ")");
        if matches!(self.before(1), "." | "->") && !matches!(self.before(2), "this" | "self") {
            // Setting one axis unsettles the whole vector.
            return is_written.then(|| self.before(2));
        }
        let is_element = self.text(self.at + 1) == "[" && self.type_at.is_none();
        let is_handed_out = match self.before(1) {
            "out" | "ref" => is_argument,
            "&" => {
                is_argument
                    && matches!(self.before(2), "(" | ",")
                    && !is_read_only_call(self.tokens, self.at)
            }
            other => matches!(other, "++" | "--"),
        };
        (UPDATES.contains(&sign) || (is_element && is_written) || is_handed_out).then_some(name)
    }

    fn source(&self, next: usize) -> Option<Source> {
        let (is_declared, name) = (self.type_at.is_some(), self.text(self.at));
        Some(match self.text(next) {
            _ if matches!(self.before(1), "." | "->")
                && !matches!(self.before(2), "this" | "self") =>
            {
                return None;
            }
            // In parentheses this is a label, a parameter's default or the start of a loop.
            "=" if self.in_parentheses
                && !is_declared
                && LABELS.iter().any(|label| name.starts_with(label)) =>
            {
                return None;
            }
            "=" if self.in_parentheses => Source::Opaque,
            "=" | ":=" => Source::Value(next + 1),
            ">=" if self.is_annotated() => Source::Value(next + 1),
            "(" | "{" if is_vector_type(self.type_name()) => Source::Constructed(self.type_at?),
            "(" if is_declared => Source::Function(next),
            "{" if scalar_type(self.type_name()).is_some() => Source::Value(next),
            "=>" if is_declared => Source::Value(next + 1),
            "=>" => Source::Opaque,
            "," | ")" if self.in_parentheses => {
                (is_declared || self.is_annotated() || is_untyped_parameter(self.tokens, self.at))
                    .then_some(Source::Opaque)?
            }
            ";" | "," if is_declared => Source::Unset,
            _ => return None,
        })
    }

    fn binding(&self, block: usize) -> Option<(&'a str, Binding)> {
        let at = self.at;
        let assignment = |source: Source| Binding {
            at,
            source,
            declared: None,
            block: None,
            is_default: false,
            is_from_host: false,
        };
        if let Some((name, value)) = set_define(&self.tokens[at..]) {
            return Some((
                name,
                Binding { is_from_host: true, ..assignment(Source::Value(at + value)) },
            ));
        }
        let next = self.next()?;
        if let Some(name) = self.unsettled(next) {
            return Some((name, assignment(Source::Opaque)));
        }
        let source = self.source(next)?;
        let binding = Binding {
            declared: scalar_type(if self.is_annotated() {
                self.text(at + 2)
            } else {
                self.type_name()
            }),
            block: (self.type_at.is_some() || source == Source::Opaque).then_some(block),
            is_default: self.before(1) == "override"
                || (1..7).any(|steps| self.before(steps) == "constant_id"),
            ..assignment(source)
        };
        Some((self.text(at), binding))
    }
}

/// The `width` of JavaScript's `function draw(width) {` or `(width) => …`.
fn is_untyped_parameter(tokens: &[Token], at: usize) -> bool {
    let is_listed = |token: &Token| token.kind == Kind::Name || token.text == ",";
    let close = at + tokens[at..].iter().take(24).take_while(|token| is_listed(token)).count();
    let open = at - tokens[..at].iter().rev().take(24).take_while(|token| is_listed(token)).count();
    let text = |position: usize| text_at(tokens, position);
    let callee = text(open.wrapping_sub(2));
    let opens_body = match text(close + 1) {
        "=>" => true,
        "{" | ":" => {
            !matches!(callee, "if" | "while" | "switch" | "for")
                && (text(close + 1) == "{" || matches!(text(open.wrapping_sub(3)), "func" | "def"))
        }
        _ => false,
    };
    text(open.wrapping_sub(1)) == "(" && text(close) == ")" && opens_body
}

/// Most calls that take `&name` may write to it. These are known not to.
fn is_read_only_call(tokens: &[Token], at: usize) -> bool {
    let mut statement = tokens[..at].iter().rev().take(48).take_while(|token| token.text != ";");
    statement.any(|token| {
        matches!(
            token.text,
            "clEnqueueNDRangeKernel" | "clSetKernelArg" | "vkCmdPushConstants" | "setBytes"
        )
    })
}
