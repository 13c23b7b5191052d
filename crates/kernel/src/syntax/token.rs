//! The tokens that all six languages share.

use std::rc::Rc;

use logos::{Lexer, Logos};

use crate::error::{CodeError, CodeProblem};
pub use crate::ir::Span;

pub type Name = Rc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(extras = bool)]
#[logos(skip r"[ \t\r\x0b\x0c]+")]
#[logos(skip r"\\[ \t\r]*\n")]
pub enum TokenKind {
    #[token("\n")]
    Newline,
    #[token("//", finish_line)]
    #[token("/*", finish_comment)]
    Comment,
    /// Any character past ASCII counts as a letter, as WGSL and C++ allow Korean names.
    #[regex(r"[A-Za-z_$\u{c0}-\u{d6}\u{d8}-\u{f6}\u{f8}-\u{1fff}\u{3040}-\u{d7a3}][A-Za-z0-9_\u{c0}-\u{d6}\u{d8}-\u{f6}\u{f8}-\u{1fff}\u{3040}-\u{d7a3}]*")]
    Name,
    #[regex(r"\.?[0-9]([0-9A-Za-z_.]|'[0-9A-Fa-f])*")]
    #[regex(r"\.?[0-9][0-9.]*[eE][-+][0-9]+[A-Za-z.]*")]
    #[regex(r"0[xX][0-9A-Fa-f.]+[pP][-+][0-9]+[A-Za-z]*")]
    #[token("1.#INF")]
    Number,
    #[regex(r#""([^"\\\n]|\\[^\n])*""#)]
    Text,
    #[regex(r"'([^'\\\n]|\\[^\n][0-9a-fA-F]*)'")]
    Character,
    #[regex(r"<<=?|>>=?|[-+*/%&|^<>=!]=|&&|\^\^|\|\||::|->|\+\+|--|##|\.\.\.")]
    #[regex(r"[-+*/%&|^<>=!~?:;,.(){}\[\]#@]")]
    Sign,
    /// Anything else. It is only an error where code has to be read.
    Other,
}

/// The lexer's extra is set for WGSL, where comments nest and a backslash joins no lines.
fn finish_line(lexer: &mut Lexer<TokenKind>) {
    let mut length = 0;
    for line in lexer.remainder().split_inclusive('\n') {
        if lexer.extras || !line.trim_end().ends_with('\\') {
            length += line.trim_end_matches('\n').len();
            break;
        }
        length += line.len();
    }
    lexer.bump(length);
}

fn finish_comment(lexer: &mut Lexer<TokenKind>) {
    let rest = lexer.remainder().as_bytes();
    let mut depth = 1;
    let mut length = 0;
    while depth > 0 && length < rest.len() {
        let change = match rest[length..] {
            [b'*', b'/', ..] => -1,
            [b'/', b'*', ..] if lexer.extras => 1,
            _ => 0,
        };
        depth += change;
        length += if change == 0 { 1 } else { 2 };
    }
    lexer.bump(length);
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub text: Name,
    pub span: Span,
    pub begins_line: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }

    /// Another word in its place.
    pub fn reworded(&self, text: &str) -> Self {
        let kind = scan(text, false).next().map_or(TokenKind::Other, |(kind, ..)| kind);
        Self { kind, text: text.into(), ..self.clone() }
    }
}

/// Every token, comments too, as its kind, its span, and whether it is the first on its line.
pub fn scan(text: &str, is_wgsl: bool) -> impl Iterator<Item = (TokenKind, Span, bool)> {
    let mut line = 1;
    let mut counted = 0;
    let mut is_line_empty = true;
    TokenKind::lexer_with_extras(text, is_wgsl).spanned().filter_map(move |(kind, range)| {
        let kind = kind.unwrap_or(TokenKind::Other);
        let passed = &text.as_bytes()[counted..range.start];
        line += passed.iter().filter(|&&byte| byte == b'\n').count() as u32;
        counted = range.start;
        let begins_line = is_line_empty;
        is_line_empty = kind == TokenKind::Newline || (is_line_empty && kind == TokenKind::Comment);
        let span = Span { start: range.start as u32, end: range.end as u32, line };
        (kind != TokenKind::Newline).then_some((kind, span, begins_line))
    })
}

pub fn tokenize(text: &str, is_wgsl: bool) -> Result<Vec<Token>, CodeError> {
    let tidied = tidy(text);
    let mut tokens = Vec::new();
    for (kind, mut span, begins_line) in scan(&tidied, is_wgsl) {
        let word = tidied.get(span.range()).unwrap_or_default();
        // A full-width sign is longer in the user's text.
        span.end = text.ceil_char_boundary(span.end as usize) as u32;
        if kind != TokenKind::Comment {
            tokens.push(Token { kind, text: word.into(), span, begins_line });
        } else if word.strip_prefix("/*").is_some_and(|rest| !rest.ends_with("*/")) {
            return Err(CodeError::at(span, CodeProblem::Unclosed("/*".into())));
        }
    }
    Ok(tokens)
}

/// Undoes what blogs, editors and input methods do to code. Every byte keeps its place, so a span
/// fits the user's own text too.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    for (start, character) in text.char_indices() {
        let plain = match character {
            '\r' if !text[start..].starts_with("\r\n") => '\n',
            '\0'..='\x7f' => character,
            '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => ' ',
            '−' | '–' => '-',
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            '（' | '）' | '，' | '；' | '：' | '［' | '］' | '｛' | '｝' => {
                char::from((u32::from(character) - 0xfee0) as u8)
            }
            _ if character.is_whitespace() => ' ',
            _ => character,
        };
        tidied.push(plain);
        tidied.extend(std::iter::repeat_n(' ', character.len_utf8() - plain.len_utf8()));
    }
    tidied
}
