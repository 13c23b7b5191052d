//! Expressions, each with the place that it came from.

use super::token::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Expr<'a> {
    pub node: Node<'a>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Node<'a> {
    /// As written: what it is worth depends on the language.
    Number(&'a str),
    Name(&'a str),
    Unary(Unary, Box<Expr<'a>>),
    Binary(Binary, Box<[Expr<'a>; 2]>),
    /// `condition ? yes : no`
    Choice(Box<[Expr<'a>; 3]>),
    /// `base.name` or `base->name`
    Member(Box<Expr<'a>>, &'a str),
    /// `base::name`
    Scoped(Box<Expr<'a>>, &'a str),
    Index(Box<[Expr<'a>; 2]>),
    /// Casts are calls of their type.
    Call(Box<Expr<'a>>, Vec<Argument<'a>>),
    /// `{1, 2}`, `[1, 2]` or `(1, 2)`
    List(Vec<Argument<'a>>),
    /// `${...}` in a JavaScript template.
    Interpolated(Box<Expr<'a>>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument<'a> {
    /// The `width` of `width: 8` or `width = 8`.
    pub label: Option<&'a str>,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Invert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
}

impl<'a> Expr<'a> {
    /// The last name of a path such as `Math.ceil` or `FMath::Max`.
    pub fn last_name(&self) -> Option<&'a str> {
        match self.node {
            Node::Name(name) | Node::Member(_, name) | Node::Scoped(_, name) => Some(name),
            _ => None,
        }
    }

    /// The text of a path such as `size.x`, `View::Width` or `image.width()`.
    pub fn path(&self) -> Option<String> {
        match &self.node {
            Node::Name(name) => Some((*name).to_owned()),
            Node::Member(base, name) => Some(format!("{}.{name}", base.path()?)),
            Node::Scoped(base, name) => Some(format!("{}::{name}", base.path()?)),
            Node::Call(callee, arguments) if arguments.is_empty() => Some(callee.path()? + "()"),
            _ => None,
        }
    }
}

/// The axis that a member or an argument's label stands for.
pub fn axis_named(name: &str) -> Option<usize> {
    let name = name.to_ascii_lowercase();
    let bare = ["local_size_", "threadgroups", "threadgroupcount", "groupcount", "group_count_"]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .unwrap_or(&name);
    match bare.trim_end_matches("groups").trim_end_matches('_') {
        "x" | "0" | "width" => Some(0),
        "y" | "1" | "height" => Some(1),
        "z" | "2" | "depth" => Some(2),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Integer,
    Real,
}

/// What a type name converts to, in any of the languages that we read.
pub fn scalar_type(name: &str) -> Option<Scalar> {
    let name = name.to_ascii_lowercase();
    let stem = ["cl_", "gl", "ns", "cg"].iter().find_map(|prefix| name.strip_prefix(prefix));
    let stem = stem.unwrap_or(&name).trim_end_matches("_t");
    let stem = ["16", "32", "64"].iter().find_map(|bits| stem.strip_suffix(bits)).unwrap_or(stem);
    match stem {
        "int" | "uint" | "unsigned" | "short" | "ushort" | "long" | "ulong" | "integer"
        | "uinteger" | "dword" | "usize" | "isize" => Some(Scalar::Integer),
        "size" if name.ends_with("_t") => Some(Scalar::Integer),
        "u" | "i" if name.len() == 3 => Some(Scalar::Integer),
        "float" | "double" | "decimal" => Some(Scalar::Real),
        "real" if name.ends_with("_t") => Some(Scalar::Real),
        "f" if name.len() == 3 => Some(Scalar::Real),
        _ => None,
    }
}

/// WGSL's `vec2` is the exception, since it takes the type of its arguments.
pub fn is_real_vector(name: &str) -> bool {
    let stem = name.trim_end_matches(['f', 'D']).strip_suffix(['2', '3']);
    stem.is_some_and(|stem| matches!(stem, "vec" | "float" | "Vector" | "FVector"))
}

/// Whether a type holds one number for each axis.
pub fn is_vector_type(name: &str) -> bool {
    let stem = name.trim_end_matches(['i', 'u']);
    matches!(
        name,
        "dim3" | "MTLSize" | "MTLSizeMake" | "Size" | "FIntPoint" | "FIntVector" | "NDRange"
    ) || is_real_vector(name)
        || matches!(name, "Vector2Int" | "Vector3Int" | "Vector2i" | "Vector3i")
        || stem.strip_suffix(['2', '3']).is_some_and(|stem| {
            matches!(stem, "int" | "uint" | "make_uint" | "ivec" | "uvec" | "vec")
                || matches!(stem, "FIntVector" | "FUintVector")
        })
}
