//! Explore's overlays: which is on, and what the GPU measured for it.

use std::rc::Rc;

use crate::gpu::{GpuError, Order, Waves};
use crate::model::{GroupId, Launch};

pub const WAVE_SIZES: [u64; 6] = [4, 8, 16, 32, 64, 128];
pub const USUAL_WAVE_SIZE: u64 = 32;
pub const REPLAY_STEPS: u64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Order,
    Waves,
}

/// What the GPU has yet to measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Order(Launch),
    Waves(Launch, GroupId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measurement {
    Order(Rc<Order>),
    Waves(GroupId, Rc<Waves>),
    Failed(GpuError),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OverlayState {
    pub shown: Option<Overlay>,
    /// Asks for a typical layout of waves, which needs no GPU and so can go in a link.
    pub lanes: Option<u64>,
    pub measurement: Option<Measurement>,
    /// How far the order has been replayed, of [`REPLAY_STEPS`].
    pub replayed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OverlayAction {
    Toggle(Overlay),
    Lanes(u64),
    Replay(u64),
    Measured(Probe, Measurement),
}

impl OverlayState {
    pub fn typical_waves(lanes: u64) -> Self {
        Self { shown: Some(Overlay::Waves), lanes: Some(lanes), ..Self::default() }
    }

    pub fn probe(&self, launch: Launch, group: GroupId) -> Option<Probe> {
        match (self.shown?, &self.measurement) {
            (Overlay::Order, None) => Some(Probe::Order(launch)),
            (Overlay::Order, Some(_)) => None,
            (Overlay::Waves, _) if self.waves(&launch, group).is_some() => None,
            (Overlay::Waves, _) => Some(Probe::Waves(launch, group)),
        }
    }

    pub fn waves(&self, launch: &Launch, group: GroupId) -> Option<Rc<Waves>> {
        match (self.lanes, &self.measurement) {
            (Some(lanes), _) => {
                Some(Rc::new(Waves::typical(launch.size_of(group).product() as u64, lanes)))
            }
            (None, Some(Measurement::Waves(measured, waves))) if *measured == group => {
                Some(waves.clone())
            }
            _ => None,
        }
    }

    /// Switches off whatever would need the GPU, which only a press of a button may start.
    pub fn stop_measuring(&mut self) {
        *self = self.lanes.map(Self::typical_waves).unwrap_or_default();
    }

    pub fn apply(&mut self, action: OverlayAction) {
        match action {
            OverlayAction::Toggle(overlay) => {
                let shown = if self.shown == Some(overlay) { None } else { Some(overlay) };
                *self = Self { shown, replayed: REPLAY_STEPS, ..Self::default() };
            }
            OverlayAction::Lanes(lanes) => *self = Self::typical_waves(lanes),
            OverlayAction::Replay(replayed) => self.replayed = replayed.min(REPLAY_STEPS),
            OverlayAction::Measured(probe, measurement) => {
                if matches!((probe, &measurement), (Probe::Waves(..), Measurement::Failed(_))) {
                    self.lanes = Some(USUAL_WAVE_SIZE);
                }
                self.measurement = Some(measurement);
            }
        }
    }
}
