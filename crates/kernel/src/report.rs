//! What comes back from a request.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use threadgrid_model::{Api, Launch};

pub use threadgrid_machine::finding::Unjudged;
pub use threadgrid_machine::inputs::{Source, Space};

use crate::error::{CodeError, CodeProblem, InputProblem};
use crate::finding::{Doubt, KernelFinding, Severity};
use crate::limits::Limit;
use crate::request::{Change, Input};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunReport {
    /// None if the run did not get far enough to know the kernel's inputs.
    pub setup: Option<Setup>,
    pub outcome: RunOutcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunOutcome {
    Unreadable(CodeError),
    BadInput(Input, InputProblem),
    /// The `#if` on this line cannot be decided without values for these macros.
    Needs {
        line: u32,
        names: Vec<String>,
    },
    /// `smaller` is a run within the limit, whose sizes leave the same remainders.
    Refused {
        limit: Limit,
        smaller: Option<Change>,
    },
    /// A loop was stopped. With a `doubt`, it may well end on the user's own inputs.
    EndlessLoop {
        line: u32,
        doubt: Option<Doubt>,
    },
    /// The worst finding comes first.
    Ran {
        findings: Vec<KernelFinding>,
        unjudged: Vec<Unjudged>,
    },
}

/// The kernel's inputs, as the run took them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub entries: Vec<String>,
    pub entry: String,
    pub entry_line: u32,
    /// Files that the code includes, and that are not open.
    pub missing_files: Vec<String>,
    pub launch: Launch,
    pub group_size_source: Source,
    pub dispatch_source: Source,
    /// Those that decide an address or a branch come first.
    pub values: Vec<ValueInput>,
    /// The buffers, textures and shared arrays that the entry point uses.
    pub resources: Vec<ResourceInfo>,
    pub uses_waves: bool,
    /// Whether the code asks for one wave size.
    pub states_wave: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueInput {
    pub name: String,
    /// In the form that a request takes: `40, 24`.
    pub text: String,
    /// `Assumed` if any component is.
    pub source: Source,
    /// Whether it decides an address or a branch.
    pub is_decisive: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResourceInfo {
    /// Pictures name it by this, as two functions may each have an array of one name.
    pub id: usize,
    pub name: String,
    pub space: Space,
    /// One to three sizes, and who gave them. The user cannot change those from the code.
    pub size: Option<(Vec<u64>, Source)>,
    /// Without a size: the lowest and highest index that was touched, on each axis.
    pub touched: Vec<(u64, u64)>,
    /// Without a size: likely ones, in the form that a request takes.
    pub likely_sizes: Vec<String>,
    pub is_read: bool,
    pub is_written: bool,
}

/// A change that was run, and removed the finding without bringing another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    /// Its place among the report's findings.
    pub finding: usize,
    /// At least one, and at most three. Lines are those of the text before the change.
    pub steps: Vec<RepairStep>,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RepairStep {
    /// A barrier, or a guard that returns.
    Insert {
        code: String,
        before_line: u32,
    },
    /// The statement on this line goes inside `if (condition)`.
    Guard {
        condition: String,
        line: u32,
    },
    Replace {
        old: String,
        new: String,
        line: u32,
    },
    Launch(Launch),
}

/// The names are those of `data-state`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
pub enum RunState {
    Needs,
    Unreadable,
    Stopped,
    Fault,
    Caution,
    Partial,
    Clean,
}

impl RunReport {
    /// The worst comes first.
    pub fn findings(&self) -> &[KernelFinding] {
        match &self.outcome {
            RunOutcome::Ran { findings, .. } => findings,
            _ => &[],
        }
    }
}

impl RunOutcome {
    /// The code's language, if that is not the one that it was read in.
    pub fn other_language(&self) -> Option<Api> {
        match self {
            Self::Unreadable(CodeError { problem: CodeProblem::OtherLanguage(api), .. }) => {
                Some(*api)
            }
            _ => None,
        }
    }

    pub fn state(&self) -> RunState {
        match self {
            Self::Unreadable(_) => RunState::Unreadable,
            Self::BadInput(..) | Self::Needs { .. } => RunState::Needs,
            Self::Refused { .. } | Self::EndlessLoop { .. } => RunState::Stopped,
            Self::Ran { findings, unjudged } => {
                match findings.iter().map(|finding| finding.level).max() {
                    Some(Severity::Fault) => RunState::Fault,
                    Some(Severity::Caution) => RunState::Caution,
                    None if unjudged.is_empty() => RunState::Clean,
                    Some(Severity::Possible) | None => RunState::Partial,
                }
            }
        }
    }
}
