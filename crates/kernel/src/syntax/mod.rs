//! From text to a tree: tokens, the preprocessor, and a parser for the C family and for WGSL.

pub mod ast;
pub mod constant;
pub mod embedded;
pub mod grammar;
pub mod literal;
mod macros;
pub mod parser;
pub mod preprocess;
pub mod token;
