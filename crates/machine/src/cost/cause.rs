//! Names the likely cause of a wasteful request, from the distances between its addresses.

use super::plan::SitePlan;
use super::report::{CostCause, Measure};
use super::request::{SECTOR_BYTES, WaveAccess};
use crate::interpreter::{AccessEvent, MachineState};

/// In elements.
const MOST_PADDING: u32 = 8;

pub fn cause_of(
    state: &MachineState,
    event: &AccessEvent,
    wave: &WaveAccess,
    plan: &SitePlan,
) -> CostCause {
    let element_bytes = state.job.program.resources[event.site.resource].element_bytes;
    let first = state.thread(wave.lanes[0].into());
    let row_length = state.job.launch.size_of(first.group).x;
    let rows = rows_of(wave, first.local.x, row_length);
    let step = usual_step(rows.iter().copied());
    let below = event.lanes.binary_search(&(wave.lanes[0] + row_length as u16)).ok();
    let step_down = below.map(|at| event.addresses[at].abs_diff(wave.addresses[0]));
    let is_column = state.job.launch.size().y > 1 && step_down == Some(element_bytes);

    let width = plan.pieces[0].width;
    let span = plan.pieces.iter().map(|piece| piece.width).sum::<u32>().max(element_bytes);
    let elements = |bytes: u32| u64::from(bytes / element_bytes);
    let is_shared = plan.measure == Measure::Passes;
    let is_dense = |(lanes, addresses): (&[u16; 2], &[u32; 2])| {
        u32::from(lanes[1] - lanes[0]) * width == addresses[0].abs_diff(addresses[1])
    };
    let mut pairs = wave.lanes.array_windows().zip(wave.addresses.array_windows());
    match step {
        Some(step) if step > width && pairs.all(is_dense) => {
            CostCause::IdleThreads((step / width).into())
        }
        Some(step) if step > width && step <= span => {
            CostCause::ArrayOfStructs { element_bytes: step, request_bytes: width }
        }
        Some(step) if step > width && is_shared => {
            let shape = state.job.shape(event.site.resource);
            let is_row_apart = is_column || (shape.y > 1 && shape.x == elements(step));
            let padding = (1..=MOST_PADDING).find(|&extra| {
                is_row_apart && is_free_of_conflicts(wave, plan, step, extra * element_bytes)
            });
            let width = elements(step);
            padding.map_or(CostCause::Stride(width), |extra| CostCause::TileWidth {
                width,
                padded: width + u64::from(extra),
            })
        }
        Some(step) if step > width && is_column => CostCause::Swapped(elements(step)),
        Some(step) if step > width => CostCause::Stride(elements(step)),
        Some(_) => {
            let row_bytes = row_length * u64::from(width);
            let is_one_run = usual_step([wave.addresses].into_iter()) == step;
            let runs = if is_one_run { vec![wave.addresses] } else { rows };
            let starts = runs.iter().filter_map(|run| run.iter().min());
            let offset = starts.map(|start| start % SECTOR_BYTES).find(|&offset| offset > 0);
            match offset {
                _ if !is_one_run && (is_shared || row_bytes < SECTOR_BYTES.into()) => {
                    CostCause::ShortRows(row_length)
                }
                Some(offset) => CostCause::Misaligned(offset),
                None => CostCause::ShortRows(row_length),
            }
        }
        // No row has two addresses, so only the rows differ.
        None if rows.iter().all(|row| row.iter().all(|address| *address == row[0])) => {
            CostCause::ShortRows(row_length)
        }
        None => CostCause::Scattered,
    }
}

/// If each row of `row_bytes` were longer by `padding`.
fn is_free_of_conflicts(wave: &WaveAccess, plan: &SitePlan, row_bytes: u32, padding: u32) -> bool {
    let moved = wave.addresses.iter().map(|address| address + address / row_bytes * padding);
    let addresses: Vec<u32> = moved.collect();
    WaveAccess { addresses: &addresses, ..*wave }.traffic(plan.measure, plan.pieces[0]).waste() == 0
}

/// The wave's addresses, split where its threads go on to the group's next row.
fn rows_of<'a>(wave: &WaveAccess<'a>, first_x: u64, row_length: u64) -> Vec<&'a [u32]> {
    let row = |lane: &u16| (u64::from(lane - wave.lanes[0]) + first_x) / row_length;
    let mut addresses = wave.addresses;
    let rows = wave.lanes.chunk_by(|first, second| row(first) == row(second));
    rows.filter_map(|lanes| addresses.split_off(..lanes.len())).collect()
}

/// The distance between all neighbours that differ, if it is always the same.
fn usual_step<'a>(rows: impl Iterator<Item = &'a [u32]>) -> Option<u32> {
    let pairs = rows.flat_map(|row| row.array_windows());
    let mut steps = pairs.map(|[first, second]| first.abs_diff(*second)).filter(|&step| step > 0);
    let first = steps.next()?;
    steps.all(|step| step == first).then_some(first)
}
