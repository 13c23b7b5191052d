//! From what people type in Run's fields to what a request takes: `1920x1080` is `1920, 1080`.
//!
//! Whatever is not plain numbers passes as it is, since only the run knows the kernel's names.

use crate::kernel::syntax::token::TokenKind;
use crate::model::format::joined;
use crate::typed::{self, has_padded_number, join_digits, tidy, tokenize};

/// What a field holds, which settles whether `64,128` is one number or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expecting {
    /// One axis of a launch.
    Count,
    /// Most have one axis, but it may be given as `width, height`.
    BufferSize,
    TextureSize,
    Scalar,
    /// A vector's components, or a buffer's first elements.
    List,
}

impl Expecting {
    fn commas_group_digits(self, text: &str) -> bool {
        let is_list = text.contains('(');
        let has_other_separator = text.contains(", ") || text.contains(['×', 'x']);
        let starts_short = text.find(',').is_some_and(|comma| comma < 3);
        has_padded_number(text)
            || match self {
                _ if is_list => false,
                Self::Count | Self::Scalar => true,
                Self::BufferSize => starts_short || has_other_separator,
                Self::TextureSize => has_other_separator,
                Self::List => false,
            }
    }
}

pub fn normalise(typed: &str, expecting: Expecting) -> String {
    let mut text = tidy(typed).trim().to_owned();
    if expecting.commas_group_digits(&text) {
        text = join_digits(&text, ',');
    }
    let text = split_list(&text).join(", ");
    if is_plain(&text, expecting)
        && let Ok(mut sizes) = typed::sizes(&text)
    {
        // Labels, as in `width=8, height=4`, bring a third axis that a 2D texture does not have.
        if split_list(&text).len() == 2 && sizes.values.get(2) == Some(&1) {
            sizes.values.truncate(2);
        }
        return joined(&sizes.values, ", ");
    }
    text.replace('×', "*")
}

/// Whether the page's reader of whole numbers would take the text for what it means. It would drop
/// the name in `total + 1` as a filler word, and the fraction of a value such as `1 / 2.0`.
fn is_plain(text: &str, expecting: Expecting) -> bool {
    if !text.contains(['+', '-', '*', '/', '%', '.', '<', '>']) {
        return true;
    }
    let is_whole = !matches!(expecting, Expecting::Scalar | Expecting::List);
    let has_names = tokenize(text)
        .iter()
        .any(|token| token.kind == TokenKind::Name && !matches!(&*token.text, "ceil" | "floor"));
    is_whole && !has_names
}

/// Splits at the commas that are outside brackets.
pub fn split_list(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    for (at, character) in text.char_indices() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => {
                parts.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    parts
}
