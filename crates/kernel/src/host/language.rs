//! Rewrites an expression of a host language as C, which the kernels' parser reads.
//!
//! | Host | C |
//! |---|---|
//! | `MTLSize(width: 8, height: 4)` | `MTLSize(width = 8, height = 4)` |
//! | `[1_000, size.0]` | `{1000, size.x}` |
//! | `(n as f32).ceil()` | `(n.f32()).ceil()` |

use crate::arithmetic::BinaryOp;
use crate::error::CodeError;
use crate::files;
use crate::scalar::Scalar;
use crate::syntax::ast::{Expr, Infix};
use crate::syntax::grammar::Grammar;
use crate::syntax::parser::Parser;
use crate::syntax::token::{Token, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostLanguage {
    /// And C++. A leading zero means octal, and a function may change its argument.
    C,
    /// C#, Rust, GDScript and typed input: as C, but for those two.
    Modern,
    /// Its shifts and bitwise operators bind more tightly.
    Swift,
    /// And Python. Every division is a real one.
    JavaScript,
}

impl HostLanguage {
    pub fn parse(self, tokens: &[Token]) -> Result<Expr, CodeError> {
        let mut grammar = Grammar { is_type: |name| scalar_type(name).is_some(), ..Grammar::PLAIN };
        if self == Self::Swift {
            grammar.precedence = swift_precedence;
        }
        Parser::whole_expression(self.as_c(tokens), grammar)
    }

    fn as_c(self, tokens: &[Token]) -> Vec<Token> {
        let mut output: Vec<Token> = Vec::new();
        let mut closers = Vec::new();
        for (position, token) in tokens.iter().enumerate() {
            let before =
                |back: usize| position.checked_sub(back).map_or("", |at| &*tokens[at].text);
            let next = tokens.get(position + 1).map_or("", |next| &next.text);
            let follows_name = output.last().is_some_and(|last| last.kind == TokenKind::Name);
            let follows_operand = follows_name || matches!(before(1), ")" | "]");
            let starts_item = |back: usize| matches!(before(back), "(" | "," | "{");
            let words: Vec<String> = match &*token.text {
                "new" | "..." => Vec::new(),
                "[" if next == "]" => Vec::new(),
                "]" if before(1) == "[" => Vec::new(),
                "=" if matches!(before(1), "==" | "!=") => Vec::new(),
                ":" if starts_item(2) && follows_name => vec!["=".into()],
                "." if starts_item(1) => Vec::new(),
                "as" if position > 0 => vec![".".into()],
                name if before(1) == "as" => vec![name.into(), "(".into(), ")".into()],
                opener @ ("[" | "{") => {
                    let [opener, closer] = match (opener, follows_operand && before(1) != "]") {
                        ("[", _) if follows_operand => ["[", "]"],
                        ("{", true) => ["(", ")"],
                        ("{", false) if follows_name => ["(", ")"],
                        _ => ["{", "}"],
                    };
                    closers.push(closer);
                    vec![opener.into()]
                }
                closer @ ("]" | "}") => vec![closers.pop().unwrap_or(closer).into()],
                field @ (".0" | ".1" | ".2") if follows_operand => {
                    vec![".".into(), field.replace(".0", "x").replace(".1", "y").replace(".2", "z")]
                }
                number if token.kind == TokenKind::Number => self.number(number),
                _ => {
                    output.push(token.clone());
                    continue;
                }
            };
            output.extend(words.iter().map(|word| token.reworded(word)));
        }
        output
    }

    /// Rust may call a method on it: `1_000u32.div_ceil`.
    fn number(self, text: &str) -> Vec<String> {
        if let Some((digits, method)) = text.rsplit_once('.')
            && method.len() > 2
            && method.starts_with(char::is_alphabetic)
            && method.ends_with(char::is_alphabetic)
        {
            return [self.number(digits), vec![".".into(), method.into()]].concat();
        }
        let mut digits = text.replace('_', "").to_ascii_lowercase();
        if digits.starts_with("0x") {
            return vec![digits];
        }
        let suffixes = [
            ("u32", "u"),
            ("u64", "ul"),
            ("usize", "ul"),
            ("i32", ""),
            ("i64", "l"),
            ("f32", "f"),
            ("f64", "e0"),
            ("d", "e0"),
        ];
        for (suffix, in_c) in suffixes {
            if let Some(bare) = digits.strip_suffix(suffix) {
                digits = format!("{bare}{in_c}");
            }
        }
        while self != Self::C && matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) {
            digits.remove(0);
        }
        vec![digits]
    }
}

