//! Counts, IDs and sizes as people type them.

use super::constant::{Dialect, Division, EvalError, NoNames, Number, Rounding, evaluate};
use super::expr::{Node, is_vector_type};
use super::parser::{SyntaxError, parse};
use super::token::{Kind, Token, tidy, tokenize};

pub const MAX_LENGTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypedError {
    Empty,
    /// Could still become readable as typing goes on.
    Unfinished,
    Unreadable,
    Negative,
    Fraction,
    TooLarge,
    TooLong,
    DivisionByZero,
    TooManyNumbers,
}

/// A choice that the reader made, which the field should own up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Not plain digits: `0x40`, `1,920` or `8 * 8`.
    OneNumber(u64),
    /// A division that dropped a remainder.
    RoundedDown(Division),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub values: Vec<u64>,
    /// False for a lone number, which is meant for one axis.
    pub is_tuple: bool,
    pub reading: Option<Reading>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Commas {
    GroupDigits,
    SeparateAxes,
}

/// One count. Commas group digits, and `3 × 2 × 1` is a product.
pub fn count(text: &str) -> Result<u128, TypedError> {
    let text = prepare(text)?;
    let text = ungroup(&ungroup(without_unit(&text), ','), ' ');
    match numbers(&spell_times(&text, '*'))?.0.as_slice() {
        [number] => whole(number),
        _ => Err(TypedError::TooManyNumbers),
    }
}

/// One to three numbers of an ID in a launch of `rank` dimensions. Commas separate axes, except
/// that with only one axis `1,024` is one number.
pub fn id(text: &str, rank: usize) -> Result<Vec<u64>, TypedError> {
    let values = listed(text)?;
    let lone = count(text).ok().filter(|_| rank == 1 && text.contains([',', '，']));
    Ok(lone.and_then(|lone| u64::try_from(lone).ok()).map_or(values, |lone| vec![lone]))
}

fn listed(text: &str) -> Result<Vec<u64>, TypedError> {
    let text = prepare(text)?;
    let text = without_unit(&text);
    let has_times = spell_times(text, '×').contains('×');
    let commas = if has_times { Commas::GroupDigits } else { Commas::SeparateAxes };
    match axes(text, commas) {
        Err(TypedError::TooManyNumbers) => axes(text, Commas::GroupDigits),
        read => read,
    }
    .map(|sizes| sizes.values)
}

/// What a size field holds: one number, or a whole tuple.
pub fn sizes(text: &str) -> Result<Sizes, TypedError> {
    let text = prepare(text)?;
    // In `(256,256)` and `256,256,1` the commas can only be meant to separate.
    let is_list = text.contains(['(', '[', '{']) && !text.contains(", ") && !text.contains('/');
    let has_other_commas = ungroup(&text, ',').contains(',') && !text.contains(", ");
    let is_call = text.starts_with(|c: char| c.is_ascii_alphabetic() || "[@".contains(c));
    let separates = is_list || has_other_commas || is_call;
    axes(&text, if separates { Commas::SeparateAxes } else { Commas::GroupDigits })
}

fn prepare(text: &str) -> Result<String, TypedError> {
    if text.chars().count() > MAX_LENGTH {
        return Err(TypedError::TooLong);
    }
    let text = tidy(text);
    // In `3 × 2 = 6` or `id = (9, 7, 0)` the answer comes last. Other signs belong to labels.
    let last_equals = text
        .rfind('=')
        .filter(|&at| text[..at].matches('(').count() == text[..at].matches(')').count());
    let is_labelled = text.matches('=').count() > 1 && text.trim_start().starts_with(['x', 'X']);
    let text =
        last_equals.filter(|_| !is_labelled).map_or(text.as_str(), |at| &text[at + 1..]).trim();
    if text.is_empty() { Err(TypedError::Empty) } else { Ok(text.to_owned()) }
}

/// Drops the words in `6 groups`, `6개` and `총 6개입니다.`, but not the `k` of `4k` or `4천`.
fn without_unit(text: &str) -> &str {
    let text = text.trim_start_matches(['총', ' ']).trim_end_matches('.');
    let end = text.rfind(|c: char| c.is_ascii_digit() || ")]}".contains(c)).map_or(0, |at| at + 1);
    let unit = text[end..].trim().to_ascii_lowercase();
    let units = [
        "group",
        "thread",
        "block",
        "work",
        "invocation",
        "spare",
        "개",
        "번",
        "그룹",
        "스레드",
        "블록",
        "워크",
    ];
    if units.iter().any(|known| unit.starts_with(known)) { &text[..end] } else { text }
}

/// Joins `1,920` into `1920`, wherever a whole run of digits and separators has that form.
fn ungroup(text: &str, separator: char) -> String {
    let mut joined = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let length = rest[start..].find(|c: char| !c.is_ascii_digit() && c != separator);
        let run = rest[start..][..length.unwrap_or(rest.len() - start)].trim_end_matches(separator);
        let mut groups = run.split(separator);
        let leads = groups.next().is_some_and(|first| first.len() <= 3 && !first.starts_with('0'));
        let is_grouped = leads && groups.all(|group| group.len() == 3);
        joined.push_str(&rest[..start]);
        joined.extend(run.chars().filter(|&c| !is_grouped || c != separator));
        rest = &rest[start + run.len()..];
    }
    joined + rest
}

