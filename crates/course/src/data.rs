//! The numbers that an exercise's kernel is given.

use threadgrid_kernel::Landscape;
use threadgrid_model::xyz;

/// Width and height. A line of elements is one high.
pub type Size = [u64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataKind {
    /// Whole, and below 16, so that a learner can add them up by eye.
    Numbers,
    /// Greys from 0 to 1.
    Picture,
}

pub struct Data {
    pub width: usize,
    pub height: usize,
    /// Row by row, for each input.
    pub inputs: Vec<Vec<f64>>,
}

impl Data {
    /// With no seed, it is the data on show.
    pub fn new(kind: DataKind, inputs: usize, [width, height]: Size, seed: Option<u64>) -> Self {
        let mut random =
            fastrand::Rng::with_seed(seed.unwrap_or(1) ^ (width << 32) ^ (height << 48));
        let mut input = || match (kind, seed) {
            (DataKind::Picture, None) => landscape([width, height]),
            (DataKind::Picture, _) => {
                (0..width * height).map(|_| f64::from(random.u16(1..=256)) / 256.0).collect()
            }
            // A zero would hide an element that a sum leaves out.
            (DataKind::Numbers, _) => {
                (0..width * height).map(|_| random.u8(1..16).into()).collect()
            }
        };
        Self {
            width: width as usize,
            height: height as usize,
            inputs: (0..inputs).map(|_| input()).collect(),
        }
    }

    pub fn first(&self) -> &[f64] {
        &self.inputs[0]
    }

    /// Past an edge, it is the nearest pixel.
    pub fn clamped(&self, x: isize, y: isize) -> f64 {
        let within = |at: isize, length: usize| at.clamp(0, length as isize - 1) as usize;
        self.first()[within(y, self.height) * self.width + within(x, self.width)]
    }

    /// As a flat buffer gives it, with zero outside.
    pub fn flat(&self, index: isize) -> f64 {
        usize::try_from(index).ok().and_then(|index| self.first().get(index)).map_or(0.0, |&at| at)
    }
}

fn landscape([width, height]: Size) -> Vec<f64> {
    let landscape = Landscape::new(xyz(width, height, 1));
    let mut row = vec![[0.0; 4]; width as usize];
    let mut greys = Vec::new();
    for y in 0..height as usize {
        landscape.paint_row(y, &mut row);
        greys.extend(row.iter().map(|colour| f64::from(colour[0])));
    }
    greys
}
