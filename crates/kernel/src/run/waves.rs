//! Runs a kernel at each wave size, to see whether its result depends on that.

use serde::{Deserialize, Serialize};

use super::results::Results;
use crate::finding::{KernelFinding, Severity};
use crate::report::RunState;
use crate::request::Request;

/// Floats that are added in another order differ by less than this.
const TOLERANCE: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaveTrial {
    pub lanes: u32,
    pub is_own: bool,
    pub outcome: WaveOutcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WaveOutcome {
    Same,
    /// The first element that differs, as code, with its number at the user's own size and here.
    Differs {
        element: String,
        own: String,
        here: String,
    },
    /// A fault that the user's own size does not have.
    Fault(Box<KernelFinding>),
    Stopped,
}

impl WaveTrial {
    /// A result may be meant to change, so that is no fault.
    pub fn state(&self) -> RunState {
        match self.outcome {
            WaveOutcome::Same => RunState::Clean,
            WaveOutcome::Differs { .. } => RunState::Caution,
            WaveOutcome::Fault(_) => RunState::Fault,
            WaveOutcome::Stopped => RunState::Stopped,
        }
    }

    pub fn worst(trials: &[Self]) -> RunState {
        let has = |state: &RunState| trials.iter().any(|trial| trial.state() == *state);
        let order = [RunState::Fault, RunState::Caution, RunState::Stopped, RunState::Clean];
        order.into_iter().find(has).unwrap_or(RunState::Stopped)
    }
}

/// Empty if the kernel does not run as it stands.
pub fn try_waves(request: &Request) -> Vec<WaveTrial> {
    let Ok(own) = Results::of(request) else { return Vec::new() };
    let trial = |lanes: u32| {
        let is_own = lanes == request.wave;
        let outcome = match is_own {
            true => WaveOutcome::Same,
            false => Results::of(&Request { wave: lanes, ..request.clone() })
                .map_or(WaveOutcome::Stopped, |other| compare(&own, other)),
        };
        WaveTrial { lanes, is_own, outcome }
    };
    Request::WAVE_SIZES.into_iter().map(trial).collect()
}

fn compare(own: &Results, other: Results) -> WaveOutcome {
    let is_known = |new: &KernelFinding| {
        own.findings.iter().any(|old| (old.kind, &old.resource) == (new.kind, &new.resource))
    };
    let mut faults = other.findings.iter().filter(|finding| finding.level == Severity::Fault);
    if let Some(fault) = faults.find(|finding| !is_known(finding)) {
        return WaveOutcome::Fault(Box::new(fault.clone()));
    }
    for (own, other) in own.outputs.iter().zip(&other.outputs) {
        if let Some(at) = own.first_difference(&other.numbers, TOLERANCE) {
            let [own_number, here] = [own, other].map(|output| output.text(at));
            return WaveOutcome::Differs { element: own.element_name(at), own: own_number, here };
        }
    }
    WaveOutcome::Same
}
