//! What the pictures show. Like a check, each part watches a run, but of a kernel already judged.
//!
//! Nothing stores every access. To show another thread, element or phase, the kernel runs again
//! with that one in [`Focus`]. A *phase* is a group's stretch from one barrier to the next.

mod canvas;
mod cell_set;
mod element;
mod focus;
mod footprints;
mod frame;
mod ladder;
mod notes;
mod painter;
mod recording;
mod snapshot;
mod write_map;
pub mod writes;

pub use canvas::{Canvas, Colouring, Sheet};
pub use element::{ElementStory, ElementWatcher};
pub use focus::Focus;
pub use footprints::{Footprint, Footprints};
pub use frame::Frame;
pub use ladder::{Arrow, Ladder, Ladders};
pub use notes::{LineNote, NotePart, NoteTaker, Series, Working};
pub use painter::{Painter, Painting};
pub use recording::{RecordedAccess, Recording};
pub use snapshot::Snapshot;
