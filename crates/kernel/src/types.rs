//! The types of a kernel's values, whatever its language.

use std::rc::Rc;

use crate::scalar::Scalar;
use crate::syntax::ast::Struct;
use crate::syntax::token::Name;

/// A scalar, a vector or a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numeric {
    pub scalar: Scalar,
    /// Components in a vector.
    pub length: u8,
    /// How many vectors a matrix has: rows in HLSL, columns elsewhere. Otherwise 1.
    pub vectors: u8,
    /// Whether it lies in memory without padding, as Metal's `packed_float3` does.
    pub is_packed: bool,
}

impl Numeric {
    pub const fn vector(scalar: Scalar, length: u8) -> Self {
        Self { scalar, length, vectors: 1, is_packed: false }
    }

    pub const fn single(scalar: Scalar) -> Self {
        Self::vector(scalar, 1)
    }

    pub fn of(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }

    pub fn count(self) -> usize {
        usize::from(self.length) * usize::from(self.vectors)
    }

    pub fn is_matrix(self) -> bool {
        self.vectors > 1
    }

    /// What indexing it gives, and how many of those it has.
    pub fn part(self) -> (Self, u32) {
        if self.is_matrix() {
            (Self { vectors: 1, ..self }, self.vectors.into())
        } else {
            (Self::single(self.scalar), self.length.into())
        }
    }
}

#[derive(Clone, Debug)]
pub enum Type {
    Void,
    Numeric(Numeric),
    /// Without a length, it is as long as its buffer or its initial value.
    Array(Rc<Type>, Option<u32>),
    Struct(Rc<StructType>),
    Pointer(Rc<Type>),
    Buffer(BufferKind, Rc<Type>),
    Texture(TextureType),
    /// Its value is a `uint` of flags, which dialect/common.txt lists.
    Sampler,
    /// `auto`, or a name that the text does not define.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferKind {
    Indexed,
    /// Its methods take byte addresses.
    Raw,
    Append,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureType {
    /// Its axes, the layer included. None until a use shows them, as with CUDA's objects.
    pub rank: Option<u8>,
    pub is_layered: bool,
    /// None until a use shows it.
    pub texel: Option<Numeric>,
}

#[derive(Debug)]
pub struct StructType {
    pub definition: Rc<Struct>,
    /// What its template's parameters stand for.
    pub arguments: Vec<(Name, TemplateValue)>,
    pub fields: Vec<Field>,
    pub layout: Layout,
    /// How many values it holds, and how deeply. Both are limited.
    pub leaves: u64,
    pub depth: u64,
    pub holds_pointers: bool,
}

#[derive(Clone, Debug)]
pub enum TemplateValue {
    Type(Type),
    /// The register of a constant.
    Number(Scalar, u32),
}

#[derive(Debug)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
    pub offset: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// A multiple of `align`, but for a vector of three under [`Packing::Aligned`].
    pub bytes: u64,
    pub align: u64,
}

impl Layout {
    /// From one element of an array to the next.
    pub fn stride(self) -> u64 {
        self.bytes.next_multiple_of(self.align).max(1)
    }
}

/// How a language lays out vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Tight,
    /// Those of two and four are aligned to their size, and those of three are tight.
    Cuda,
    /// One of three is aligned like one of four, and a scalar may follow in its gap.
    Aligned,
    /// One of three takes the room of four.
    Padded,
}

impl Type {
    pub const fn scalar(scalar: Scalar) -> Self {
        Self::Numeric(Numeric::single(scalar))
    }

