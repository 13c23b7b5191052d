//! Instructions. Each acts for all the threads that are active.

use threadgrid_model::Axis;

use crate::arithmetic::{BinaryOp, Num, UnaryOp};

/// One number for each thread.
pub type Reg = u32;
/// Places in the program's tables.
pub type SiteId = usize;
pub type BarrierId = usize;
pub type OperationId = usize;
pub type NoteId = usize;
pub type Label = usize;

#[derive(Clone, Debug)]
pub enum Instruction {
    Compute(Compute),
    /// Changes a variable for the active threads only. `is_last_use` is that of `source`.
    Assign {
        variable: Reg,
        source: Reg,
        is_wide: bool,
        is_last_use: bool,
    },
    Access(Box<Access>),
    /// Fills a thread's own array with zeros.
    Clear(usize),
    Barrier(BarrierId),
    /// Something here may be a barrier on the user's GPU, so races across it are only possible.
    MayOrder(crate::finding::Doubt),
    /// Shows these registers to whoever follows a thread. A program that is judged has none.
    Note(NoteId, Vec<Reg>),
    If {
        condition: Reg,
        then: Vec<Instruction>,
        otherwise: Vec<Instruction>,
    },
    Block {
        label: Label,
        body: Vec<Instruction>,
    },
    /// Repeats until every thread has left by an `Exit`.
    Loop {
        label: Label,
        body: Vec<Instruction>,
    },
    /// Goes on after the block or loop with this label.
    Exit(Label),
}

#[derive(Clone, Copy, Debug)]
pub struct Compute {
    pub op: Op,
    pub output: Reg,
    /// The first `op.arity()` count.
    pub inputs: [Reg; 3],
    /// Set if it can overflow or divide by zero, and its result can reach an address.
    pub watch: Option<OperationId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Unary(UnaryOp, Num),
    Binary(BinaryOp, Num),
    Convert(Num, Num),
    /// The condition, the value if it holds, and the value if not.
    Select {
        is_wide: bool,
    },
    /// A copy, which starts the life of a variable.
    Declare {
        is_wide: bool,
    },
    Copy {
        is_wide: bool,
    },
    Id(IdSource),
    /// A made-up `f32` or `u32`, different for each thread. The number tells it from the others.
    Sample(Num, u32),
    Across(Across, Num),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdSource {
    Local(Axis),
    Group(Axis),
    Index,
    /// That of this very group, which may be a smaller one on the edge.
    GroupSize(Axis),
}

/// An operation among the active threads of a wave, or of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Across {
    Reduce {
        op: BinaryOp,
        is_group: bool,
    },
    /// Of the threads before this one.
    Prefix {
        op: BinaryOp,
        is_group: bool,
    },
    First,
    /// The second input is a lane. If that is missing or inactive, a thread keeps its own value.
    Shuffle,
}

impl Op {
    pub fn arity(self) -> usize {
        match self {
            Self::Id(_) | Self::Sample(..) => 0,
            Self::Binary(..) | Self::Across(Across::Shuffle, _) => 2,
            Self::Select { .. } => 3,
            Self::Unary(..)
            | Self::Convert(..)
            | Self::Declare { .. }
            | Self::Copy { .. }
            | Self::Across(..) => 1,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Access {
    pub site: SiteId,
    /// One for each of the site's indices.
    pub indices: Vec<Reg>,
    /// One for each part that is stored, or an atomic's operands.
    pub inputs: Vec<Reg>,
    /// One for each part that is loaded, or None where nothing uses that.
    pub outputs: Vec<Option<Reg>>,
}

impl Instruction {
    /// The registers that it reads itself, not counting those in its blocks.
    pub fn inputs_mut(&mut self) -> Vec<&mut Reg> {
        match self {
            Self::Compute(compute) => compute.inputs[..compute.op.arity()].iter_mut().collect(),
            Self::Assign { source, .. } => vec![source],
            Self::Access(access) => access.indices.iter_mut().chain(&mut access.inputs).collect(),
            Self::Note(_, inputs) => inputs.iter_mut().collect(),
            Self::If { condition, .. } => vec![condition],
            _ => Vec::new(),
        }
    }

    pub fn outputs_mut(&mut self) -> Vec<&mut Reg> {
        match self {
            Self::Compute(compute) => vec![&mut compute.output],
            Self::Assign { variable, .. } => vec![variable],
            Self::Access(access) => access.outputs.iter_mut().flatten().collect(),
            _ => Vec::new(),
        }
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Vec<Self>> {
        match self {
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::Block { body, .. } | Self::Loop { body, .. } => vec![body],
            _ => Vec::new(),
        }
    }
}

/// Visits every instruction in order, each before those in its blocks.
pub fn walk(block: &mut [Instruction], visit: &mut impl FnMut(&mut Instruction)) {
    for instruction in block {
        visit(instruction);
        for inner in instruction.blocks_mut() {
            walk(inner, visit);
        }
    }
}
