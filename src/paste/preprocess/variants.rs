//! Unity compiles a file once for each `#pragma kernel`, with that line's definitions.

use super::line_length;
use crate::paste::{MAX_FINDINGS, Refusal};
use crate::syntax::token::{Token, tokenize};

/// Unity kernels whose `#pragma kernel` lines define the same things.
#[derive(Default)]
pub struct Variant<'a> {
    pub kernels: Vec<&'a str>,
    pub(super) defines: Vec<(&'a str, Vec<Token<'a>>)>,
}

pub fn variants<'a>(source: &[Token<'a>]) -> Result<Vec<Variant<'a>>, Refusal> {
    let mut variants = vec![Variant::default()];
    let mut kernels = 0;
    for at in (0..source.len()).filter(|&at| source[at].text == "#" && source[at].begins_line) {
        let [_, pragma, kernel, name, rest @ ..] = &source[at..at + line_length(&source[at..])]
        else {
            continue;
        };
        if (pragma.text, kernel.text) != ("pragma", "kernel") {
            continue;
        }
        kernels += 1;
        if kernels > MAX_FINDINGS {
            return Err(Refusal::TooManyFindings);
        }
        // Spaces part one `NAME=value` from the next, and none may stand around the `=`.
        let words =
            rest.chunk_by(|a, b| a.span().end == b.span().start || a.text == "=" || b.text == "=");
        let defines: Vec<_> = words
            .map(|word| {
                (word[0].text, word.get(2..).map_or_else(|| tokenize("1"), <[Token]>::to_vec))
            })
            .collect();
        if defines.is_empty() {
            variants[0].kernels.push(name.text);
        } else {
            variants.push(Variant { kernels: vec![name.text], defines });
        }
    }
    if variants.len() > 1 && variants[0].kernels.is_empty() {
        variants.remove(0);
    }
    Ok(variants)
}
