//! Threadgrid shows which thread is which in a GPU compute dispatch.

pub mod figure;
pub mod model;
pub mod syntax;
