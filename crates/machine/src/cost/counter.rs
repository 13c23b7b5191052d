//! Adds up every request and every branch of a run.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cause::cause_of;
use super::plan::{CostPlan, SitePlan};
use super::report::{AccessCost, BranchCost, Costs, Traffic, WorstRequest};
use super::request::{SECTOR_BYTES, WaveAccess, waves_of};
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};
use crate::ir::{NoteId, Reg};

/// The shape of a site's last request. Most waves repeat it further on, and are not counted anew.
#[derive(Clone, Default)]
struct Pattern {
    /// From the wave's first lane, and from the first address.
    lanes: Vec<u16>,
    distances: Vec<u32>,
    /// By where in a sector the first address lies.
    known: Vec<Option<Traffic>>,
}

/// How often each wave of a batch has come to an access.
#[derive(Clone, Default)]
struct Visits {
    batch: u64,
    turns: Vec<u32>,
    /// The waste of the worst request so far, and its threads.
    worst: (u64, usize),
}

pub struct CostCounter<'a> {
    plan: &'a CostPlan,
    waves: Vec<Range<u16>>,
    patterns: Vec<Pattern>,
    accesses: Vec<(AccessCost, Visits)>,
    /// For each note of the program, which are all branches.
    branches: Vec<BranchCost>,
}

impl Pattern {
    /// These loops have no early exit, so that they are vectorised.
    #[inline]
    fn matches(&self, wave: &WaveAccess) -> bool {
        let lanes = wave.lanes.iter().zip(&self.lanes);
        let addresses = wave.addresses.iter().zip(&self.distances);
        let first = wave.addresses[0];
        wave.lanes.len() == self.lanes.len()
            && lanes.fold(0, |all, (lane, known)| all | ((lane - wave.first_lane) ^ known)) == 0
            && addresses.fold(0, |all, (own, known)| all | (own.wrapping_sub(first) ^ known)) == 0
    }

    #[inline]
    fn traffic(&mut self, wave: &WaveAccess, plan: &SitePlan) -> Traffic {
        let first = wave.addresses[0];
        if !self.matches(wave) {
            self.lanes.clear();
            self.lanes.extend(wave.lanes.iter().map(|lane| lane - wave.first_lane));
            self.distances.clear();
            self.distances.extend(wave.addresses.iter().map(|own| own.wrapping_sub(first)));
            self.known.clear();
            self.known.resize(SECTOR_BYTES as usize, None);
        }
        *self.known[(first % SECTOR_BYTES) as usize].get_or_insert_with(|| {
            let mut traffic = Traffic::default();
            plan.pieces.iter().for_each(|&piece| traffic.add(wave.traffic(plan.measure, piece)));
            traffic
        })
    }
}

impl<'a> CostCounter<'a> {
    pub fn new(job: &Job, plan: &'a CostPlan) -> Self {
        let lines = job.program.notes.iter().map(|note| note.span.line);
        Self {
            plan,
            waves: waves_of(job),
            patterns: vec![Pattern::default(); plan.sites.len()],
            accesses: plan.accesses.iter().map(|cost| (cost.clone(), Visits::default())).collect(),
            branches: lines.map(|line| BranchCost { line, waves: 0, splits: 0 }).collect(),
        }
    }

    pub fn finish(self, job: &Job) -> Costs {
        let mut branches: BTreeMap<_, BranchCost> = BTreeMap::new();
        for (note, own) in job.program.notes.iter().zip(self.branches) {
            let place = branches.entry((note.span.line, note.span.start));
            let all = place.or_insert(BranchCost { waves: 0, splits: 0, ..own });
            all.waves += own.waves;
            all.splits += own.splits;
        }
        Costs {
            accesses: self.accesses.into_iter().map(|(cost, _)| cost).collect(),
            branches: branches.into_values().filter(|branch| branch.waves > 0).collect(),
            wave: job.wave as u32,
        }
    }
}

impl Observer for CostCounter<'_> {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let Some(plan) = &self.plan.sites[event.access.site] else { return };
        let pattern = &mut self.patterns[event.access.site];
        let (cost, visits) = &mut self.accesses[plan.access];
        if std::mem::replace(&mut visits.batch, state.batch) != state.batch {
            visits.turns.clear();
        }
        visits.turns.resize(self.waves.len(), 0);
        let mut rest = WaveAccess::whole(event);
        for (lanes, turn) in self.waves.iter().zip(&mut visits.turns) {
            let wave = rest.take(lanes);
            let Some(&first) = wave.lanes.first() else { continue };
            let traffic = pattern.traffic(&wave, plan);
            cost.traffic.add(traffic);
            if (traffic.waste(), wave.lanes.len()) > visits.worst {
                visits.worst = (traffic.waste(), wave.lanes.len());
                cost.worst = Some(WorstRequest {
                    thread: state.thread(first.into()).global,
                    turn: *turn,
                    cause: (traffic.waste() > 0).then(|| cause_of(state, event, &wave, plan)),
                });
            }
            *turn += 1;
        }
    }

    /// A `switch` has a condition for each case.
    fn note(&mut self, state: &MachineState, note: NoteId, conditions: &[Reg]) {
        let registers = conditions.iter().map(|&reg| &state.registers[reg as usize]);
        let varying = registers.filter(|register| register.uniform().is_none());
        let sides = varying.map(|register| state.active.keeping(register.lanes()));
        let sides: Vec<_> =
            sides.filter(|side| !side.is_empty() && *side != state.active).collect();
        let branch = &mut self.branches[note];
        for lanes in &self.waves {
            let active = state.active.count_in(lanes);
            branch.waves += u64::from(active > 0);
            branch.splits +=
                u64::from(sides.iter().any(|side| (1..active).contains(&side.count_in(lanes))));
        }
    }
}
