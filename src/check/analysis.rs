//! Runs a formula on every thread, and counts what it does to the data.

use super::formula::{Fault, Formula, FormulaError};
use super::program::{LANES, Lanes, Machine, Trapped};
use super::{MANY, NEVER, WriteMap};
use crate::model::{Extent, GlobalId, Launch, PerAxis, Yielder, unflatten};

/// The most threads, and the most elements, that are analysed. An element takes a byte.
pub const MAX_SIZE: u128 = 1 << 26;
/// Steps times batches between pauses: about a millisecond's worth.
const WORK_PER_STEP: usize = 2048;
const CELLS_PER_STEP: usize = 1 << 21;
const MOST_WRITERS_LISTED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub once: u64,
    pub many: u64,
    pub never: u64,
    pub out_of_bounds: u64,
    /// The first thread that wrote out of bounds, and where.
    pub first_stray: Option<(GlobalId, u32)>,
}

#[derive(Debug)]
pub struct Analysis {
    pub counts: Counts,
    pub map: WriteMap,
}

impl Counts {
    pub fn is_clean(&self) -> bool {
        self.many + self.never + self.out_of_bounds == 0
    }
}

pub fn is_too_large(launch: &Launch, data: Extent) -> bool {
    launch.extent().total().max(data.total()) > MAX_SIZE
}

/// A launch and data small enough to analyse, with the same overhang where they nearly agree.
pub fn scaled_down(launch: &Launch, data: Extent) -> (Launch, Extent) {
    let size = launch.size();
    let mut groups = launch.groups().0;
    let mut data = data.0;
    let launch_of = |groups: PerAxis| Launch::of_groups(size, groups);
    // Well under the limit, so that the offer is quick as well as allowed.
    let most = (MAX_SIZE / 16).max(launch.size().total().into());
    while launch_of(groups).extent().total().max(Extent(data).total()) > most {
        let axis =
            PerAxis::from_fn(|axis| groups[axis].max(data[axis] / size[axis])).longest_axis();
        let threads = groups[axis] * size[axis];
        let cut = groups[axis] / 2;
        if cut > 0 && data[axis].abs_diff(threads) < threads / 4 {
            data[axis] -= cut * size[axis];
        } else {
            // Flat data under a 2D launch shrinks along with whichever axis does.
            let shrinking = if data[axis] > 1 { axis } else { data.longest_axis() };
            data[shrinking] = data[shrinking].div_ceil(2);
        }
        groups[axis] -= cut;
    }
    (launch_of(groups).counting(launch.unit()), Extent(data))
}

impl Formula {
    fn trap(&self, trapped: Trapped, thread: GlobalId) -> FormulaError {
        let (in_guard, span) = self.program.sites[trapped.site].clone();
        FormulaError { in_guard, span, fault: Fault::DivisionByZero(Some(thread)) }
    }

    fn thread_numbered(&self, number: u64) -> GlobalId {
        GlobalId(unflatten(number, self.launch.extent().0))
    }

    /// Hands `visit` each batch's first thread number, its indices and its guards.
    async fn each_batch(
        &self,
        yielder: &dyn Yielder,
        visit: &mut dyn FnMut(u64, &[u32], &Lanes),
    ) -> Result<(), FormulaError> {
        let threads = self.launch.extent().total() as u64;
        let mut machine = Machine::new(&self.program, self.launch.extent(), [0; 3]);
        let batches_per_step = (WORK_PER_STEP / self.program.cost()).max(1);
        for (batch, first) in (0..threads).step_by(LANES).enumerate() {
            let count = (threads - first).min(LANES as u64) as usize;
            machine.run(count).map_err(|trapped| {
                self.trap(trapped, self.thread_numbered(first + trapped.lane as u64))
            })?;
            visit(first, &machine.registers[self.index][..count], &machine.registers[self.guard]);
            if batch % batches_per_step == 0 {
                yielder.checkpoint(first, threads).await;
            }
        }
        Ok(())
    }

