//! Runs a kernel with nothing but its writes counted, for Check's index formula.

use serde::{Deserialize, Serialize};
use threadgrid_model::{Api, Extent};

use super::execute::first_job;
use super::prepare::prepare;
use super::propose::Scale;
use crate::interpreter::Machine;
use crate::request::{Input, Request};
use crate::writes::{OUTPUT, WriteCounter, WriteFocus, WriteReport, ZERO_DIVISORS};

/// More than a formula has room for.
const MOST_DIVISIONS: u32 = 1 << 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WriteQuery {
    /// HLSL that reads no memory, with groups of [`Self::GROUP_SIZE`] in one row.
    pub code: String,
    pub threads: u64,
    pub data: Extent,
    pub focus: WriteFocus,
}

impl WriteQuery {
    pub const GROUP_SIZE: u64 = 512;
}

/// None if it is more work than a run may take.
pub fn count_writes(query: &WriteQuery, progress: &mut dyn FnMut(f32)) -> Option<WriteReport> {
    let mut request = Request::new(Api::Hlsl, &query.code);
    request.set(&Input::Dispatch, query.threads.div_ceil(WriteQuery::GROUP_SIZE).to_string());
    request.set(&Input::Size(OUTPUT.into()), query.data.total().to_string());
    request.set(&Input::Size(ZERO_DIVISORS.into()), MOST_DIVISIONS.to_string());
    let prepared = prepare(&request, Scale::Usual).ok()?;
    let job = first_job(&request, &prepared);
    let mut counter = WriteCounter::new(&job, query.data, query.focus);
    let batches = counter.batches(&job);
    Machine::without_memory(&job, vec![&mut counter]).run(batches, progress).ok()?;
    Some(counter.report())
}
