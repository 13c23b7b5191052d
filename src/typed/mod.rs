//! Counts, IDs and sizes as people type them.
//!
//! Text can have several readings: `1,240` is 1240 or (1, 240). [`Readings`] holds them all, and
//! the caller says which make sense. If two still do, that is an error, never a guess.

mod bare;
mod labels;
mod spelling;
mod tidy;

pub use bare::LaunchField;
pub use spelling::{has_padded_number, join_digits};
pub use tidy::{tidy, tokenize};

use self::bare::Bare;
use self::spelling::{comma_mixes, spell_times, times_may_separate};
use crate::kernel::host::{Division, HostLanguage, Rounding, Term, Trouble, division, evaluate};
use crate::kernel::syntax::ast::ExprKind;
use crate::kernel::syntax::token::TokenKind;
use crate::model::format::tuple;
use crate::model::{Axis, PerAxis};

pub const MAX_LENGTH: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Several named numbers, whose names do not say which axis is which.
    UnknownNames,
    /// With two of its readings, written out.
    Ambiguous(String, String),
}

struct Reading {
    /// In the order of the axes.
    numbers: Vec<u128>,
    /// False for one that few people would mean, such as (1279, 719) by `1,279,719`.
    is_likely: bool,
}

/// Every way to read some text. There is at least one.
pub struct Readings(Vec<Reading>);

