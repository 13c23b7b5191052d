//! Numbers with names: `width=1920, height=1080`, or `int BLOCK_X = 16, BLOCK_Y = 8;`.

use super::TypedError;
use super::tidy::tokenize;
use crate::kernel::host::axis_named;
use crate::kernel::syntax::token::{Token, TokenKind};
use crate::model::Axis;

struct Label {
    axis: Option<Axis>,
    /// Where it starts in the text, with any type before it, and where its value does.
    start: usize,
    value_start: usize,
}

/// `x=9, y=7` gives the two axes, and `9` and `7`. Text that names no axis is one part.
pub fn split_labels(text: &str) -> Result<(Vec<Axis>, Vec<&str>), TypedError> {
    let labels = find_labels(text);
    let mut axes = Vec::new();
    let mut values = Vec::new();
    for (position, label) in labels.iter().enumerate() {
        let end = labels.get(position + 1).map_or(text.len(), |next| next.start);
        let value = text[label.value_start..end].trim_end_matches([',', ';', ' ']);
        // In `id = index = 5` the first name has no value of its own.
        if !value.is_empty() || position + 1 == labels.len() {
            axes.push(label.axis);
            values.push(value);
        }
    }
    let opening = labels.first().map(|label| text[..label.start].trim());
    let is_list = matches!(opening, Some("" | "(" | "{" | "["));
    match axes.into_iter().collect::<Option<Vec<Axis>>>() {
        Some(axes) if is_list => {
            if let Some(last) = values.last_mut()
                && opening != Some("")
            {
                *last = last.trim_suffix([')', '}', ']']);
            }
            Ok((axes, values))
        }
        None if is_list && values.len() > 1 => Err(TypedError::UnknownNames),
        _ => Ok((Vec::new(), vec![text])),
    }
}

fn find_labels(text: &str) -> Vec<Label> {
    let tokens = tokenize(text);
    let mut labels = Vec::new();
    for (at, pair) in tokens.windows(2).enumerate() {
        if pair[0].kind == TokenKind::Name && matches!(&*pair[1].text, "=" | ":") {
            labels.push(Label {
                axis: axis_of(&pair[0].text),
                start: label_start(&tokens[..=at]),
                value_start: pair[1].span.range().end,
            });
        }
    }
    labels
}

/// `tokens` end in the label's name. The `const int` or `id.` before it belongs to it.
fn label_start(tokens: &[Token]) -> usize {
    let is_word = |token: &Token| token.kind == TokenKind::Name || token.is(".");
    let first = match tokens.iter().rposition(|token| !is_word(token)) {
        None => 0,
        Some(at) if matches!(&*tokens[at].text, "," | ";" | "(" | "{" | "[") => at + 1,
        Some(_) => tokens.len() - 1,
    };
    tokens[first].span.range().start
}

/// By the name's last word: `BLOCK_X`, `texWidth` and `nx` all mean x.
fn axis_of(name: &str) -> Option<Axis> {
    let last_word = name.rsplit('_').next().unwrap_or(name);
    let has_humps = last_word.contains(char::is_lowercase);
    let hump = if has_humps { last_word.rfind(char::is_uppercase) } else { None };
    let word = last_word[hump.unwrap_or(0)..].to_ascii_lowercase();
    match word.as_str() {
        "x" | "nx" | "w" | "width" => Some(Axis::X),
        "y" | "ny" | "h" | "height" => Some(Axis::Y),
        "z" | "nz" | "depth" => Some(Axis::Z),
        _ => axis_named(name),
    }
}
