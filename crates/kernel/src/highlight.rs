//! Sorts the words of a text for an editor's colours. It reads tokens only, so any text will do.

use std::ops::Range;

use strum::VariantArray;
use threadgrid_model::{Api, IdKind};

use crate::dialect::Dialect;
use crate::syntax::grammar::is_keyword;
use crate::syntax::token::{TokenKind, scan, tidy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    Comment,
    Directive,
    Keyword,
    Type,
    Number,
    Id(IdKind),
}

const WGSL_WORDS: &[&str] =
    &["fn", "let", "var", "override", "alias", "loop", "continuing", "enable"];
const OTHER_WORDS: &[&str] =
    &["true", "false", "unsigned", "cbuffer", "using", "namespace", "enum"];

/// Ranges of bytes, ascending. What is left out is plain.
pub fn highlight(api: Api, code: &str) -> Vec<(Range<usize>, TokenClass)> {
    let grammar = Dialect::of(api).grammar;
    let text = tidy(code);
    let mut classes = Vec::new();
    let mut follows_hash = false;
    for (kind, span, begins_line) in scan(&text, grammar.is_wgsl) {
        let word = text.get(span.range()).unwrap_or_default();
        let is_hash = begins_line && word == "#";
        let id = || {
            IdKind::VARIANTS
                .iter()
                .find(|&&id| api.id(id).name == word && api.id(id).expression.is_none())
        };
        let own_words = if grammar.is_wgsl { WGSL_WORDS } else { OTHER_WORDS };
        let class = match kind {
            TokenKind::Comment => Some(TokenClass::Comment),
            _ if is_hash || (follows_hash && !begins_line) => Some(TokenClass::Directive),
            TokenKind::Number => Some(TokenClass::Number),
            TokenKind::Name if let Some(&id) = id() => Some(TokenClass::Id(id)),
            TokenKind::Name if (grammar.is_type)(word) => Some(TokenClass::Type),
            TokenKind::Name
                if is_keyword(word)
                    || own_words.contains(&word)
                    || grammar.qualifier(word).is_some() =>
            {
                Some(TokenClass::Keyword)
            }
            _ => None,
        };
        follows_hash = is_hash;
        classes.extend(
            class.map(|class| {
                (span.start as usize..code.ceil_char_boundary(span.end as usize), class)
            }),
        );
    }
    classes
}
