//! The scalar types of the six languages, and how they lie in memory.

use threadgrid_model::format::brief;

use crate::arithmetic::{self, Num, One, TRUE, UnaryOp};

/// In the order of C's usual conversions: of two operands, the later type wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scalar {
    Bool,
    /// A constant that takes the type of whatever it meets, as WGSL's literals do.
    AbstractInt,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    AbstractFloat,
    F16,
    F32,
    F64,
}

impl Scalar {
    pub fn num(self) -> Num {
        match self {
            Self::I8 | Self::I16 | Self::I32 => Num::I32,
            Self::Bool | Self::U8 | Self::U16 | Self::U32 => Num::U32,
            Self::I64 | Self::AbstractInt => Num::I64,
            Self::U64 => Num::U64,
            Self::F16 | Self::F32 => Num::F32,
            Self::F64 | Self::AbstractFloat => Num::F64,
        }
    }

    pub fn bytes(self) -> u32 {
        match self {
            Self::Bool | Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 => 2,
            Self::I32 | Self::U32 | Self::F32 | Self::AbstractInt | Self::AbstractFloat => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    pub fn is_float(self) -> bool {
        self >= Self::AbstractFloat
    }

    pub fn is_abstract(self) -> bool {
        matches!(self, Self::AbstractInt | Self::AbstractFloat)
    }

    /// The type that it takes where nothing asks for another.
    pub fn concrete(self) -> Self {
        match self {
            Self::AbstractInt => Self::I32,
            Self::AbstractFloat => Self::F32,
            _ => self,
        }
    }

    pub fn unsigned(self) -> Self {
        match self.bytes() {
            1 => Self::U8,
            2 => Self::U16,
            4 => Self::U32,
            _ => Self::U64,
        }
    }

    pub fn signed(self) -> Self {
        match self.bytes() {
            1 => Self::I8,
            2 => Self::I16,
            4 => Self::I32,
            _ => Self::I64,
        }
    }

    /// The lowest and highest value of an integer type.
    pub fn range(self) -> (i128, i128) {
        let count = 1i128 << (8 * self.bytes());
        if self.num().is_signed_integer() { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
    }

    /// From a register's bits to those in memory, of which the low `bytes()` count.
    pub fn pack(self, bits: u64) -> u64 {
        match self {
            Self::Bool => bits & 1,
            Self::F16 => arithmetic::unary(UnaryOp::PackHalf, Num::F32, One(bits)),
            _ => bits,
        }
    }

    pub fn unpack(self, stored: u64) -> u64 {
        match self {
            Self::Bool if stored != 0 => TRUE,
            Self::I8 => Num::I32.of_integer((stored as i8).into()),
            Self::I16 => Num::I32.of_integer((stored as i16).into()),
            Self::F16 => arithmetic::unary(UnaryOp::UnpackHalf, Num::U32, One(stored)),
            _ => stored,
        }
    }

    /// From a register's bits. True is 1.
    #[inline]
    pub fn number(self, bits: u64) -> f64 {
        self.num().float(if self == Self::Bool { bits & 1 } else { bits })
    }

    /// A register's bits as a note shows them.
    pub fn brief(self, bits: u64) -> String {
        match self {
            Self::Bool => (bits != 0).to_string(),
            _ if self.is_float() => brief(self.number(bits)),
            _ => self.num().format(bits),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::I8 => "char",
            Self::U8 => "uchar",
            Self::I16 => "short",
            Self::U16 => "ushort",
            Self::I32 | Self::AbstractInt => "int",
            Self::U32 => "uint",
            Self::I64 => "long",
            Self::U64 => "ulong",
            Self::F16 => "half",
            Self::F32 | Self::AbstractFloat => "float",
            Self::F64 => "double",
        }
    }
}
