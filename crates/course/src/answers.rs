//! The right output of each exercise, and what some wrong kernels give.

use crate::data::Data;

pub type Answer = fn(&Data) -> Vec<f64>;

fn image(width: usize, height: usize, pixel: impl Fn(isize, isize) -> f64) -> Vec<f64> {
    (0..width * height).map(|at| pixel((at % width) as isize, (at / width) as isize)).collect()
}

pub fn same_size(data: &Data, pixel: impl Fn(isize, isize) -> f64) -> Vec<f64> {
    image(data.width, data.height, pixel)
}

pub fn copied(data: &Data) -> Vec<f64> {
    data.first().to_vec()
}

pub fn doubled(data: &Data) -> Vec<f64> {
    data.first().iter().map(|number| 2.0 * number).collect()
}

pub fn mirrored(data: &Data) -> Vec<f64> {
    same_size(data, |x, y| data.clamped(data.width as isize - 1 - x, y))
}

/// `pixel` reads the source.
pub fn halved_with(data: &Data, pixel: impl Fn(isize, isize) -> f64) -> Vec<f64> {
    image(data.width.div_ceil(2), data.height.div_ceil(2), |x, y| {
        (0..4).map(|corner| pixel(2 * x + corner % 2, 2 * y + corner / 2)).sum::<f64>() / 4.0
    })
}

pub fn halved(data: &Data) -> Vec<f64> {
    halved_with(data, |x, y| data.clamped(x, y))
}

pub fn with_neighbours(data: &Data) -> Vec<f64> {
    same_size(data, |at, _| (at - 1..=at + 1).map(|x| data.clamped(x, 0)).sum())
}

pub fn reversed(data: &Data) -> Vec<f64> {
    data.first().chunks(64).flat_map(|group| group.iter().rev()).copied().collect()
}

/// `pixel` gets the place that is being blurred, and then the one to read.
pub fn blurred_with(data: &Data, pixel: impl Fn([isize; 2], [isize; 2]) -> f64) -> Vec<f64> {
    same_size(data, |x, y| {
        (0..9).map(|tap| pixel([x, y], [x - 1 + tap % 3, y - 1 + tap / 3])).sum::<f64>() / 9.0
    })
}

pub fn blurred(data: &Data) -> Vec<f64> {
    blurred_with(data, |_, [x, y]| data.clamped(x, y))
}

pub fn group_sums(data: &Data) -> Vec<f64> {
    data.first().chunks(32).map(|group| group.iter().sum()).collect()
}

pub fn running_totals(data: &Data) -> Vec<f64> {
    let numbers = data.first();
    (0..numbers.len()).map(|at| numbers[at - at % 32..=at].iter().sum()).collect()
}

pub fn counted(data: &Data) -> Vec<f64> {
    let count = |bin: u8| data.first().iter().filter(|&&number| number == f64::from(bin)).count();
    (0..16).map(|bin| count(bin) as f64).collect()
}

pub fn product(data: &Data) -> Vec<f64> {
    let (n, a, b) = (data.width, &data.inputs[0], &data.inputs[1]);
    same_size(data, |x, y| (0..n).map(|k| a[y as usize * n + k] * b[k * n + x as usize]).sum())
}

pub fn total(data: &Data) -> Vec<f64> {
    vec![data.first().iter().sum()]
}

pub fn brightened(data: &Data) -> Vec<f64> {
    data.first().iter().map(|grey| 1.5 * grey).collect()
}

pub fn transposed(data: &Data) -> Vec<f64> {
    image(data.height, data.width, |x, y| data.clamped(y, x))
}
