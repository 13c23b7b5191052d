//! Races: two threads touch one cell, at least one of them writes, and nothing orders the two.

use std::collections::BTreeSet;

use super::cells::Cells;
use super::check::{Check, Conclusions};
use super::history::{Accesses, Backlog, Clash, History};
use super::tally::{Occurrence, Tally};
use crate::finding::{AccessKind, Cause, Doubt, Effect, Evidence, FindingKind, RaceScope};
use crate::inputs::Space;
use crate::interpreter::{AccessEvent, Job, MachineState, Moment, Observer, Present};
use crate::ir::{ResourceId, Site};

const STEPS_PER_CLASH: u64 = 64;

/// An atomic load counts as a read here, and an atomic store as a write.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Read,
    Write,
    Update,
}

impl Class {
    const ALL: [Self; 3] = [Self::Read, Self::Write, Self::Update];

    fn of(site: &Site) -> Self {
        match (site.reads(), site.writes()) {
            (true, true) => Self::Update,
            (true, false) => Self::Read,
            (false, _) => Self::Write,
        }
    }
}

const READ: usize = Class::Read as usize;

/// The state of one resource that is written.
struct Shadow {
    id: ResourceId,
    cells: Cells,
    cell_count: u64,
    /// For each class of access, the classes that it can clash with here.
    rivals: [Vec<usize>; 3],
    /// Empty for a class that has no rivals.
    histories: [History; 3],
    backlog: Backlog,
    is_racy: Vec<bool>,
    /// The last pair of sites that raced in the worst way that it can, and whether across groups.
    /// A broken kernel repeats one race a million times, and the repeats have only to be counted.
    last_noted: Option<(u16, usize, bool)>,
    /// The lines on which an atomic meets another access, with nothing to order them.
    order_dependent: BTreeSet<u32>,
    tally: Tally,
}

pub struct Races {
    shadows: Vec<Option<Shadow>>,
    /// For each site, the cells that it covers.
    covered: Vec<Vec<u32>>,
    /// Scratch, for one access.
    cells: Vec<u32>,
    clashes: Vec<Clash>,
}

impl Races {
    pub fn new(job: &Job) -> Self {
        let program = job.program;
        let shadows: Vec<_> = (0..program.resources.len()).map(|id| Shadow::new(job, id)).collect();
        let covered = |site: &Site| {
            shadows[site.resource].as_ref().map_or(Vec::new(), |shadow| shadow.cells.covered(site))
        };
        Self {
            covered: program.sites.iter().map(covered).collect(),
            shadows,
            cells: Vec::new(),
            clashes: Vec::new(),
        }
    }
}

impl Shadow {
    fn new(job: &Job, id: ResourceId) -> Option<Self> {
        let resource = &job.program.resources[id];
        let sites = job.program.sites_of(id);
        let is_used = Class::ALL.map(|class| sites.clone().any(|site| Class::of(site) == class));
        let has_narrow_atomics =
            resource.space != Space::Shared && sites.clone().any(|site| site.is_group_scoped);
        let can_clash = |first: Class, second: Class| match (first, second) {
            _ if !is_used[first as usize] || !is_used[second as usize] => false,
            (Class::Read, Class::Read) => false,
            (Class::Update, Class::Update) => has_narrow_atomics,
            _ => true,
        };
        let rivals = Class::ALL.map(|class| {
            Class::ALL
                .into_iter()
                .filter(|&other| can_clash(class, other))
                .map(|other| other as usize)
                .collect::<Vec<_>>()
        });
        if resource.space == Space::Local || rivals.iter().all(Vec::is_empty) {
            return None;
        }
        let cells = Cells::of(job.program, id);
        let cell_count = cells.count(job.bytes(id));
        Some(Self {
            id,
            cells,
            cell_count,
            rivals,
            histories: Default::default(),
            backlog: Backlog::default(),
            is_racy: Vec::new(),
            last_noted: None,
            order_dependent: BTreeSet::new(),
            tally: Tally::default(),
        })
    }
}

