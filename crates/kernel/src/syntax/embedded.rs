//! Finds the places in a host program or an article where a shader may stand.
//!
//! ```text
//! const code = `@compute @workgroup_size(${size}) fn main() {}`;
//!               @compute @workgroup_size( size  ) fn main() {}
//! ```
//!
//! Every byte keeps its place, so lines, notes and repairs fit the user's own text.

use std::ops::Range;

use logos::{Lexer, Logos};

use super::token::{Token, TokenKind, scan, tidy, tokenize};
use crate::error::CodeError;

/// The inside of a string or a fence, with its escapes undone.
pub struct Excerpt {
    pub start: usize,
    pub text: String,
}

impl Excerpt {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// With the spans that they have in the whole text, where `lines_before` lines come first.
    pub fn tokens(&self, lines_before: u32, is_wgsl: bool) -> Result<Vec<Token>, CodeError> {
        let mut tokens = tokenize(&self.text, is_wgsl)
            .map_err(|error| CodeError { line: error.line + lines_before, ..error })?;
        for Token { span, .. } in &mut tokens {
            span.start += self.start as u32;
            span.end += self.start as u32;
            span.line += lines_before;
        }
        Ok(tokens)
    }
}

/// Markdown's code blocks. The last may be left open.
pub fn fences(text: &str) -> Vec<Excerpt> {
    let mut found = Vec::new();
    let mut open = None;
    let mut end = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        let start = end;
        end += line.len();
        let word = line.trim_prefix('\u{feff}').trim_start();
        let is_fence = word.starts_with("~~~")
            || (word.starts_with("```") && !word.trim_start_matches('`').contains('`'));
        match open {
            Some(inside) if is_fence => {
                found.push(inside..start);
                open = None;
            }
            None if is_fence => open = Some(end),
            _ => {}
        }
    }
    found.extend(open.map(|inside| inside..text.len()));
    if found.first().is_some_and(|first| is_in_comment(text, first.start)) {
        return Vec::new();
    }
    found
        .into_iter()
        .map(|range| Excerpt { start: range.start, text: text[range].into() })
        .collect()
}

/// As in a shader whose comments are written in Markdown.
fn is_in_comment(text: &str, position: usize) -> bool {
    let text = tidy(text);
    scan(&text, false).any(|(kind, span, _)| {
        kind == TokenKind::Comment
            && span.range().contains(&position)
            && text[span.range()].ends_with("*/")
    })
}

/// What JavaScript, Python, C, C++ and Rust have around a string.
#[derive(Clone, Copy, PartialEq, Logos)]
#[logos(skip r"[\s+\\]+")]
#[logos(skip(r"(//|#[ !])[^\r\n]*", allow_greedy = true))]
enum HostToken {
    #[token("/*", |lexer| close(lexer, "*/"))]
    Comment,
    #[regex(r"`([^`\\]|\\[\s\S])*`")]
    Template,
    #[regex(r#"[rRbB]?("""|''')"#, close_triple)]
    Triple,
    #[regex(r#"([fF][rR]?|[rR][fF])("""|''')"#, close_triple)]
    Format,
    #[regex(r#"R"[A-Za-z0-9_]*\("#, close_raw)]
    #[regex(r##"r#+""##, close_hashes)]
    Raw,
    #[regex(r#""([^"\\\r\n]|\\\r\n|\\[\s\S])*""#)]
    #[regex(r"'([^'\\\r\n]|\\\r\n|\\[\s\S])*'")]
    Quoted,
    #[regex(r"[A-Za-z0-9_]+")]
    Word,
}

/// Takes the text up to and with `closing`, or all of it, so that nothing is searched twice.
fn close(lexer: &mut Lexer<HostToken>, closing: &str) -> bool {
    let length = lexer.remainder().find(closing).map(|start| start + closing.len());
    lexer.bump(length.unwrap_or(lexer.remainder().len()));
    length.is_some()
}

fn close_triple(lexer: &mut Lexer<HostToken>) -> bool {
    close(lexer, lexer.slice().trim_start_matches(char::is_alphabetic))
}

fn close_raw(lexer: &mut Lexer<HostToken>) -> bool {
    close(lexer, &format!("){}\"", lexer.slice().trim_prefix("R\"").trim_suffix('(')))
}

fn close_hashes(lexer: &mut Lexer<HostToken>) -> bool {
    close(lexer, &format!("\"{}", lexer.slice().trim_prefix('r').trim_suffix('"')))
}

/// A host program's strings. Quoted ones that follow each other, as in C, are one.
pub fn strings(text: &str) -> Vec<Excerpt> {
    let mut found: Vec<Excerpt> = Vec::new();
    let mut follows_quoted = false;
    for (kind, range) in HostToken::lexer(text).spanned() {
        let kind = kind.unwrap_or(HostToken::Word);
        if kind == HostToken::Comment {
            continue;
        }
        let is_joined = follows_quoted && kind == HostToken::Quoted;
        follows_quoted = kind == HostToken::Quoted;
        let Some(next) = inside(text, range, kind) else { continue };
        match found.last_mut() {
            Some(last) if is_joined => {
                last.text.push_str(&blank(&text[last.range().end..next.start]));
                last.text.push_str(&next.text);
            }
            _ => found.push(next),
        }
    }
    found
}