    /// Saturates far above any limit, so that sums of these cannot overflow.
    pub fn layout(&self, packing: Packing) -> Layout {
        match self {
            Self::Numeric(numeric) if numeric.is_matrix() => {
                let vector = Self::Numeric(numeric.part().0).layout(packing);
                Layout { bytes: vector.stride() * u64::from(numeric.vectors), ..vector }
            }
            Self::Numeric(numeric) => {
                let scalar = u64::from(numeric.scalar.bytes());
                let bytes = scalar * u64::from(numeric.length);
                let rounded = bytes.next_power_of_two();
                match packing {
                    _ if numeric.is_packed => Layout { bytes, align: scalar },
                    Packing::Tight => Layout { bytes, align: scalar },
                    Packing::Cuda if numeric.length == 3 => Layout { bytes, align: scalar },
                    Packing::Cuda | Packing::Aligned => Layout { bytes, align: rounded },
                    Packing::Padded => Layout { bytes: rounded, align: rounded },
                }
            }
            Self::Array(element, length) => {
                let element = element.layout(packing);
                let bytes = element.stride().saturating_mul(length.unwrap_or(0).into());
                Layout { bytes: bytes.min(1 << 40), ..element }
            }
            Self::Struct(definition) => definition.layout,
            Self::Pointer(_) | Self::Buffer(..) | Self::Texture(_) => Layout { bytes: 8, align: 8 },
            Self::Void => Layout { bytes: 1, align: 1 },
            Self::Sampler | Self::Unknown => Layout { bytes: 4, align: 4 },
        }
    }

    /// How many scalars, pointers and the like it holds.
    pub fn leaves(&self) -> u64 {
        match self {
            Self::Numeric(numeric) => numeric.count() as u64,
            Self::Array(element, length) => {
                element.leaves().saturating_mul(length.unwrap_or(1).into())
            }
            Self::Struct(definition) => definition.leaves.max(1),
            _ => 1,
        }
    }

    /// Whether it has anything in it that cannot be put into memory.
    pub fn holds_pointers(&self) -> bool {
        match self {
            Self::Pointer(_) | Self::Buffer(..) | Self::Texture(_) => true,
            Self::Array(element, _) => element.holds_pointers(),
            Self::Struct(definition) => definition.holds_pointers,
            _ => false,
        }
    }

    pub fn depth(&self) -> u64 {
        match self {
            Self::Array(inner, _) | Self::Pointer(inner) | Self::Buffer(_, inner) => {
                inner.depth() + 1
            }
            Self::Struct(definition) => definition.depth,
            _ => 0,
        }
    }

    /// The lengths of nested arrays, outermost first, and what the innermost holds.
    pub fn dimensions(&self) -> (Vec<u32>, &Self) {
        let mut lengths = Vec::new();
        let mut element = self;
        while let Self::Array(inner, Some(length)) = element {
            lengths.push(*length);
            element = inner;
        }
        (lengths, element)
    }

    /// Each scalar with its place, in order. What is no number counts as a float.
    pub fn scalars(&self, packing: Packing, start: u64, all: &mut Vec<(u32, Scalar)>) {
        match self {
            Self::Numeric(numeric) if numeric.count() == 1 => {
                all.push((start as u32, numeric.scalar))
            }
            Self::Numeric(numeric) => {
                let (part, count) = numeric.part();
                Self::Array(Rc::new(Self::Numeric(part)), Some(count)).scalars(packing, start, all);
            }
            Self::Array(element, length) => {
                let stride = element.layout(packing).stride();
                for index in 0..u64::from(length.unwrap_or(0)) {
                    element.scalars(packing, start + index * stride, all);
                }
            }
            Self::Struct(definition) => {
                for field in &definition.fields {
                    field.ty.scalars(packing, start + field.offset, all);
                }
            }
            Self::Void => all.push((start as u32, Scalar::U8)),
            _ => all.push((start as u32, Scalar::F32)),
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Numeric(a), Self::Numeric(b)) => {
                (a.scalar, a.length, a.vectors) == (b.scalar, b.length, b.vectors)
            }
            (Self::Array(a, m), Self::Array(b, n)) => m == n && a.is_same(b),
            (Self::Struct(a), Self::Struct(b)) => a.definition.id == b.definition.id,
            (Self::Pointer(a), Self::Pointer(b)) | (Self::Buffer(_, a), Self::Buffer(_, b)) => {
                a.is_same(b)
            }
            (Self::Texture(a), Self::Texture(b)) => a == b,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}
