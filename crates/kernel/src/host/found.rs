//! What is found in pasted code.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use threadgrid_model::launch::Unit;
use threadgrid_model::{Api, PerAxis};

use crate::error::{CodeError, InputProblem};
use crate::limits::Limit;

/// Kernels and launches together.
pub const MOST_FOUND: usize = 200;
const LONGEST_SOURCE: usize = 600;

/// One to three numbers for each name that the user has filled in.
pub type Answers = BTreeMap<String, Vec<u64>>;

/// Why a text was not read at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    Limit(Limit),
    TooMany,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub kernels: Vec<FoundKernel>,
    pub launches: Vec<FoundLaunch>,
}

/// What a kernel and a launch both have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub line: u32,
    pub source: String,
    pub api: Api,
    /// The group size, if it states one and that is resolved.
    pub size: Option<PerAxis>,
    pub needs: Vec<Need>,
    pub trouble: Option<Trouble>,
}

impl Spot {
    pub fn is_resolved(&self) -> bool {
        self.trouble.is_none() && self.needs.iter().all(|need| need.value.is_some())
    }
}

/// The whole lines that hold these bytes, cut short if they are minified.
pub(super) fn source_lines(code: &str, start: u32, end: u32) -> String {
    let start = code.floor_char_boundary(start as usize);
    let end = code.floor_char_boundary(end as usize).max(start);
    let earliest = code.ceil_char_boundary(start.saturating_sub(LONGEST_SOURCE / 4));
    let first = code[earliest..start].rfind(['\n', '\r']).map_or(earliest, |at| earliest + at + 1);
    let latest = code.floor_char_boundary(first + LONGEST_SOURCE);
    let end = end.min(latest);
    let last = code[end..latest].find(['\n', '\r']).map_or(latest, |at| end + at);
    code[first..last].trim().to_owned()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FoundKernel {
    pub spot: Spot,
    /// As Run names it. None for a group size with no function after it.
    pub entry: Option<String>,
    pub parameters: Vec<String>,
    /// Whether the group size is the kernel's to state, and not the host's.
    pub states_size: bool,
    /// Whether it holds only under an `#if` that the text does not decide.
    pub is_conditional: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FoundLaunch {
    pub spot: Spot,
    pub kernel: Option<KernelChoice>,
    pub grid: Option<Grid>,
    /// The code of an offset that shifts the IDs.
    pub offset: Option<String>,
    /// The kernel's own arguments, where they are certain.
    pub arguments: Vec<Option<String>>,
    /// Known even while a name is still missing.
    pub rounds_down: bool,
}

/// How a call says which kernel it launches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KernelChoice {
    Named(String),
    /// Unity's, in the order of the `#pragma kernel` lines.
    Numbered(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    pub unit: Unit,
    pub counts: PerAxis,
    pub divisions: PerAxis<Option<Division>>,
}

/// Data divided into groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Division {
    pub data: u64,
    pub divisor: u64,
    /// None if its shape does not tell.
    pub rounding: Option<Rounding>,
    /// The elements to a thread that its shape suggests: 4 in `n / (threads * 4)` or `n / 4 / threads`.
    pub per_thread: Option<u64>,
    /// Whether the data is first divided by that, and loses a remainder there.
    pub drops_tail: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rounding {
    Down,
    Up,
    /// Rounded down, then one added whether needed or not.
    PlusOne,
}

/// A name that the user has to give, or may change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Need {
    pub name: String,
    /// The user's answer, or else a default from the text.
    pub value: Option<String>,
    /// What the text offers for it.
    pub choices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trouble {
    /// With the piece of code that could not be read.
    Unreadable(String),
    /// What the front end says about a kernel.
    Kernel(CodeError),
    DivisionByZero,
    TooLarge,
    /// Negative or fractional.
    NotASize,
    TooComplex,
    /// The counts come from a buffer, at run time.
    Indirect,
    /// Unreal spreads the groups over y and z, past a limit that depends on the device.
    Wrapped,
}

impl From<InputProblem> for Trouble {
    fn from(problem: InputProblem) -> Self {
        match problem {
            InputProblem::ZeroDivisor => Self::DivisionByZero,
            InputProblem::OutOfRange(_) => Self::TooLarge,
            _ => Self::Unreadable(String::new()),
        }
    }
}
