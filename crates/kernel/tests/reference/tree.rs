//! A random kernel, before it is put into any language's words. Every number is a `u32`.
//!
//! Addresses and conditions never depend on memory that the kernel writes. So each thread takes the
//! same path in whatever order the threads run, and even a racy kernel has exact counts.

use threadgrid_model::Api;

/// Each thread has this many variables for indices, and as many for data.
pub const VARIABLES: usize = 2;

pub struct Kernel {
    pub api: Api,
    pub group_size: [u32; 2],
    pub groups: [u32; 2],
    pub wave: u32,
    /// The contents of a buffer that is only read, and always within its bounds.
    pub table: Vec<u32>,
    pub arrays: Vec<Array>,
    pub body: Vec<Statement>,
}

impl Kernel {
    pub fn group_threads(&self) -> u32 {
        self.group_size.iter().product()
    }

    pub fn group_count(&self) -> u32 {
        self.groups.iter().product()
    }
}

pub struct Array {
    pub name: String,
    pub memory: Memory,
    pub element: Element,
    /// One length, or two for a nested array.
    pub lengths: Vec<u32>,
    /// Only GLSL has buffers that are not.
    pub is_coherent: bool,
    /// Whether the text has a read of it, and a write, even if no thread gets there.
    pub is_read: bool,
    pub is_written: bool,
}

impl Array {
    pub fn elements(&self) -> u32 {
        self.lengths.iter().product()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Memory {
    Buffer,
    Shared,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    Scalar,
    /// In WGSL and Metal, atomics need a type that allows no plain access.
    Atomic,
    Struct,
    Vector,
}

impl Element {
    pub fn members(self) -> usize {
        match self {
            Self::Scalar | Self::Atomic => 1,
            Self::Struct => 3,
            Self::Vector => 4,
        }
    }
}

pub struct Place {
    pub array: usize,
    pub indices: Vec<Index>,
    /// None for the whole element.
    pub member: Option<usize>,
}

/// A number that is known without running any other thread.
pub enum Index {
    Constant(u32),
    LocalX,
    LocalY,
    GroupX,
    GroupY,
    /// The thread's place in its group, and in the whole launch.
    Local,
    Global,
    Variable(usize),
    /// The counter of the enclosing loop at this depth.
    Counter(usize),
    Table(Box<Index>),
    Binary(Box<Index>, Operator, Box<Index>),
}

impl Index {
    pub fn combined(self, operator: Operator, right: Self) -> Self {
        Self::Binary(Box::new(self), operator, Box::new(right))
    }

    pub fn with(self, operator: Operator, constant: u32) -> Self {
        self.combined(operator, Self::Constant(constant))
    }
}

#[derive(Clone, Copy)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Xor,
}

pub enum Condition {
    Less(Index, Index),
    Equal(Index, Index),
    Not(Box<Condition>),
    Both(Box<Condition>, Box<Condition>),
}

/// What is stored: a data variable plus an index.
pub struct Data {
    pub variable: usize,
    pub plus: Index,
}

#[derive(Clone, Copy, PartialEq)]
pub enum AtomicOperator {
    Add,
    Max,
    Xor,
}

/// The memory that a barrier or a fence names.
#[derive(Clone, Copy, PartialEq)]
pub enum Orders {
    Shared,
    Buffers,
    All,
}

pub enum Statement {
    SetIndex(usize, Index),
    /// Multiplies a data variable by 31, and adds what it reads.
    Load(usize, Place),
    Store(Place, Data),
    AddTo(Place, Data),
    Atomic(AtomicOperator, Place, Data),
    Copy {
        to: Place,
        from: Place,
    },
    If(Condition, Vec<Statement>, Vec<Statement>),
    For {
        start: Index,
        end: Index,
        step: u32,
        body: Vec<Statement>,
    },
    Break,
    Continue,
    Return,
    Barrier(Orders),
    WaveBarrier(Orders),
    Fence(Orders),
}