/// Rewrites `×`, and an `x` after a number, as `sign`. `0x40` stays hexadecimal.
fn spell_times(text: &str, sign: char) -> String {
    let mut spelled = String::new();
    for (at, character) in text.char_indices() {
        let before = text[..at].trim_end();
        let after_number = before.ends_with(|c: char| c.is_ascii_digit() || c == ')');
        let word = text[..at].rsplit(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or("");
        let is_hex = word == "0";
        let in_name = word.starts_with(|c: char| c.is_ascii_alphabetic() && !"xX".contains(c));
        let is_x = "xX".contains(character) && after_number && !is_hex && !in_name;
        spelled.push(if is_x || character == '×' { sign } else { character });
    }
    spelled
}

fn axes(text: &str, commas: Commas) -> Result<Sizes, TypedError> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit());
    let ungrouped =
        if commas == Commas::GroupDigits { ungroup(text, ',') } else { text.to_owned() };
    let (numbers, is_tuple) = numbers(&spell_times(&ungrouped, ','))?;
    let mut values = Vec::new();
    for number in &numbers {
        values.push(u64::try_from(whole(number)?).map_err(|_| TypedError::TooLarge)?);
    }
    let inexact = numbers.iter().filter_map(Number::division).find(|division| {
        division.rounding == Rounding::Down && division.data % division.divisor != 0
    });
    let worked_out = (!is_tuple && !is_plain).then(|| Reading::OneNumber(values[0]));
    Ok(Sizes { values, is_tuple, reading: inexact.map(Reading::RoundedDown).or(worked_out) })
}

fn whole(number: &Number) -> Result<u128, TypedError> {
    if number.is_negative() {
        Err(TypedError::Negative)
    } else if number.has_fraction() {
        Err(TypedError::Fraction)
    } else {
        Ok(number.whole().unsigned_abs())
    }
}

/// The numbers, and whether they were written as a tuple.
fn numbers(text: &str) -> Result<(Vec<Number>, bool), TypedError> {
    let written = tokenize(text);
    // People mean a power by `2^20`, and C means something else.
    if written.iter().any(|token| token.text == "^") {
        return Err(TypedError::Unreadable);
    }
    let (inner, is_call) = unwrap_call(&written);
    let sign = |text: &'static str| Token { kind: Kind::Sign, text, start: 0, begins_line: false };
    let mut list = vec![sign("(")];
    for (at, token) in inner.iter().enumerate() {
        // `9 7 0` has no commas.
        if token.kind == Kind::Number && at > 0 && inner[at - 1].kind == Kind::Number {
            list.push(sign(","));
        }
        list.push(Token { begins_line: false, ..*token });
    }
    list.push(sign(")"));
    let expr = parse(&list).map_err(|error| match error {
        SyntaxError::TooLong | SyntaxError::TooDeep => TypedError::TooLong,
        // Only the bracket added above has this span.
        SyntaxError::Unexpected(span)
            if span != (0..1) || !text.ends_with(|c: char| "+-*/".contains(c)) =>
        {
            TypedError::Unreadable
        }
        _ => TypedError::Unfinished,
    })?;
    if matches!(&expr.node, Node::List(items) if items.len() > 3) {
        return Err(TypedError::TooManyNumbers);
    }
    let value = evaluate(&expr, Dialect::Decimal, &mut NoNames).map_err(|error| match error {
        EvalError::DivisionByZero(_) => TypedError::DivisionByZero,
        EvalError::TooLarge => TypedError::TooLarge,
        _ if text.eq_ignore_ascii_case("0x") => TypedError::Unfinished,
        _ => TypedError::Unreadable,
    })?;
    Ok((value.numbers().to_vec(), is_call || value.numbers().len() > 1))
}

/// The arguments of a line such as `[numthreads(8, 8, 1)]` or `uint3(9, 7, 0)`.
fn unwrap_call<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], bool) {
    let open = tokens.iter().position(|token| token.text == "(").filter(|&open| open > 0);
    let close = tokens.iter().rposition(|token| token.text == ")");
    let (Some(open), Some(close)) = (open, close) else {
        let end = tokens.len() - usize::from(tokens.last().is_some_and(|token| token.text == ";"));
        return (&tokens[..end], false);
    };
    let names_a_size = tokens[..open].iter().any(|token| {
        let name = token.text.to_ascii_lowercase();
        is_vector_type(token.text)
            || ["threads", "dispatch", "size", "layout"].iter().any(|word| name.contains(word))
    });
    let ends_there = tokens[close + 1..].iter().all(|token| matches!(token.text, "]" | ";" | "in"));
    if names_a_size && ends_there && open < close {
        (&tokens[open + 1..close], true)
    } else {
        (tokens, false)
    }
}
