//! Cuts typed text down to its numbers and signs.
//!
//! | Typed | Bare |
//! |---|---|
//! | `총 6개입니다.` | `6` |
//! | `3 × 2 = 6 groups` | `6` |
//! | `[numthreads(8,8,1)]` | `8,8,1`, for the group size |
//! | `height=1080, width=1920` | `1080, 1920`, for y and x |

use super::TypedError;
use super::labels::split_labels;
use super::spelling::groups_digits;
use super::tidy::{tidy, tokenize};
use crate::kernel::host::is_vector_type;
use crate::model::Axis;
use crate::model::launch::Unit;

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

const KOREAN_LABELS: [(&str, &str); 8] = [
    ("가로", "x="),
    ("너비", "x="),
    ("x는", "x="),
    ("세로", "y="),
    ("높이", "y="),
    ("y는", "y="),
    ("깊이", "z="),
    ("z는", "z="),
];

impl Bare {
    pub fn of(typed: &str) -> Result<Self, TypedError> {
        let mut text = tidy(typed).replace('\n', " ");
        for (korean, label) in KOREAN_LABELS {
            text = text.replace(korean, label);
        }
        let code = text.split("//").next().unwrap_or_default();
        // The page's workings put their result after an arrow.
        let code = code.rsplit('→').next().unwrap_or_default().trim();
        let call = split_call(code);
        let (head, arguments) = call.unwrap_or(("", code));
        let (labels, parts) = split_labels(arguments)?;
        let parts: Vec<String> = parts.into_iter().flat_map(results).map(without_words).collect();
        Ok(Self {
            text: parts.join(", "),
            is_call: call.is_some(),
            field: field_named(head),
            labels,
        })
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
    let names_numbers = tokenize(head).iter().any(|token| is_vector_type(&token.text));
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
            "<<" | "grid" | "griddim" | "gridsize" | "blocks" | "numblocks" => {
                LaunchField::Call(Unit::Groups)
            }
            _ if name.contains("dispatch") && !name.ends_with("id") => {
                LaunchField::Call(Unit::Groups)
            }
            _ => return None,
        })
    })
}

/// The results of `8+1 = 9, 4+3 = 7`, or the one result of any other text.
fn results(text: &str) -> Vec<&str> {
    let mut clauses = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    for (at, character) in text.char_indices() {
        depth += i32::from(character == '(') - i32::from(character == ')');
        if matches!(character, ',' | ';') && depth == 0 && !groups_digits(text, at) {
            clauses.push(&text[start..at]);
            start = at + 1;
        }
    }
    let last = &text[start..];
    // In `8+1, 4+3 = (9, 7)` the last result stands for every clause.
    if !last.contains('=') || after_equals(last).contains('(') {
        return vec![after_equals(text)];
    }
    clauses.push(last);
    clauses.into_iter().map(after_equals).collect()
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
