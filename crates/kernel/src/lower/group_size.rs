//! The group size that a kernel's text states.

use threadgrid_model::{Axis, PerAxis};

use super::context::{Lowered, Lowerer, Unit};
use super::facts::Facts;
use super::given::Given;
use super::value::Value;
use crate::error::CodeProblem;
use crate::ir::{ValueRole, ValueUse};
use crate::syntax::ast::{Attribute, Expr, ExprKind, Item, attribute_named};

pub struct StatedSize {
    pub is_stated: bool,
    /// None on an axis that only the host knows, by the number of a constant.
    pub axes: PerAxis<Option<i128>>,
}

impl StatedSize {
    pub fn whole(&self) -> Option<PerAxis<i128>> {
        let PerAxis { x, y, z } = self.axes;
        self.is_stated.then_some(PerAxis { x: x?, y: y?, z: z? })
    }
}

/// The size alone, and in `values` those that it takes. The kernel's body need not be readable.
pub fn group_size(
    unit: &Unit,
    attributes: &[Attribute],
    given: &Given,
    values: &mut Vec<ValueUse>,
) -> Lowered<StatedSize> {
    let mut facts = Facts::default();
    let mut lowerer = Lowerer::new(unit, given, &mut facts);
    let size = lowerer.group_size(attributes);
    *values = lowerer.builder.program.interface.values;
    size
}

impl Lowerer<'_> {
    pub fn group_size(&mut self, attributes: &[Attribute]) -> Lowered<StatedSize> {
        let listed = attribute_named(attributes, self.dialect().size_attribute);
        let mut size = StatedSize { is_stated: listed.is_some(), axes: PerAxis::from_fn(|_| None) };
        for axis in Axis::ALL {
            let argument = listed.map(|attribute| attribute.arguments.get(axis as usize));
            let value = match argument {
                Some(argument) => argument.map(|expr| self.value(expr)).transpose()?,
                None => self.layout_size(axis)?,
            };
            size.is_stated |= value.is_some();
            size.axes[axis] = match value {
                None => Some(1),
                Some(Value::Unknown) if listed.is_none() => None,
                Some(Value::Numbers(numeric, _)) if numeric.scalar.is_float() => {
                    return self.fail(CodeProblem::NotConstant);
                }
                Some(value) => Some(self.constant_integer(value, ValueRole::GroupSize(axis))?.0),
            };
        }
        Ok(size)
    }

    /// GLSL's `local_size_x`. Unknown if only the host knows it, by the number of a constant.
    fn layout_size(&mut self, axis: Axis) -> Lowered<Option<Value>> {
        let file = &self.unit.file;
        let argument = |attributes: &'_ [Attribute], name: &str| {
            attribute_named(attributes, name)?.arguments.first().cloned()
        };
        let name = format!("local_size_{}", axis.name());
        let stated = argument(&file.attributes, &name);
        let Some(Expr { kind: ExprKind::Number(id), .. }) =
            argument(&file.attributes, &format!("{name}_id"))
        else {
            return stated.map(|expr| self.value(&expr)).transpose();
        };
        for item in &file.items {
            if let Item::Variable(constant) = item
                && matches!(argument(&constant.attributes, "constant_id"), Some(Expr { kind: ExprKind::Number(own), .. }) if own == id)
            {
                let place = self.global(constant)?;
                return self.load(place).map(Some);
            }
        }
        stated.map_or(Ok(Value::Unknown), |expr| self.value(&expr)).map(Some)
    }
}
