//! A set of lanes.

use std::ops::Range;

const WORDS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask {
    words: [u64; WORDS],
    count: usize,
    /// From its first lane to just past its last. Instructions work on all of these.
    start: usize,
    end: usize,
}

impl Mask {
    fn new(words: [u64; WORDS]) -> Self {
        let mut mask = Self { words, ..Self::default() };
        for (position, &word) in words.iter().enumerate().filter(|(_, word)| **word != 0) {
            if mask.count == 0 {
                mask.start = 64 * position + word.trailing_zeros() as usize;
            }
            mask.end = 64 * position + 64 - word.leading_zeros() as usize;
            mask.count += word.count_ones() as usize;
        }
        mask
    }

    pub fn first(lanes: usize) -> Self {
        Self::new(std::array::from_fn(|position| match lanes.saturating_sub(64 * position) {
            0 => 0,
            rest => u64::MAX >> (64 - rest.min(64)),
        }))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether it has no gaps.
    pub fn is_dense(&self) -> bool {
        self.count == self.end - self.start
    }

    pub fn has(&self, lane: usize) -> bool {
        self.words.get(lane / 64).is_some_and(|word| word >> (lane % 64) & 1 != 0)
    }

    #[inline]
    pub fn count_in(&self, lanes: &Range<u16>) -> usize {
        let (start, end) = (usize::from(lanes.start), usize::from(lanes.end));
        if self.is_dense() {
            return end.min(self.end).saturating_sub(start.max(self.start));
        }
        let in_word = |position: usize| {
            let below = |lane: usize| {
                let bits = lane.saturating_sub(64 * position) as u32;
                !u64::MAX.unbounded_shl(bits)
            };
            (self.words[position] & below(end) & !below(start)).count_ones() as usize
        };
        (start / 64..end.div_ceil(64)).map(in_word).sum()
    }

    pub fn add(&mut self, other: &Self) {
        if self.is_empty() {
            *self = *other;
        } else if !other.is_empty() {
            *self = Self::new(std::array::from_fn(|word| self.words[word] | other.words[word]));
        }
    }

    pub fn without(&self, other: &Self) -> Self {
        Self::new(std::array::from_fn(|word| self.words[word] & !other.words[word]))
    }

    /// Those of its lanes for which `conditions` is all ones.
    pub fn keeping(&self, conditions: &[u32]) -> Self {
        let mut words = [0; WORDS];
        for ((kept, &word), chunk) in words.iter_mut().zip(&self.words).zip(conditions.chunks(64)) {
            if word != 0 {
                *kept = word & pack(chunk);
            }
        }
        if words == self.words { *self } else { Self::new(words) }
    }

    /// Its lanes, as runs of neighbours.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        let mut position = self.start / 64;
        let mut rest = self.words[position];
        std::iter::from_fn(move || {
            while rest == 0 {
                position += 1;
                rest = *self.words[..self.end.div_ceil(64)].get(position)?;
            }
            let first = rest.trailing_zeros() as usize;
            let length = (rest >> first).trailing_ones() as usize;
            // Adding the lowest bit carries through the run, and so clears it.
            rest &= rest.wrapping_add(1 << first);
            Some(64 * position + first..64 * position + first + length)
        })
    }

    pub fn lanes(&self) -> impl Iterator<Item = usize> + '_ {
        self.runs().flatten()
    }
}

/// One bit for each of up to 64 conditions, in a form that the compiler vectorises.
fn pack(conditions: &[u32]) -> u64 {
    const BITS: [u32; 32] = {
        let mut bits = [0; 32];
        let mut lane = 0;
        while lane < 32 {
            bits[lane] = 1 << lane;
            lane += 1;
        }
        bits
    };
    let half = |chunk: &[u32]| {
        chunk.iter().zip(BITS).fold(0, |word, (condition, bit)| word | (condition & bit))
    };
    let (low, high) = conditions.split_at(conditions.len().min(32));
    u64::from(half(low)) | u64::from(half(high)) << 32
}
