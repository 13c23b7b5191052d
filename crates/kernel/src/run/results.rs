//! What a run leaves in memory.

use std::collections::BTreeMap;

use threadgrid_model::PerAxis;

use super::execute::{Execution, execute};
use super::prepare::prepare;
use super::propose::Scale;
use crate::finding::KernelFinding;
use crate::ir::{Program, Resource};
use crate::report::RunOutcome;
use crate::request::Request;

pub struct Results {
    pub findings: Vec<KernelFinding>,
    pub outputs: Vec<Output>,
}

/// A buffer or a texture that the kernel writes.
pub struct Output {
    resource: Resource,
    size: PerAxis,
    /// Every scalar of every element.
    pub numbers: Vec<f64>,
}

impl Results {
    pub fn of(request: &Request) -> Result<Self, RunOutcome> {
        let prepared = prepare(request, Scale::Usual).map_err(|report| report.outcome)?;
        let execution = execute(request, &prepared, &mut |_| {})?;
        let outputs = outputs(&prepared.program, &execution);
        Ok(Self { findings: execution.conclusions.findings, outputs })
    }
}

fn outputs(program: &Program, execution: &Execution) -> Vec<Output> {
    let is_written = |&(id, resource): &(usize, &Resource)| {
        resource.is_bound() && program.sites_of(id).any(|site| site.writes())
    };
    let output = |(id, resource): (usize, &Resource)| Output {
        resource: resource.clone(),
        size: execution.allocations[id].size,
        numbers: execution.storages[id].numbers(resource),
    };
    program.resources.iter().enumerate().filter(is_written).map(output).collect()
}

impl Output {
    /// Whole numbers have to be equal. `tolerance` is relative, and absolute below 1.
    pub fn first_difference(&self, others: &[f64], tolerance: f64) -> Option<usize> {
        let scalars = self.resource.scalars.iter().cycle();
        self.numbers.iter().zip(others).zip(scalars).position(|((&own, &other), (_, scalar))| {
            let slack = if scalar.is_float() { tolerance * other.abs().max(1.0) } else { 0.0 };
            let is_close = own == other || (own - other).abs() <= slack;
            !is_close && !(own.is_nan() && other.is_nan())
        })
    }

    pub fn element_name(&self, number: usize) -> String {
        let element = number / self.resource.scalars.len();
        self.resource.element_name(element as u64, &self.size.to_array())
    }

    pub fn text(&self, number: usize) -> String {
        let (_, scalar) = self.resource.scalars[number % self.resource.scalars.len()];
        let value = self.numbers[number];
        if scalar.is_float() { (value as f32).to_string() } else { (value as i128).to_string() }
    }
}

/// Every scalar of each buffer and texture that the kernel writes, after a run.
pub fn final_contents(request: &Request) -> Result<BTreeMap<String, Vec<f64>>, RunOutcome> {
    let outputs = Results::of(request)?.outputs.into_iter();
    Ok(outputs.map(|output| (output.resource.name, output.numbers)).collect())
}
