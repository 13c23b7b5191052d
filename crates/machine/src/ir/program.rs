//! A whole kernel, ready to run.

use std::collections::BTreeMap;
use std::rc::Rc;

use threadgrid_model::{Axis, IdKind, PerAxis};

use super::instruction::{Instruction, Label, Reg};
use super::origins::Origins;
use super::resource::{Resource, ResourceId, Site};
use super::span::Span;
use crate::arithmetic::{BinaryOp, Num};
use crate::inputs::{Source, Space};
use crate::number::Number;
use crate::scalar::Scalar;

/// The block that a `return` from the kernel itself leaves.
pub const KERNEL_LABEL: Label = 0;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub body: Vec<Instruction>,
    pub registers: usize,
    pub constants: Vec<Constant>,
    pub labels: Vec<LabelInfo>,
    pub resources: Vec<Resource>,
    pub sites: Vec<Site>,
    pub barriers: Vec<Barrier>,
    pub operations: Vec<Operation>,
    pub notes: Vec<Note>,
    pub outline: Outline,
    pub interface: Interface,
}

impl Program {
    pub fn sites_of(&self, resource: ResourceId) -> impl Iterator<Item = &Site> + Clone {
        self.sites.iter().filter(move |site| site.resource == resource)
    }

    /// Whether a group's threads have anything to do with each other.
    pub fn cooperates(&self) -> bool {
        let is_shared = |site: &Site| {
            site.is_group_scoped || self.resources[site.resource].space == Space::Shared
        };
        self.interface.uses_waves || !self.barriers.is_empty() || self.sites.iter().any(is_shared)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Constant {
    pub reg: Reg,
    pub bits: u64,
    pub is_wide: bool,
    pub origins: Origins,
}

#[derive(Clone, Copy, Debug)]
pub struct LabelInfo {
    pub line: u32,
    /// Whether it is a loop that has no way out at all.
    pub is_closed: bool,
    /// Those of the conditions for leaving it.
    pub origins: Origins,
}

#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    pub waits: Waits,
    pub orders: Orders,
    pub span: Span,
    pub statement: Option<usize>,
    pub origins: Origins,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waits {
    Nobody,
    Wave,
    Group,
}

/// The kinds of memory that a barrier orders, with the bits that dialect/common.txt names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orders(pub u8);

impl Orders {
    pub const ALL: Self = Self(7);
    pub const SPACES: [Space; 3] = [Space::Shared, Space::Buffer, Space::Texture];

    /// The place of a kind of memory in [`Self::SPACES`].
    pub fn class(space: Space) -> usize {
        Self::SPACES.iter().position(|&listed| listed == space).unwrap_or(0)
    }

    pub fn has(self, class: usize) -> bool {
        self.0 & (1 << class) != 0
    }

    pub fn reaches_other_groups(self) -> bool {
        self.0 & 8 != 0
    }
}

/// An integer operation that can overflow or divide by zero.
#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub op: BinaryOp,
    /// As the code writes it.
    pub sign: &'static str,
    pub num: Num,
    pub line: u32,
    pub origins: Origins,
}

/// Something to show beside a line, if the followed thread gets there.
#[derive(Clone, Debug)]
pub struct Note {
    pub span: Span,
    pub kind: NoteKind,
}

#[derive(Clone, Debug)]
pub enum NoteKind {
    /// A simple one has no statement inside it.
    Statement {
        is_simple: bool,
    },
    /// With a register for each component.
    Value {
        name: String,
        scalar: Scalar,
        id: Option<IdKind>,
    },
    Condition,
    /// The conditions of an `if`, a loop or a `switch`, for counting the waves that it splits.
    Branch,
    /// The start of a loop's body.
    Turn,
}

/// As much of the text's structure as a repair needs.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub statements: Vec<Statement>,
    pub global_ids: Vec<GlobalIdName>,
}

/// What the kernel calls its global ID on one axis: `id.x`, `row`.
#[derive(Clone, Debug)]
pub struct GlobalIdName {
    pub axis: Axis,
    pub text: String,
    pub scalar: Scalar,
    /// The one that declares it, unless it is there from the start.
    pub statement: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub span: Span,
    /// The one around it, or the one that calls its function.
    pub parent: Option<usize>,
    /// Whether another statement can be put before it, without new braces.
    pub is_in_block: bool,
    pub is_in_kernel: bool,
    pub is_declaration: bool,
    /// That of an `if` or a loop.
    pub condition: Option<Span>,
}

/// What the kernel wants from its host.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    pub group_size: Option<PerAxis<i128>>,
    pub values: Vec<ValueUse>,
    /// Each type parameter of the kernel, with its type and who chose that.
    pub types: Vec<(Rc<str>, String, Source)>,
    /// The values that decide an address or a branch.
    pub decisive: Origins,
    /// The axes on which it uses the ID in the group, and the group's ID.
    pub local_axes: PerAxis<bool>,
    pub group_axes: PerAxis<bool>,
    pub uses_waves: bool,
    /// The wave size, if the code asks for one.
    pub wave: Option<u32>,
    /// The lines on which each is called.
    pub undefined_functions: BTreeMap<Rc<str>, Vec<u32>>,
}

#[derive(Clone, Debug)]
pub struct ValueUse {
    pub name: String,
    pub scalar: Scalar,
    pub components: Vec<ValueComponent>,
    /// Whether the code says how many components it has.
    pub is_declared: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct ValueComponent {
    pub number: Number,
    pub source: Source,
    pub role: ValueRole,
}

/// What the code does with a value, as a hint for proposing one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueRole {
    Other,
    ArrayLength,
    GroupSize(Axis),
    /// The global ID on this axis is compared with it.
    Limit(Axis),
}
