//! A thread's own variables: as a name for a value, in registers, or in memory.

use threadgrid_model::Axis;

use super::context::{Binding, Lowered, Lowerer};
use super::facts::Key;
use super::value::{Owner, Place, Pointer, Value};
use crate::arithmetic::Num;
use crate::error::CodeProblem;
use crate::finding::Doubt;
use crate::ir::{GlobalIdName, Instruction, Origins};
use crate::scalar::Scalar;
use crate::syntax::ast::{Expr, ExprKind, Item, TypeExpr, Variable};
use crate::syntax::grammar::Qualifier;
use crate::syntax::token::Name;
use crate::types::Type;

/// A larger array goes straight into memory, however it is indexed.
const MOST_IN_REGISTERS: u64 = 256;

impl Lowerer<'_> {
    pub fn declare_item(&mut self, item: &Item) -> Lowered<()> {
        let binding = match item {
            Item::Variable(variable) => {
                Binding::Place(self.at(variable.span, |lowerer| lowerer.local(variable))?)
            }
            Item::Struct(definition) => Binding::Struct(definition.clone()),
            Item::Alias(_, written) => Binding::Type(self.resolve(written)?),
            Item::Function(_) => return Ok(()),
        };
        if let Binding::Place(place) = &binding {
            self.note_global_ids(item.name(), place);
            if let Item::Variable(variable) = item
                && variable.initial.is_some()
            {
                self.note_variable(variable, place, None);
            }
        }
        self.frame.bind(item.name().clone(), binding);
        Ok(())
    }

    fn local(&mut self, variable: &Variable) -> Lowered<Place> {
        let ty = self.resolve(&variable.ty)?;
        let is_alias =
            matches!(variable.ty, TypeExpr::Reference(_)) || matches!(ty, Type::Pointer(_));
        // `__local float* p` is a thread's own pointer into shared memory.
        if variable.qualifiers.has(Qualifier::Shared)
            && (!is_alias || !self.dialect().names_pointer_spaces)
        {
            return self.shared(variable, &ty);
        }
        // A function's static variable keeps its value from one call to the next.
        if variable.qualifiers.has(Qualifier::Static) && !variable.qualifiers.has(Qualifier::Const)
        {
            let key = self.frame.instance.with(variable.id);
            return self.once(key, |lowerer| lowerer.own_variable(variable, &ty, key));
        }
        self.own_variable(variable, &ty, self.key_for(variable.id))
    }

    pub fn own_variable(&mut self, variable: &Variable, ty: &Type, key: Key) -> Lowered<Place> {
        let is_const = is_constant(variable, ty);
        let is_large = ty.leaves() > MOST_IN_REGISTERS;
        let initial =
            variable.initial.as_ref().filter(|initial| !(is_large && is_empty_list(initial)));
        let Some(initial) = initial else {
            let is_zeroed = variable.initial.is_some()
                || self.dialect().zeroes_variables
                || variable.qualifiers.has(Qualifier::Static);
            return self.unset_variable(&variable.name, ty, key, is_zeroed);
        };
        let from = self.place(initial)?;
        if matches!(variable.ty, TypeExpr::Reference(_))
            && (!is_const || self.type_of(&from).is_same(ty))
        {
            return Ok(self.snapshot_place(from));
        }
        // A constant keeps its abstract type.
        let value = match variable.ty {
            TypeExpr::Auto if variable.qualifiers.has(Qualifier::Static) => self.load(from)?,
            _ => self.load_as_written(from, &variable.ty, ty)?,
        };
        self.hold(&variable.name, key, value, is_const)
    }

    pub fn unset_variable(
        &mut self,
        name: &Name,
        ty: &Type,
        key: Key,
        is_zeroed: bool,
    ) -> Lowered<Place> {
        if matches!(ty, Type::Array(_, None)) {
            return self.fail(CodeProblem::NotConstant);
        }
        let has_defaults = matches!(ty, Type::Struct(made) if made.definition.fields.iter().any(|field| field.initial.is_some()));
        if !has_defaults
            && (self.facts.is_in_memory(key) || ty.leaves() > MOST_IN_REGISTERS)
            && !ty.holds_pointers()
        {
            let located = self.local_memory(key, name, ty, None)?;
            if is_zeroed {
                self.builder.emit(Instruction::Clear(located.targets[0]));
            }
            return Ok(Place::Memory(located));
        }
        let origins = if is_zeroed { Origins::NONE } else { Origins::of(Doubt::UnsetVariable) };
        let value = self.default_value(ty, origins)?;
        let place = self.hold(name, key, value, false)?;
        self.run_constructor(&place, Vec::new(), key)?;
        Ok(place)
    }

    /// Gives a value a name, in the cheapest form that the facts allow.
    pub fn hold(&mut self, name: &Name, key: Key, value: Value, is_const: bool) -> Lowered<Place> {
        let ty = self.type_of_value(&value);
        self.spend(ty.leaves())?;
        if (self.facts.is_in_memory(key) || ty.leaves() > MOST_IN_REGISTERS)
            && value.flattened().is_some()
        {
            let value = self.concrete(value)?;
            return self
                .local_memory(key, name, &self.type_of_value(&value), Some(value))
                .map(Place::Memory);
        }
        let is_variable = !is_const && self.facts.needs_registers(key);
        let value =
            if is_variable { self.new_variables(value, key)? } else { self.snapshot(value) };
        Ok(Place::Held(value, Some(Owner { key, name: name.clone(), is_variable, is_const })))
    }

    /// Registers that can be assigned to, starting out as `value`.
    pub fn new_variables(&mut self, value: Value, key: Key) -> Lowered<Value> {
        Ok(match value {
            Value::Numbers(numeric, regs) => {
                let num = numeric.scalar.num();
                Value::Numbers(
                    numeric,
                    regs.into_iter().map(|reg| self.builder.new_variable(num, reg)).collect(),
                )
            }
            Value::Aggregate(ty, parts) => {
                let parts = parts
                    .into_iter()
                    .enumerate()
                    .map(|(position, part)| self.new_variables(part, key.with(position)));
                Value::Aggregate(ty, parts.collect::<Lowered<_>>()?)
            }
            Value::Pointer(_) | Value::Reference(_) if !self.dialect().grammar.is_wgsl => {
                let first = self.storable_pointer(value)?;
                let known =
                    self.facts.note_pointer(key, &first.targets, first.unit, first.is_vague);
                let offset = self.offset_in(&first, known.unit);
                Value::Pointer(Pointer {
                    pointee: first.pointee,
                    targets: known.targets.into_iter().collect(),
                    selector: self.builder.new_variable(Num::U32, first.selector),
                    offset: self.builder.new_variable(Num::I64, offset),
                    offset_type: Scalar::I64,
                    unit: known.unit,
                    slot: Some(key),
                    is_vague: known.is_vague,
                })
            }
            Value::Unbound(ty, _) => {
                self.facts.handle(key).map_or(Value::Unbound(ty, Some(key)), Value::Handle)
            }
            _ => self.snapshot(value),
        })
    }

    pub fn assign_variables(&mut self, variables: &Value, value: Value) -> Lowered<()> {
        // In `v = v.yx`, the second assignment must not see the first.
        let is_single = matches!(variables, Value::Numbers(numeric, _) if numeric.count() == 1);
        let value = if is_single { value } else { self.snapshot(value) };
        match (variables, value) {
            (Value::Numbers(numeric, targets), Value::Numbers(_, sources)) => {
                for (&target, source) in targets.iter().zip(sources) {
                    self.builder.assign(numeric.scalar.num(), target, source);
                }
            }
            (Value::Aggregate(_, targets), Value::Aggregate(_, sources)) => {
                for (target, source) in targets.iter().zip(sources) {
                    self.assign_variables(target, source)?;
                }
            }
            (Value::Pointer(target @ Pointer { slot: Some(key), .. }), value) => {
                let source = self.storable_pointer(value)?;
                self.facts.note_pointer(*key, &source.targets, source.unit, source.is_vague);
                let offset = self.offset_in(&source, target.unit);
                self.builder.assign(Num::U32, target.selector, source.selector);
                self.builder.assign(Num::I64, target.offset, offset);
            }
            (Value::Unbound(_, Some(key)), Value::Handle(id)) => self.facts.note_handle(*key, id),
            (Value::Handle(old), Value::Handle(new)) if *old == new => {}
            (Value::Handle(_), Value::Unbound(..)) => {}
            (Value::Handle(_), _) => {
                return self.fail(CodeProblem::Unsupported("resource = …".into()));
            }
            _ => {}
        }
        Ok(())
    }

    /// The value as it is now, whatever is assigned later.
    pub fn snapshot(&mut self, value: Value) -> Value {
        match value {
            Value::Numbers(numeric, regs) => Value::Numbers(
                numeric,
                regs.into_iter()
                    .map(|reg| self.builder.snapshot(numeric.scalar.num(), reg))
                    .collect(),
            ),
            Value::Aggregate(ty, parts) => {
                Value::Aggregate(ty, parts.into_iter().map(|part| self.snapshot(part)).collect())
            }
            Value::Pointer(pointer) => Value::Pointer(Pointer {
                selector: self.builder.snapshot(Num::U32, pointer.selector),
                offset: self.builder.snapshot(pointer.offset_type.num(), pointer.offset),
                slot: None,
                ..pointer
            }),
            Value::Reference(place) => Value::Reference(Box::new(self.snapshot_place(*place))),
            _ => value,
        }
    }

    /// The same place, whatever becomes of the variables in its indices.
    pub fn snapshot_place(&mut self, place: Place) -> Place {
        match place {
            Place::Memory(mut located) => {
                for (reg, index) in &mut located.indices {
                    *reg = self.builder.snapshot(index.num, *reg);
                }
                if located.targets.len() > 1 {
                    located.selector = self.builder.snapshot(Num::U32, located.selector);
                }
                Place::Memory(located)
            }
            Place::Held(value, None) => self.snapshot(value).into(),
            _ => place,
        }
    }

    /// Remembers what the kernel calls its global ID, for writing a guard.
    pub fn note_global_ids(&mut self, name: &str, place: &Place) {
        let Place::Held(Value::Numbers(numeric, regs), owner) = place else { return };
        if !self.callers.is_empty() || numeric.scalar.is_float() {
            return;
        }
        let statement = owner.as_ref().and(self.statement);
        for (&reg, component) in regs.iter().zip(Axis::ALL) {
            let Some(axis) = self.builder.global_axis(reg, self.given.launch.size().axes()) else {
                continue;
            };
            let text = if regs.len() == 1 {
                name.to_owned()
            } else {
                format!("{name}.{}", component.name())
            };
            let known = &mut self.builder.program.outline.global_ids;
            if known.len() < 64 && known.iter().all(|other| other.text != text) {
                known.push(GlobalIdName { axis, text, scalar: numeric.scalar, statement });
            }
        }
    }
}

/// `const float* p` can itself be changed.
pub fn is_constant(variable: &Variable, ty: &Type) -> bool {
    let points = matches!(ty, Type::Pointer(_) | Type::Unknown)
        || matches!(ty.dimensions().1, Type::Pointer(_));
    let is_inferred = matches!(variable.ty, TypeExpr::Auto);
    variable.qualifiers.has(Qualifier::Const) && (is_inferred || !points)
}

/// `{}` or `{0}`.
fn is_empty_list(initial: &Expr) -> bool {
    let is_zero = |item: &Expr| matches!(&item.kind, ExprKind::Number(text) if !text.contains(|digit| ('1'..='9').contains(&digit)));
    matches!(&initial.kind, ExprKind::List(items) if items.iter().all(is_zero))
}
