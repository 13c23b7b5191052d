//! A number as the user types it, whole or not.

use crate::arithmetic::{self, Num, One};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub num: Num,
    pub bits: u64,
}

impl Number {
    pub fn whole(value: i64) -> Self {
        Self { num: Num::I64, bits: value as u64 }
    }

    pub fn fraction(value: f64) -> Self {
        Self { num: Num::F64, bits: value.to_bits() }
    }

    pub fn float(self) -> f64 {
        self.num.float(self.bits)
    }

    /// None if it has a fractional part.
    pub fn integer(self) -> Option<i128> {
        (self.float().fract() == 0.0).then(|| self.num.integer(self.bits))
    }

    pub fn is_true(self) -> bool {
        self.float() != 0.0
    }

    pub fn bits_as(self, num: Num) -> u64 {
        arithmetic::convert(self.num, num, One(self.bits))
    }

    pub fn text(self) -> String {
        self.num.format(self.bits)
    }
}
