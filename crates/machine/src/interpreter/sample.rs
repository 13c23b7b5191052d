//! The data that a run starts with, where the user has given none. It is the same every time.

use threadgrid_model::PerAxis;

use crate::arithmetic::{Num, TRUE};
use crate::scalar::Scalar;

/// Chris Wellons' constants for a 32-bit mix.
pub fn hash(seed: u32) -> u32 {
    let mixed = (seed ^ seed >> 16).wrapping_mul(0x7feb_352d);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x846c_a68b);
    mixed ^ mixed >> 16
}

pub fn seed_of(name: &str) -> u32 {
    name.bytes().fold(1, |seed, byte| hash(seed ^ u32::from(byte)))
}

/// In [0, 1), even as a half.
pub fn fraction(seed: u32) -> f32 {
    (hash(seed) >> 21) as i32 as f32 / 2048.0
}

/// The register bits of a fraction as a float, or of a small whole number made from it.
pub fn number(scalar: Scalar, fraction: f32) -> u64 {
    match scalar.num() {
        _ if scalar == Scalar::Bool => {
            if fraction < 0.5 {
                0
            } else {
                TRUE
            }
        }
        Num::F32 => fraction.to_bits().into(),
        Num::F64 => f64::from(fraction).to_bits(),
        _ => ((fraction * 16.0) as u32).min(15).into(),
    }
}

/// A sun in a graded sky, over hills. Its edges show what a filter does.
pub struct Landscape {
    size: PerAxis<f32>,
    /// For each column, the row at which the ground begins.
    horizon: Vec<f32>,
}

impl Landscape {
    pub fn new(size: PerAxis) -> Self {
        let height = |x: u64| 0.72 + 0.12 * libm::sinf(x as f32 / size.x as f32 * 9.0 + 3.0);
        let horizon = (0..size.x).map(|x| height(x) * size.y as f32).collect();
        Self { size: size.map(|length| length as f32), horizon }
    }

    pub fn paint_row(&self, y: usize, colours: &mut [[f32; 4]]) {
        let y = y as f32;
        let down = y + 0.5 - 0.4 * self.size.y;
        let radius = 0.22 * self.size.y.min(self.size.x);
        let haze_per_column = 0.2 / self.size.x;
        for ((colour, &horizon), x) in colours.iter_mut().zip(&self.horizon).zip(0i32..) {
            let across = x as f32 + 0.5 - 0.3 * self.size.x;
            let haze = haze_per_column * x as f32;
            *colour = if y > horizon {
                [0.125, 0.3125, 0.1875, 1.0]
            } else if across * across + down * down < radius * radius {
                [0.96875, 0.875, 0.5, 1.0]
            } else {
                [0.5 - haze, 0.65 - haze, 0.9 - haze, 1.0]
            };
        }
    }
}
