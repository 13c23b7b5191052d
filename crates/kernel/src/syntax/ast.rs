//! One tree for all six languages.

use std::rc::Rc;

use super::grammar::Qualifiers;
pub use super::infix::{INFIX, Infix, sign_of};
use super::token::{Name, Span};
use crate::arithmetic::BinaryOp;
use crate::error::CodeError;

/// Tells apart nodes that have the same span, as those from one macro do.
pub type NodeId = u32;

/// The name of a method such as `operator float*()`.
pub const CONVERSION: &str = "operator";

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    pub id: NodeId,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(Name),
    /// A string, which only `printf` and attributes take.
    Text,
    Path(Path),
    Prefix(Prefix, Box<Expr>),
    /// `a * b + c - d` is `a`, then `* b`, `+ c` and `- d`. A long sum thus makes no deep tree.
    Chain(Box<Expr>, Vec<(Infix, Expr)>),
    Assign {
        op: Option<BinaryOp>,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `++` or `--`.
    Step {
        op: BinaryOp,
        target: Box<Expr>,
        is_prefix: bool,
    },
    Conditional(Box<[Expr; 3]>),
    /// Expressions between commas.
    Sequence(Vec<Expr>),
    Call(Path, Vec<Expr>),
    Method(Box<Expr>, Path, Vec<Expr>),
    Member(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Cast(TypeExpr, Box<Expr>),
    /// `{1, 2, 3}`
    List(Vec<Expr>),
    /// `.x = 1`, in a list.
    Designated(Name, Box<Expr>),
    Lambda(Rc<Lambda>),
    /// `sizeof` or `alignof`.
    SizeOf {
        of: Box<Argument>,
        is_alignment: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Plus,
    Minus,
    Not,
    Complement,
    Dereference,
    AddressOf,
}

/// `x`, `cg::sync` or `vec3<f32>`.
#[derive(Clone, Debug)]
pub struct Path {
    pub name: Name,
    pub arguments: Vec<Argument>,
}

impl Path {
    pub fn plain(name: Name) -> Self {
        Self { name, arguments: Vec::new() }
    }

    /// The name without its namespaces.
    pub fn last(&self) -> &str {
        self.name.rsplit("::").next().unwrap_or_default()
    }
}

/// Between angle brackets. A lone name comes as a type, though it may turn out to be a constant.
#[derive(Clone, Debug)]
pub enum Argument {
    Type(TypeExpr),
    Value(Expr),
}

#[derive(Clone, Debug)]
pub enum TypeExpr {
    Named(Path),
    Pointer(Box<TypeExpr>),
    Reference(Box<TypeExpr>),
    Array(Box<TypeExpr>, Option<Box<Expr>>),
    /// That of the initial value.
    Auto,
}

/// `[numthreads(8, 8, 1)]`, `: SV_GroupID`, `layout(binding = 0)`, `[[buffer(0)]]`, `@compute`.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Name,
    pub arguments: Vec<Expr>,
}

pub fn attribute_named<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().rev().find(|attribute| attribute.name.eq_ignore_ascii_case(name))
}

/// A variable, a parameter or a field.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: TypeExpr,
    pub qualifiers: Qualifiers,
    pub attributes: Vec<Attribute>,
    pub initial: Option<Expr>,
    pub span: Span,
    pub id: NodeId,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Expr(Expr),
    Declare(Vec<Item>),
    Block(Vec<Stmt>),
    If { condition: Expr, then: Box<Stmt>, otherwise: Option<Box<Stmt>> },
    Loop(Box<Loop>),
    Switch { value: Expr, cases: Vec<Case> },
    Break,
    Continue,
    Return(Option<Expr>),
}

/// Every kind of loop. `do … while (c)` has the step `if (!c) break`.
#[derive(Clone, Debug)]
pub struct Loop {
    pub start: Option<Stmt>,
    pub condition: Option<Expr>,
    pub body: Stmt,
    pub step: Option<Stmt>,
    /// WGSL's `continuing` sees what the body declared.
    pub step_sees_body: bool,
}

/// It falls through to the next, unless its body breaks.
#[derive(Clone, Debug)]
pub struct Case {
    pub values: Vec<Expr>,
    pub is_default: bool,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct TemplateParameter {
    pub name: Name,
    /// None for a type parameter.
    pub ty: Option<TypeExpr>,
    pub default: Option<Argument>,
}

#[derive(Debug)]
pub struct Function {
    pub name: Name,
    pub template: Vec<TemplateParameter>,
    /// The `<float>` of `template <> float f<float>()`.
    pub specialises: Vec<Argument>,
    pub parameters: Vec<Variable>,
    pub returns: TypeExpr,
    pub qualifiers: Qualifiers,
    pub attributes: Vec<Attribute>,
    /// A body that cannot be read matters only if it is called.
    pub body: Result<Vec<Stmt>, CodeError>,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Struct {
    pub name: Name,
    pub template: Vec<TemplateParameter>,
    /// The `<int>` of `template <> struct Traits<int>`.
    pub specialises: Vec<Argument>,
    /// The argument of `alignas` or `__align__`.
    pub alignment: Option<Expr>,
    pub span: Span,
    pub fields: Vec<Rc<Variable>>,
    /// A union's members after the first, which is its one field.
    pub overlays: Vec<Rc<Variable>>,
    /// Methods, static constants and nested types. A constructor has the struct's own name.
    pub members: Vec<Item>,
    pub id: NodeId,
}

impl Struct {
    pub fn has_field(&self, name: &str) -> bool {
        self.fields.iter().chain(&self.overlays).any(|field| &*field.name == name)
    }
}

#[derive(Debug)]
pub struct Lambda {
    /// With `operator()` as its one member.
    pub definition: Rc<Struct>,
    /// Every name in it, with whether a variable of that name is captured as a copy.
    pub mentions: Vec<(Name, bool)>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Variable(Rc<Variable>),
    Function(Rc<Function>),
    Struct(Rc<Struct>),
    Alias(Name, Rc<TypeExpr>),
}

impl Item {
    pub fn span(&self) -> Option<Span> {
        match self {
            Self::Variable(variable) => Some(variable.span),
            Self::Function(function) => Some(function.span),
            Self::Struct(definition) => Some(definition.span),
            Self::Alias(..) => None,
        }
    }

    pub fn name(&self) -> &Name {
        match self {
            Self::Variable(variable) => &variable.name,
            Self::Function(function) => &function.name,
            Self::Struct(definition) => &definition.name,
            Self::Alias(name, _) => name,
        }
    }
}

/// A declaration that could not be read. Host code is full of them.
#[derive(Debug)]
pub struct Skipped {
    pub error: CodeError,
    /// What it may have declared: its names outside braces.
    pub names: Vec<Name>,
    pub is_kernel: bool,
    /// Those that stood before it.
    pub attributes: Vec<Attribute>,
}

#[derive(Debug, Default)]
pub struct File {
    pub items: Vec<Item>,
    /// Those of GLSL's `layout(…) in;`.
    pub attributes: Vec<Attribute>,
    /// The first arguments that the text gives each function template.
    pub instantiations: Vec<Path>,
    pub skipped: Vec<Skipped>,
    /// Each namespace and scoped enum, inner ones first.
    pub scopes: Vec<(Name, Span)>,
}
