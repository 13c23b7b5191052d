//! Pointers. Each knows the resources that it may point into, so no address strays into another.
//!
//! An offset counts in the largest unit that it can. `a[i]` thus uses `i` as it is, and only
//! `(a + row)[i]` or a cast needs arithmetic in 64 bits.

use super::context::{Lowered, Lowerer};
use super::facts::Key;
use super::value::{Located, NOWHERE, Place, Pointer, Value};
use crate::arithmetic::{BinaryOp, Num, UnaryOp};
use crate::finding::Doubt;
use crate::ir::{Bound, Instruction, Origins, Reg, ResourceId, SiteIndex, gcd};
use crate::scalar::Scalar;
use crate::syntax::ast::sign_of;
use crate::syntax::token::Span;
use crate::types::{Layout, Type};

impl Lowerer<'_> {
    pub fn null_pointer(&mut self, pointee: &Type) -> Pointer {
        Pointer {
            pointee: pointee.clone(),
            targets: Vec::new(),
            selector: self.builder.integer(Num::U32, NOWHERE as i64),
            offset: self.builder.integer(Num::I32, 0),
            offset_type: Scalar::I32,
            unit: 0,
            slot: None,
            is_vague: false,
        }
    }

    pub fn pointer_to(&mut self, resource: ResourceId, pointee: &Type) -> Pointer {
        let selector = self.builder.integer(Num::U32, resource as i64);
        Pointer { targets: vec![resource], selector, ..self.null_pointer(pointee) }
    }

    pub fn pointer(&mut self, value: Value) -> Lowered<Pointer> {
        match value {
            Value::Pointer(pointer) => Ok(pointer),
            Value::Reference(place) if matches!(*place, Place::Held(Value::Unknown, _)) => {
                self.pointer(Value::Unknown)
            }
            Value::Reference(place) => {
                let located = self.in_memory(*place, self.frame.key.with(self.span.start))?;
                self.address_of(located)
            }
            Value::Numbers(_, regs) if self.builder.literal(regs[0]) == Some(0) => {
                Ok(self.null_pointer(&Type::Void))
            }
            Value::Unknown => Ok(Pointer { is_vague: true, ..self.null_pointer(&Type::Unknown) }),
            _ => self.cannot_convert(&value, &Type::Pointer(Type::Void.into())),
        }
    }

    fn address_of(&mut self, located: Located) -> Lowered<Pointer> {
        let mut pointer = match located.targets[..] {
            [only] => self.pointer_to(only, &located.ty),
            _ => Pointer {
                targets: located.targets,
                selector: located.selector,
                ..self.null_pointer(&located.ty)
            },
        };
        pointer.is_vague = located.doubt.is_some();
        for (reg, index) in located.indices {
            if matches!(index.bound, Bound::Axis(_)) {
                return self.bad_operand("&", &self.facts.resources[pointer.targets[0]].ty);
            }
            let scalars = [Scalar::I32, Scalar::U32, Scalar::U64];
            let scalar =
                scalars.into_iter().find(|scalar| scalar.num() == index.num).unwrap_or(Scalar::I64);
            pointer = self.moved(pointer, (reg, scalar), index.stride);
        }
        let one = self.builder.integer(Num::I32, (located.offset != 0).into());
        Ok(self.moved(pointer, (one, Scalar::I32), located.offset))
    }

    /// The pointer's offset as a 64-bit count of `unit`, which divides its own.
    pub fn offset_in(&mut self, pointer: &Pointer, unit: u32) -> Reg {
        self.scaled(
            (pointer.offset, pointer.offset_type),
            pointer.unit.checked_div(unit).unwrap_or(0),
        )
    }

    /// A pointer as a variable keeps it. A null one is far out of bounds, whatever its target.
    pub fn storable_pointer(&mut self, value: Value) -> Lowered<Pointer> {
        let pointer = self.pointer(value)?;
        if !pointer.targets.is_empty() {
            return Ok(pointer);
        }
        let offset = self.builder.integer(Num::I32, i32::MIN.into());
        Ok(Pointer {
            offset,
            offset_type: Scalar::I32,
            unit: self.stride_of(&pointer.pointee),
            ..pointer
        })
    }

    fn scaled(&mut self, (reg, scalar): (Reg, Scalar), factor: u32) -> Reg {
        let wide = self.builder.convert(reg, scalar, Scalar::I64);
        self.builder.with_integer(BinaryOp::Multiply, Num::I64, wide, factor.into())
    }

    fn moved(&mut self, pointer: Pointer, (steps, scalar): (Reg, Scalar), stride: u32) -> Pointer {
        if self.builder.literal(steps) == Some(0) {
            return pointer;
        }
        if pointer.unit == 0 {
            return Pointer {
                offset: steps,
                offset_type: scalar,
                unit: stride,
                slot: None,
                ..pointer
            };
        }
        let unit = gcd(pointer.unit, stride);
        let start = self.offset_in(&pointer, unit);
        let distance = self.scaled((steps, scalar), stride / unit);
        let offset = self.builder.binary(BinaryOp::Add, Num::I64, start, distance, None);
        Pointer { offset, offset_type: Scalar::I64, unit, slot: None, ..pointer }
    }

    /// `buffers[turn % 2]`. An index that is too large gives a null pointer.
    pub fn pointer_among(
        &mut self,
        pointers: Vec<Value>,
        ty: &Type,
        (index, scalar): (Reg, Scalar),
        key: Key,
    ) -> Lowered<Value> {
        let null = self.zero(ty, Origins::NONE)?;
        let chosen = self.new_variables(null, key)?;
        for (position, pointer) in pointers.into_iter().enumerate() {
            let condition =
                self.builder.with_integer(BinaryOp::Equal, scalar.num(), index, position as i64);
            let ((), then) = self.aside(|lowerer| lowerer.assign_variables(&chosen, pointer))?;
            self.builder.emit(Instruction::If { condition, then, otherwise: Vec::new() });
        }
        Ok(chosen)
    }

    pub fn cast_pointer(&mut self, value: Value, pointee: &Type) -> Lowered<Value> {
        if let Value::Reference(place) = &value
            && (self.dialect().grammar.is_wgsl
                || matches!(pointee, Type::Unknown)
                || self.type_of(place).is_same(pointee))
        {
            return Ok(value);
        }
        let pointer = self.pointer(value)?;
        if matches!(pointee, Type::Unknown) {
            return Ok(Value::Pointer(pointer));
        }
        let is_vague = pointer.is_vague || matches!(pointer.pointee, Type::Unknown);
        Ok(Value::Pointer(Pointer { pointee: pointee.clone(), is_vague, ..pointer }))
    }

    /// `(Thing*)bytes`, where the text does not define `Thing`.
    pub fn cast_to_undefined(&mut self, value: Value) -> Lowered<Value> {
        let pointer = self.pointer(value)?;
        let is_vague = pointer.is_vague || !matches!(pointer.pointee, Type::Unknown);
        Ok(Value::Pointer(Pointer { pointee: Type::Unknown, is_vague, ..pointer }))
    }

    pub fn dereference(&mut self, value: Value) -> Lowered<Place> {
        let pointer = match value {
            Value::Reference(place) => return Ok(*place),
            Value::Pointer(_) | Value::Unknown => self.pointer(value)?,
            _ => return self.bad_operand("*", &self.type_of_value(&value)),
        };
        let Some(&first) = pointer.targets.first() else {
            self.note_undefined("*…");
            return Ok(Value::Unknown.into());
        };
        let Layout { bytes, align } = pointer.pointee.layout(self.unit.dialect.packing);
        let index = SiteIndex {
            num: pointer.offset_type.num(),
            stride: if pointer.unit == 0 { self.stride_of(&pointer.pointee) } else { pointer.unit },
            bound: Bound::End(bytes.clamp(1, u32::MAX.into()) as u32),
            path: String::new(),
            span: None,
        };
        Ok(Place::Memory(Located {
            indices: vec![(pointer.offset, index)],
            targets: pointer.targets,
            selector: pointer.selector,
            // No GPU loads more than 16 bytes at once. HLSL's raw buffers take any multiple of 4.
            alignment: if self.unit.dialect.passes_arrays_by_pointer {
                align.min(16) as u32
            } else {
                1
            },
            doubt: pointer.is_vague.then_some(Doubt::Undefined),
            ..Located::at(first, pointer.pointee, self.span)
        }))
    }

    pub fn pointer_element(
        &mut self,
        pointer: Value,
        index: Value,
        span: Option<Span>,
    ) -> Lowered<Place> {
        let steps = self.index_number(index.clone())?;
        if let Value::Reference(place) = &pointer {
            // WGSL lets `p[i]` stand for `(*p)[i]`.
            if self.dialect().grammar.is_wgsl {
                return self.index(
                    (**place).clone(),
                    index,
                    span,
                    self.frame.key.with(self.span.start),
                );
            }
            if self.builder.literal(steps.0) == Some(0) {
                return self.dereference(pointer);
            }
        }
        let start = self.pointer(pointer)?;
        let is_at_start = start.unit == 0;
        let stride = self.stride_of(&start.pointee);
        let element = self.moved(start, steps, stride);
        let mut place = self.dereference(Value::Pointer(element))?;
        if let Place::Memory(located) = &mut place
            && is_at_start
        {
            located.indices[0].1.span = span;
        }
        Ok(place)
    }

    pub fn pointer_arithmetic(
        &mut self,
        op: BinaryOp,
        left: Value,
        right: Value,
    ) -> Lowered<Value> {
        let is_pointer = |value: &Value| matches!(value, Value::Pointer(_) | Value::Reference(_));
        if op == BinaryOp::Add && !is_pointer(&left) {
            return self.pointer_arithmetic(op, right, left);
        }
        let first = self.pointer(left)?;
        let stride = self.stride_of(&first.pointee);
        if matches!(op, BinaryOp::Add | BinaryOp::Subtract) && !is_pointer(&right) {
            let mut steps = self.index_number(right)?;
            if op == BinaryOp::Subtract {
                let wide = self.scaled(steps, 1);
                steps = (self.builder.unary(UnaryOp::Negate, Num::I64, wide), Scalar::I64);
            }
            return Ok(Value::Pointer(self.moved(first, steps, stride)));
        }
        if op != BinaryOp::Subtract && !op.is_comparison() {
            return self.bad_operand(sign_of(op), &Type::Pointer(first.pointee.into()));
        }
        let second = self.pointer(right)?;
        if op.is_comparison() && (first.targets.is_empty() || second.targets.is_empty()) {
            return Ok(Value::scalar(
                Scalar::Bool,
                self.builder.binary(op, Num::U32, first.selector, second.selector, None),
            ));
        }
        let [from, to] = [&first, &second].map(|pointer| self.flat_address(pointer));
        let result = self.builder.binary(op, Num::I64, from, to, None);
        if op.is_comparison() {
            return Ok(Value::scalar(Scalar::Bool, result));
        }
        Ok(Value::scalar(
            Scalar::I64,
            self.builder.with_integer(BinaryOp::Divide, Num::I64, result, stride.into()),
        ))
    }

    /// An address in bytes, as if the resources lay far apart.
    fn flat_address(&mut self, pointer: &Pointer) -> Reg {
        let resource = self.builder.convert(pointer.selector, Scalar::U32, Scalar::I64);
        let start = self.builder.with_integer(BinaryOp::ShiftLeft, Num::I64, resource, 40);
        let offset = self.offset_in(pointer, 1);
        self.builder.binary(BinaryOp::Add, Num::I64, start, offset, None)
    }
}
