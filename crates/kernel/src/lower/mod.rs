//! From the tree to the IR: names, types, overloads and calls.
//!
//! Every call is written out, and the user's values go in as constants. Lowering starts out
//! hopeful: a variable is just a name for its first value, and an array lies in registers.
//!
//! ```text
//! int i = 0;      // first pass: `i` is the constant 0
//! i += step;      // so it is a variable after all: note that, and lower the kernel again
//! ```
//!
//! Those notes are the [`Facts`]. The first pass that adds none is the one that counts.

mod builder;
mod builtin;
mod call;
mod choice;
mod closure;
mod construct;
mod context;
mod convert;
mod expression;
mod facts;
mod given;
mod group_size;
mod host;
mod intrinsic;
mod kernel;
mod memory;
mod names;
mod note;
mod operator;
mod overload;
mod place;
mod pointer;
mod record;
mod statement;
mod texture;
mod type_expr;
mod undefined;
mod value;
mod variable;
mod wave;

pub use context::Unit;
pub use given::{Given, Notes};
pub use group_size::group_size;

use context::Lowerer;
use facts::Facts;

use crate::error::{CodeError, CodeProblem};
use crate::ir::Program;
use crate::limits::Limit;
use crate::syntax::ast::Function;

/// A chain of variables, each changed only if the one before is, takes a pass for each link.
const HOPEFUL_PASSES: usize = 8;
const MOST_PASSES: usize = 32;

pub fn lower(unit: &Unit, entry: &Function, given: &Given) -> Result<Program, CodeError> {
    let mut facts = Facts::default();
    for pass in 0..MOST_PASSES {
        facts.begin_pass(pass >= HOPEFUL_PASSES);
        let lowered = Lowerer::new(unit, given, &mut facts).kernel(entry);
        let is_too_large =
            matches!(&lowered, Err(CodeError { problem: CodeProblem::TooLarge(_), .. }));
        if !facts.have_changed() || is_too_large {
            return lowered;
        }
    }
    Err(CodeError::at(entry.span, CodeProblem::TooLarge(Limit::Operations)))
}
