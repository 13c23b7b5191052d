//! Every place where the text gives a name a value, or takes away the certainty of one.

use std::collections::HashMap;
use std::ops::Range;

use super::TOKENS_PER_STEP;
use super::preprocess::set_define;
use crate::model::Pace;
use crate::syntax::expr::{Scalar, is_vector_type, scalar_type};
use crate::syntax::token::{Kind, Token};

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
        // The type of the declaration under way, for the `b` of `float a = 1, b = 2`.
        let mut statement: Option<Option<Scalar>> = None;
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
                    if let Some((name, binding)) =
                        binding_at(tokens, at, block, parentheses > 0, &mut statement)
                    {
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

fn binding_at<'a>(
    tokens: &[Token<'a>],
    at: usize,
    block: usize,
    in_parentheses: bool,
    statement: &mut Option<Option<Scalar>>,
) -> Option<(&'a str, Binding)> {
    let text = |position: usize| tokens.get(position).map_or("", |token| token.text);
    let before = |steps: usize| at.checked_sub(steps).map_or("", text);
    let assignment = |source: Source| Binding {
        at,
        source,
        declared: None,
        block: None,
        is_default: false,
        is_from_host: false,
    };
    if let Some((name, value)) = set_define(&tokens[at..]) {
        return Some((
            name,
            Binding { is_from_host: true, ..assignment(Source::Value(at + value)) },
        ));
    }
    let name = text(at);
    let continues_statement = before(1) == "," && !in_parentheses && statement.is_some();
    let is_reference = matches!(before(1), "&" | "*")
        && at >= 2
        && is_declared(tokens, at - 1)
        && matches!(text(at + 1), "=" | "," | ")");
    let is_declaration =
        is_declared(tokens, at) || continues_statement || is_reference && is_vector_type(before(2));
    let mut declared = if continues_statement {
        statement.flatten()
    } else {
        scalar_type(before(1)).filter(|_| is_declaration)
    };

    // Step over `[2]` or `: u32`, to whatever follows the name.
    let mut after = at + 1;
    let is_annotated = text(after) == ":"
        && (is_declaration
            || in_parentheses && scalar_type(text(after + 1)).is_some() && text(after + 2) != "(");
    if is_annotated {
        declared = scalar_type(text(after + 1));
        let ends = |position: &usize| {
            matches!(text(*position), "=" | ">=" | ";" | "," | ")" | "")
                || tokens[*position].begins_line
        };
        after = (after + 1..after + 12).find(ends)?;
    } else if text(after) == "[" {
        after = (after + 1..after + 8).find(|&position| text(position) == "]")? + 1;
    }
    let is_member_of_other =
        matches!(before(1), "." | "->") && !matches!(before(2), "this" | "self");
    let is_part = (after > at + 1 && !is_declaration && !is_annotated) || is_member_of_other;
    let source = match text(after) {
        // Setting one axis unsettles the whole vector.
        sign if is_part && (sign == "=" || UPDATES.contains(&sign)) => {
            return Some((
                if is_member_of_other { before(2) } else { name },
                assignment(Source::Opaque),
            ));
        }
        // In parentheses this is a label, a parameter's default or the start of a loop.
        "=" if in_parentheses
            && !is_declaration
            && LABELS.iter().any(|label| name.starts_with(label)) =>
        {
            return None;
        }
        "=" if in_parentheses => Source::Opaque,
        "=" | ":=" => Source::Value(after + 1),
        ">=" if is_annotated => Source::Value(after + 1),
        sign if UPDATES.contains(&sign) => return Some((name, assignment(Source::Opaque))),
        "(" | "{" if is_vector_type(before(1)) && is_declaration => Source::Constructed(at - 1),
        "(" if is_declaration => Source::Function(after),
        "{" if declared.is_some() => Source::Value(after),
        "=>" if is_declaration => Source::Value(after + 1),
        "," | ")" if in_parentheses && (is_declaration || is_annotated) => {
            // `out x` hands a variable to a call that sets it.
            if matches!(before(1), "out" | "ref") {
                return Some((name, assignment(Source::Opaque)));
            }
            Source::Opaque
        }
        "=>" => Source::Opaque,
        "," | ")" if in_parentheses && is_untyped_parameter(tokens, at) => Source::Opaque,
        _ if matches!(before(1), "++" | "--") => return Some((name, assignment(Source::Opaque))),
        "," | ")"
            if before(1) == "&"
                && matches!(before(2), "(" | ",")
                && !is_read_only_call(tokens, at) =>
        {
            return Some((name, assignment(Source::Opaque)));
        }
        ";" | "," if is_declaration => Source::Unset,
        _ => return None,
    };
    if is_declaration && !in_parentheses {
        *statement = Some(declared);
    }
    let is_default =
        before(1) == "override" || (1..at.min(9)).any(|steps| before(steps) == "constant_id");
    let block = (is_declaration || source == Source::Opaque).then_some(block);
    Some((name, Binding { declared, block, is_default, ..assignment(source) }))
}

/// The `width` of JavaScript's `function draw(width) {` or `(width) => …`.
fn is_untyped_parameter(tokens: &[Token], at: usize) -> bool {
    let is_listed = |token: &Token| token.kind == Kind::Name || token.text == ",";
    let close = at + tokens[at..].iter().take(24).take_while(|token| is_listed(token)).count();
    let open = at - tokens[..at].iter().rev().take(24).take_while(|token| is_listed(token)).count();
    let text = |position: usize| tokens.get(position).map_or("", |token| token.text);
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
    let statement = tokens[..at].iter().rev().take(48).take_while(|token| token.text != ";");
    statement.into_iter().any(|token| {
        matches!(
            token.text,
            "clEnqueueNDRangeKernel" | "clSetKernelArg" | "vkCmdPushConstants" | "setBytes"
        )
    })
}
