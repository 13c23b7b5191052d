//! Threadgrid shows which thread is which in a GPU compute dispatch.

pub mod model;
pub mod syntax;
