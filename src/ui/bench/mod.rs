//! What Run and the course both have: the editor, the pictures, and the worker behind them.

mod editor;
mod element;
pub mod field;
pub mod pictures;
mod resource;
mod wave;
mod workbench;
pub mod working;

pub use editor::Editor;
pub use workbench::{Workbench, linked_line};