    /// The caller has ruled out [`is_too_large`]. The map lays the data out in rows of `columns`.
    pub async fn analyse(
        &self,
        columns: u64,
        yielder: &dyn Yielder,
    ) -> Result<Analysis, FormulaError> {
        let (counts, cells) = self.tally(columns as usize, yielder).await?;
        let map = if counts.many + counts.never == 0 {
            WriteMap::all_once()
        } else {
            WriteMap::new(cells, self.data, columns, yielder).await
        };
        Ok(Analysis { counts, map })
    }

    pub async fn count(&self, yielder: &dyn Yielder) -> Result<Counts, FormulaError> {
        Ok(self.tally(0, yielder).await?.0)
    }

    /// `slack` is room for the map to fill up its last row without moving the cells.
    async fn tally(
        &self,
        slack: usize,
        yielder: &dyn Yielder,
    ) -> Result<(Counts, Vec<u8>), FormulaError> {
        let elements = self.data.total() as usize;
        let mut cells: Vec<u8> = Vec::with_capacity(elements + slack);
        while cells.len() < elements {
            cells.resize(elements.min(cells.len() + CELLS_PER_STEP), NEVER);
            yielder.checkpoint(0, 1).await;
        }
        let mut written = 0;
        let mut many = 0;
        let mut out_of_bounds = 0;
        let mut first_stray = None;
        self.each_batch(yielder, &mut |first, indices, guards| {
            let [first_writes, second_writes, strays] =
                scatter(&mut cells, indices, guards).map(u64::from);
            written += first_writes;
            many += second_writes;
            out_of_bounds += strays;
            if strays > 0 && first_stray.is_none() {
                let lane = (0..indices.len())
                    .find(|&lane| guards[lane] != 0 && indices[lane] as usize >= elements);
                first_stray =
                    lane.map(|lane| (self.thread_numbered(first + lane as u64), indices[lane]));
            }
        })
        .await?;
        let once = written - many;
        let never = elements as u64 - written;
        Ok((Counts { once, many, never, out_of_bounds, first_stray }, cells))
    }

    /// How many threads write an element, and the first few of them.
    pub async fn writers(
        &self,
        element: u64,
        yielder: &dyn Yielder,
    ) -> Result<(u64, Vec<GlobalId>), FormulaError> {
        let mut count = 0;
        let mut listed = Vec::new();
        self.each_batch(yielder, &mut |first, indices, guards| {
            for (lane, &index) in indices.iter().enumerate() {
                if u64::from(index) == element && guards[lane] != 0 {
                    count += 1;
                    if listed.len() < MOST_WRITERS_LISTED {
                        listed.push(self.thread_numbered(first + lane as u64));
                    }
                }
            }
        })
        .await?;
        Ok((count, listed))
    }

    /// Where one thread writes, unless the guard stops it.
    pub fn target(&self, thread: GlobalId) -> Result<Option<u32>, FormulaError> {
        let mut machine = Machine::new(&self.program, self.launch.extent(), thread.to_array());
        machine.run(1).map_err(|trapped| self.trap(trapped, thread))?;
        Ok((machine.registers[self.guard][0] != 0).then_some(machine.registers[self.index][0]))
    }
}

/// Moves each written cell on from `NEVER` to `ONCE` to `MANY`. Returns how many took the first
/// of those steps, how many the second, and how many writes fell outside.
fn scatter(cells: &mut [u8], indices: &[u32], guards: &Lanes) -> [u32; 3] {
    let mut first = 0;
    let mut second = 0;
    let mut strays = 0;
    let mut lane = 0;
    let count = indices.len().min(LANES);
    // Not an iterator, for the reason given at `program::each`.
    while lane < count {
        if guards[lane] != 0 {
            let index = indices[lane] as usize;
            if index < cells.len() {
                let before = cells[index];
                cells[index] = if before == MANY { MANY } else { before << 1 };
                first += u32::from(before & 1);
                second += u32::from(before >> 1 & 1);
            } else {
                strays += 1;
            }
        }
        lane += 1;
    }
    [first, second, strays]
}
