//! The tokens that C-like languages share.

use std::ops::Range;

use logos::{Lexer, Logos, Skip};

/// Byte offsets into text that [`tidy`] has been over.
pub type Span = Range<usize>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// As in WGSL, Swift and Rust.
    pub nested_comments: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(extras = Options)]
#[logos(skip r"[ \t\r\x0c]+")]
#[logos(skip r"\\[ \t\r]*\n")]
#[logos(skip(r"//[^\n]*", allow_greedy = true))]
#[logos(skip(r"/\*", callback = skip_comment))]
pub enum Kind {
    #[token("\n")]
    Newline,
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    #[regex(r"\.?[0-9]([0-9A-Za-z_.]|'[0-9])*")]
    Number,
    #[regex(r#""([^"\\\n]|\\[^\n])*""#)]
    #[regex(r"'([^'\\\n]|\\[^\n])'")]
    Quoted,
    #[regex(r"<<<|>>>|<<=?|>>=?|[-+*/%&|^<>=!:]=|[=!]==|&&|\|\||::|->|=>|\+\+|--|##|\$\{")]
    #[regex(r"[-+*/%&|^<>=!~?:;,.(){}\[\]#@`]")]
    Sign,
    /// Anything else. It is only an error where an expression has to be read.
    Other,
}

fn skip_comment(lexer: &mut Lexer<Kind>) -> Skip {
    let rest = lexer.remainder().as_bytes();
    let (mut depth, mut length) = (1, 0);
    while depth > 0 && length < rest.len() {
        let change = match rest[length..] {
            [b'*', b'/', ..] => -1,
            [b'/', b'*', ..] if lexer.extras.nested_comments => 1,
            _ => 0,
        };
        depth += change;
        length += if change == 0 { 1 } else { 2 };
    }
    lexer.bump(length);
    Skip
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Where it stands, or where the macro that produced it was used.
    pub start: u32,
    pub begins_line: bool,
}

impl Token<'_> {
    pub fn span(&self) -> Span {
        self.start as usize..self.start as usize + self.text.len()
    }
}

pub fn tokens(text: &str, options: Options) -> impl Iterator<Item = Token<'_>> {
    let mut begins_line = true;
    Kind::lexer_with_extras(text, options).spanned().filter_map(move |(kind, span)| {
        let kind = kind.unwrap_or(Kind::Other);
        let begins_line = std::mem::replace(&mut begins_line, kind == Kind::Newline);
        let (start, text) = (span.start as u32, text.get(span).unwrap_or_default());
        (kind != Kind::Newline).then_some(Token { kind, text, start, begins_line })
    })
}

/// Empty past either end.
pub fn text_at<'a>(tokens: &[Token<'a>], position: usize) -> &'a str {
    tokens.get(position).map_or("", |token| token.text)
}

pub fn tokenize(text: &str) -> Vec<Token<'_>> {
    tokens(text, Options::default()).collect()
}

/// Undoes what input methods, word processors and blogs do to code.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        tidied.push(match character {
            '\r' if characters.peek() == Some(&'\n') => continue,
            '\r' | '\n' | '\u{2028}' | '\u{2029}' => '\n',
            '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => continue,
            // Marks of direction, which a number copied from a calculator or a chat carries.
            '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => continue,
            // Full-width forms mirror ASCII.
            '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
            '−' | '–' => '-',
            '÷' => '/',
            '✕' | '✖' => '×',
            '、' => ',',
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            _ if character.is_whitespace() || character.is_control() => ' ',
            _ => character,
        });
    }
    tidied
}
