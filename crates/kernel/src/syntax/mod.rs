//! From text to a tree: tokens, the preprocessor, and a parser for the C family and for WGSL.

pub mod ast;
pub mod constant;
pub mod embedded;
pub mod grammar;
mod infix;
pub mod literal;
pub(crate) mod macros;
pub mod parser;
pub mod preprocess;
pub mod token;
