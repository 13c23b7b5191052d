//! Small pieces that several views use.

mod axes_field;
mod confirm;
mod controls;
mod copy;
mod dialog;
mod file_tabs;
mod select;
mod text_input;

pub use axes_field::{AxesField, call_line};
pub use confirm::ResetButton;
pub use controls::{checkbox, facts, icon_button, input_problem, labelled, progress, toggle};
pub use copy::Copyable;
pub use dialog::Dialog;
pub use file_tabs::file_tabs;
pub use select::select;
pub use text_input::{Edit, TextInput};
