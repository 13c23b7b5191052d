//! From a number for each element to a shading of the picture's cells.

use threadgrid_model::layout::Layout;
use threadgrid_model::shading::{BLANK, ColourMap, NOT_A_NUMBER, Pyramid, Shading, blocks_at};
use threadgrid_model::{Extent, PerAxis, flatten, unflatten, xyz};

use crate::interpreter::Job;

/// A larger picture has colours, but no numbers in its cells.
const MOST_NUMBERS: usize = 1 << 16;

/// Where a resource's elements lie in its picture.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub layout: Layout,
    /// The size in memory. Without a stated size, that is more than is shown.
    pub room: PerAxis,
    /// A plane that is too large keeps one cell of each block at this level.
    pub level: u32,
}

impl Frame {
    /// None if even the coarsest level has more than `most_cells`.
    pub fn new(job: &Job, shown: PerAxis, room: PerAxis, most_cells: u128) -> Option<Self> {
        // In a 1D launch, data is wrapped into the same rows as its threads.
        let group_width = if job.launch.rank() == 1 { job.launch.size().x } else { 1 };
        let layout = Layout::new(Extent(shown), group_width);
        let level =
            (0..32).find(|&level| blocks_at(layout.plane(), level).product() <= most_cells)?;
        (!layout.is_empty()).then_some(Self { layout, room, level })
    }

    pub fn slots(&self) -> usize {
        blocks_at(self.layout.plane(), self.level).product() as usize
    }

    fn is_one_to_one(&self) -> bool {
        self.level == 0 && (self.room == self.layout.bounds.0 || self.room.rank() == 1)
    }

    /// The block that has an element, and whether the element is the one that stands for it.
    fn block_of(&self, element: usize) -> Option<(usize, bool)> {
        let place = unflatten(element as u64, self.room);
        let [column, row] = self.layout.cell(place);
        let block = xyz(column >> self.level, row >> self.level, place.z);
        let slot = flatten(block, blocks_at(self.layout.plane(), self.level)) as usize;
        let is_first = (column | row).is_multiple_of(1 << self.level);
        self.layout.bounds.contains(place).then_some((slot, is_first))
    }

    #[inline]
    pub fn slot(&self, element: usize) -> Option<usize> {
        if self.is_one_to_one() {
            return Some(element);
        }
        self.block_of(element).and_then(|(slot, is_first)| is_first.then_some(slot))
    }

    /// The place of each slot. The last row of a wrapped line may have slots with none.
    pub fn for_each_place(&self, mut visit: impl FnMut(Option<PerAxis>)) {
        let blocks = blocks_at(self.layout.plane(), self.level);
        for slice in 0..blocks.z {
            for row in 0..blocks.y {
                for column in 0..blocks.x {
                    let place = self.layout.place([column << self.level, row << self.level], slice);
                    visit(self.layout.bounds.contains(place).then_some(place));
                }
            }
        }
    }

    pub fn pyramid(&self, bytes: Vec<u8>) -> Pyramid {
        Pyramid::new(self.layout.plane(), self.level, bytes)
    }

    /// `numbers` has one for each slot, or None where it is blank.
    pub fn shading(
        &self,
        map: ColourMap,
        range: (f64, f64),
        numbers: impl Iterator<Item = Option<f64>> + Clone,
    ) -> Shading {
        let blankness = |number: Option<f64>| match number {
            None => BLANK,
            Some(number) if number.is_nan() => NOT_A_NUMBER,
            Some(_) => 0,
        };
        let blank: Vec<u8> = numbers.clone().map(blankness).collect();
        let shades = numbers.clone().map(|number| number.map_or(0, |number| shade(number, range)));
        let has_numbers = self.level == 0 && blank.len() <= MOST_NUMBERS;
        Shading {
            map,
            range,
            shades: vec![self.pyramid(shades.collect())],
            blank: blank.iter().any(|&blankness| blankness > 0).then(|| self.pyramid(blank)),
            numbers: if has_numbers {
                numbers.map(|number| number.unwrap_or(f64::NAN)).collect()
            } else {
                Vec::new()
            },
        }
    }

    pub fn faults(&self, is_faulty: &[bool]) -> Pyramid {
        let mut counts = vec![0u32; self.slots()];
        for element in (0..is_faulty.len()).filter(|&element| is_faulty[element]) {
            if let Some((slot, _)) = self.block_of(element) {
                counts[slot] += 1;
            }
        }
        let share = |count: u32| (u64::from(count) * 255).div_ceil(1 << (2 * self.level)) as u8;
        self.pyramid(counts.into_iter().map(share).collect())
    }
}

pub(super) fn shade(number: f64, (low, high): (f64, f64)) -> u8 {
    // A cast saturates, and takes the NaN of an empty range to 0.
    ((number - low) / (high - low) * 255.0 + 0.5) as u8
}

/// Fractions keep the scale from 0 to 1, so that a tile has the same greys as its image.
pub(super) fn range_of(numbers: impl Iterator<Item = f64>, is_float: bool) -> (f64, f64) {
    let finite = numbers.filter(|number| number.is_finite());
    let (low, high) =
        finite.fold((0.0, 0.0), |(low, high), number| (number.min(low), number.max(high)));
    (low, if is_float && low == 0.0 { high.max(1.0) } else { high })
}
