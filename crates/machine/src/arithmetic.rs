//! The scalar operations, written once. Constants, typed fields and the machine all use them.
//!
//! A number travels as its bits in a `u64`. To apply an operation to many numbers at once, pass a
//! [`BinaryUser`]: it is handed the operation as a closure, which the compiler can vectorise.

use bytemuck::Pod;
use strum::EnumString;

/// The types that operations work on. Narrower ones are widened, and `bool` is 0 or all ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Num {
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

pub const TRUE: u64 = u32::MAX as u64;

impl Num {
    pub fn is_wide(self) -> bool {
        matches!(self, Self::I64 | Self::U64 | Self::F64)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    pub fn is_signed_integer(self) -> bool {
        matches!(self, Self::I32 | Self::I64)
    }

    /// A float is cut off at the point.
    pub fn integer(self, bits: u64) -> i128 {
        match self {
            Self::I32 => (bits as i32).into(),
            Self::I64 => (bits as i64).into(),
            Self::U32 | Self::U64 => bits.into(),
            Self::F32 | Self::F64 => self.float(bits) as i128,
        }
    }

    pub fn float(self, bits: u64) -> f64 {
        f64::from_bits(convert(self, Self::F64, One(bits)))
    }

    pub fn of_float(self, value: f64) -> u64 {
        convert(Self::F64, self, One(value.to_bits()))
    }

    pub fn of_integer(self, value: i64) -> u64 {
        convert(Self::I64, self, One(value as u64))
    }

    pub fn format(self, bits: u64) -> String {
        match self {
            Self::F32 => f32::from_bits(bits as u32).to_string(),
            Self::F64 => f64::from_bits(bits).to_string(),
            _ => self.integer(bits).to_string(),
        }
    }
}

/// A Rust type that holds one thread's number.
pub trait Lane: Pod {
    fn of_bits(bits: u64) -> Self;
    fn bits(self) -> u64;
}

macro_rules! lane {
    ($($type:ty as $unsigned:ty),*) => {
        $(impl Lane for $type {
            fn of_bits(bits: u64) -> Self {
                bytemuck::cast(bits as $unsigned)
            }

            fn bits(self) -> u64 {
                bytemuck::cast::<Self, $unsigned>(self).into()
            }
        })*
    };
}

lane!(i32 as u32, u32 as u32, f32 as u32, i64 as u64, u64 as u64, f64 as u64);

pub trait UnaryUser {
    type Output;
    fn with<A: Lane, R: Lane>(self, operation: impl Fn(A) -> R) -> Self::Output;
}

pub trait BinaryUser {
    type Output;
    fn with<A: Lane, R: Lane>(self, operation: impl Fn(A, A) -> R) -> Self::Output;
}

/// Applies an operation to one number.
pub struct One(pub u64);

impl UnaryUser for One {
    type Output = u64;

    fn with<A: Lane, R: Lane>(self, operation: impl Fn(A) -> R) -> u64 {
        operation(A::of_bits(self.0)).bits()
    }
}

/// Applies an operation to one pair of numbers.
pub struct Two(pub u64, pub u64);

impl BinaryUser for Two {
    type Output = u64;

    fn with<A: Lane, R: Lane>(self, operation: impl Fn(A, A) -> R) -> u64 {
        operation(A::of_bits(self.0), A::of_bits(self.1)).bits()
    }
}

/// The names are those of the library's intrinsics: `$sqrt`, `$count_ones`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum UnaryOp {
    Negate,
    Abs,

    Not,
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    ReverseBits,

    Floor,
    Ceil,
    Trunc,
    RoundEven,
    Sqrt,
    Exp,
    Exp2,
    Log,
    Log2,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Cbrt,
    Erf,
    Lgamma,
    Expm1,
    Log1p,

    /// Between an `f32` and the bits of a half.
    PackHalf,
    UnpackHalf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    /// For integers, `x / 0` is `x` and `x % 0` is 0.
    Divide,
    Remainder,
    Min,
    Max,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,

    And,
    Or,
    Xor,
    /// The count is taken modulo the width.
    ShiftLeft,
    ShiftRight,

