//! How the launch and each resource follow the values that are sizes.

use threadgrid_model::launch::Unit;
use threadgrid_model::{Axis, PerAxis};

use super::variables::{self, Variable, mentions};
use crate::ir::Shape;
use crate::report::{Source, Space};
use crate::request::{Change, Input, Request};
use crate::run::{Prepared, read_axes};

/// A border, or the one more that an array of offsets has.
const MOST_PADDING: u64 = 16;
/// Elements for each thread, or numbers for each element.
const FACTORS: [u64; 5] = [1, 2, 3, 4, 8];

pub struct Plan {
    pub variables: Vec<Variable>,
    pub proposed: Vec<(Input, String)>,
    pub kept: Vec<Input>,
}

/// An amount that follows the variables.
struct Term {
    text: String,
    number: u64,
    axis: Axis,
}

impl Plan {
    /// A value that neither the launch nor a size follows is no size, whatever its name.
    pub fn new(request: &Request, prepared: &Prepared) -> Self {
        let first = Self::of(variables::in_values(request, prepared), request, prepared);
        let followed = first.followed(request);
        Self::of(
            if followed.is_empty() { variables::made_up(request, prepared) } else { followed },
            request,
            prepared,
        )
    }

    pub fn followed(&self, request: &Request) -> Vec<Variable> {
        let proposed = self.proposed.iter().map(|(_, text)| text);
        let expressions = proposed.chain(request.sizes.values()).chain(&request.dispatch);
        let is_followed =
            |variable: &&Variable| expressions.clone().any(|text| mentions(text, &variable.name));
        self.variables.iter().filter(is_followed).cloned().collect()
    }

    fn of(variables: Vec<Variable>, request: &Request, prepared: &Prepared) -> Self {
        let mut plan = Self { variables, proposed: Vec::new(), kept: Vec::new() };
        let given = &prepared.given;
        let terms = plan.terms();
        let is_stated = |text: Option<&String>| text.is_some_and(|text| is_expression(text));
        let launch = PerAxis::from_fn(|axis| launch_axis(request, prepared, &terms, axis));
        if !is_stated(request.dispatch.as_ref()) {
            let arguments = given.launch.counting(request.unit).arguments();
            plan.settle(
                Input::Dispatch,
                &arguments.leading(given.launch.rank()),
                launch.clone().leading(3),
            );
        }
        let counts = (request.unit == Unit::Groups).then_some(&launch);
        for resource in
            prepared.program.resources.iter().filter(|resource| resource.space != Space::Shared)
        {
            let name = &resource.name;
            let (Shape::Open(_), Some((size, Source::User | Source::Assumed))) =
                (&resource.shape, given.sizes.get(name))
            else {
                continue;
            };
            if !is_stated(request.sizes.get(name)) {
                let follow = |(&number, axis): (&u64, Axis)| {
                    let is_for_each_group = size.len() == 1
                        && given.launch.rank() == 1
                        && number == given.launch.groups().x;
                    size_axis(&terms, number, axis)
                        .or_else(|| counts.filter(|_| is_for_each_group)?.x.clone())
                };
                plan.settle(
                    Input::Size(name.clone()),
                    size,
                    size.iter().zip(Axis::ALL).map(follow).collect(),
                );
            }
        }
        plan
    }

    /// Each variable, and the product of them all.
    fn terms(&self) -> Vec<Term> {
        let term = |variable: &Variable| Term {
            text: variable.name.clone(),
            number: variable.number,
            axis: variable.axis,
        };
        let mut terms: Vec<Term> = self.variables.iter().map(term).collect();
        for (position, first) in self.variables.iter().enumerate() {
            for second in &self.variables[position + 1..] {
                let text = format!("{} * {}", first.name, second.name);
                terms.push(Term {
                    text,
                    number: first.number.saturating_mul(second.number),
                    axis: Axis::X,
                });
            }
        }
        if let [first, second, third] = &self.variables[..] {
            let text = format!("{} * {} * {}", first.name, second.name, third.name);
            let number = first.number.saturating_mul(second.number).saturating_mul(third.number);
            terms.push(Term { text, number, axis: Axis::X });
        }
        terms
    }

