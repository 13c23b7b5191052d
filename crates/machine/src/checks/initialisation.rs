//! Reads of shared memory that nobody wrote.
//!
//! Such a read is held back until the next barrier. If another thread writes the cell before that,
//! the two race, and the race is what gets reported.

use std::collections::HashMap;

use super::cells::Cells;
use super::check::{Check, Conclusions};
use super::tally::{Occurrence, Tally};
use crate::finding::{AccessKind, Cause, Doubt, Effect, Evidence, FindingKind};
use crate::inputs::Space;
use crate::interpreter::{AccessEvent, Job, MachineState, Moment, Observer, Present};
use crate::ir::{AtomicOp, BarrierId, Orders, Origins, ResourceId, Site, SiteAction};

struct Array {
    id: ResourceId,
    cells: Cells,
    cell_count: u64,
    /// Those of the writes, any of which might have filled a cell.
    write_origins: Origins,
    is_written: Vec<bool>,
    written: u64,
    /// Each lane's first atomic store to a cell, until the next barrier. Another atomic cannot race
    /// with one, and still may come first.
    atomic_stores: HashMap<usize, Vec<Moment>>,
    /// For each cell, an early read that is being held back, and a list of those cells.
    early_reads: Vec<Moment>,
    held: Vec<usize>,
    is_reported: Vec<bool>,
    /// Whether anything had been written when the first read was held.
    was_partly_filled: bool,
    tally: Tally,
}

pub struct Initialisation {
    arrays: Vec<Option<Array>>,
    /// For each site, the cells that it covers.
    covered: Vec<Vec<u32>>,
    /// Scratch, for one access.
    cells: Vec<u32>,
}

impl Initialisation {
    pub fn new(job: &Job) -> Self {
        let program = job.program;
        let arrays: Vec<_> = (0..program.resources.len()).map(|id| Array::new(job, id)).collect();
        let covered = |site: &Site| {
            arrays[site.resource].as_ref().map_or(Vec::new(), |array| array.cells.covered(site))
        };
        Self { covered: program.sites.iter().map(covered).collect(), arrays, cells: Vec::new() }
    }
}

impl Array {
    fn new(job: &Job, id: ResourceId) -> Option<Self> {
        let resource = &job.program.resources[id];
        if resource.space != Space::Shared || job.rules.zeroes_shared_memory {
            return None;
        }
        let escaped = if resource.escapes { Origins::of(Doubt::Undefined) } else { Origins::NONE };
        let writes = job.program.sites_of(id).filter(|site| only_writes(site));
        let cells = Cells::of(job.program, id);
        Some(Self {
            id,
            cells,
            cell_count: cells.count(job.bytes(id)),
            write_origins: writes.fold(escaped, |origins, site| origins | site.origins()),
            is_written: Vec::new(),
            written: 0,
            atomic_stores: HashMap::new(),
            early_reads: Vec::new(),
            held: Vec::new(),
            is_reported: Vec::new(),
            was_partly_filled: false,
            tally: Tally::default(),
        })
    }

    fn write(&mut self, state: &MachineState, event: &AccessEvent, cells: &[u32]) {
        let kind = event.site.kind();
        let present = Present::new(state, self.id);
        if kind == AccessKind::Write {
            let is_written = &mut self.is_written[..];
            self.written += cells
                .iter()
                .filter(|&&cell| !std::mem::replace(&mut is_written[cell as usize], true))
                .count() as u64;
        }
        if self.held.is_empty() && kind == AccessKind::Write {
            return;
        }
        for (&lane, &cell) in event.lanes.iter().zip(cells) {
            let cell = cell as usize;
            let read = self.early_reads[cell];
            if read.time != 0 && present.is_unordered(read, lane) && can_race(state, read, kind) {
                self.early_reads[cell] = Moment::default();
            }
            if !self.is_written[cell] {
                let stores = self.atomic_stores.entry(cell).or_default();
                state.charge(16 + stores.len() as u64);
                if stores.iter().all(|store| store.lane != lane) {
                    stores.push(state.moment(event, lane));
                }
            }
        }
    }

