//! One number, with each language's own division, and how it was rounded.

use super::EvalError;
use crate::syntax::expr::Binary;
use crate::syntax::token::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Integers divide to an integer, and a leading zero means octal.
    C,
    /// The same without octal: C#, Swift, Rust, GDScript, WGSL and typed input.
    Decimal,
    /// Every division is a real one.
    JavaScript,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// A real quotient that nothing has rounded yet.
    Pending,
    Down,
    Up,
    /// Rounded down, then one added whether needed or not.
    PlusOne,
}

/// Data divided into groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Division {
    pub data: i128,
    pub divisor: i128,
    pub rounding: Rounding,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Amount {
    Integer(i128),
    Real(f64),
}

/// As much of a number's history as it takes to tell the ways of rounding apart.
#[derive(Clone, Debug, PartialEq)]
enum Origin {
    Plain,
    /// The last few terms added.
    Sum(Vec<i128>),
    Quotient(Division),
    /// `(n - 1) / d`, which adding one turns into rounding up.
    OneShort(Division),
    /// The outcome of a condition.
    Chosen,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    amount: Amount,
    origin: Origin,
}

/// Leaves room to add two numbers without overflow.
const LARGEST: u128 = 1 << 125;

impl Number {
    pub fn integer(value: i128) -> Self {
        Self { amount: Amount::Integer(value), origin: Origin::Plain }
    }

    pub fn truth(value: bool) -> Self {
        Self { origin: Origin::Chosen, ..Self::integer(value.into()) }
    }

