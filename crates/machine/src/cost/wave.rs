//! Keeps one wave's request at one access, for its picture.

use std::ops::Range;

use threadgrid_model::GlobalId;
use threadgrid_model::layout::{CellRun, Layout};

use super::plan::CostPlan;
use super::report::{Traffic, WaveRequest};
use super::request::{WaveAccess, waves_of};
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};
use crate::ir::ResourceId;

pub struct WaveWatcher<'a> {
    plan: &'a CostPlan,
    batch: u64,
    lanes: Range<u16>,
    /// A turn past the last means the last.
    wanted_turn: u32,
    request: WaveRequest,
}

impl<'a> WaveWatcher<'a> {
    /// For the wave that has `lane`.
    pub fn new(
        job: &Job,
        plan: &'a CostPlan,
        (batch, lane): (u64, u16),
        access: usize,
        wanted_turn: u32,
    ) -> Self {
        let thread = job.thread(batch, lane.into());
        let threads = job.launch.size_of(thread.group).product() as u64;
        let wave = thread.index / job.wave as u64;
        let whole = waves_of(job).into_iter().find(|lanes| lanes.contains(&lane)).unwrap_or(0..1);
        let length = (threads - wave * job.wave as u64).min(job.wave as u64) as u16;
        let lanes = whole.start..whole.start + length;

        let layout = Layout::of_threads(&job.launch);
        let place = |lane: u16| job.thread(batch, lane.into()).global.signed();
        let request = WaveRequest {
            access,
            wave: wave as u32,
            turn: 0,
            waves: threads.div_ceil(job.wave as u64) as u32,
            turns: 0,
            addresses: vec![None; lanes.len()],
            width: 0,
            element_bytes: job.program.resources[plan.accesses[access].resource].element_bytes,
            pieces: 0,
            traffic: Traffic::default(),
            threads: CellRun::merge(
                lanes.clone().map(|at| layout.signed_cell(place(at))).collect(),
            ),
            elements: Vec::new(),
            neighbours: neighbours(job, batch, &lanes),
        };
        Self { plan, batch, lanes, wanted_turn, request }
    }

    /// `layout_of` gives that of a resource's picture, if it has one.
    pub fn finish(
        mut self,
        job: &Job,
        layout_of: impl Fn(ResourceId) -> Option<Layout>,
    ) -> WaveRequest {
        let resource = self.plan.accesses[self.request.access].resource;
        let layout = layout_of(resource);
        let WaveRequest { ref addresses, width, element_bytes, .. } = self.request;
        let elements = addresses
            .iter()
            .flatten()
            .flat_map(|address| address / element_bytes..=(address + width - 1) / element_bytes);
        let places = elements.map(|element| job.place_of(resource, element.into()));
        let mut cells: Vec<_> =
            places.filter_map(|place| Some(layout?.signed_cell(place))).collect();
        cells.sort_by_key(|cell| cell.to_array());
        cells.dedup();
        self.request.elements = CellRun::merge(cells);
        self.request
    }
}

/// The steps go on into the group before, and the one after.
fn neighbours(job: &Job, batch: u64, lanes: &Range<u16>) -> [Option<GlobalId>; 2] {
    let per_group = job.launch.size().total();
    let threads_in = |group: u64| job.launch.size_of(job.group(group)).product() as u64;
    let thread = |group: u64, index: u64| {
        let lane = group % job.groups_per_batch * per_group + index;
        job.thread(group / job.groups_per_batch, lane as usize).global
    };
    let group = batch * job.groups_per_batch + u64::from(lanes.start) / per_group;
    let first = u64::from(lanes.start) % per_group;
    let end = first + lanes.len() as u64;
    let start_of_wave = |index: u64| index - index % job.wave as u64;
    let before = match (first, group) {
        (0, 0) => None,
        (0, _) => Some(thread(group - 1, start_of_wave(threads_in(group - 1) - 1))),
        _ => Some(thread(group, start_of_wave(first - 1))),
    };
    let after = if end < threads_in(group) {
        Some(thread(group, end))
    } else {
        (u128::from(group + 1) < job.launch.groups().total()).then(|| thread(group + 1, 0))
    };
    [before, after]
}

impl Observer for WaveWatcher<'_> {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let request = &mut self.request;
        let plan = self.plan.sites.get(event.access.site).and_then(Option::as_ref);
        let Some(plan) = plan.filter(|plan| plan.access == request.access) else { return };
        if state.batch != self.batch {
            return;
        }
        let [start, end] = [self.lanes.start, self.lanes.end]
            .map(|bound| event.lanes.partition_point(|&lane| lane < bound));
        if start == end {
            return;
        }
        request.turns += 1;
        if request.turns - 1 > self.wanted_turn {
            return;
        }
        let wave = WaveAccess {
            first_lane: self.lanes.start,
            lanes: &event.lanes[start..end],
            addresses: &event.addresses[start..end],
        };
        let piece = plan.pieces[0];
        request.turn = request.turns - 1;
        request.width = piece.width;
        request.pieces = plan.pieces.len() as u32;
        request.traffic = wave.traffic(plan.measure, piece);
        request.addresses.fill(None);
        for (lane, address) in wave.lanes.iter().zip(wave.addresses) {
            request.addresses[usize::from(lane - wave.first_lane)] = Some(address + piece.offset);
        }
    }
}
