//! Describes a run's inputs to the page.

use std::collections::BTreeMap;

use threadgrid_model::format::joined;
use threadgrid_model::{Axis, PerAxis};

use super::read::ReadKernel;
use crate::ir::{Origins, Program, ResourceId, Shape, ValueRole, ValueUse};
use crate::lower::Given;
use crate::report::{ResourceInfo, Setup, Source, ValueInput};
use crate::request::Request;
use crate::scalar::Scalar;

/// A kernel with its inputs, ready to run.
pub struct Prepared {
    pub kernel: ReadKernel,
    pub given: Given,
    pub program: Program,
}

pub type Touched = BTreeMap<ResourceId, Vec<(u64, u64)>>;

/// Each is looked for in the whole text.
const MOST_TO_ORDER: usize = 64;
const MOST_LIKELY_SIZES: usize = 3;

pub fn describe(request: &Request, prepared: &Prepared, touched: &Touched) -> Setup {
    let Prepared { kernel, given, program, .. } = prepared;
    let resources =
        (0..program.resources.len()).filter_map(|id| resource(prepared, id, touched.get(&id)));
    Setup {
        entries: kernel.entry_names.clone(),
        entry: kernel.entry_name.clone(),
        entry_line: kernel.entry.span.line,
        missing_files: kernel.macros.missing.clone(),
        launch: given.launch,
        group_size_source: given.group_size_source,
        dispatch_source: given.dispatch_source,
        values: values(request, prepared),
        resources: resources.collect(),
        uses_waves: program.interface.uses_waves,
        states_wave: program.interface.wave.is_some(),
    }
}

fn values(request: &Request, prepared: &Prepared) -> Vec<ValueInput> {
    let interface = &prepared.program.interface;
    let macros = &prepared.kernel.macros;
    let mut values = Vec::new();
    let mut add = |name: &str, text: String, source: Source, is_decisive: bool| {
        if values.iter().all(|known: &ValueInput| known.name != name) {
            values.push(ValueInput { name: name.to_owned(), text, source, is_decisive });
        }
    };
    for (name, spelled, source) in &interface.types {
        add(name, spelled.clone(), *source, true);
    }
    for (position, value) in interface.values.iter().enumerate() {
        let texts: Vec<String> = value.components.iter().map(|used| used.number.text()).collect();
        add(
            &value.name,
            texts.join(", "),
            source_of(value),
            interface.decisive.meets(Origins::value(position)),
        );
    }
    let expressions: Vec<&String> =
        request.sizes.values().chain(&request.dispatch).chain(&request.group_size).collect();
    for (name, text) in &request.values {
        let is_in_expression =
            expressions.iter().any(|expression| words(expression).any(|word| word == name));
        if is_in_expression || macros.tested.contains(name.as_str()) {
            add(name, text.clone(), Source::User, true);
        }
    }
    for (name, number) in &macros.defaults {
        add(name, number.to_string(), Source::Code, false);
    }
    let position =
        |name: &str| words(&request.code).position(|word| Some(word) == name.rsplit('.').next());
    if values.len() <= MOST_TO_ORDER {
        values.sort_by_cached_key(|value| position(&value.name));
    }
    values.sort_by_key(|value| !value.is_decisive);
    values
}

fn words(expression: &str) -> impl Iterator<Item = &str> {
    expression.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

fn source_of(value: &ValueUse) -> Source {
    let has = |source: Source| value.components.iter().any(|used| used.source == source);
    [Source::Assumed, Source::User].into_iter().find(|&source| has(source)).unwrap_or(Source::Code)
}

fn resource(
    prepared: &Prepared,
    id: ResourceId,
    touched: Option<&Vec<(u64, u64)>>,
) -> Option<ResourceInfo> {
    let resource = &prepared.program.resources[id];
    let mut sites = prepared.program.sites_of(id);
    let is_used = sites.clone().next().is_some() || resource.is_measured;
    if !is_used || !resource.is_pictured() {
        return None;
    }
    let size = match &resource.shape {
        Shape::Fixed(lengths) if lengths.is_empty() => Some((vec![1], Source::Code)),
        Shape::Fixed(lengths) => {
            Some((lengths.iter().map(|&length| length.into()).collect(), Source::Code))
        }
        Shape::Open(_) => prepared.given.sizes.get(&resource.name).cloned(),
    };
    let touched = touched.cloned().unwrap_or_default();
    Some(ResourceInfo {
        id,
        name: resource.name.clone(),
        space: resource.space,
        likely_sizes: if size.is_none() { likely_sizes(prepared, &touched) } else { Vec::new() },
        size,
        touched,
        is_read: sites.clone().any(|site| site.reads()),
        is_written: sites.any(|site| site.writes()),
    })
}

/// A component of a value that could be a size.
pub struct NamedNumber {
    /// `n` or `Size.x`.
    pub name: String,
    pub number: u64,
    pub role: ValueRole,
    pub scalar: Scalar,
}

pub fn named_numbers(program: &Program) -> Vec<NamedNumber> {
    let mut named = Vec::new();
    for value in &program.interface.values {
        for (used, letter) in value.components.iter().zip(["x", "y", "z", "w"]) {
            let name = if value.components.len() == 1 {
                value.name.clone()
            } else {
                format!("{}.{letter}", value.name)
            };
            if let Some(Ok(number @ 1..)) = used.number.integer().map(u64::try_from) {
                named.push(NamedNumber { name, number, role: used.role, scalar: value.scalar });
            }
        }
    }
    named
}

/// Sizes near to what was touched. Those from the values come first, as they are not merely
/// what this run would need.
fn likely_sizes(prepared: &Prepared, touched: &[(u64, u64)]) -> Vec<String> {
    let needed: Vec<u64> = touched.iter().map(|&(_, high)| high.saturating_add(1)).collect();
    let named = named_numbers(&prepared.program);
    let limit_of = |axis: Axis| named.iter().find(|value| value.role == ValueRole::Limit(axis));
    let limits: Vec<_> = Axis::ALL.into_iter().map_while(limit_of).collect();
    let names: Vec<&str> = limits.iter().map(|limit| limit.name.as_str()).collect();
    let numbers: Vec<u64> = limits.iter().map(|limit| limit.number).collect();
    let flat =
        |numbers: &[u64]| vec![PerAxis::padded(numbers, 1).product().min(u64::MAX.into()) as u64];

    let mut candidates =
        vec![(names.join(", "), numbers.clone()), (names.join(" * "), flat(&numbers))];
    candidates.extend(
        named
            .iter()
            .filter(|value| !value.scalar.is_float())
            .map(|value| (value.name.clone(), vec![value.number])),
    );
    let launch = prepared.given.launch;
    let stated = prepared.given.sizes.values().map(|(size, _)| size.clone());
    let launched =
        [launch.extent().leading(needed.len()), flat(&launch.extent().to_array()), needed.clone()];
    candidates.extend(stated.chain(launched).map(|size| (joined(&size, ", "), size)));

    let mut likely: Vec<(String, Vec<u64>)> = Vec::new();
    for (text, size) in candidates {
        let is_near = size.len() == needed.len()
            && size.iter().zip(&needed).all(|(&size, &needed)| size.abs_diff(needed) <= needed / 2);
        if is_near && !text.is_empty() && likely.iter().all(|(_, known)| *known != size) {
            likely.push((text, size));
        }
    }
    likely.into_iter().take(MOST_LIKELY_SIZES).map(|(text, _)| text).collect()
}
