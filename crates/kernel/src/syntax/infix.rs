//! The operators between two operands.

use crate::arithmetic::BinaryOp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    Binary(BinaryOp),
    And,
    Or,
}

/// Each with its precedence in C.
pub const INFIX: &[(&str, Infix, u8)] = &[
    ("||", Infix::Or, 1),
    ("&&", Infix::And, 2),
    ("|", Infix::Binary(BinaryOp::Or), 3),
    ("^", Infix::Binary(BinaryOp::Xor), 4),
    ("&", Infix::Binary(BinaryOp::And), 5),
    ("==", Infix::Binary(BinaryOp::Equal), 6),
    ("!=", Infix::Binary(BinaryOp::NotEqual), 6),
    ("^^", Infix::Binary(BinaryOp::NotEqual), 1),
    ("<", Infix::Binary(BinaryOp::Less), 7),
    ("<=", Infix::Binary(BinaryOp::LessOrEqual), 7),
    (">", Infix::Binary(BinaryOp::Greater), 7),
    (">=", Infix::Binary(BinaryOp::GreaterOrEqual), 7),
    ("<<", Infix::Binary(BinaryOp::ShiftLeft), 8),
    (">>", Infix::Binary(BinaryOp::ShiftRight), 8),
    ("+", Infix::Binary(BinaryOp::Add), 9),
    ("-", Infix::Binary(BinaryOp::Subtract), 9),
    ("*", Infix::Binary(BinaryOp::Multiply), 10),
    ("/", Infix::Binary(BinaryOp::Divide), 10),
    ("%", Infix::Binary(BinaryOp::Remainder), 10),
];

/// Empty for an operation that is written as a call.
pub fn sign_of(op: BinaryOp) -> &'static str {
    INFIX.iter().find(|row| row.1 == Infix::Binary(op)).map_or("", |row| row.0)
}
