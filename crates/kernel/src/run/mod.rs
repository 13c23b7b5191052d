//! From a request to a report: read the text, settle the inputs, run, and gather what was found.

mod execute;
mod fields;
mod prepare;
mod propose;
mod read;
mod settle;
mod setup;
mod smaller;

use std::collections::BTreeMap;

pub use prepare::prepare;
pub use propose::{Scale, sounds_like_size};
pub use setup::{Prepared, named_numbers};

use crate::finding::Doubt;
use crate::report::{RunOutcome, RunReport};
use crate::request::Request;

/// `progress` goes from 0 to 1, and starts again if a resource without a size needs more room.
pub fn run(request: &Request, progress: &mut dyn FnMut(f32)) -> RunReport {
    let report = run_at(request, Scale::Usual, progress);
    // Loops within loops can make a usual size too much. That is our doing, and not the kernel's.
    match report.outcome {
        RunOutcome::EndlessLoop { doubt: Some(Doubt::AssumedValue), .. } => {
            run_at(request, Scale::Tiny, progress)
        }
        _ => report,
    }
}

fn run_at(request: &Request, scale: Scale, progress: &mut dyn FnMut(f32)) -> RunReport {
    let prepared = match prepare(request, scale) {
        Ok(prepared) => prepared,
        Err(report) => return *report,
    };
    match execute::execute(request, &prepared, progress) {
        Ok(execution) => RunReport {
            setup: Some(setup::describe(request, &prepared, &execution.conclusions.touched)),
            outcome: RunOutcome::Ran {
                unjudged: execution.conclusions.all_unjudged(),
                findings: execution.conclusions.findings,
            },
        },
        Err(outcome) => RunReport {
            setup: Some(setup::describe(request, &prepared, &BTreeMap::new())),
            outcome,
        },
    }
}

/// Every scalar of each buffer and texture that the kernel writes, after a run.
pub fn final_contents(request: &Request) -> Result<BTreeMap<String, Vec<f64>>, RunOutcome> {
    let prepared = prepare(request, Scale::Usual).map_err(|report| report.outcome)?;
    let execution = execute::execute(request, &prepared, &mut |_| {})?;
    let program = &prepared.program;
    let mut contents = BTreeMap::new();
    for (id, (resource, storage)) in program.resources.iter().zip(&execution.storages).enumerate() {
        if resource.is_bound() && program.sites_of(id).any(|site| site.writes()) {
            contents.insert(resource.name.clone(), storage.numbers(resource));
        }
    }
    Ok(contents)
}
