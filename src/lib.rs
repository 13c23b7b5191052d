//! Threadgrid shows which thread is which in a GPU compute dispatch.

pub mod app;
pub mod check;
pub mod figure;
pub mod gpu;
pub mod lesson;
pub mod model;
pub mod paste;
pub mod quiz;
pub mod share;
pub mod syntax;
pub mod text;
