//! Splits an access into waves, and counts one wave's sectors or passes.

use std::ops::Range;

use super::plan::Piece;
use super::report::{Measure, Traffic};
use crate::interpreter::{AccessEvent, Job};

pub const SECTOR_BYTES: u32 = 32;
pub const BANKS: u32 = 32;
pub const BANK_BYTES: u32 = 4;

/// The lanes of each wave in a batch. No wave has threads of two groups.
pub fn waves_of(job: &Job) -> Vec<Range<u16>> {
    let threads = job.launch.size().total() as usize;
    let of_group = |first: usize| {
        let end = first + threads;
        (first..end).step_by(job.wave).map(move |lane| lane as u16..end.min(lane + job.wave) as u16)
    };
    (0..job.width()).step_by(threads).flat_map(of_group).collect()
}

/// One wave's part of an access. Threads that are out of bounds have no address, and no part.
#[derive(Clone, Copy)]
pub struct WaveAccess<'a> {
    pub first_lane: u16,
    pub lanes: &'a [u16],
    pub addresses: &'a [u32],
}

impl<'a> WaveAccess<'a> {
    pub fn whole(event: &AccessEvent<'a>) -> Self {
        Self { first_lane: 0, lanes: event.lanes, addresses: event.addresses }
    }

    /// Takes a wave off the front. Those before it have to be gone.
    #[inline]
    pub fn take(&mut self, wave: &Range<u16>) -> Self {
        let is_full = self.lanes.get(wave.len() - 1) == Some(&(wave.end - 1));
        let count = if is_full {
            wave.len()
        } else {
            self.lanes.iter().take_while(|&&lane| lane < wave.end).count()
        };
        let (lanes, addresses) = (&self.lanes[..count], &self.addresses[..count]);
        self.lanes = &self.lanes[count..];
        self.addresses = &self.addresses[count..];
        Self { first_lane: wave.start, lanes, addresses }
    }

    pub fn traffic(&self, measure: Measure, piece: Piece) -> Traffic {
        let mut sorted = [0; 128];
        let sorted = &mut sorted[..self.addresses.len()];
        sorted.iter_mut().zip(self.addresses).for_each(|(to, from)| *to = from + piece.offset);
        match measure {
            Measure::Sectors => sectors(sorted, piece),
            Measure::Passes => self.passes(sorted, piece),
        }
    }

    /// One pass serves 128 bytes at most, so wide accesses go by half or quarter waves.
    fn passes(&self, mut addresses: &mut [u32], piece: Piece) -> Traffic {
        let slot_bytes = piece.width.max(BANK_BYTES);
        let slots = BANKS * BANK_BYTES / slot_bytes;
        let part = |lane: &u16| u32::from(lane - self.first_lane) >> slots.ilog2();
        let mut traffic = Traffic { requests: 1, ..Traffic::default() };
        for lanes in self.lanes.chunk_by(|first, second| part(first) == part(second)) {
            let (own, rest) = addresses.split_at_mut(lanes.len());
            addresses = rest;
            own.iter_mut().for_each(|address| *address >>= slot_bytes.ilog2());
            own.sort_unstable();
            let mut wanted = [0; BANKS as usize];
            for same in own.chunk_by(u32::eq) {
                wanted[(same[0] & (slots - 1)) as usize] += 1;
            }
            traffic.units += wanted.into_iter().max().unwrap_or(0);
            traffic.fewest += 1;
        }
        traffic
    }
}

fn sectors(addresses: &mut [u32], piece: Piece) -> Traffic {
    addresses.sort_unstable();
    let different = |bytes: u32| {
        let pairs = addresses.array_windows();
        1 + pairs.filter(|[first, second]| first / bytes != second / bytes).count() as u64
    };
    let units = different(SECTOR_BYTES);
    let fewest = (different(1) * u64::from(piece.width)).div_ceil(SECTOR_BYTES.into());
    Traffic {
        requests: 1,
        units,
        fewest: fewest.min(units),
        used_bytes: different(1) * u64::from(piece.used),
    }
}