    fn read(&mut self, state: &MachineState, event: &AccessEvent, cells: &[u32]) {
        let present = Present::new(state, self.id);
        for (&lane, &cell) in event.lanes.iter().zip(cells) {
            let cell = cell as usize;
            if self.is_written[cell] || self.early_reads[cell].time != 0 {
                continue;
            }
            let is_enough = |&store: &Moment| {
                !present.is_unordered(store, lane) || can_race(state, store, event.site.kind())
            };
            if self.atomic_stores.get(&cell).is_some_and(|stores| stores.iter().any(is_enough)) {
                continue;
            }
            if self.held.is_empty() {
                self.was_partly_filled = self.written > 0;
            }
            self.early_reads[cell] = state.moment(event, lane);
            self.held.push(cell);
        }
    }

    fn report_held(&mut self, state: &MachineState) {
        for cell in self.held.drain(..) {
            let read = std::mem::take(&mut self.early_reads[cell]);
            if read.time == 0 {
                continue;
            }
            let site = &state.job.program.sites[usize::from(read.site)];
            let element = self.cells.element(cell);
            self.tally.count += u64::from(!std::mem::replace(&mut self.is_reported[element], true));
            let doubt = (site.origins() | self.write_origins).doubt();
            self.tally.note(
                Occurrence::new(state, Effect::AnyValue, doubt),
                &[site.span.line],
                || {
                    let place = state.job.place_of(self.id, element as u64);
                    let element = state.job.element_name(self.id, element as u64);
                    let cause = if self.atomic_stores.contains_key(&cell) {
                        Cause::MissingBarrier
                    } else if self.was_partly_filled {
                        Cause::PartlyFilled
                    } else {
                        Cause::NeverFilled
                    };
                    (
                        Evidence::UninitialisedRead { touch: state.touch(read), element, place },
                        cause,
                    )
                },
            );
        }
    }
}

fn can_race(state: &MachineState, earlier: Moment, kind: AccessKind) -> bool {
    state.job.rules.can_race(state.job.program.sites[usize::from(earlier.site)].kind(), kind, true)
}

/// An exchange is how some languages spell an atomic store.
fn only_writes(site: &Site) -> bool {
    !site.reads() || site.action == SiteAction::Atomic(AtomicOp::Exchange)
}

impl Observer for Initialisation {
    fn begin_batch(&mut self, state: &MachineState) {
        for array in self.arrays.iter_mut().flatten() {
            array.is_written.clear();
            array.is_written.resize(array.cell_count as usize, false);
            array.written = 0;

            array.early_reads.resize(array.cell_count as usize, Moment::default());
            array.is_reported.resize(state.job.allocations[array.id].elements() as usize, false);
        }
    }

    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let Some(array) = &mut self.arrays[event.site.resource] else { return };
        if array.written == array.cell_count && array.held.is_empty() {
            return;
        }
        let is_write = only_writes(event.site);
        for &offset in &self.covered[event.access.site] {
            array.cells.locate(event, offset, &mut self.cells);
            if is_write {
                array.write(state, event, &self.cells);
            } else {
                array.read(state, event, &self.cells);
            }
        }
    }

    fn barrier(&mut self, state: &MachineState, _: BarrierId) {
        if state.clock.ordered_until(Orders::class(Space::Shared)) == state.clock.now {
            self.end_batch(state);
        }
    }

    fn end_batch(&mut self, state: &MachineState) {
        for array in self.arrays.iter_mut().flatten() {
            array.report_held(state);
            for (cell, _) in array.atomic_stores.drain() {
                array.written += u64::from(!std::mem::replace(&mut array.is_written[cell], true));
            }
        }
    }
}

impl Check for Initialisation {
    fn bytes(&self) -> u64 {
        let per_cell = (size_of::<Moment>() + size_of::<usize>() + 2) as u64;
        self.arrays
            .iter()
            .flatten()
            .map(|array| array.cell_count.saturating_mul(per_cell))
            .fold(0, u64::saturating_add)
    }

    fn conclude(self: Box<Self>, job: &Job, conclusions: &mut Conclusions) {
        for array in self.arrays.into_iter().flatten() {
            conclusions.note_faulty(array.id, array.tally.count, array.is_reported);
            array.tally.conclude(FindingKind::UninitialisedRead, Some(array.id), job, conclusions);
        }
    }
}
