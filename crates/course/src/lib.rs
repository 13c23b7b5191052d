//! The course's exercises, and how a kernel is marked. Their words and kernels are in course/.
//!
//! A kernel is judged by what its runs do, and never by its text.
//! A module imports only from those above it in this list.

mod data;
mod exercise;
pub mod lesson;

mod answers;
pub mod verdict;

mod spec;

mod trial;

mod mistakes;
mod rules;

mod mark;

pub use data::Size;
pub use exercise::Exercise;
pub use mark::mark;
pub use mistakes::mistake_names;
pub use spec::Spec;
