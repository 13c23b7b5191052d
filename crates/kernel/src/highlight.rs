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

const MOST_ID_PARAMETERS: usize = 32;
const WGSL_WORDS: &[&str] =
    &["fn", "let", "var", "override", "alias", "loop", "continuing", "enable"];
const OTHER_WORDS: &[&str] =
    &["true", "false", "unsigned", "cbuffer", "using", "namespace", "enum"];

/// Ranges of bytes, ascending. What is left out is plain.
pub fn highlight(api: Api, code: &str) -> Vec<(Range<usize>, TokenClass)> {
    let grammar = Dialect::of(api).grammar;
    let text = tidy(code);
    let tokens: Vec<_> = scan(&text, grammar.is_wgsl).collect();
    let words: Vec<&str> =
        tokens.iter().map(|(_, span, _)| text.get(span.range()).unwrap_or_default()).collect();
    let parameters = id_parameters(api, &words);
    let mut classes = Vec::new();
    let mut follows_hash = false;
    for (position, (kind, span, begins_line)) in tokens.into_iter().enumerate() {
        let word = words[position];
        let is_hash = begins_line && word == "#";
        let is_member = position > 0 && words[position - 1] == ".";
        let id = || {
            let parameter = parameters.iter().find(|&&(name, _)| name == word && !is_member);
            builtin_id(api, word).or(parameter.map(|&(_, kind)| kind))
        };
        let own_words = if grammar.is_wgsl { WGSL_WORDS } else { OTHER_WORDS };
        let class = match kind {
            TokenKind::Comment => Some(TokenClass::Comment),
            _ if is_hash || (follows_hash && !begins_line) => Some(TokenClass::Directive),
            TokenKind::Number => Some(TokenClass::Number),
            TokenKind::Name if let Some(id) = id() => Some(TokenClass::Id(id)),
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

fn builtin_id(api: Api, word: &str) -> Option<IdKind> {
    let is_named = |&kind: &IdKind| api.id(kind).name == word && api.id(kind).expression.is_none();
    IdKind::VARIANTS.iter().copied().find(is_named)
}

/// The names that are bound to an ID: `id : SV_GroupID`, `id [[…]]` or `@builtin(…) id`.
fn id_parameters<'a>(api: Api, words: &[&'a str]) -> Vec<(&'a str, IdKind)> {
    let mut parameters = Vec::new();
    for (position, word) in words.iter().enumerate() {
        let Some(kind) = builtin_id(api, word) else { continue };
        let name = match (&words[..position], &words[position + 1..]) {
            ([.., "builtin", "("], [")", name, ..]) => name,
            ([.., name, ":"], _) if api == Api::Hlsl => name,
            ([.., name, "[", "["], _) => name,
            _ => continue,
        };
        if !parameters.contains(&(*name, kind)) && parameters.len() < MOST_ID_PARAMETERS {
            parameters.push((*name, kind));
        }
    }
    parameters
}
