//! How the text nests: brackets, and the indented blocks of GDScript.

use std::ops::Range;

use crate::model::Yielder;
use crate::paste::TOKENS_PER_STEP;
use crate::syntax::token::{Kind, Token, text_at};

const TYPES: [&str; 5] = ["class", "struct", "namespace", "impl", "enum"];
/// What a line starts with, if its closing colon opens an indented block.
const INDENTERS: [&str; 9] = ["func", "def", "static", "for", "while", "if", "elif", "else", ")"];
const DEEPEST_INDENT: usize = 200;

pub struct Group<'a> {
    /// From the opening sign up to the closing one.
    pub tokens: Range<usize>,
    /// Empty for the whole text, and a colon for an indented block.
    pub sign: &'a str,
    /// The name of the class or namespace that this is the body of.
    pub owner: Option<&'a str>,
    pub is_enum: bool,
    parent: usize,
    /// A line indented less than this ends the group.
    least_indent: usize,
}

impl Group<'_> {
    pub fn is_block(&self) -> bool {
        !matches!(self.sign, "(" | "[")
    }
}

pub struct Scopes<'a> {
    groups: Vec<Group<'a>>,
    /// For each token, the innermost group that holds it.
    innermost: Vec<u32>,
}

impl<'a> Scopes<'a> {
    pub async fn of(text: &str, tokens: &[Token<'a>], yielder: &dyn Yielder) -> Self {
        let group = |at: usize, sign: &'a str, parent: usize| Group {
            tokens: at..tokens.len(),
            sign,
            owner: None,
            is_enum: false,
            parent,
            least_indent: 0,
        };
        let (mut groups, mut innermost) = (vec![group(0, "", 0)], Vec::with_capacity(tokens.len()));
        let (mut open, mut line, mut keyword) = (0, 0, None);
        for (at, token) in tokens.iter().enumerate() {
            if token.begins_line {
                line = at;
                let indent = indent(text, token);
                close_while(&mut groups, &mut open, at, &|group| indent < group.least_indent);
            }
            match token.text {
                "(" | "[" | "{" | "${" => {
                    let mut opened = group(at, token.text, open);
                    if let Some(keyword) = keyword.take().filter(|_| token.text == "{") {
                        opened.owner = name_after(tokens, keyword);
                        opened.is_enum = tokens[keyword].text == "enum";
                    }
                    open = groups.len();
                    groups.push(opened);
                }
                ":" if INDENTERS.contains(&tokens[line].text) => {
                    if let Some(body) = tokens.get(at + 1).filter(|next| next.begins_line) {
                        // Text that has lost its indentation runs on to the end.
                        let least_indent = indent(text, body).min(indent(text, &tokens[line]) + 1);
                        groups.push(Group { least_indent, ..group(at, ":", open) });
                        open = groups.len() - 1;
                    }
                }
                ")" | "]" | "}" => {
                    // A brace also ends whatever was left open inside it.
                    let is_brace = token.text == "}";
                    close_while(&mut groups, &mut open, at, &|group| {
                        is_brace && !group.sign.ends_with('{')
                    });
                    if is_brace || !groups[open].is_block() {
                        let start = groups[open].tokens.start;
                        close_while(&mut groups, &mut open, at, &|group| {
                            group.tokens.start == start
                        });
                    }
                }
                ";" => keyword = None,
                word if TYPES.contains(&word) && text_at(tokens, at.wrapping_sub(1)) != "enum" => {
                    keyword = Some(at)
                }
                _ => {}
            }
            innermost.push(open as u32);
            if at % TOKENS_PER_STEP == 0 {
                yielder.checkpoint(0, 1).await;
            }
        }
        Self { groups, innermost }
    }

    pub fn around(&self, at: usize) -> &Group<'a> {
        &self.groups[self.innermost[at] as usize]
    }

    pub fn parent(&self, group: &Group) -> &Group<'a> {
        &self.groups[group.parent]
    }

    pub fn opened_at(&self, at: usize) -> Option<&Group<'a>> {
        let group = &self.groups[*self.innermost.get(at)? as usize];
        (group.tokens.start == at).then_some(group)
    }
}

fn close_while(groups: &mut [Group], open: &mut usize, at: usize, ends: &dyn Fn(&Group) -> bool) {
    while *open != 0 && ends(&groups[*open]) {
        groups[*open].tokens.end = at;
        *open = groups[*open].parent;
    }
}

fn indent(text: &str, token: &Token) -> usize {
    let before = text.as_bytes()[..token.start as usize].iter().rev().take(DEEPEST_INDENT);
    before.take_while(|&&byte| byte != b'\n').count()
}

/// The `Blur` of `class ENGINE_API Blur final : public Shader`.
fn name_after<'a>(tokens: &[Token<'a>], keyword: usize) -> Option<&'a str> {
    let is_named = |token: &&Token| {
        token.kind == Kind::Name && !matches!(token.text, "final" | "extends" | "implements")
    };
    tokens[keyword + 1..].iter().take(4).take_while(is_named).last().map(|token| token.text)
}