    fn settle(&mut self, input: Input, numbers: &[u64], expressions: Vec<Option<String>>) {
        if expressions.iter().all(Option::is_none) {
            return self.kept.push(input);
        }
        let count = numbers
            .len()
            .max(expressions.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        let text = |(position, expression): (usize, Option<String>)| {
            expression.unwrap_or_else(|| numbers.get(position).unwrap_or(&1).to_string())
        };
        let texts: Vec<String> =
            expressions.into_iter().take(count).enumerate().map(text).collect();
        self.proposed.push((input, texts.join(", ")));
    }

    /// `sizes` has one for each variable.
    pub fn change(&self, request: &Request, prepared: &Prepared, sizes: &[u64]) -> Change {
        let mut inputs = self.proposed.clone();
        let size_of = |name: &str| {
            let position = self.variables.iter().position(|variable| variable.name == name)?;
            Some(sizes[position].to_string())
        };
        for Variable { name, .. } in &self.variables {
            let whole = name.rsplit_once('.').map(|(whole, _)| whole);
            let values = &prepared.program.interface.values;
            let vector = values
                .iter()
                .find(|value| Some(&*value.name) == whole && !request.values.contains_key(name));
            let input = match vector {
                Some(vector) => {
                    let components =
                        vector.components.iter().zip(["x", "y", "z", "w"]).map(|(used, letter)| {
                            size_of(&format!("{}.{letter}", vector.name))
                                .unwrap_or(used.number.text())
                        });
                    (Input::Value(vector.name.clone()), components.collect::<Vec<_>>().join(", "))
                }
                None => (Input::Value(name.clone()), size_of(name).unwrap_or_default()),
            };
            if !inputs.contains(&input) {
                inputs.push(input);
            }
        }
        Change { code: None, inputs }
    }
}

fn is_expression(text: &str) -> bool {
    !text.trim().is_empty() && read_axes(text, 0, &|_| None).is_err()
}

/// Those of one axis first, so that a square image keeps its two sides apart.
fn by_axis(terms: &[Term], axis: Axis) -> impl Iterator<Item = &Term> + Clone {
    terms
        .iter()
        .filter(move |term| term.axis == axis)
        .chain(terms.iter().filter(move |term| term.axis != axis))
}

fn rounded_up(text: &str, divisor: u64) -> String {
    if divisor == 1 { text.to_owned() } else { format!("({text} + {}) / {divisor}", divisor - 1) }
}

fn launch_axis(
    request: &Request,
    prepared: &Prepared,
    terms: &[Term],
    axis: Axis,
) -> Option<String> {
    let launch = prepared.given.launch;
    if !prepared.program.interface.group_axes[axis] {
        return None;
    }
    let threads = launch.size()[axis];
    let groups = launch.groups()[axis];
    let own = terms.iter().filter(|term| term.axis == axis);
    // Metal can launch just the threads that it needs. Elsewhere a host rounds them up.
    let is_exact = launch.has_partial_groups() || request.api.call(Unit::Groups).is_some();
    if request.unit == Unit::Threads
        && is_exact
        && let Some(term) = own.clone().find(|term| term.number == launch.extent()[axis])
    {
        return Some(term.text.clone());
    }
    let covering = FACTORS.into_iter().find_map(|factor| {
        let term = own.clone().find(|term| term.number.div_ceil(factor * threads) == groups)?;
        Some(rounded_up(&term.text, factor * threads))
    });
    let short = || {
        Some(format!(
            "{} / {threads}",
            own.clone().find(|term| term.number / threads == groups)?.text
        ))
    };
    let count = covering.or_else(short)?;
    Some(if request.unit == Unit::Threads { format!("{count} * {threads}") } else { count })
}

fn size_axis(terms: &[Term], number: u64, axis: Axis) -> Option<String> {
    let times = FACTORS.into_iter().find_map(|factor| {
        let term =
            by_axis(terms, axis).find(|term| term.number.saturating_mul(factor) == number)?;
        Some(if factor == 1 { term.text.clone() } else { format!("{factor} * {}", term.text) })
    });
    let halved = || {
        Some(rounded_up(
            &by_axis(terms, axis).find(|term| term.number.div_ceil(2) == number)?.text,
            2,
        ))
    };
    let padded = || {
        let term = by_axis(terms, axis)
            .find(|term| (1..=MOST_PADDING).contains(&number.saturating_sub(term.number)))?;
        Some(format!("{} + {}", term.text, number - term.number))
    };
    times.or_else(halved).or_else(padded)
}
