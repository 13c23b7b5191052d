//! Cuts typed text down to its numbers and signs.
//!
//! | Typed | Bare |
//! |---|---|
//! | `총 6개입니다.` | `6` |
//! | `3 × 2 = 6 groups` | `6` |
//! | `[numthreads(8,8,1)]` | `8,8,1`, for the group size |
//! | `height=1080, width=1920` | `1080, 1920`, for y and x |

use crate::model::Axis;
use crate::model::launch::Unit;
use crate::syntax::expr::{axis_named, is_vector_type};
use crate::syntax::token::{Kind, tidy, tokenize};

/// The part of a launch that a line of code states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaunchField {
    GroupSize,
    Call(Unit),
}

pub struct Bare {
    pub text: String,
    /// The numbers were the arguments of a call.
    pub is_call: bool,
    pub field: Option<LaunchField>,
    /// The axis of each number, if they were labelled.
    pub labels: Vec<Axis>,
}

/// Words that leave a number as it is. The `k` of `4k` and the `천` of `4천` are not among them.
const ENGLISH_WORDS: &str = "group thread block workgroup work-group work-item threadgroup \
    invocation element pixel px spare in all each per total the answer is it index id";
const KOREAN_WORDS: &str = "워크 그룹 스레드 쓰레드 블록 원소 픽셀 인덱스 남는 전체 모두 총 \
    정답 답 개수 개 번 째 당 입니다 이에요 예요 이요 이다 요 은 는";

const AXIS_WORDS: [(&str, &str); 5] =
    [("가로", "x"), ("너비", "x"), ("세로", "y"), ("높이", "y"), ("깊이", "z")];

impl Bare {
    pub fn of(typed: &str) -> Self {
        let mut text = tidy(typed).replace('\n', " ");
        for (korean, axis) in AXIS_WORDS {
            text = text.replace(korean, axis);
        }
        let code = text.split("//").next().unwrap_or_default();
        // The page's workings put their result after an arrow.
        let code = code.rsplit('→').next().unwrap_or_default().trim();
        let call = split_call(code);
        let (head, arguments) = call.unwrap_or(("", code));
        let (labels, parts) = split_labels(arguments);
        let parts: Vec<String> =
            parts.into_iter().map(|part| without_words(after_equals(part))).collect();
        Self { text: parts.join(", "), is_call: call.is_some(), field: field_named(head), labels }
    }
}

/// What stands before the arguments of a line such as `Dispatch(3, 2, 1);`, and the arguments.
fn split_call(text: &str) -> Option<(&str, &str)> {
    let open = text.find(['(', '{'])?;
    let head = &text[..open];
    let mut depth = 0;
    let close = open
        + text[open..].find(|character| {
            depth += i32::from(matches!(character, '(' | '{'));
            depth -= i32::from(matches!(character, ')' | '}'));
            depth == 0
        })?;
    let names_numbers = tokenize(head).iter().any(|token| is_vector_type(token.text));
    let rest = without_words(&text[close + 1..]);
    let ends_there = rest.chars().all(|character| "]; ".contains(character));
    let is_call =
        head.contains("<<<") || (ends_there && (names_numbers || field_named(head).is_some()));
    is_call.then(|| (head, &text[open + 1..close]))
}

fn field_named(head: &str) -> Option<LaunchField> {
    tokenize(head).iter().find_map(|token| {
        let name = token.text.to_ascii_lowercase().replace('_', "");
        Some(match name.as_str() {
            "numthreads"
            | "workgroupsize"
            | "layout"
            | "threadsperthreadgroup"
            | "block"
            | "blockdim"
            | "blocksize"
            | "threadsperblock"
            | "localworksize"
            | "reqdworkgroupsize" => LaunchField::GroupSize,
            "dispatchthreads" | "globalworksize" => LaunchField::Call(Unit::Threads),
            "<<<" | "grid" | "griddim" | "gridsize" | "blocks" | "numblocks" => {
                LaunchField::Call(Unit::Groups)
            }
            _ if name.contains("dispatch") && !name.ends_with("id") => {
                LaunchField::Call(Unit::Groups)
            }
            _ => return None,
        })
    })
}

/// `x=9, y=7` gives the two axes, and `9` and `7`. Text without labels is one part.
fn split_labels(text: &str) -> (Vec<Axis>, Vec<&str>) {
    let tokens = tokenize(text);
    let mut labels = Vec::new();
    let mut parts = Vec::new();
    let mut start = 0;
    for pair in tokens.windows(2) {
        let axis = match pair[0].text {
            _ if pair[0].kind != Kind::Name || !matches!(pair[1].text, "=" | ":") => None,
            "w" | "W" => Some(0),
            "h" | "H" => Some(1),
            name => axis_named(name),
        };
        if let Some(axis) = axis {
            labels.push(Axis::ALL[axis]);
            parts.push(&text[start..pair[0].span().start]);
            start = pair[1].span().end;
        }
    }
    parts.push(&text[start..]);
    if labels.is_empty() {
        return (labels, parts);
    }
    let opening = parts.remove(0).trim();
    if !matches!(opening, "" | "(" | "{" | "[") {
        return (Vec::new(), vec![text]);
    }
    if let Some(last) = parts.last_mut()
        && !opening.is_empty()
    {
        *last = last.trim_end().strip_suffix([')', '}', ']']).unwrap_or(last);
    }
    (labels, parts.into_iter().map(|part| part.trim_end_matches([',', ';', ' '])).collect())
}

/// In `3 × 2 = 6` or `id = (9, 7, 0)` the answer comes last.
fn after_equals(text: &str) -> &str {
    match text.rsplit_once('=') {
        Some((before, after)) if before.matches('(').count() == before.matches(')').count() => {
            after
        }
        _ => text,
    }
}

fn without_words(text: &str) -> String {
    let is_letter = |character: char| character.is_alphabetic() || character == '-';
    let mut kept = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(char::is_alphabetic) {
        let length = rest[start..].find(|character| !is_letter(character));
        let word = rest[start..][..length.unwrap_or(rest.len() - start)].trim_end_matches('-');
        kept += &rest[..start];
        kept += if is_filler(word) { "  " } else { word };
        rest = &rest[start + word.len()..];
    }
    kept += rest;
    kept.trim_start_matches([' ', ':']).trim_end_matches([' ', '.', '!', ';']).to_owned()
}

fn is_filler(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    if ENGLISH_WORDS.split(' ').any(|known| word == known || word.strip_suffix('s') == Some(known))
    {
        return true;
    }
    // Korean joins its words and particles.
    let mut rest = word.as_str();
    while let Some(after) = KOREAN_WORDS.split(' ').find_map(|known| rest.strip_prefix(known)) {
        rest = after;
    }
    rest.is_empty()
}