impl Observer for Races {
    fn begin_batch(&mut self, state: &MachineState) {
        for shadow in self.shadows.iter_mut().flatten().filter(|_| state.batch == 0) {
            for (history, _) in shadow
                .histories
                .iter_mut()
                .zip(&shadow.rivals)
                .filter(|(_, rivals)| !rivals.is_empty())
            {
                *history = History::new(shadow.cell_count as usize);
            }
            shadow.is_racy = vec![false; state.job.allocations[shadow.id].elements() as usize];
        }
    }

    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let Some(shadow) = &mut self.shadows[event.site.resource] else { return };
        let kind = Class::of(event.site) as usize;
        if shadow.rivals[kind].is_empty() {
            return;
        }
        let present = Present::new(state, shadow.id);
        let Shadow { rivals, histories, .. } = &*shadow;
        let is_shared = state.job.program.resources[shadow.id].space == Space::Shared;
        let can_wait = kind == READ
            && is_shared
            && rivals[READ].iter().all(|&rival| histories[rival].is_spent(present));
        if !can_wait || shadow.backlog.is_full() {
            shadow.backlog.flush(present, &mut shadow.histories[READ]);
        }
        for &offset in &self.covered[event.access.site] {
            shadow.cells.locate(event, offset, &mut self.cells);
            let accesses =
                Accesses { moment: state.moment(event, 0), lanes: event.lanes, cells: &self.cells };
            if can_wait {
                shadow.backlog.push(accesses);
                continue;
            }
            for &rival in shadow.rivals[kind].iter().filter(|&&rival| rival != kind) {
                shadow.histories[rival].find_clashes(present, accesses, &mut self.clashes);
            }
            let own_clashes = shadow.rivals[kind].contains(&kind).then_some(&mut self.clashes);
            shadow.histories[kind].remember(present, accesses, own_clashes);
            state.charge(STEPS_PER_CLASH * self.clashes.len() as u64);
            for (place, earlier) in self.clashes.drain(..) {
                shadow.note(state, event, place, self.cells[place] as usize, earlier);
            }
        }
    }
}

impl Shadow {
    fn note(
        &mut self,
        state: &MachineState,
        event: &AccessEvent,
        place: usize,
        cell: usize,
        earlier: Moment,
    ) {
        let earlier_site = &state.job.program.sites[usize::from(earlier.site)];
        let lane = event.lanes[place];
        let job = state.job;
        let group_of = |lane: u16| u32::from(lane) / job.launch.size().total() as u32;
        let is_across_groups = earlier.time < state.clock.batch_start
            || (job.groups_per_batch > 1 && group_of(earlier.lane) != group_of(lane));
        let is_out_of_scope =
            is_across_groups && (earlier_site.is_group_scoped || event.site.is_group_scoped);
        let is_shared = job.program.resources[self.id].space == Space::Shared;
        if !job.rules.can_race(earlier_site.kind(), event.site.kind(), is_shared)
            && !is_out_of_scope
        {
            // It is legal, but a load sees the old value or the new, and a store may undo an update.
            if Class::of(earlier_site) != Class::of(event.site) {
                self.order_dependent.extend([earlier_site.span.line, event.site.span.line]);
            }
            return;
        }
        let element = self.cells.element(cell);
        self.tally.count += u64::from(!std::mem::replace(&mut self.is_racy[element], true));
        let pair = Some((earlier.site, event.access.site, is_across_groups));
        if self.last_noted == pair {
            return;
        }
        let is_plain = |site: &Site| site.kind() == AccessKind::Write && site.spill.is_none();
        let is_harmless = is_plain(earlier_site)
            && is_plain(event.site)
            && changes_nothing(state, event, place, earlier);
        let effect = if is_harmless { Effect::EqualValues } else { Effect::Undefined };
        let own_doubt = (earlier_site.origins() | event.site.origins()).doubt();
        let doubt = own_doubt.or(state.clock.doubt_since(earlier));
        if !is_harmless && doubt == own_doubt {
            self.last_noted = pair;
        }
        // No barrier would mend a race between groups, so that is the one to show.
        let occurrence =
            Occurrence { is_telling: is_across_groups, ..Occurrence::new(state, effect, doubt) };
        self.tally.note(occurrence, &[earlier_site.span.line, event.site.span.line], || {
            let first = state.touch(earlier);
            let second = state.touch(state.moment(event, lane));
            let wave = state.job.wave as u64;
            let scope = if first.thread.group != second.thread.group {
                RaceScope::BetweenGroups
            } else if first.thread.index / wave == second.thread.index / wave {
                RaceScope::Wave
            } else {
                RaceScope::Group
            };
            let place = state.job.place_of(self.id, element as u64);
            let element = state.job.element_name(self.id, element as u64);
            (
                Evidence::Race { first, second, element, place, scope },
                cause(state, event.site, earlier, scope),
            )
        });
    }
}