fn swift_precedence(op: Infix, in_c: u8) -> u8 {
    match op {
        Infix::Binary(op) if op.is_shift() => 11,
        Infix::Binary(BinaryOp::And) => 10,
        Infix::Binary(BinaryOp::Or | BinaryOp::Xor) => 9,
        _ => in_c,
    }
}

/// What a type's name converts to, in any of the languages that we read.
pub fn scalar_type(name: &str) -> Option<Scalar> {
    let name = name.to_ascii_lowercase();
    let stem = ["cl_", "gl"].iter().find_map(|prefix| name.strip_prefix(prefix));
    Some(match stem.unwrap_or(&name) {
        "short" | "int16" | "int16_t" | "i16" => Scalar::I16,
        "ushort" | "uint16" | "uint16_t" | "u16" => Scalar::U16,
        "int" | "int32" | "int32_t" | "i32" => Scalar::I32,
        "uint" | "unsigned" | "uint32" | "uint32_t" | "u32" | "dword" => Scalar::U32,
        "long" | "int64" | "int64_t" | "i64" | "isize" | "nsinteger" => Scalar::I64,
        "ulong" | "uint64" | "uint64_t" | "u64" | "usize" | "size_t" | "nsuinteger" => Scalar::U64,
        "float" | "float32" | "f32" => Scalar::F32,
        "double" | "float64" | "f64" | "decimal" | "cgfloat" | "real_t" => Scalar::F64,
        _ => return None,
    })
}

/// Whether a type holds one number for each axis.
pub fn is_vector_type(name: &str) -> bool {
    vector_type(name).is_some()
}

/// Its scalar, and its length unless the arguments decide that.
pub fn vector_type(name: &str) -> Option<(Scalar, Option<usize>)> {
    match name {
        "dim3" | "MTLSize" | "MTLSizeMake" | "FIntVector" => return Some((Scalar::I32, Some(3))),
        "FIntPoint" => return Some((Scalar::I32, Some(2))),
        "Size" | "NDRange" => return Some((Scalar::I32, None)),
        _ => {}
    }
    let (stem, suffix) = name.split_once(['2', '3'])?;
    let scalar = match (stem, suffix) {
        ("vec" | "float" | "Vector" | "FVector", "" | "f" | "D") => Scalar::F32,
        ("vec" | "Vector", "i" | "u" | "Int" | "I") => Scalar::I32,
        ("int" | "uint" | "make_uint" | "ivec" | "uvec" | "FIntVector" | "FUintVector", "") => {
            Scalar::I32
        }
        _ => return None,
    };
    Some((scalar, Some(if name.contains('2') { 2 } else { 3 })))
}

/// Where `math.ceil(n / 8)` divides exactly, and `//` is no comment.
pub fn is_python(text: &str) -> bool {
    let openings = ["def ", "import numpy", "import math", "import wgpu", "import pyopencl"];
    let is_own_line = |line: &str| openings.iter().any(|opening| line.starts_with(opening));
    let has_math = text.contains("math.ceil") && !text.contains(';');
    has_math || text.lines().any(|line| is_own_line(line.trim_start()))
}

/// A `#` comment of GDScript or Python may hold `/*`. Every byte keeps its place.
pub fn without_script_comments(code: &str) -> String {
    let mut plain = code.to_owned();
    for file in files::split(code) {
        if !is_python(file.text) && !file.text.contains("compute_list_dispatch") {
            continue;
        }
        let line_without_comment = |line: &str| {
            let is_comment = |&(at, _): &(usize, &str)| !is_directive(&line[at + 1..]);
            let start = line.match_indices('#').find(is_comment).map_or(line.len(), |(at, _)| at);
            format!("{}{}", &line[..start], crate::syntax::embedded::blank(&line[start..]))
        };
        let text: String =
            file.text.split_inclusive(['\n', '\r']).map(line_without_comment).collect();
        plain.replace_range(file.range(), &text);
    }
    plain
}

fn is_directive(rest: &str) -> bool {
    ["define ", "undef ", "if", "el", "endif", "include", "pragma ", "version "]
        .iter()
        .any(|word| rest.starts_with(word))
}
