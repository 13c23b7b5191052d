//! Order and waves, as colours on the grid.

use std::rc::Rc;

use crate::app::State;
use crate::app::overlay::{Measurement, REPLAY_STEPS};
use crate::figure::{Colour, Layout, Patch, SharedTint, Tint};
use crate::gpu::{Order, Waves};
use crate::model::{GlobalId, GroupId, Launch, PerAxis, Thread};
use crate::text::{Message, gpu as text};

pub fn tint(state: &State) -> Option<SharedTint> {
    let launch = state.launch();
    let group = state.selected()?.group;
    if let Some(Measurement::Order(order)) = &state.overlay.measurement {
        let layout = Layout::new(launch.extent(), launch.size().x);
        let replayed = state.overlay.replayed;
        return Some(SharedTint(Rc::new(OrderTint { order: order.clone(), layout, replayed })));
    }
    let waves = state.overlay.waves(&launch, group)?;
    Some(SharedTint(Rc::new(WaveTint { waves, launch, group })))
}

pub fn legend(state: &State) -> Option<Message> {
    if let Some(Measurement::Order(order)) = &state.overlay.measurement {
        return Some(text::order_legend(order));
    }
    let waves = state.overlay.waves(&state.launch(), state.selected()?.group)?;
    Some(text::wave_legend(&waves))
}

struct OrderTint {
    order: Rc<Order>,
    layout: Layout,
    replayed: u64,
}

impl OrderTint {
    /// `None` until the replay has come to that thread's group.
    fn turn(&self, thread: &Thread) -> Option<u64> {
        let turn = self.order.turn(thread.group);
        (turn * REPLAY_STEPS <= self.replayed * self.order.groups()).then_some(turn)
    }

    fn thread(&self, place: PerAxis) -> Option<Thread> {
        self.order.launch.thread(GlobalId(place))
    }
}

impl Tint for OrderTint {
    fn grain(&self) -> [u64; 2] {
        let size = self.order.launch.size();
        // Groups that straddle the rows of a wrapped line do not line up in columns.
        if self.layout.cells[0].is_multiple_of(size.x) { [size.x, size.y] } else { [1, 1] }
    }

    /// A patch of many groups takes the colour of one picked at random. Patches start on even
    /// steps, so their first groups may all come from the same half of the order.
    fn colour(&self, patch: &Patch, first: PerAxis) -> Option<Colour> {
        let mut rng = fastrand::Rng::with_seed(patch.columns.start << 32 | patch.rows.start);
        let cell = [rng.u64(patch.columns.clone()), rng.u64(patch.rows.clone())];
        let thread = self.thread(self.layout.place(cell, patch.slice)).or(self.thread(first))?;
        let shade = (self.turn(&thread)? - 1) * Colour::RAMP.len() as u64 / self.order.groups();
        Some(Colour::RAMP[shade as usize])
    }

    fn label(&self, place: PerAxis) -> Option<String> {
        let thread = self.thread(place)?;
        match self.turn(&thread) {
            Some(turn) if thread.local.x == 0 && thread.local.y == 0 => Some(format!("#{turn}")),
            _ => Some(String::new()),
        }
    }
}

struct WaveTint {
    waves: Rc<Waves>,
    launch: Launch,
    group: GroupId,
}

impl WaveTint {
    fn wave(&self, place: PerAxis) -> Option<u64> {
        let thread =
            self.launch.thread(GlobalId(place)).filter(|thread| thread.group == self.group)?;
        Some(self.waves.wave_of(thread.index))
    }
}

impl Tint for WaveTint {
    fn colour(&self, _: &Patch, first: PerAxis) -> Option<Colour> {
        // Far apart on the ramp, so that neighbouring waves differ.
        Some(Colour::RAMP[[0, 3, 1, 4, 2, 5][self.wave(first)? as usize % 6]])
    }

    fn label(&self, place: PerAxis) -> Option<String> {
        Some(format!("w{}", self.wave(place)?))
    }

    fn area(&self) -> Option<(PerAxis, PerAxis)> {
        Some(self.launch.corners(self.group))
    }
}
