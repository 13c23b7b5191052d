//! Plain characters and tokens, from what people type.

use crate::kernel::syntax::token::{self, Token};

/// None at all if a comment is left open.
pub fn tokenize(text: &str) -> Vec<Token> {
    token::tokenize(text, false).unwrap_or_default()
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
