//! A formula whose names and types are known.

use std::rc::Rc;

use super::error::FormulaError;
use super::names::Vector;
use crate::kernel::arithmetic::BinaryOp;
use crate::kernel::scalar::Scalar;
use crate::kernel::syntax::ast::{Infix, Prefix};
use crate::model::Axis;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Typed {
    pub node: Rc<FormulaNode>,
    /// None for literals and conditions, which take the type of what they meet.
    pub ty: Option<Scalar>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum FormulaNode {
    Literal(u64),
    Component(Vector, Axis),
    Value(&'static str),
    /// By its place among the body's variables.
    Variable(usize),
    Prefix(Prefix, Typed),
    Infix(Infix, Typed, Typed),
    /// One that may be zero, by its place among the body's divisions.
    Divisor(usize, Typed),
    Choice([Typed; 3]),
    /// To the type of this node.
    Cast(Typed),
}

#[derive(Debug, PartialEq, Eq)]
pub enum FormulaStep {
    Declare(usize, Typed),
    /// All that follows is inside it.
    Guard(Typed),
    Write(Typed),
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Body {
    pub steps: Vec<FormulaStep>,
    pub variables: Vec<String>,
    /// The error that each would be.
    pub divisions: Vec<FormulaError>,
}

impl Typed {
    pub fn new(node: FormulaNode, ty: Option<Scalar>) -> Self {
        Self { node: Rc::new(node), ty }
    }

    pub fn unsigned(node: FormulaNode) -> Self {
        Self::new(node, Some(Scalar::U32))
    }

    pub fn infix(self, op: Infix, right: Self) -> Self {
        let ty = match op {
            Infix::Binary(op) if op.is_shift() => self.ty,
            Infix::Binary(op) if !op.is_comparison() => self.ty.max(right.ty),
            _ => None,
        };
        Self::new(FormulaNode::Infix(op, self, right), ty)
    }

    pub fn binary(self, op: BinaryOp, right: Self) -> Self {
        self.infix(Infix::Binary(op), right)
    }

    pub fn cast(self, to: Scalar) -> Self {
        if self.ty == Some(to) { self } else { Self::new(FormulaNode::Cast(self), Some(to)) }
    }

    pub fn is_condition(&self) -> bool {
        match *self.node {
            FormulaNode::Prefix(op, _) => op == Prefix::Not,
            FormulaNode::Infix(Infix::Binary(op), ..) => op.is_comparison(),
            FormulaNode::Infix(..) => true,
            _ => false,
        }
    }
}
