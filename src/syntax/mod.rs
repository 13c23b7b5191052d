//! Reads what people type or paste: one tokenizer, one parser, and the readers built on them.

pub mod constant;
pub mod expr;
pub mod parser;
pub mod token;
pub mod typed;