    Pow,
    Atan2,
}

impl UnaryOp {
    pub fn applies_to(self, num: Num) -> bool {
        match self {
            Self::Negate | Self::Abs | Self::PackHalf | Self::UnpackHalf => true,
            Self::Not
            | Self::CountOnes
            | Self::LeadingZeros
            | Self::TrailingZeros
            | Self::ReverseBits => !num.is_float(),
            _ => num.is_float(),
        }
    }
}

impl BinaryOp {
    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    pub fn commutes(self) -> bool {
        use BinaryOp::*;
        matches!(self, Add | Multiply | Min | Max | Equal | NotEqual | And | Or | Xor)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }

    pub fn is_division(self) -> bool {
        matches!(self, Self::Divide | Self::Remainder)
    }

    pub fn applies_to(self, num: Num) -> bool {
        match self {
            Self::Pow | Self::Atan2 => num.is_float(),
            _ if self.is_shift() || self.is_bitwise() => !num.is_float(),
            _ => true,
        }
    }

    /// Whether some operands make it divide an integer by zero, or overflow a signed one.
    pub fn can_go_wrong(self, num: Num) -> bool {
        match self {
            Self::Divide | Self::Remainder => !num.is_float(),
            Self::Add | Self::Subtract | Self::Multiply => num.is_signed_integer(),
            _ => false,
        }
    }

    pub fn goes_wrong(self, num: Num, left: u64, right: u64) -> bool {
        if !self.can_go_wrong(num) {
            return false;
        }
        let left = num.integer(left);
        let right = num.integer(right);
        let exact = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            _ if right == 0 => return true,
            _ => left / right,
        };
        exact != num.integer(num.of_integer(exact as i64))
    }

    /// The operand that leaves the other one as it is.
    pub fn identity(self, num: Num) -> u64 {
        match self {
            Self::Multiply => num.of_integer(1),
            Self::And => num.of_integer(-1),
            Self::Min => num.of_float(f64::INFINITY),
            Self::Max => num.of_float(f64::NEG_INFINITY),
            _ => 0,
        }
    }
}