    pub fn parse(text: &str, dialect: Dialect, span: &Span) -> Result<Self, EvalError> {
        let unreadable = || EvalError::Unsupported(span.clone());
        let text: String =
            text.to_ascii_lowercase().chars().filter(|c| !"_'".contains(*c)).collect();
        let integer = |digits: &str, radix: u32| {
            let widthless = ["u32", "i32", "u64", "i64", "usize"]
                .iter()
                .find_map(|suffix| digits.strip_suffix(suffix));
            let digits = widthless.unwrap_or(digits).trim_end_matches(['u', 'l', 'i']);
            if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
                return Err(unreadable());
            }
            let value = u128::from_str_radix(digits, radix).ok().filter(|&value| value <= LARGEST);
            value.map(|value| value as i128).ok_or(EvalError::TooLarge)
        };
        let value = match text.as_bytes() {
            [b'0', b'x', ..] => integer(&text[2..], 16),
            [b'0', b'b', ..] => integer(&text[2..], 2),
            _ if text.contains(['.', 'f', 'd']) || (text.contains('e') && !text.ends_with('e')) => {
                let digits = text.trim_end_matches(['f', 'd']);
                let (mantissa, exponent) = digits.split_once('e').unwrap_or((digits, "0"));
                let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
                let (scaled, exponent) =
                    (integer(&[whole, fraction].concat(), 10)?, integer(exponent, 10)?);
                let real = scaled as f64 * 10f64.powi(exponent.min(400) as i32)
                    / 10f64.powi(fraction.len() as i32);
                return Self::real(real, Origin::Plain);
            }
            [b'0', b'0'..=b'9', ..] if dialect == Dialect::C => integer(&text, 8),
            _ => integer(&text, 10),
        };
        value.map(Self::integer)
    }

    fn real(value: f64, origin: Origin) -> Result<Self, EvalError> {
        // Past 2^53 a real skips whole numbers.
        let is_exact = value.abs() <= (1u64 << 53) as f64;
        is_exact.then_some(Self { amount: Amount::Real(value), origin }).ok_or(EvalError::TooLarge)
    }

    fn as_f64(&self) -> f64 {
        match self.amount {
            Amount::Integer(value) => value as f64,
            Amount::Real(value) => value,
        }
    }

    /// Drops any fraction, as a conversion to an integer does.
    pub fn whole(&self) -> i128 {
        match self.amount {
            Amount::Integer(value) => value,
            Amount::Real(value) => value as i128,
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.amount, Amount::Integer(_))
    }

    pub fn has_fraction(&self) -> bool {
        self.as_f64().fract() != 0.0
    }

    pub fn is_negative(&self) -> bool {
        self.as_f64() < 0.0
    }

    pub fn is_true(&self) -> bool {
        self.as_f64() != 0.0
    }

    pub fn is_less(&self, other: &Self) -> bool {
        match (self.amount, other.amount) {
            (Amount::Integer(a), Amount::Integer(b)) => a < b,
            _ => self.as_f64() < other.as_f64(),
        }
    }

    pub fn division(&self) -> Option<Division> {
        match self.origin {
            Origin::Quotient(division) | Origin::OneShort(division) => Some(division),
            _ => None,
        }
    }

    /// What `&&` or `||` gives when this side decides: JavaScript hands on the value itself.
    pub fn logical(&self, dialect: Dialect) -> Self {
        if dialect == Dialect::JavaScript { self.clone() } else { Self::truth(self.is_true()) }
    }

    pub fn negated(&self) -> Self {
        let amount = match self.amount {
            Amount::Integer(value) => Amount::Integer(-value),
            Amount::Real(value) => Amount::Real(-value),
        };
        Self { amount, origin: Origin::Plain }
    }

    pub fn to_real(&self) -> Self {
        Self { amount: Amount::Real(self.as_f64()), origin: self.origin.clone() }
    }

    pub fn to_integer(&self) -> Self {
        Self { amount: Amount::Integer(self.whole()), ..self.rounded(f64::trunc, Rounding::Down) }
    }

    /// `rounding` is what `round` does to a quotient.
    pub fn rounded(&self, round: fn(f64) -> f64, rounding: Rounding) -> Self {
        let Amount::Real(value) = self.amount else { return self.clone() };
        let settle = |division: Division| match division.rounding {
            Rounding::Pending => Division { rounding, ..division },
            _ => division,
        };
        let origin = match self.origin {
            Origin::Quotient(division) => Origin::Quotient(settle(division)),
            Origin::OneShort(division) => Origin::OneShort(settle(division)),
            ref other => other.clone(),
        };
        Self { amount: Amount::Real(round(value)), origin }
    }

    /// One arm of `?:`. Such code usually tests the remainder, so only its result can be judged.
    pub fn chosen(&self) -> Self {
        let origin = match self.division() {
            Some(division) => rounded_up_to(self.whole(), division),
            None => Origin::Chosen,
        };
        Self { amount: self.amount, origin }
    }

    /// The result of a helper that divides and rounds up.
    pub fn divided_up(&self, divisor: &Self, span: &Span) -> Result<Self, EvalError> {
        let (data, divisor) = (self.whole(), divisor.whole());
        if divisor <= 0 {
            return Err(EvalError::DivisionByZero(span.clone()));
        }
        let origin = Origin::Quotient(Division { data, divisor, rounding: Rounding::Up });
        Ok(Self { origin, ..Self::integer((data + divisor - 1) / divisor) })
    }

    /// Keeps this number's division, as `max(1, n / 8)` does whichever side wins.
    pub fn in_place_of(&self, other: &Self) -> Self {
        let source = if self.division().is_some() || self.whole() != 1 { self } else { other };
        Self { amount: self.amount, origin: source.origin.clone() }
    }

    /// `span` is that of the right-hand side.
    pub fn apply(
        &self,
        operator: Binary,
        right: &Self,
        dialect: Dialect,
        span: &Span,
    ) -> Result<Self, EvalError> {
        let (a, b) = (self.whole(), right.whole());
        let are_integers = self.is_integer() && right.is_integer();
        let (x, y) = (self.as_f64(), right.as_f64());
        let shift = u32::try_from(b).ok().filter(|&bits| bits < 64);
        let (less, greater) = (self.is_less(right), right.is_less(self));
        let (integer, real, origin) = match operator {
            Binary::Divide | Binary::Remainder if !right.is_true() => {
                return Err(EvalError::DivisionByZero(span.clone()));
            }
            Binary::Add => (a.checked_add(b), Some(x + y), self.plus(right)),
            Binary::Subtract => (a.checked_sub(b), Some(x - y), self.plus(&right.negated())),
            Binary::Multiply => (a.checked_mul(b), Some(x * y), Origin::Plain),
            Binary::Divide if are_integers && dialect != Dialect::JavaScript => {
                (Some(a / b), None, self.over(b, Rounding::Down))
            }
            Binary::Divide if self.has_fraction() || right.has_fraction() => {
                return Self::real(x / y, Origin::Plain);
            }
            Binary::Divide => return Self::real(x / y, self.over(b, Rounding::Pending)),
            Binary::Remainder => (a.checked_rem(b), Some(x % y), Origin::Plain),
            Binary::ShiftLeft => {
                (shift.and_then(|bits| a.checked_mul(1 << bits)), None, Origin::Plain)
            }
            Binary::ShiftRight => {
                let bits = shift.ok_or(EvalError::TooLarge)?;
                (Some(a >> bits), None, self.over(1 << bits, Rounding::Down))
            }
            Binary::BitAnd => (Some(a & b), None, Origin::Plain),
            Binary::BitXor => (Some(a ^ b), None, Origin::Plain),
            Binary::BitOr if b == 0 => return Ok(self.to_integer()),
            Binary::BitOr => (Some(a | b), None, Origin::Plain),
            Binary::Less => return Ok(Self::truth(less)),
            Binary::LessOrEqual => return Ok(Self::truth(!greater)),
            Binary::Greater => return Ok(Self::truth(greater)),
            Binary::GreaterOrEqual => return Ok(Self::truth(!less)),
            Binary::Equal => return Ok(Self::truth(!less && !greater)),
            Binary::NotEqual => return Ok(Self::truth(less || greater)),
            Binary::And | Binary::Or => {
                let left_decides = self.is_true() == (operator == Binary::Or);
                return Ok(if left_decides { self } else { right }.logical(dialect));
            }
        };
        match real {
            Some(real) if !are_integers => Self::real(real, origin),
            _ => {
                let value = integer.filter(|value| value.unsigned_abs() <= LARGEST);
                Ok(Self { origin, ..Self::integer(value.ok_or(EvalError::TooLarge)?) })
            }
        }
    }

    fn terms(&self) -> Vec<i128> {
        match &self.origin {
            Origin::Sum(terms) => terms.clone(),
            _ => vec![self.whole()],
        }
    }

    fn plus(&self, right: &Self) -> Origin {
        let (quotient, extra) =
            if self.division().is_some() { (self, right) } else { (right, self) };
        match (&quotient.origin, &extra.origin, extra.whole()) {
            (Origin::Quotient(division), Origin::Chosen, extra) => {
                rounded_up_to(quotient.whole() + extra, *division)
            }
            (Origin::OneShort(division), _, 1) => Origin::Quotient(Division {
                data: division.data + 1,
                rounding: Rounding::Up,
                ..*division
            }),
            (Origin::Quotient(division), _, 1) if division.rounding == Rounding::Down => {
                Origin::Quotient(Division { rounding: Rounding::PlusOne, ..*division })
            }
            _ => {
                let terms = [self.terms(), right.terms()].concat();
                Origin::Sum(terms[terms.len().saturating_sub(4)..].to_vec())
            }
        }
    }

    fn over(&self, divisor: i128, rounding: Rounding) -> Origin {
        let division = Division { data: self.whole(), divisor, rounding };
        let Origin::Sum(terms) = &self.origin else { return Origin::Quotient(division) };
        let less_one = terms.contains(&-1);
        // `(n - 1) / d` with n = d has the same terms as `(0 + d - 1) / d`, so count them too.
        let is_padded = if less_one {
            terms.len() > 2 && terms.contains(&divisor)
        } else {
            terms.contains(&(divisor - 1))
        };
        if is_padded {
            let data = division.data - (divisor - 1);
            Origin::Quotient(Division { data, divisor, rounding: Rounding::Up })
        } else if less_one {
            Origin::OneShort(division)
        } else {
            Origin::Quotient(division)
        }
    }
}

fn rounded_up_to(value: i128, division: Division) -> Origin {
    if division.divisor > 0 && value == (division.data + division.divisor - 1) / division.divisor {
        Origin::Quotient(Division { rounding: Rounding::Up, ..division })
    } else {
        Origin::Plain
    }
}
