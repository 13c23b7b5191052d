//! Threadgrid shows which thread is which in a GPU compute dispatch.
//!
//! A module imports only from the rows below its own. docs/architecture.md has the map.

#[cfg(target_arch = "wasm32")]
pub mod ui;

pub mod share;

pub mod pictures;

pub mod text;

pub mod app;

pub mod lesson;

pub mod check;
pub mod figure;
pub mod gpu;
pub mod paste;
pub mod quiz;
pub mod run;

pub mod typed;

pub use threadgrid_course as course;
pub use threadgrid_kernel as kernel;
pub use threadgrid_model as model;