fn mask(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

/// Runs `$body` with `$T` as the Rust type of `$num`, one body for integers and one for floats.
macro_rules! by_type {
    ($num:expr, $T:ident, integer => $integer:expr, float => $float:expr) => {
        match $num {
            Num::I32 => by_type!($T = i32, $integer),
            Num::U32 => by_type!($T = u32, $integer),
            Num::I64 => by_type!($T = i64, $integer),
            Num::U64 => by_type!($T = u64, $integer),
            Num::F32 => by_type!($T = f32, $float),
            Num::F64 => by_type!($T = f64, $float),
        }
    };
    ($num:expr, $T:ident, any => $body:expr) => {
        by_type!($num, $T, integer => $body, float => $body)
    };
    ($T:ident = $type:ty, $body:expr) => {{
        type $T = $type;
        $body
    }};
}

/// A float that does not fit an integer type gives the nearest one that does.
#[allow(clippy::unnecessary_cast, reason = "some of the pairs of types are equal")]
pub fn convert<U: UnaryUser>(from: Num, to: Num, user: U) -> U::Output {
    by_type!(from, A, any => by_type!(to, R, any => user.with(|value: A| value as R)))
}

/// `op` has to [apply to](UnaryOp::applies_to) `num`.
pub fn unary<U: UnaryUser>(op: UnaryOp, num: Num, user: U) -> U::Output {
    use UnaryOp::*;
    match op {
        PackHalf => return user.with(|a: f32| u32::from(half::f16::from_f32(a).to_bits())),
        UnpackHalf => return user.with(|a: u32| half::f16::from_bits(a as u16).to_f32()),
        _ => {}
    }
    by_type!(num, T,
        integer => match op {
            Negate => user.with(T::wrapping_neg),
            Abs => user.with(|a: T| a.abs_diff(0)),
            Not => user.with(|a: T| !a),
            CountOnes => user.with(|a: T| T::of_bits(a.count_ones().into())),
            LeadingZeros => user.with(|a: T| T::of_bits(a.leading_zeros().into())),
            TrailingZeros => user.with(|a: T| T::of_bits(a.trailing_zeros().into())),
            ReverseBits => user.with(T::reverse_bits),
            _ => unreachable!("{op:?} of an integer"),
        },
        float => match op {
            Negate => user.with(|a: T| -a),
            Abs => user.with(T::abs),
            Floor => user.with(T::floor),
            Ceil => user.with(T::ceil),
            Trunc => user.with(T::trunc),
            RoundEven => user.with(T::round_ties_even),
            Sqrt => user.with(T::sqrt),
            // These do not vectorise, so they can share one loop.
            _ => user.with(match op {
                Exp => libm::Libm::<T>::exp as fn(T) -> T,
                Exp2 => libm::Libm::<T>::exp2,
                Log => libm::Libm::<T>::log,
                Log2 => libm::Libm::<T>::log2,
                Sin => libm::Libm::<T>::sin,
                Cos => libm::Libm::<T>::cos,
                Tan => libm::Libm::<T>::tan,
                Asin => libm::Libm::<T>::asin,
                Acos => libm::Libm::<T>::acos,
                Atan => libm::Libm::<T>::atan,
                Sinh => libm::Libm::<T>::sinh,
                Cosh => libm::Libm::<T>::cosh,
                Tanh => libm::Libm::<T>::tanh,
                Cbrt => libm::Libm::<T>::cbrt,
                Erf => libm::Libm::<T>::erf,
                Lgamma => libm::Libm::<T>::lgamma,
                Expm1 => libm::Libm::<T>::expm1,
                Log1p => libm::Libm::<T>::log1p,
                _ => unreachable!("{op:?} of a float"),
            }),
        }
    )
}

/// `op` has to [apply to](BinaryOp::applies_to) `num`.
pub fn binary<U: BinaryUser>(op: BinaryOp, num: Num, user: U) -> U::Output {
    use BinaryOp::*;
    if op.is_comparison() {
        return by_type!(num, T, any => match op {
            Equal => user.with(|a: T, b| mask(a == b)),
            NotEqual => user.with(|a: T, b| mask(a != b)),
            Less => user.with(|a: T, b| mask(a < b)),
            LessOrEqual => user.with(|a: T, b| mask(a <= b)),
            Greater => user.with(|a: T, b| mask(a > b)),
            _ => user.with(|a: T, b| mask(a >= b)),
        });
    }
    by_type!(num, T,
        integer => match op {
            Add => user.with(T::wrapping_add),
            Subtract => user.with(T::wrapping_sub),
            Multiply => user.with(T::wrapping_mul),
            Divide => user.with(|a: T, b| a.checked_div(b).unwrap_or(a)),
            Remainder => user.with(|a: T, b| a.checked_rem(b).unwrap_or(0)),
            Min => user.with(T::min),
            Max => user.with(T::max),
            And => user.with(|a: T, b| a & b),
            Or => user.with(|a: T, b| a | b),
            Xor => user.with(|a: T, b| a ^ b),
            ShiftLeft => user.with(|a: T, b| a.wrapping_shl(b.bits() as u32)),
            ShiftRight => user.with(|a: T, b| a.wrapping_shr(b.bits() as u32)),
            _ => unreachable!("{op:?} of integers"),
        },
        float => match op {
            Add => user.with(|a: T, b| a + b),
            Subtract => user.with(|a: T, b| a - b),
            Multiply => user.with(|a: T, b| a * b),
            Divide => user.with(|a: T, b| a / b),
            Remainder => user.with(|a: T, b| a % b),
            // As on a GPU, a NaN gives way to the other operand.
            Min => user.with(|a: T, b| if b < a || a.is_nan() { b } else { a }),
            Max => user.with(|a: T, b| if b > a || a.is_nan() { b } else { a }),
            Pow => user.with(libm::Libm::<T>::pow),
            Atan2 => user.with(libm::Libm::<T>::atan2),
            _ => unreachable!("{op:?} of floats"),
        }
    )
}
