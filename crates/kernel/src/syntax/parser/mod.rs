//! A recursive-descent parser. It looks ahead but never goes back, so its time is linear.
//!
//! It is tolerant where real files need that. A name that it has never seen can be a type, as in
//! `FVector3 p = …`, and a declaration or a body that it cannot read is set aside with its error.

mod cursor;
mod declaration;
mod expression;
mod file;
mod lambda;
mod record;
mod statement;
mod types;
mod wgsl;

pub use cursor::Parser;
