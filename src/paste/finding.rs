//! What was found, and how a shader and a host call go together.

use crate::model::launch::Unit;
use crate::model::{Api, Axis, Extent, GroupSize, Launch, PerAxis, SizeError, sizing};
use crate::syntax::constant::{Division, Rounding};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axes {
    pub values: [u64; 3],
    /// The division that gave each value, where one did.
    pub divisions: [Option<Division>; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub unit: Unit,
    pub axes: Axes,
}

/// A name that the user has to give, or may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    pub name: String,
    /// The values that the text offers for it. A default has exactly one.
    pub choices: Vec<String>,
    pub is_default: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// With the piece of code that could not be read.
    Unreadable(String),
    DivisionByZero,
    /// Negative, fractional, or too large for any API.
    NotASize,
    TooComplex,
    /// The counts come from a buffer, at run time.
    Indirect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub line: usize,
    pub source: String,
    pub api: Api,
    /// Set for a shader's entry point, where the text names it.
    pub kernel: Option<String>,
    pub is_launch: bool,
    pub size: Option<[u64; 3]>,
    pub grid: Option<Grid>,
    /// The `#if` that it sits under, if the text does not decide that.
    pub condition: Option<String>,
    pub needs: Vec<Need>,
    pub trouble: Option<Trouble>,
    /// Known even while a name is still missing.
    pub rounds_down: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    RoundsDown(Axis, Division),
    AlwaysPlusOne(Axis, Division),
    /// The host divides by something other than the shader's group size.
    Disagrees {
        axis: Axis,
        divisor: u64,
        size: u64,
    },
}

impl Finding {
    pub fn is_resolved(&self) -> bool {
        self.trouble.is_none() && self.needs.iter().all(|need| need.is_default)
    }

    /// The groups launched, where the text is enough to tell.
    pub fn groups(&self) -> Option<[u64; 3]> {
        let grid = self.grid?;
        match grid.unit {
            Unit::Groups => Some(grid.axes.values),
            Unit::Threads => Some(
                sizing::groups_for(
                    Extent(grid.axes.values.into()),
                    GroupSize::new(self.size?.into()).ok()?,
                )
                .to_array(),
            ),
        }
    }

    /// The size of the data, where the launch gives it away on every axis that it uses.
    pub fn data(&self) -> Option<Extent> {
        let Axes { values, divisions } = self.grid?.axes;
        let is_told = |axis: usize| divisions[axis].is_some() || values[axis] == 1;
        let told = |axis: usize| {
            divisions[axis].map_or(1, |division| u64::try_from(division.data).unwrap_or(0))
        };
        let reveals = divisions.iter().any(Option::is_some) && (0..3).all(is_told);
        Extent::of_data(PerAxis::from_fn(|axis| told(axis as usize))).ok().filter(|_| reveals)
    }

    /// `size` is that of the shader that it is paired with.
    pub fn warnings(&self, size: Option<[u64; 3]>) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for (axis, division) in
            Axis::ALL.into_iter().zip(self.grid.map_or([None; 3], |grid| grid.axes.divisions))
        {
            let Some(division) = division else { continue };
            match division.rounding {
                Rounding::Down | Rounding::Pending if division.divisor > 1 => {
                    warnings.push(Warning::RoundsDown(axis, division))
                }
                Rounding::PlusOne => warnings.push(Warning::AlwaysPlusOne(axis, division)),
                _ => {}
            }
            let size = self.size.or(size).map(|size| size[axis as usize]);
            // A depth of 1 takes one group whatever it is divided by.
            if let (Some(size), Ok(divisor)) = (size, u64::try_from(division.divisor))
                && size != divisor
                && division.data > 1
            {
                warnings.push(Warning::Disagrees { axis, divisor, size });
            }
        }
        warnings
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub api: Api,
    pub launch: Launch,
    pub data: Option<Extent>,
}

/// Applies a shader, a host call or both. What they leave unsaid stays as in `current`.
pub fn pair(
    current: &Launch,
    shader: Option<&Finding>,
    host: Option<&Finding>,
) -> Option<Result<Pairing, SizeError>> {
    let size = host.and_then(|host| host.size).or(shader.and_then(|shader| shader.size));
    let grid = host.and_then(|host| host.grid);
    // The shader's language gives the names, except where the host's call counts threads.
    let api = host
        .filter(|_| grid.is_some_and(|grid| grid.unit == Unit::Threads))
        .or(shader)
        .or(host)?
        .api;
    let (unit, arguments) = grid
        .map_or((Unit::Groups, current.groups().0), |grid| (grid.unit, grid.axes.values.into()));
    let launch = size
        .map_or(Ok(current.size()), |size| GroupSize::new(size.into()))
        .and_then(|size| Launch::new(size, unit, arguments));
    Some(launch.map(|launch| Pairing {
        api,
        launch: api.adopt(launch),
        data: host.and_then(Finding::data),
    }))
}
