//! What the API orders, as opposed to the order in which we happen to run.
//!
//! Time ticks at each batch, barrier and fence. An access is remembered as a [`Moment`]: a time and
//! a lane. With a barrier at time 7, a write at time 6 comes before every later access of its
//! group. One at time 7 does not, unless the same thread makes both, or their wave has met since.

use super::mask::Mask;
use crate::finding::Doubt;
use crate::ir::{Barrier, Orders, Waits};

/// An access that has happened. Time 0 means that there was none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub struct Moment {
    pub time: u32,
    pub lane: u16,
    pub site: u16,
}

/// How one kind of memory has been ordered so far.
#[derive(Clone, Default)]
struct Order {
    /// Everything before this time is ordered for the whole group.
    group: u32,
    /// A fence at this time waits for a barrier to complete it.
    fence: u32,
    /// Whether `group` is such a fence's time, and so lies between accesses that were unordered.
    is_at_fence: bool,
    /// The same two times for each lane, once only some lanes have passed a fence.
    lane_fences: Vec<u32>,
    lanes: Vec<u32>,
    /// For each wave, the same as `group`.
    waves: Vec<u32>,
    /// The same for each lane and each lane of its wave, once only part of a wave has met.
    pairs: Vec<u32>,
}

pub struct Clock {
    pub now: u32,
    pub batch_start: u32,
    batch_starts: Vec<u32>,
    orders: [Order; 3],
    wave: usize,
    width: usize,
    /// The time and line of the last barrier that waited for the group, and of the last fence.
    pub last_barrier: (u32, u32),
    pub last_fence: (u32, u32),
    last_device_fence: u32,
    /// Accesses before these times may be ordered before those from now on.
    hand_over: u32,
    may_order: (u32, Doubt),
}

impl Clock {
    pub fn new(width: usize, wave: usize) -> Self {
        Self {
            now: 0,
            batch_start: 0,
            batch_starts: Vec::new(),
            orders: Default::default(),
            wave,
            width,
            last_barrier: (0, 0),
            last_fence: (0, 0),
            last_device_fence: 0,
            hand_over: 0,
            may_order: (0, Doubt::Undefined),
        }
    }

    pub fn begin_batch(&mut self) {
        self.now += 1;
        self.batch_start = self.now;
        self.batch_starts.push(self.now);
        self.hand_over = 0;
    }

    pub fn batch_of(&self, moment: Moment) -> u64 {
        self.batch_starts.partition_point(|&start| start <= moment.time) as u64 - 1
    }

    pub fn pass(&mut self, barrier: &Barrier, arrived: &Mask, all: &Mask) {
        self.now += 1;
        let now = self.now;
        if barrier.orders.reaches_other_groups() {
            self.last_device_fence = now;
        }
        match barrier.waits {
            Waits::Nobody => self.last_fence = (now, barrier.span.line),
            Waits::Group => self.last_barrier = (now, barrier.span.line),
            Waits::Wave => {}
        }
        for class in 0..Orders::SPACES.len() {
            let order = &mut self.orders[class];
            match barrier.waits {
                _ if !barrier.orders.has(class) => {}
                Waits::Nobody if arrived.count() < all.count() => {
                    order.lane_fences.resize(self.width, 0);
                    arrived.lanes().for_each(|lane| order.lane_fences[lane] = now);
                }
                Waits::Nobody | Waits::Group => order.fence = now,
                Waits::Wave => {}
            }
            let until = if barrier.orders.has(class) { now } else { order.fence };
            match barrier.waits {
                Waits::Nobody => {}
                Waits::Group => {
                    if until > order.group {
                        order.is_at_fence = until < now;
                    }
                    order.group = until;
                    order.lanes.clone_from(&order.lane_fences);
                }
                Waits::Wave => self.meet_in_waves(class, until, arrived, all),
            }
        }
    }

    fn meet_in_waves(&mut self, class: usize, until: u32, arrived: &Mask, all: &Mask) {
        let wave = self.wave;
        let order = &mut self.orders[class];
        order.waves.resize(self.width.div_ceil(wave), 0);
        let range = arrived.range();
        for number in range.start / wave..range.end.div_ceil(wave) {
            let lanes = number * wave..all.count().min((number + 1) * wave);
            let own_fence = |lane: usize| order.lane_fences.get(lane).copied().unwrap_or(0);
            if lanes.clone().all(|lane| arrived.has(lane) && own_fence(lane) <= until) {
                order.waves[number] = order.waves[number].max(until);
                continue;
            }
            // Each lane that came learns all that any of the others knew.
            order.pairs.resize(self.width * wave, 0);
            let present: Vec<usize> = lanes.filter(|&lane| arrived.has(lane)).collect();
            let mut known = vec![0; wave];
            for &lane in &present {
                for (known, &time) in known.iter_mut().zip(&order.pairs[lane * wave..]) {
                    *known = time.max(*known);
                }
                known[lane % wave] = known[lane % wave].max(until).max(own_fence(lane));
            }
            for &lane in &present {
                order.pairs[lane * wave..][..wave].copy_from_slice(&known);
            }
        }
    }

    pub fn note_atomic(&mut self) {
        self.hand_over = self.last_device_fence;
    }

    pub fn note_possible_barrier(&mut self, doubt: Doubt) {
        self.now += 1;
        self.may_order = (self.now, doubt);
    }

    /// Every access of this batch before this time comes before all that follow.
    pub fn ordered_until(&self, class: usize) -> u32 {
        self.orders[class].group.max(self.batch_start)
    }

    pub fn is_ordered_at_fence(&self, class: usize) -> bool {
        self.orders[class].is_at_fence && self.orders[class].group > self.batch_start
    }

    /// Whether [`Self::is_ordered_in_part`] can ever be true.
    pub fn has_partial_order(&self, class: usize) -> bool {
        !self.orders[class].waves.is_empty() || !self.orders[class].lanes.is_empty()
    }

    pub fn is_same_wave(&self, first: u16, second: u16) -> bool {
        usize::from(first ^ second) < self.wave
    }

    /// Whether a wave's own barrier lies between `earlier`, of this batch, and `lane` now, or the
    /// earlier lane's own fence and then a barrier.
    pub fn is_ordered_in_part(&self, class: usize, earlier: Moment, lane: u16) -> bool {
        let order = &self.orders[class];
        if order.lanes.get(usize::from(earlier.lane)).is_some_and(|&until| earlier.time < until) {
            return true;
        }
        let pair = usize::from(lane) * self.wave + usize::from(earlier.lane) % self.wave;
        let whole = order.waves.get(usize::from(lane) / self.wave);
        self.is_same_wave(earlier.lane, lane)
            && whole.max(order.pairs.get(pair)).is_some_and(|&until| earlier.time < until)
    }

    /// Why `earlier` may come before the present after all, though nothing is known to order it.
    pub fn doubt_since(&self, earlier: Moment) -> Option<Doubt> {
        if earlier.time >= self.batch_start && earlier.time < self.may_order.0 {
            return Some(self.may_order.1);
        }
        (earlier.time < self.hand_over).then_some(Doubt::HandOver)
    }
}
