//! Lets a racing read see the older value, as it may on a GPU.
//!
//! In lock-step, a write that stands earlier in the text always comes first, which hides what a
//! missing barrier does. Here a wave sees another's write only once something has ordered the two.
//! Where a group is a single wave, that holds between its threads, or nothing would show.

use super::access::places;
use super::clock::Moment;
use super::job::Job;
use super::observer::{AccessEvent, MachineState};
use super::present::Present;
use super::storage::Storage;
use crate::ir::ResourceId;

pub struct StaleReads {
    /// Each word as it was before its last write, and that write.
    older: Storage,
    writes: Vec<Moment>,
    /// Whether several threads have written it with nothing between. Each of those would have to
    /// see its own value, so the word is left as it is.
    is_contested: Vec<bool>,
}

impl StaleReads {
    pub fn new(job: &Job, id: ResourceId) -> Self {
        let length = job.bytes(id) as usize;
        let words = length.div_ceil(4);
        let older = Storage { words: vec![0; words], lane_stride: 0, length };
        Self { older, writes: bytemuck::zeroed_vec(words), is_contested: vec![false; words] }
    }

    pub fn before_store(&mut self, state: &MachineState, event: &AccessEvent) {
        let present = Present::new(state, event.site.resource);
        let words = &state.storages[event.site.resource].words;
        for &(offset, scalar) in &event.site.parts {
            for (lane, address) in places(event, 0, offset) {
                let moment = state.moment(event, lane as u16);
                for word in address / 4..(address + scalar.bytes() as usize).div_ceil(4) {
                    // The older value is the last that everyone is sure to see.
                    if present.is_past(self.writes[word].time) {
                        self.older.words[word] = words[word];
                        self.is_contested[word] = false;
                    } else if present.is_unordered(self.writes[word], lane as u16) {
                        self.is_contested[word] = true;
                    } else if self.writes[word].lane != lane as u16 {
                        // A wave's own barrier has ordered the two, for that wave alone.
                        self.older.words[word] = words[word];
                    }
                    self.writes[word] = moment;
                }
            }
        }
    }

    pub fn after_load(&self, state: &mut MachineState, event: &AccessEvent) {
        let id = event.site.resource;
        let has_waves = state.all.count() > state.job.wave;
        for (&(offset, scalar), output) in event.site.parts.iter().zip(&event.access.outputs) {
            let Some(output) = *output else { continue };
            for (lane, address) in places(event, 0, offset) {
                let write = self.writes[address / 4];
                let is_in_step = has_waves
                    && write.time >= state.clock.batch_start
                    && state.clock.is_same_wave(write.lane, lane as u16);
                if is_in_step
                    || self.is_contested[address / 4]
                    || !Present::new(state, id).is_unordered(write, lane as u16)
                {
                    continue;
                }
                let older = self.older.read(address, scalar);
                let is_wide = scalar.num().is_wide();
                let register = &mut state.registers[output as usize];
                state.has_stale_reads |= register.bits(lane, is_wide) != older;
                register.spread(is_wide);
                register.set_bits(lane, is_wide, older);
            }
        }
    }
}