fn inside(text: &str, range: Range<usize>, kind: HostToken) -> Option<Excerpt> {
    let whole = &text[range.clone()];
    let (opening, closing) = match kind {
        HostToken::Comment | HostToken::Word => return None,
        HostToken::Template | HostToken::Quoted => (1, 1),
        HostToken::Triple | HostToken::Format => (whole.find(['"', '\''])? + 3, 3),
        HostToken::Raw => {
            let opening = whole.find(if whole.starts_with('R') { '(' } else { '"' })? + 1;
            (opening, opening - 1)
        }
    };
    let is_raw = whole[..opening].contains(['r', 'R']);
    let text = &whole[opening..whole.len() - closing];
    let text = if is_raw { text.to_owned() } else { unescaped(text) };
    let text = without_placeholders(&text, Placeholder::of(kind, &text));
    Some(Excerpt { start: range.start + opening, text })
}

/// The text with these parts blank.
pub fn without(text: &str, parts: impl Iterator<Item = Range<usize>>) -> String {
    let mut rest = text.to_owned();
    for part in parts {
        rest.replace_range(part.clone(), &blank(&text[part]));
    }
    rest
}

/// As many spaces as it has bytes, but for its line ends.
pub fn blank(text: &str) -> String {
    text.bytes().map(|byte| if b"\r\n".contains(&byte) { byte.into() } else { ' ' }).collect()
}

/// A `\n` becomes spaces, since the line ends there in the user's text too.
fn unescaped(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            plain.push(character);
            continue;
        }
        let escaped = characters.next().unwrap_or_default();
        let ends_own_line = text.as_bytes()[..plain.len()].ends_with(b"\\n");
        match escaped {
            'n' | 'r' | 't' => plain.push_str("  "),
            '\r' | '\n' if !ends_own_line => plain.extend(['\\', escaped]),
            _ => plain.extend([' ', escaped]),
        }
    }
    plain
}

/// Where the host program puts a value into its string.
struct Placeholder {
    opening: &'static str,
    closing: char,
    /// The letters that may follow it: a type's suffix, or a format.
    suffixes: &'static [char],
    /// The signs that the string has to write twice.
    doubled: &'static [char],
}

impl Placeholder {
    fn of(kind: HostToken, text: &str) -> Self {
        let has_percent = || {
            let mut names = text.split("%(").skip(1).filter_map(|rest| rest.split_once(')'));
            names.any(|(name, after)| is_name(name) && after.starts_with(['s', 'd', 'i', 'f']))
        };
        match kind {
            HostToken::Format => {
                Self { opening: "{", closing: '}', suffixes: &['u'], doubled: &['{', '}'] }
            }
            HostToken::Triple if has_percent() => Self {
                opening: "%(",
                closing: ')',
                suffixes: &['s', 'd', 'i', 'f'],
                doubled: &['%'],
            },
            _ => Self { opening: "${", closing: '}', suffixes: &['u'], doubled: &[] },
        }
    }
}

fn is_name(text: &str) -> bool {
    text.trim().chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// A shader in a file of its own may have `${size}` too, for its host to fill in.
pub fn as_template(text: &str) -> String {
    if text.contains("${") {
        without_placeholders(text, Placeholder::of(HostToken::Template, text))
    } else {
        text.to_owned()
    }
}

/// `${size}u` as `size`, which is then a value to give.
fn without_placeholders(text: &str, placeholder: Placeholder) -> String {
    let Placeholder { opening, closing, suffixes, doubled } = placeholder;
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let indented = line.trim_start().len();
        let mut rest = line;
        while let Some(character) = rest.chars().next() {
            let length = if doubled.contains(&character) && rest[1..].starts_with(character) {
                plain.extend([character, ' ']);
                2
            } else if let Some(after) = rest.strip_prefix(opening) {
                let Some((expression, after)) = after.split_once(closing) else {
                    plain.push_str(rest);
                    break;
                };
                let length = rest.len() - after.strip_prefix(suffixes).unwrap_or(after).len();
                let spaces = " ".repeat(length - expression.len() - 2);
                if rest.len() == indented && rest[length..].trim().is_empty() {
                    plain.push_str(&format!("{:length$}", undefined_macro(expression, length)));
                } else if is_name(expression) {
                    plain.push_str(&format!(" {expression} {spaces}"));
                } else {
                    plain.push_str(&format!("({expression}){spaces}"));
                }
                length
            } else {
                plain.push(character);
                character.len_utf8()
            };
            rest = &rest[length..];
        }
    }
    plain
}

/// A placeholder that has a line to itself may stand for anything, such as a barrier or a guard.
fn undefined_macro(expression: &str, room: usize) -> String {
    let named = format!("{}();", expression.trim().to_ascii_uppercase());
    match named.len() {
        length if length <= room && is_name(expression) && named.is_ascii() => named,
        _ => "$();".chars().take(room).collect(),
    }
}
