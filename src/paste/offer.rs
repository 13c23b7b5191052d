//! What a kernel, a launch or both come to. What the code does not say is a question here.

use crate::kernel::host::{
    Division, Found, FoundKernel, FoundLaunch, KernelChoice, Need, Rounding,
};
use crate::kernel::request::{Input, Request};
use crate::model::format::joined;
use crate::model::launch::Unit;
use crate::model::{Api, Axis, Extent, GroupSize, Launch, PerAxis, SizeError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfferQuestion {
    GroupSize,
    Data,
    PerThread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    RoundsDown {
        axis: Axis,
        data: u64,
        divisor: u64,
    },
    AlwaysPlusOne {
        axis: Axis,
        data: u64,
        divisor: u64,
    },
    /// The host divides by something other than what a group handles.
    Disagrees {
        axis: Axis,
        divisor: u64,
        size: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub api: Api,
    pub launch: Launch,
    pub data: Option<Extent>,
    pub per_thread: PerAxis,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    /// A need's value is the user's answer, or else a proposal.
    pub questions: Vec<(OfferQuestion, Need)>,
    pub warnings: Vec<Warning>,
    /// None while the group size is a question. Its data is None while that or the work of a
    /// thread is one.
    pub pairing: Option<Result<Pairing, SizeError>>,
}

/// The kernel that a call names. If it names none and only one could be meant, that one.
pub fn matching_kernel(found: &Found, launch: &FoundLaunch) -> Option<usize> {
    let fits = |kernel: &FoundKernel| match &launch.kernel {
        Some(KernelChoice::Named(name)) => kernel.entry.as_ref() == Some(name),
        _ => (kernel.spot.api == Api::Cuda) == (launch.spot.api == Api::Cuda),
    };
    let fitting: Vec<usize> =
        (0..found.kernels.len()).filter(|&at| fits(&found.kernels[at])).collect();
    let file = |&at: &usize| crate::kernel::files::place_of(found.kernels[at].spot.line).0;
    let is_one_shader = fitting
        .iter()
        .all(|at| file(at) == file(&fitting[0]) && !found.kernels[*at].is_conditional);
    match (&launch.kernel, &fitting[..]) {
        (Some(KernelChoice::Numbered(number)), _) if is_one_shader => fitting.get(*number).copied(),
        (_, &[only]) => Some(only),
        _ => None,
    }
}

impl Offer {
    /// A group size alone keeps the count of `current`, and is judged against no data.
    pub fn of_kernel(kernel: &FoundKernel, current: &Launch) -> Self {
        let api = kernel.spot.api;
        let pairing = kernel.spot.size.map(|size| {
            let launch = Launch::new(GroupSize::new(size)?, Unit::Groups, current.groups().0)?;
            Ok(Pairing { api, launch: api.adopt(launch), data: None, per_thread: PerAxis::ONE })
        });
        Self { pairing, ..Self::default() }
    }

    pub fn of_launch(
        kernel: Option<&FoundKernel>,
        call: &FoundLaunch,
        answer: &dyn Fn(OfferQuestion) -> Option<PerAxis>,
    ) -> Self {
        let mut offer = Self::default();
        let Some(grid) = call.grid else { return offer };
        let mut ask = |question: OfferQuestion, proposal: Option<PerAxis>, choices: &[PerAxis]| {
            let value = answer(question).or(proposal);
            let text = |axes: &PerAxis| joined(&axes.leading(axes.rank()), ", ");
            let need = Need {
                name: String::new(),
                value: value.as_ref().map(text),
                choices: choices.iter().map(text).collect(),
            };
            offer.questions.push((question, need));
            value
        };
        // The divisions tell of every axis in use, or of none.
        let is_told =
            grid.divisions.zip(grid.counts, |division, count| division.is_some() || count == 1);
        let told = |part: fn(Division) -> u64| {
            let tells = is_told.to_array() == [true; 3]
                && grid.divisions.map(|division| division.is_some()).any();
            tells.then(|| grid.divisions.map(|division| division.map_or(1, part)))
        };
        let stated = call.spot.size.or(kernel.and_then(|kernel| kernel.spot.size));
        let assumed = told(|division| {
            if division.data > 1 {
                division.divisor / division.per_thread.unwrap_or(1).max(1)
            } else {
                1
            }
        });
        let size = stated.or_else(|| ask(OfferQuestion::GroupSize, assumed, &[]));
        let data = ask(OfferQuestion::Data, told(|division| division.data), &[]);

        let divisions =
            grid.divisions.map(|division| division.filter(|division| division.data > 1));
        let ratios = divisions.zip(size.unwrap_or(PerAxis::ZERO), |division, size| {
            division
                .filter(|division| size > 0 && division.divisor % size == 0)
                .map_or(1, |division| division.divisor / size)
        });
        let mut per_thread = Some(PerAxis::ONE);
        if ratios != PerAxis::ONE {
            let is_suggested = divisions.zip(ratios, |division, ratio| {
                ratio == 1 || division.and_then(|it| it.per_thread) == Some(ratio)
            });
            // One call that states both means them to differ, where two files may have drifted apart.
            let proposal = match (is_suggested.to_array(), call.spot.size) {
                ([true, true, true], _) => Some(ratios),
                (_, Some(_)) => None,
                (_, None) => Some(PerAxis::ONE),
            };
            per_thread = ask(OfferQuestion::PerThread, proposal, &[PerAxis::ONE, ratios]);
        }
        for axis in Axis::ALL {
            let handled = size.map(|size| (size[axis], per_thread.unwrap_or(ratios)[axis]));
            offer.warnings.extend(
                divisions[axis].map_or_default(|division| warnings(axis, division, handled)),
            );
        }

        // The kernel's language gives the names, except where the call counts threads.
        let api = kernel
            .filter(|_| grid.unit == Unit::Groups)
            .map_or(call.spot.api, |kernel| kernel.spot.api);
        offer.pairing = size.map(|size| {
            let launch = api.adopt(Launch::new(GroupSize::new(size)?, grid.unit, grid.counts)?);
            let data = data.filter(|_| per_thread.is_some()).map(Extent::of_data).transpose()?;
            let per_thread = GroupSize::new(per_thread.unwrap_or(PerAxis::ONE))?.axes();
            Ok(Pairing { api, launch, data, per_thread })
        });
        offer
    }
}

/// `handled` is the group size on this axis, and the elements to a thread.
fn warnings(axis: Axis, division: Division, handled: Option<(u64, u64)>) -> Vec<Warning> {
    let Division { data, divisor, .. } = division;
    let mut warnings = Vec::new();
    match (division.rounding, division.per_thread) {
        (Some(Rounding::Down), _) if divisor > 1 => {
            warnings.push(Warning::RoundsDown { axis, data, divisor })
        }
        (Some(Rounding::PlusOne), _) => {
            warnings.push(Warning::AlwaysPlusOne { axis, data, divisor })
        }
        (_, Some(divisor)) if division.drops_tail => {
            warnings.push(Warning::RoundsDown { axis, data, divisor })
        }
        _ => {}
    }
    if let Some((size, per_thread)) = handled
        && size.saturating_mul(per_thread) != divisor
    {
        warnings.push(Warning::Disagrees { axis, divisor, size });
    }
    warnings
}

/// What Run is to open. It is told only what the code or the user has stated.
pub fn run_request(code: &str, kernel: &FoundKernel, call: Option<&FoundLaunch>) -> Request {
    let mut request = Request::new(kernel.spot.api, code);
    request.entry.clone_from(&kernel.entry);
    let values = kernel.spot.needs.iter().map(|need| (&need.name, &need.value));
    let arguments = kernel.parameters.iter().zip(call.iter().flat_map(|call| &call.arguments));
    request.values = values
        .chain(arguments)
        .filter_map(|(name, value)| Some((name.clone(), value.clone()?)))
        .collect();
    if let Some(size) = call.and_then(|call| call.spot.size) {
        request.set(&Input::GroupSize, size.join(", "));
    }
    if let Some(grid) = call.and_then(|call| call.grid) {
        request.unit = grid.unit;
        request.set(&Input::Dispatch, grid.counts.join(", "));
    }
    request
}
