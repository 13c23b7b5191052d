//! The earlier accesses of one kind to each cell, as far as they can still race.
//!
//! Two are remembered for each cell, by different threads, and that is enough. If threads 3, 5 and 9
//! have read a cell, then whichever thread writes it next differs from 3 or from 5. An access that is
//! ordered before a newer one gives way to it, as whatever races with the old one races with the new
//! one too. One by an earlier group never gives way.

use crate::interpreter::{Moment, Present};

/// One access by many lanes.
#[derive(Clone, Copy)]
pub struct Accesses<'a> {
    /// Its lane does not count.
    pub moment: Moment,
    pub lanes: &'a [u16],
    pub cells: &'a [u32],
}

/// A place among the lanes of some [`Accesses`], and the earlier access that it races with.
pub type Clash = (usize, Moment);

#[derive(Default)]
pub struct History {
    /// A barrier that orders a cell's first orders its second too, so most work touches this alone.
    firsts: Vec<Moment>,
    /// Empty until two threads share a cell.
    seconds: Vec<Moment>,
    last_time: u32,
}

impl History {
    pub const BYTES_PER_CELL: usize = 2 * size_of::<Moment>();

    pub fn new(cells: usize) -> Self {
        Self { firsts: bytemuck::zeroed_vec(cells), ..Self::default() }
    }

    /// Whether nothing in it can race any more.
    pub fn is_spent(&self, present: Present) -> bool {
        self.last_time == 0 || (present.others_until == 1 && present.is_past(self.last_time))
    }

    pub fn find_clashes(&self, present: Present, accesses: Accesses, clashes: &mut Vec<Clash>) {
        if self.is_spent(present) {
            return;
        }
        for (place, (&lane, &cell)) in accesses.lanes.iter().zip(accesses.cells).enumerate() {
            let first = self.firsts[cell as usize];
            let is_own = first.lane == lane
                && first.time >= present.unordered_from
                && self.seconds.is_empty();
            if present.is_at_fence || (!present.is_past(first.time) && !is_own) {
                self.look_closely(present, cell as usize, lane, place, clashes);
            }
        }
    }

    fn look_closely(
        &self,
        present: Present,
        cell: usize,
        lane: u16,
        place: usize,
        clashes: &mut Vec<Clash>,
    ) {
        for &earlier in [&self.firsts[cell]].into_iter().chain(self.seconds.get(cell)) {
            if present.is_unordered(earlier, lane) {
                clashes.push((place, earlier));
            }
        }
    }

    /// With `clashes`, accesses of this kind race with each other too.
    pub fn remember(
        &mut self,
        present: Present,
        accesses: Accesses,
        mut clashes: Option<&mut Vec<Clash>>,
    ) {
        self.last_time = self.last_time.max(accesses.moment.time);
        let mut place = 0;
        loop {
            if !present.is_at_fence {
                place += self.remember_while_free(present, accesses, place);
            }
            let Some(&lane) = accesses.lanes.get(place) else { return };
            let cell = accesses.cells[place] as usize;
            if let Some(clashes) = &mut clashes {
                self.look_closely(present, cell, lane, place, clashes);
            }
            self.remember_beside(present, cell, Moment { lane, ..accesses.moment });
            place += 1;
        }
    }

    /// The common case, as a loop with no call in it. Returns how many lanes it got through.
    #[inline]
    fn remember_while_free(&mut self, present: Present, accesses: Accesses, from: usize) -> usize {
        let firsts = &mut self.firsts[..];
        let rest = accesses.lanes[from..].iter().zip(&accesses.cells[from..]);
        for (done, (&lane, &cell)) in rest.enumerate() {
            let first = &mut firsts[cell as usize];
            if !present.is_past(first.time) {
                return done;
            }
            *first = Moment { lane, ..accesses.moment };
        }
        accesses.lanes.len() - from
    }

    fn remember_beside(&mut self, present: Present, cell: usize, moment: Moment) {
        let first = self.firsts[cell];
        if !present.is_unordered(first, moment.lane) {
            self.firsts[cell] = moment;
            return;
        }
        if self.seconds.is_empty() {
            self.seconds = bytemuck::zeroed_vec(self.firsts.len());
        }
        // A wave's barrier could order two of one wave, so one of another wave is worth more.
        let second = &mut self.seconds[cell];
        let keeps_second = present.clock.is_same_wave(first.lane, moment.lane)
            && !present.clock.is_same_wave(second.lane, moment.lane)
            && present.is_unordered(*second, moment.lane);
        if !keeps_second {
            *second = moment;
        }
    }
}

/// Reads of shared memory that are not yet in a [`History`]. Most never have to be: the barrier
/// comes before any write does.
#[derive(Default)]
pub struct Backlog {
    /// Each access, and where its lanes end.
    entries: Vec<(Moment, usize)>,
    lanes: Vec<u16>,
    cells: Vec<u32>,
}

impl Backlog {
    const MOST_LANES: usize = 1 << 16;

    pub fn is_full(&self) -> bool {
        self.lanes.len() + self.entries.len() > Self::MOST_LANES
    }

    pub fn push(&mut self, accesses: Accesses) {
        self.lanes.extend_from_slice(accesses.lanes);
        self.cells.extend_from_slice(accesses.cells);
        self.entries.push((accesses.moment, self.lanes.len()));
    }

    /// Moves over those that can still race, and drops the rest.
    pub fn flush(&mut self, present: Present, history: &mut History) {
        let mut start = 0;
        for (moment, end) in self.entries.drain(..) {
            if !present.is_past(moment.time) {
                history.remember(
                    present,
                    Accesses {
                        moment,
                        lanes: &self.lanes[start..end],
                        cells: &self.cells[start..end],
                    },
                    None,
                );
            }
            start = end;
        }
        self.lanes.clear();
        self.cells.clear();
    }
}
