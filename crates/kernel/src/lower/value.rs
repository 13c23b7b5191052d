//! What an expression stands for while it is lowered.

use std::rc::Rc;

use super::facts::Key;
use crate::finding::Doubt;
use crate::ir::{Reg, ResourceId, SiteIndex};
use crate::scalar::Scalar;
use crate::syntax::token::{Name, Span};
use crate::types::{Numeric, StructType, Type};

#[derive(Clone, Debug)]
pub enum Value {
    Void,
    /// It comes from something that the text does not define. As a number, it is a sample.
    Unknown,
    /// A matrix has its vectors one after another.
    Numbers(Numeric, Vec<Reg>),
    /// An array or a struct.
    Aggregate(Type, Vec<Value>),
    /// Values in braces, each perhaps with a field's name, until their type is known.
    List(Vec<(Option<Name>, Value)>),
    /// A buffer or a texture.
    Handle(ResourceId),
    /// A variable for one, before it is known which. The key is set once it can be assigned to.
    Unbound(Type, Option<Key>),
    Pointer(Pointer),
    /// A pointer to exactly this. It becomes a `Pointer` if it is moved or cast.
    Reference(Box<Place>),
}

#[derive(Clone, Debug)]
pub struct Pointer {
    pub pointee: Type,
    /// The resources that it may point into, and the register that says which one it does.
    pub targets: Vec<ResourceId>,
    pub selector: Reg,
    /// From the resource's start, in steps of `unit` bytes. With a unit of 0, it is 0.
    pub offset: Reg,
    pub offset_type: Scalar,
    pub unit: u32,
    /// Set if it is a variable.
    pub slot: Option<Key>,
    /// Whether it has been cast to or from a type whose size is unknown.
    pub is_vague: bool,
}

/// The selector of a null pointer.
pub const NOWHERE: u64 = u32::MAX as u64;

/// Where a value is, so that it can be read, written or narrowed down.
#[derive(Clone, Debug)]
pub enum Place {
    /// In registers. Without an owner, it is a mere result.
    Held(Value, Option<Owner>),
    Memory(Located),
    /// A value that the host sets. It is asked for only once it is read.
    Host {
        name: String,
        ty: Type,
        default: Option<Value>,
        owner: Option<Owner>,
    },
    /// A struct from the host, each of whose members is a place of its own.
    Members(Rc<StructType>, Vec<Place>),
}

/// The declaration that a place is a part of.
#[derive(Clone, Debug)]
pub struct Owner {
    pub key: Key,
    pub name: Name,
    /// Whether its registers can be assigned to in this pass.
    pub is_variable: bool,
    pub is_const: bool,
}

#[derive(Clone, Debug)]
pub struct Located {
    pub ty: Type,
    /// If only these components of it are meant.
    pub components: Option<Vec<usize>>,
    /// The vector that it is a component of, if the last index picks one.
    pub vector: Option<Numeric>,
    pub targets: Vec<ResourceId>,
    /// Needed where there are several targets.
    pub selector: Reg,
    pub indices: Vec<(Reg, SiteIndex)>,
    pub offset: u32,
    /// The members named since the last index.
    pub path: String,
    /// Set if the address is only roughly known, as in an element whose type is not defined.
    pub doubt: Option<Doubt>,
    /// That of the pointer's type, if it is reached through one.
    pub alignment: u32,
    pub is_confined: bool,
    pub span: Span,
}

impl Value {
    pub fn scalar(scalar: Scalar, reg: Reg) -> Self {
        Self::Numbers(Numeric::single(scalar), vec![reg])
    }

    pub fn vector(scalar: Scalar, regs: Vec<Reg>) -> Self {
        Self::Numbers(Numeric::vector(scalar, regs.len() as u8), regs)
    }

    /// Its numbers, in order. None if it holds anything else.
    pub fn flattened(&self) -> Option<Vec<(Scalar, Reg)>> {
        let all = |parts: &mut dyn Iterator<Item = &Self>| {
            parts.map(Self::flattened).collect::<Option<Vec<_>>>().map(|parts| parts.concat())
        };
        match self {
            Self::Numbers(numeric, regs) => {
                Some(regs.iter().map(|&reg| (numeric.scalar, reg)).collect())
            }
            Self::Aggregate(_, parts) => all(&mut parts.iter()),
            Self::List(items) => all(&mut items.iter().map(|(_, item)| item)),
            _ => None,
        }
    }
}

impl From<Value> for Place {
    fn from(value: Value) -> Self {
        Self::Held(value, None)
    }
}

impl Place {
    pub fn owner(&self) -> Option<&Owner> {
        match self {
            Self::Held(_, owner) | Self::Host { owner, .. } => owner.as_ref(),
            Self::Members(_, members) => members.iter().find_map(Self::owner),
            Self::Memory(_) => None,
        }
    }
}

impl Located {
    /// The whole of a resource.
    pub fn at(resource: ResourceId, ty: Type, span: Span) -> Self {
        Self {
            ty,
            components: None,
            vector: None,
            targets: vec![resource],
            selector: 0,
            indices: Vec::new(),
            offset: 0,
            path: String::new(),
            doubt: None,
            alignment: 1,
            is_confined: false,
            span,
        }
    }

    /// The type of what is meant, after any choice of components.
    pub fn narrowed_type(&self) -> Type {
        match (&self.ty, &self.components) {
            (Type::Numeric(whole), Some(chosen)) => {
                Type::Numeric(Numeric::vector(whole.scalar, chosen.len() as u8))
            }
            _ => self.ty.clone(),
        }
    }
}