impl Readings {
    pub fn of(typed: &str) -> Result<Self, TypedError> {
        let bare = checked(typed)?;
        let mut readings = Vec::new();
        let mut first_error = None;
        for (text, is_likely) in spellings(&bare) {
            // A launch's threads can be too many for 64 bits, and so for arithmetic.
            let numbers = match text.trim().parse::<u128>() {
                Ok(count) if bare.labels.is_empty() => Ok(vec![count]),
                _ => read_numbers(&text).and_then(|numbers| in_axis_order(&bare.labels, &numbers)),
            };
            match numbers {
                Ok(numbers) => readings.push(Reading { numbers, is_likely }),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        match first_error {
            Some(error) if readings.is_empty() => Err(error),
            _ => Ok(Self(readings)),
        }
    }

    pub fn any(&self, test: impl Fn(&[u128]) -> bool) -> bool {
        self.0.iter().any(|reading| test(&reading.numbers))
    }

    /// The one meaning that the text has, of the readings that `meaning` takes.
    pub fn only<T: PartialEq>(
        &self,
        meaning: impl Fn(&[u128]) -> Option<T>,
    ) -> Result<Option<T>, TypedError> {
        let mut found: Option<(T, &Reading)> = None;
        for reading in self.0.iter().filter(|reading| reading.is_likely) {
            let Some(value) = meaning(&reading.numbers) else { continue };
            match &found {
                Some((first, _)) if *first == value => {}
                Some((_, first)) => {
                    return Err(TypedError::Ambiguous(
                        tuple(&first.numbers),
                        tuple(&reading.numbers),
                    ));
                }
                None => found = Some((value, reading)),
            }
        }
        Ok(found.map(|(value, _)| value))
    }

    /// One number. `3 × 2 × 1` is a product.
    pub fn count(&self) -> Result<u128, TypedError> {
        let lone = |numbers: &[u128]| (numbers.len() == 1).then(|| numbers[0]);
        self.only(lone)?.ok_or(TypedError::TooManyNumbers)
    }

    /// The x, y and z of something with `rank` axes. One that is left out is `unused`.
    pub fn axes(&self, rank: usize, unused: u64) -> Result<PerAxis, TypedError> {
        let fits_rank = |numbers: &[u128]| {
            let is_within = numbers.iter().skip(rank).all(|&number| number == unused.into());
            if is_within { to_axes(numbers, rank, unused) } else { None }
        };
        if let Some(axes) = self.only(fits_rank)? {
            return Ok(axes);
        }
        if let Some(axes) = self.only(|numbers| to_axes(numbers, rank, unused))? {
            return Ok(axes);
        }
        let is_too_large = self.any(|numbers| numbers.iter().any(|&n| u64::try_from(n).is_err()));
        Err(if is_too_large { TypedError::TooLarge } else { TypedError::Unfinished })
    }
}

/// `None` if a number is too large, or y is left out of something that has a y.
pub fn to_axes(numbers: &[u128], rank: usize, unused: u64) -> Option<PerAxis> {
    if numbers.len() < rank.min(2) {
        return None;
    }
    let narrowed: Result<Vec<u64>, _> = numbers.iter().map(|&n| u64::try_from(n)).collect();
    Some(PerAxis::padded(&narrowed.ok()?, unused))
}

/// A choice that a size field made, which it should own up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeNote {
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
    /// The axis that a lone number names, as `height=1080` does.
    pub axis: Option<Axis>,
    pub field: Option<LaunchField>,
    pub note: Option<SizeNote>,
}

/// What a size field holds: one number, or a whole tuple. `1,920` is one number, and `8x8` two.
pub fn sizes(typed: &str) -> Result<Sizes, TypedError> {
    let bare = checked(typed)?;
    let read = |text: &str| {
        let text = if commas_may_group(&bare) { join_digits(text, ',') } else { text.to_owned() };
        read_numbers(&spell_times(&text, if times_may_separate(&text) { ',' } else { '*' }, true))
    };
    let as_typed = read(&bare.text);
    let joined = join_digits(&join_digits(&bare.text, ' '), '.');
    let numbers = match (as_typed, read(&joined)) {
        (Ok(apart), Ok(together)) if joined != bare.text => {
            return Err(TypedError::Ambiguous(tuple(&wholes(&together)?), tuple(&wholes(&apart)?)));
        }
        (Err(TypedError::TooManyNumbers), Ok(together)) => together,
        (as_typed, _) => as_typed?,
    };

    let mut values = Vec::new();
    for number in wholes(&numbers)? {
        values.push(u64::try_from(number).map_err(|_| TypedError::TooLarge)?);
    }
    let is_tuple = bare.is_call || values.len() > 1;
    if is_tuple && !bare.labels.is_empty() {
        values = labelled_sizes(&bare.labels, &values)?;
    }
    let inexact = numbers.iter().filter_map(division).find(|division| {
        division.rounding == Some(Rounding::Down) && division.data % division.divisor != 0
    });
    let is_plain = bare.text.bytes().all(|byte| byte.is_ascii_digit());
    let note = match inexact {
        Some(division) => Some(SizeNote::RoundedDown(division)),
        None if is_tuple || is_plain => None,
        None => Some(SizeNote::OneNumber(values[0])),
    };
    let axis = if is_tuple { None } else { bare.labels.first().copied() };
    Ok(Sizes { values, is_tuple, axis, field: bare.field, note })
}

fn checked(typed: &str) -> Result<Bare, TypedError> {
    if typed.chars().count() > MAX_LENGTH {
        return Err(TypedError::TooLong);
    }
    let bare = Bare::of(typed)?;
    match (bare.text.is_empty(), typed.trim().is_empty()) {
        (false, _) => Ok(bare),
        (true, true) => Err(TypedError::Empty),
        (true, false) => Err(TypedError::Unfinished),
    }
}

/// In `(256,256)` and `Dispatch(120,135)` the commas can only be meant to separate.
fn commas_may_group(bare: &Bare) -> bool {
    let text = &bare.text;
    let is_list =
        bare.is_call || (text.starts_with(['(', '[', '{']) && text.ends_with([')', ']', '}']));
    !is_list || text.contains(", ") || text.contains('×') || has_padded_number(text)
}

/// The text as the parser would take each of its readings, and whether that one is likely.
fn spellings(bare: &Bare) -> Vec<(String, bool)> {
    let text = &bare.text;
    let joined = join_digits(text, ',');
    // Whoever writes `1,279, 719` separates with a comma and a space.
    let must_group = joined != *text && (text.contains(", ") || has_padded_number(text));
    let mut by_commas = Vec::new();
    add_spelling(&mut by_commas, joined, commas_may_group(bare));
    add_spelling(&mut by_commas, text.clone(), !must_group);
    for mix in comma_mixes(text) {
        add_spelling(&mut by_commas, mix, false);
    }

    let mut by_digits = by_commas.clone();
    for (text, is_likely) in by_commas {
        for separator in [' ', '.'] {
            add_spelling(&mut by_digits, join_digits(&text, separator), is_likely);
        }
    }
    if !text.contains(['×', 'x', 'X']) {
        return by_digits;
    }

    let mut by_times = Vec::new();
    for (text, is_likely) in by_digits {
        let signs: &[char] = if times_may_separate(&text) { &['*', ','] } else { &['*'] };
        // A working such as `0 × 4 + 3` is often typed `0x4+3`.
        let is_working = is_likely && text.contains('+');
        for &sign in signs {
            add_spelling(&mut by_times, spell_times(&text, sign, true), is_likely);
            add_spelling(&mut by_times, spell_times(&text, sign, false), is_working);
        }
    }
    by_times
}

fn add_spelling(spellings: &mut Vec<(String, bool)>, text: String, is_likely: bool) {
    match spellings.iter_mut().find(|(known, _)| *known == text) {
        Some((_, was_likely)) => *was_likely |= is_likely,
        None => spellings.push((text, is_likely)),
    }
}

fn in_axis_order(labels: &[Axis], numbers: &[Term]) -> Result<Vec<u128>, TypedError> {
    let values = wholes(numbers)?;
    if labels.is_empty() {
        return Ok(values);
    }
    if labels.len() != values.len() {
        return Err(TypedError::TooManyNumbers);
    }
    let value_of = |axis: Axis| Some(values[labels.iter().position(|&label| label == axis)?]);
    Axis::first(values.len()).map(value_of).collect::<Option<_>>().ok_or(TypedError::Unfinished)
}

/// An axis that the labels skip is 1.
fn labelled_sizes(labels: &[Axis], values: &[u64]) -> Result<Vec<u64>, TypedError> {
    let is_repeated = |(at, axis): (usize, &Axis)| labels[..at].contains(axis);
    if labels.len() != values.len() || labels.iter().enumerate().any(is_repeated) {
        return Err(TypedError::TooManyNumbers);
    }
    let mut sizes = PerAxis::ONE;
    for (&axis, &value) in labels.iter().zip(values) {
        sizes[axis] = value;
    }
    Ok(sizes.leading(3))
}

fn wholes(numbers: &[Term]) -> Result<Vec<u128>, TypedError> {
    let whole = |number: &Term| match number.value.integer() {
        _ if number.value.float() < 0.0 => Err(TypedError::Negative),
        // Past 2^53 a real skips whole numbers.
        _ if number.value.num.is_float() && number.integer() > 1 << 53 => Err(TypedError::TooLarge),
        Some(whole) => Ok(whole.unsigned_abs()),
        None => Err(TypedError::Fraction),
    };
    numbers.iter().map(whole).collect()
}

/// One to three numbers.
fn read_numbers(text: &str) -> Result<Vec<Term>, TypedError> {
    let written = tokenize(&format!("({})", text.replace('×', "*")));
    // People mean a power by `2^20`, and C means something else.
    if written.iter().any(|token| token.is("^")) {
        return Err(TypedError::Unreadable);
    }
    let mut list = Vec::new();
    for (at, token) in written.iter().enumerate() {
        // `9 7 0` has no commas.
        if token.kind == TokenKind::Number && at > 0 && written[at - 1].kind == TokenKind::Number {
            list.push(token.reworded(","));
        }
        let is_last_comma = token.is(",") && written.get(at + 1).is_some_and(|next| next.is(")"));
        list.extend((!is_last_comma).then(|| token.clone()));
    }
    // Whoever writes `ceil(1000/64)` means a real quotient.
    let lowercase = text.to_ascii_lowercase();
    let rounds = lowercase.contains("ceil") || lowercase.contains("round");
    let language = if rounds { HostLanguage::JavaScript } else { HostLanguage::Modern };
    let is_open = text.ends_with(['+', '-', '*', '/'])
        || text.matches('(').count() > text.matches(')').count()
        || lowercase == "0x";
    let unreadable = if is_open { TypedError::Unfinished } else { TypedError::Unreadable };
    let expr = language.parse(&list).map_err(|_| unreadable.clone())?;
    if matches!(&expr.kind, ExprKind::Sequence(items) | ExprKind::List(items) if items.len() > 3) {
        return Err(TypedError::TooManyNumbers);
    }
    evaluate(&expr, language, &mut ()).map_err(|trouble| match trouble {
        Trouble::DivisionByZero => TypedError::DivisionByZero,
        Trouble::TooLarge => TypedError::TooLarge,
        _ => unreadable,
    })
}
