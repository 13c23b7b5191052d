//! The arithmetic of a dispatch, and what each API calls its parts.
//!
//! Axes are ordered x, y, z: x runs right, y down and z into the page. IDs count from 0.

pub mod api;
pub mod coverage;
pub mod ids;
pub mod launch;
pub mod limits;
pub mod sizing;
pub mod working;
pub mod yielder;

pub use api::Api;
pub use ids::{
    Axis, Extent, GlobalId, GroupCount, GroupId, GroupSize, IdKind, LocalId, SizeError, Thread,
    Triple, flatten, per_axis, product, rank, unflatten,
};
pub use launch::Launch;
pub use yielder::Yielder;
