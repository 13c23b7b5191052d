//! Memory, and the places in the code that touch it.

use threadgrid_model::format::{joined, tuple};
use threadgrid_model::{Axis, unflatten, xyz};

use super::origins::Origins;
use super::span::Span;
use crate::arithmetic::{BinaryOp, Num};
use crate::finding::AccessKind;
use crate::inputs::Space;
use crate::scalar::Scalar;

pub type ResourceId = usize;

#[derive(Clone, Debug)]
pub struct Resource {
    pub name: String,
    pub space: Space,
    pub role: ResourceRole,
    pub element_bytes: u32,
    /// The scalars of one element, with their offsets.
    pub scalars: Vec<(u32, Scalar)>,
    pub shape: Shape,
    /// Whether a barrier can order its accesses.
    pub is_coherent: bool,
    /// Whether it is in constant memory, which has a cache and rules of its own.
    pub is_constant: bool,
    /// Whether the kernel asks for its size.
    pub is_measured: bool,
    /// Whether it is handed to a function that the text does not define.
    pub escapes: bool,
    /// Whether the text uses it without declaring it, so that even its kind is a guess.
    pub is_guessed: bool,
    /// Set if it is a smaller level of a texture: that texture, and the level.
    pub mip: Option<Mip>,
    /// The bits of its first scalars, where the code or the user states them.
    pub first: Vec<u64>,
    /// Those of `first`, and those of the rest of its contents at the start.
    pub first_origins: Origins,
    pub rest_origins: Origins,
}

#[derive(Clone, Debug)]
pub struct Mip {
    pub texture: String,
    pub level: u32,
    /// The axes that are halved. That of the layers is not.
    pub axes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceRole {
    Ordinary,
    /// Only as much is written as there is to append.
    Appended,
    /// The hidden counter of an append buffer.
    Counter,
    /// An array of constants, which all threads share.
    Table,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The lengths that the code states, outermost first. A lone variable has none.
    Fixed(Vec<u32>),
    /// The host decides its size on this many axes.
    Open(usize),
}

impl Resource {
    /// Whether the host binds it.
    pub fn is_bound(&self) -> bool {
        matches!(self.space, Space::Buffer | Space::Texture) && self.role != ResourceRole::Counter
    }

    /// Whether the page lists it, and draws it.
    pub fn is_pictured(&self) -> bool {
        self.space != Space::Local && self.role != ResourceRole::Counter
    }

    /// Whether each thread has a copy of its own.
    pub fn is_private(&self) -> bool {
        self.space == Space::Local && self.role != ResourceRole::Table
    }

    /// `Tile[3][1]` or `Result[(17, 11)]`. `size` is a texture's.
    pub fn element_name(&self, element: u64, size: &[u64]) -> String {
        let name = &self.name;
        match (&self.shape, size) {
            (Shape::Fixed(lengths), _) if lengths.is_empty() => name.clone(),
            (Shape::Fixed(lengths), _) => {
                let mut rest = element;
                let mut indices = Vec::new();
                for &length in lengths.iter().rev() {
                    indices.insert(0, rest % u64::from(length));
                    rest /= u64::from(length);
                }
                format!("{name}[{}]", joined(&indices, "]["))
            }
            (&Shape::Open(rank), &[width, height, ..]) if rank > 1 => {
                let place = unflatten(element, xyz(width, height, 1));
                format!("{name}[{}]", tuple(&place.leading(rank)))
            }
            (Shape::Open(_), _) => format!("{name}[{element}]"),
        }
    }
}

/// One place in the code that touches one resource.
#[derive(Clone, Debug)]
pub struct Site {
    pub resource: ResourceId,
    pub action: SiteAction,
    /// The address is `offset`, plus each index times its stride.
    pub indices: Vec<SiteIndex>,
    pub offset: u32,
    /// The scalars that it loads or stores, from the address on.
    pub parts: Vec<(u32, Scalar)>,
    /// Set if it stores to a vector's component, and may touch them all: the vector's bytes. The
    /// vector is aligned to the next power of two.
    pub spill: Option<u32>,
    /// What its first index, in bytes, has to be a multiple of.
    pub alignment: u32,
    /// What a compiler can take its address to be a multiple of.
    pub type_alignment: u32,
    /// Whether a sampler keeps it in bounds.
    pub is_confined: bool,
    /// Whether it is an atomic only as far as its own group can tell.
    pub is_group_scoped: bool,
    pub span: Span,
    pub statement: Option<usize>,
    /// Those of its address, and of the conditions around it.
    pub address_origins: Origins,
    pub guard_origins: Origins,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteAction {
    Load,
    Store,
    Atomic(AtomicOp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicOp {
    Apply(BinaryOp),
    Load,
    Store,
    Exchange,
    /// The new value, then the expected one.
    CompareExchange,
    /// CUDA's, which wrap around at their operand.
    Increment,
    Decrement,
}

#[derive(Clone, Debug)]
pub struct SiteIndex {
    pub num: Num,
    /// In bytes. A texture's follow from its size.
    pub stride: u32,
    pub bound: Bound,
    /// The members that are written before its bracket: `.weights`.
    pub path: String,
    /// Where the code writes it, if it does.
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Length(u32),
    Axis(Axis),
    /// The end of the resource, for something that reaches this many bytes from its address.
    End(u32),
}

impl Site {
    pub fn origins(&self) -> Origins {
        self.address_origins | self.guard_origins
    }

    pub fn kind(&self) -> AccessKind {
        match self.action {
            SiteAction::Load => AccessKind::Read,
            SiteAction::Store => AccessKind::Write,
            SiteAction::Atomic(_) => AccessKind::Atomic,
        }
    }

    pub fn reads(&self) -> bool {
        !matches!(self.action, SiteAction::Store | SiteAction::Atomic(AtomicOp::Store))
    }

    pub fn writes(&self) -> bool {
        !matches!(self.action, SiteAction::Load | SiteAction::Atomic(AtomicOp::Load))
    }
}

pub fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
