//! What sets each language apart, as tables. Nothing above asks which language a kernel is in.
//!
//! Each language has a row in `tables.rs`, and its built-in functions and variables in a text file.

pub mod library;
mod tables;
pub mod type_names;

pub use tables::{Comparison, Dialect, LIBRARY};
