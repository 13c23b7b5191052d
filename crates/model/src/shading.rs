//! A colour for every cell of a plane, in a form that costs the same to draw at any zoom.
//!
//! A [`Pyramid`] has a byte for each cell at level 0, for each 2 × 2 block at level 1, and so on.
//! A picture 300 pixels wide thus reads 240 bytes of each 1,920-cell row, at level 3.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::axes::{PerAxis, xyz};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pyramid {
    /// Columns, rows and slices at level 0.
    cells: PerAxis,
    /// Above 0 if the plane is too large to keep whole.
    finest_level: u32,
    levels: Vec<ByteBuf>,
}

/// The blocks of a plane at one level. Slices are never merged.
pub fn blocks_at(cells: PerAxis, level: u32) -> PerAxis {
    xyz(cells.x.div_ceil(1 << level), cells.y.div_ceil(1 << level), cells.z)
}

impl Pyramid {
    /// Each block is the mean of those under it, rounded up so that a lone cell never vanishes.
    pub fn new(cells: PerAxis, finest_level: u32, finest: Vec<u8>) -> Self {
        let mut levels = Vec::new();
        let mut bytes = finest;
        let mut level = finest_level;
        while cells.x.max(cells.y) > 1 << level {
            let halved = halve(&bytes, blocks_at(cells, level));
            levels.push(ByteBuf::from(std::mem::replace(&mut bytes, halved)));
            level += 1;
        }
        levels.push(ByteBuf::from(bytes));
        Self { cells, finest_level, levels }
    }

    /// The nearest level that it has.
    pub fn nearest_level(&self, level: u32) -> u32 {
        level.clamp(self.finest_level, self.finest_level + self.levels.len() as u32 - 1)
    }

    pub fn row(&self, level: u32, row: u64, slice: u64) -> &[u8] {
        let blocks = blocks_at(self.cells, level);
        let start = ((slice * blocks.y + row) * blocks.x) as usize;
        &self.levels[(level - self.finest_level) as usize][start..][..blocks.x as usize]
    }
}

fn halve(bytes: &[u8], blocks: PerAxis) -> Vec<u8> {
    let width = blocks.x as usize;
    let mut halved = Vec::with_capacity(blocks_at(blocks, 1).product() as usize);
    for slice in bytes.chunks(width * blocks.y as usize) {
        for rows in slice.chunks(2 * width) {
            // A last row or column with no partner counts twice.
            let (upper, upper_rest) = rows[..width].as_chunks::<2>();
            let (lower, lower_rest) = rows[rows.len() - width..].as_chunks::<2>();
            halved.extend(upper.iter().zip(lower).map(|(&[a, b], &[c, d])| mean([a, b, c, d])));
            halved.extend(upper_rest.iter().zip(lower_rest).map(|(&a, &b)| mean([a, a, b, b])));
        }
    }
    halved
}

fn mean(four: [u8; 4]) -> u8 {
    four.into_iter().map(u16::from).sum::<u16>().div_ceil(4) as u8
}

/// How blank a cell is that has nothing to show, and one that has no shade but still a label.
pub const BLANK: u8 = 255;
pub const NOT_A_NUMBER: u8 = 254;

/// How shades become colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColourMap {
    /// Red, green and perhaps blue.
    Image,
    Grey,
    Ramp,
    /// The ramp, for numbers that name an owner. Cells of one owner are drawn as one region.
    Owners,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shading {
    pub map: ColourMap,
    /// The numbers that shades 0 and 255 stand for.
    pub range: (f64, f64),
    /// One for each channel. Each shade is scaled down by how blank its cell is, so that blank
    /// cells add nothing to a mean.
    pub shades: Vec<Pyramid>,
    /// From 0 for a full colour up to [`BLANK`].
    pub blank: Option<Pyramid>,
    /// The number in each cell, row by row. Empty for a large plane or an image.
    pub numbers: Vec<f64>,
}
