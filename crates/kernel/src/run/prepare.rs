//! Lowers a kernel until its inputs have settled.
//!
//! The two depend on each other. The code states the group size, which a proposed launch has to
//! fit, and the launch and the proposed values go into the code as constants.

use std::collections::BTreeMap;

use super::propose::Scale;
use super::read::{ReadKernel, TypedValues, read, typed_values};
use super::settle::settle;
use super::setup::{Prepared, describe};
use crate::error::{CodeError, CodeProblem};
use crate::flow;
use crate::ir::Program;
use crate::lower::{Given, lower};
use crate::report::{RunOutcome, RunReport};
use crate::request::{Input, Request};

const MOST_ROUNDS: usize = 6;

/// Fails with the report to give.
pub fn prepare(request: &Request, scale: Scale) -> Result<Prepared, Box<RunReport>> {
    let values = typed_values(request);
    let unreadable =
        |error: CodeError| Box::new(RunReport { setup: None, outcome: outcome_of(error, &values) });
    let macros = if request.keeps_constants { &TypedValues::new() } else { &values };
    let kernel = read(request, macros).map_err(unreadable)?;
    let mut given = first_guess(request, &values);
    let mut rounds = 0;
    loop {
        let program = compile(&kernel, &given).map_err(unreadable)?;
        rounds += 1;
        let (next, problem) = settle(request, &kernel, &values, &program, &given, scale);
        // A proposal may go to and fro. Any will do, as long as the group size is the code's.
        let is_settled =
            next == given || (rounds >= MOST_ROUNDS && next.launch.size() == given.launch.size());
        if is_settled {
            let prepared = Prepared { kernel, given, program };
            return match problem {
                None => Ok(prepared),
                Some(outcome) => Err(Box::new(RunReport {
                    setup: Some(describe(request, &prepared, &BTreeMap::new())),
                    outcome,
                })),
            };
        }
        if rounds > MOST_ROUNDS {
            return Err(unreadable(CodeError::at(kernel.entry.span, CodeProblem::NotConstant)));
        }
        given = next;
    }
}

pub fn compile(kernel: &ReadKernel, given: &Given) -> Result<Program, CodeError> {
    let mut program = lower(&kernel.unit, &kernel.entry, given)?;
    flow::finish(&mut program)
        .map_err(|limit| CodeError::at(kernel.entry.span, CodeProblem::TooLarge(limit)))?;
    Ok(program)
}

fn outcome_of(error: CodeError, values: &TypedValues) -> RunOutcome {
    match error.problem {
        CodeProblem::Undecided(names) => {
            let mistyped =
                names.iter().find_map(|name| Some((name, values.get(name)?.clone().err()?)));
            match mistyped {
                Some((name, problem)) => RunOutcome::BadInput(Input::Value(name.clone()), problem),
                None => RunOutcome::Needs { line: error.line, names },
            }
        }
        CodeProblem::TooLarge(limit) => RunOutcome::Refused { limit, smaller: None },
        _ => RunOutcome::Unreadable(error),
    }
}

fn first_guess(request: &Request, values: &TypedValues) -> Given {
    let numbers =
        values.iter().filter_map(|(name, numbers)| Some((name.clone(), numbers.clone().ok()?)));
    let words =
        request.values.iter().filter(|(name, _)| values.get(*name).is_some_and(Result::is_err));
    Given {
        words: words.map(|(name, text)| (name.clone(), text.clone())).collect(),
        contents: request.contents.clone(),
        data: request.data.clone(),
        keeps_constants: request.keeps_constants,
        wave: request.wave.clamp(1, 128).next_power_of_two(),
        ..Given::new(numbers.collect())
    }
}
