//! From a request to a report: read the text, settle the inputs, run, and gather what was found.

mod execute;
mod fields;
mod prepare;
mod propose;
mod read;
mod replay;
mod results;
mod settle;
mod setup;
mod smaller;
mod waves;
mod writes;

use std::collections::BTreeMap;

pub use fields::axes as read_axes;
pub use prepare::prepare;
pub use propose::{Scale, axis_by_name, sounds_like_pitch, sounds_like_size};
pub use replay::Replay;
pub use results::final_contents;
pub use setup::{NamedNumber, Prepared, named_numbers};
pub use waves::{WaveOutcome, WaveTrial, try_waves};
pub use writes::{WriteQuery, count_writes};

use crate::report::{RunOutcome, RunReport, Source};
use crate::request::Request;

/// `progress` goes from 0 to 1, and starts again if a resource without a size needs more room.
pub fn run(request: &Request, progress: &mut dyn FnMut(f32)) -> RunReport {
    judge(request, progress).0
}

/// The report, and if the kernel ran to its end, the means to draw it.
pub fn judge(request: &Request, progress: &mut dyn FnMut(f32)) -> (RunReport, Option<Replay>) {
    let judged = judge_at(request, Scale::Usual, progress);
    let mut values = judged.0.setup.iter().flat_map(|setup| &setup.values);
    let has_assumed_values =
        values.any(|value| value.is_decisive && value.source == Source::Assumed);
    // Loops within loops can make a usual size too much. That is our doing, and not the kernel's.
    match judged.0.outcome {
        RunOutcome::EndlessLoop { doubt: Some(_), .. } if has_assumed_values => {
            judge_at(request, Scale::Tiny, progress)
        }
        _ => judged,
    }
}

fn judge_at(
    request: &Request,
    scale: Scale,
    progress: &mut dyn FnMut(f32),
) -> (RunReport, Option<Replay>) {
    let prepared = match prepare(request, scale) {
        Ok(prepared) => prepared,
        Err(report) => return (*report, None),
    };
    match execute::execute(request, &prepared, progress) {
        Ok(execution) => {
            let conclusions = &execution.conclusions;
            let report = RunReport {
                setup: Some(setup::describe(request, &prepared, &conclusions.touched)),
                outcome: RunOutcome::Ran {
                    unjudged: conclusions.all_unjudged(),
                    findings: conclusions.findings.clone(),
                },
            };
            (report, Some(Replay::new(request.clone(), prepared, execution)))
        }
        Err(outcome) => {
            let setup = Some(setup::describe(request, &prepared, &BTreeMap::new()));
            (RunReport { setup, outcome }, None)
        }
    }
}
