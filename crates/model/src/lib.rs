//! The arithmetic of a dispatch, and what each API calls its parts.
//!
//! Axes are ordered x, y, z: x runs right, y down and z into the page. IDs count from 0.

pub mod api;
pub mod axes;
pub mod coverage;
pub mod format;
pub mod ids;
pub mod launch;
pub mod layout;
pub mod limits;
pub mod shading;
pub mod sizing;
pub mod working;
pub mod yielder;

pub use api::Api;
pub use axes::{Axis, PerAxis, flatten, unflatten, xyz};
pub use ids::{
    Extent, GlobalId, GroupCount, GroupId, GroupSize, IdKind, LocalId, SizeError, Thread,
};
pub use launch::Launch;
pub use yielder::Yielder;
