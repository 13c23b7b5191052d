//! Which of a kernel's values seem to be sizes.

use threadgrid_model::{Axis, PerAxis};

use crate::ir::ValueRole;
use crate::request::Request;
use crate::run::{
    NamedNumber, Prepared, axis_by_name, named_numbers, sounds_like_pitch, sounds_like_size,
};
use crate::scalar::Scalar;

const MOST_VARIABLES: usize = 3;
/// No run is as large as this, so a larger number is a mask or a sentinel.
const LARGEST_SIZE: u64 = 1 << 40;

#[derive(Clone)]
pub struct Variable {
    /// `n` or `Size.x`.
    pub name: String,
    pub number: u64,
    pub axis: Axis,
    /// Set if it is a row's pitch: the variable that is the row's width.
    pub width: Option<String>,
}

pub fn mentions(expression: &str, name: &str) -> bool {
    expression
        .split(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter))
        .any(|word| word == name)
}

pub fn in_values(request: &Request, prepared: &Prepared) -> Vec<Variable> {
    let given = &prepared.given;
    let is_size = |value: &NamedNumber| {
        let is_followed =
            request.sizes.values().chain(&request.dispatch).any(|text| mentions(text, &value.name));
        let divides_a_size = given
            .sizes
            .values()
            .flat_map(|(size, _)| size)
            .any(|size| size.is_multiple_of(value.number));
        match value.role {
            ValueRole::ArrayLength | ValueRole::GroupSize(_) => false,
            ValueRole::Limit(_) => true,
            ValueRole::Other => {
                is_followed || (sounds_like_size(&value.name) && divides_a_size && value.number > 1)
            }
        }
    };
    let mut variables: Vec<Variable> = Vec::new();
    for value in whole_values(prepared).into_iter().filter(is_size).take(MOST_VARIABLES) {
        let launch = given.launch;
        let mut free = Axis::first(launch.rank())
            .filter(|&axis| variables.iter().all(|known| known.axis != axis));
        let is_covered =
            |&axis: &Axis| value.number.abs_diff(launch.extent()[axis]) < launch.size()[axis];
        let axis = match value.role {
            ValueRole::Limit(axis) => Some(axis),
            _ => axis_by_name(&value.name).filter(|&axis| (axis as usize) < launch.rank()),
        };
        let axis = axis.or(free.clone().find(is_covered)).or(free.next()).unwrap_or(Axis::X);
        variables.push(Variable { name: value.name, number: value.number, axis, width: None });
    }
    variables.sort_by_key(|variable| (sounds_like_pitch(&variable.name), variable.axis as usize));
    if let Some((width, others)) = variables.split_first_mut() {
        for pitch in others
            .iter_mut()
            .filter(|other| sounds_like_pitch(&other.name) && other.number >= width.number)
        {
            pitch.width = Some(width.name.clone());
        }
    }
    variables
}

/// The kernel's own, and those that only an expression uses.
fn whole_values(prepared: &Prepared) -> Vec<NamedNumber> {
    let mut named = named_numbers(&prepared.program);
    for (name, numbers) in &prepared.given.values {
        if let [number] = numbers[..]
            && let Some(Ok(whole @ 1..)) = number.integer().map(u64::try_from)
            && named.iter().all(|known| known.name != *name)
        {
            named.push(NamedNumber {
                name: name.clone(),
                number: whole,
                role: ValueRole::Other,
                scalar: Scalar::I64,
            });
        }
    }
    named.retain(|value| value.number <= LARGEST_SIZE);
    named
}

/// Where no value is a size, the largest resource's axes get names that the code does not use.
pub fn made_up(request: &Request, prepared: &Prepared) -> Vec<Variable> {
    let bound = prepared.program.resources.iter().filter(|resource| resource.is_bound());
    let sizes = bound.filter_map(|resource| Some(&prepared.given.sizes.get(&resource.name)?.0));
    let sizes = sizes.filter(|size| size.iter().all(|&number| number <= LARGEST_SIZE));
    let Some(largest) = sizes.max_by_key(|size| PerAxis::padded(size, 1).product()) else {
        return Vec::new();
    };
    let names: &[&str] = if largest.len() == 1 { &["n"] } else { &["width", "height", "depth"] };
    let variable = |((&number, &name), axis): ((&u64, &&str), Axis)| {
        let mut name = name.to_owned();
        while request
            .code
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .any(|word| word == name)
        {
            name.insert_str(0, "data_");
        }
        Variable { name, number, axis, width: None }
    };
    largest.iter().zip(names).zip(Axis::ALL).map(variable).collect()
}
