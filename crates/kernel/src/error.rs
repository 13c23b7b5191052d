//! Why a text or an input could not be used.

use serde::{Deserialize, Serialize};
use threadgrid_model::Api;

use crate::ir::Span;
use crate::limits::Limit;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CodeError {
    /// From 1.
    pub line: u32,
    pub problem: CodeProblem,
}

impl CodeError {
    pub(crate) fn at(span: Span, problem: CodeProblem) -> Self {
        Self { line: span.line.max(1), problem }
    }
}

/// Every string is code, to be shown as such.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CodeProblem {
    /// `found` is None at the end of the text.
    Expected {
        wanted: Wanted,
        found: Option<String>,
    },
    /// A bracket, `/*` or `#if` on this line is never closed.
    Unclosed(String),
    /// An `#else` or `#endif` without its `#if`, or a `break` outside any loop.
    Misplaced(String),
    BadNumber(String),
    /// The text of an `#error` that was reached.
    ErrorDirective(String),
    /// No kernel was found. One starts like this: `[numthreads(…)]`, `__global__`.
    NoEntryPoint(String),
    /// The text has no kernel in this language, and one in that.
    OtherLanguage(Api),
    /// No function or macro of this name takes these arguments.
    WrongArguments(String),
    NoMember {
        owner: String,
        member: String,
    },
    CannotConvert {
        from: String,
        to: String,
    },
    /// The operator does not apply to a value of this type.
    BadOperand {
        operator: String,
        operand: String,
    },
    /// The left of an assignment is a constant, a read-only resource, or no variable at all.
    NotAssignable(String),
    /// An array's length, a group size or a `case` has to be a constant, and a length positive.
    NotConstant,
    /// This function calls itself.
    Recursion(String),
    /// Valid code, perhaps, that Threadgrid does not run: `goto`, `asm`, `union`.
    Unsupported(String),
    /// An `#if` depends on these macros, which the text leaves open.
    Undecided(Vec<String>),
    TooLarge(Limit),
    /// `?:` in WGSL.
    NoConditional,
    /// An atomic function in a kernel that has no atomic type, where the language needs one.
    NeedsAtomicType,
    /// A built-in function was given a number in place of its address.
    NeedsAddress,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    Token(String),
    Expression,
    Name,
    Type,
}

/// What is wrong with a typed group size, launch, value or size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum InputProblem {
    /// It is no list of numbers or expressions.
    Unreadable,
    /// An expression uses a name that has no value.
    UnknownName(String),
    /// It has more numbers than this.
    TooMany(usize),
    /// It has fewer numbers than this.
    TooFew(usize),
    NotWhole,
    /// A size of zero or less, or a launch below zero.
    NotPositive,
    /// The number does not fit this type.
    OutOfRange(String),
    ZeroDivisor,
}