/// Whether a lane stores the very value that the earlier store left.
fn changes_nothing(
    state: &MachineState,
    event: &AccessEvent,
    place: usize,
    earlier: Moment,
) -> bool {
    let address = event.addresses[place];
    // Memory does not yet show what other lanes of this same instruction store.
    let neighbour = event.lanes[..place].binary_search(&earlier.lane).ok();
    let is_same_store =
        usize::from(earlier.site) == event.access.site && earlier.time == state.clock.now;
    let neighbour = neighbour.filter(|&other| is_same_store && event.addresses[other] == address);
    event.site.parts.iter().zip(&event.access.inputs).all(|(&(offset, scalar), &input)| {
        let value =
            |lane: u16| state.registers[input as usize].bits(lane.into(), scalar.num().is_wide());
        let old = match neighbour {
            Some(_) => value(earlier.lane),
            None => state.storages[event.site.resource].read((address + offset) as usize, scalar),
        };
        old == value(event.lanes[place])
    })
}

fn cause(state: &MachineState, site: &Site, earlier: Moment, scope: RaceScope) -> Cause {
    let job = state.job;
    let earlier_site = &job.program.sites[usize::from(earlier.site)];
    let text = |site: &Site| job.code.get(site.span.range());
    let is_update = |other: &Site| {
        other.kind() == AccessKind::Read
            && other.statement == site.statement
            && text(other) == text(site)
    };
    let spills = site.spill.is_some() || earlier_site.spill.is_some();
    let is_same_statement =
        earlier_site.statement == site.statement && text(earlier_site) == text(site);
    let (barrier_time, barrier_line) = state.clock.last_barrier;
    let (fence_time, fence_line) = state.clock.last_fence;
    let picks_component = site.indices.last().is_some_and(|index| Some(index.stride) < site.spill);
    if spills && (picks_component || !is_same_statement) {
        Cause::VectorComponents
    } else if is_same_statement && job.program.sites_of(site.resource).any(is_update) {
        Cause::NeedsAtomic
    } else if is_same_statement
        || (scope == RaceScope::BetweenGroups && site.writes() && earlier_site.writes())
    {
        Cause::SameIndex
    } else if scope == RaceScope::BetweenGroups {
        Cause::AcrossGroups
    } else if !job.program.resources[site.resource].is_coherent {
        Cause::NotCoherent
    } else if barrier_time > earlier.time {
        Cause::BarrierForOtherMemory(barrier_line)
    } else if fence_time > earlier.time {
        Cause::FenceDoesNotWait(fence_line)
    } else {
        Cause::MissingBarrier
    }
}

impl Check for Races {
    fn bytes(&self) -> u64 {
        let bytes = |shadow: &Shadow| {
            let kinds = shadow.rivals.iter().filter(|rivals| !rivals.is_empty()).count();
            shadow.cell_count.saturating_mul((kinds * History::BYTES_PER_CELL + 1) as u64)
        };
        self.shadows.iter().flatten().map(bytes).fold(0, u64::saturating_add)
    }

    fn conclude(self: Box<Self>, job: &Job, conclusions: &mut Conclusions) {
        for shadow in self.shadows.into_iter().flatten() {
            conclusions.note_uncertain(Doubt::AtomicOrder, shadow.order_dependent);
            conclusions.note_faulty(shadow.id, shadow.tally.count, shadow.is_racy);
            shadow.tally.conclude(FindingKind::Race, Some(shadow.id), job, conclusions);
        }
    }
}
