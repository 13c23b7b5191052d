//! The launches in the Examples menu.

use strum::VariantArray;

use crate::model::{GlobalId, Launch};

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Example {
    Home,
    Tiles,
    Million,
    Microsoft,
    Image,
    Particles,
    Volume,
}

impl Example {
    pub fn setup(self) -> (Launch, GlobalId) {
        let (size, groups, thread) = match self {
            Self::Home => return (Launch::HOME, Launch::HOME_THREAD),
            Self::Tiles => ([8, 8, 1], [4, 2, 1], [19, 10, 0]),
            Self::Million => ([16, 16, 1], [64, 64, 1], [700, 400, 0]),
            Self::Microsoft => ([10, 8, 3], [5, 3, 2], [27, 13, 0]),
            Self::Image => ([8, 8, 1], [240, 135, 1], [1234, 567, 0]),
            Self::Particles => ([256, 1, 1], [4096, 1, 1], [500_000, 0, 0]),
            Self::Volume => ([4, 4, 4], [8, 8, 8], [21, 14, 9]),
        };
        (Launch::literal(size, groups), GlobalId(thread.into()))
    }
}
