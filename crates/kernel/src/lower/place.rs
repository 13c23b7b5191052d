//! Reading, writing and narrowing down a place, wherever it is.

use std::rc::Rc;

use super::context::{Lowered, Lowerer};
use super::facts::Key;
use super::value::{Located, Place, Value};
use crate::arithmetic::{BinaryOp, Num};
use crate::error::CodeProblem;
use crate::finding::Doubt;
use crate::ir::{Bound, Reg, SiteIndex};
use crate::scalar::Scalar;
use crate::syntax::token::Span;
use crate::types::{Numeric, Type};

impl Lowerer<'_> {
    pub fn load(&mut self, place: Place) -> Lowered<Value> {
        match place {
            Place::Held(value, _) => Ok(value),
            Place::Memory(located) => self.load_memory(&located),
            Place::Host { name, ty, default, .. } => self.host_value(&name, &ty, default.as_ref()),
            Place::Members(made, members) => {
                let parts = members.into_iter().map(|member| self.load(member));
                Ok(Value::Aggregate(Type::Struct(made), parts.collect::<Lowered<_>>()?))
            }
        }
    }

    /// In C, an array that is used as a value is a pointer to its first element.
    pub fn load_or_decay(&mut self, place: Place) -> Lowered<Value> {
        if !self.unit.dialect.passes_arrays_by_pointer
            || !matches!(self.type_of(&place), Type::Array(..))
        {
            return self.load(place);
        }
        let zero = Value::scalar(Scalar::I32, self.builder.integer(Num::I32, 0));
        Ok(Value::Reference(Box::new(self.index(place, zero, None, self.frame.key)?)))
    }

    /// `value` has the type of the place.
    pub fn store(&mut self, place: Place, value: Value) -> Lowered<()> {
        match (place, value) {
            (Place::Memory(located), value) => self.store_memory(&located, value),
            (Place::Members(_, members), Value::Aggregate(_, parts)) => members
                .into_iter()
                .zip(parts)
                .try_for_each(|(member, part)| self.store(member, part)),
            (Place::Held(Value::Unknown, _), _) => Ok(()),
            (Place::Held(variables, Some(owner)), value) if owner.is_variable => {
                self.assign_variables(&variables, value)
            }
            (place, _) => match (place.owner(), &place) {
                (Some(owner), _) if !owner.is_const => {
                    self.facts.note_changed(owner.key);
                    Ok(())
                }
                (Some(owner), _) => self.fail(CodeProblem::NotAssignable(owner.name.to_string())),
                // It is a variable from a missing header, and so no value from the host.
                (None, Place::Host { name, ty: Type::Unknown, .. }) => {
                    let root = name.split('.').next().unwrap_or(name);
                    self.facts.note_header_variable(root);
                    Ok(())
                }
                (None, Place::Host { name, .. }) => {
                    self.fail(CodeProblem::NotAssignable(name.clone()))
                }
                (None, _) => {
                    self.fail(CodeProblem::NotAssignable(self.spell(&self.type_of(&place))))
                }
            },
        }
    }

    pub fn member(&mut self, place: Place, name: &str) -> Lowered<Place> {
        let ty = self.type_of(&place);
        // WGSL lets `p.x` stand for `(*p).x`.
        if let (Place::Held(Value::Reference(pointee), _), true) =
            (&place, self.dialect().grammar.is_wgsl)
        {
            return self.member((**pointee).clone(), name);
        }
        let field = match &ty {
            Type::Struct(made)
                if let Some(member) =
                    made.definition.overlays.iter().find(|own| &*own.name == name) =>
            {
                return self.overlay(place, made, member);
            }
            Type::Struct(made) => made.fields.iter().position(|field| &*field.name == name),
            Type::Numeric(numeric) => match components(*numeric, name) {
                Some(chosen) => return self.swizzle(place, chosen),
                None => None,
            },
            Type::Unknown => return self.unknown_member(place, name),
            // HLSL's `texture.mips[level]` is left to `index`.
            Type::Texture(_) if name == "mips" => {
                return Ok(Value::List(vec![(None, self.load(place)?)]).into());
            }
            _ => None,
        };
        match (place, field, &ty) {
            (Place::Held(Value::Aggregate(_, mut parts), owner), Some(field), _) => {
                Ok(Place::Held(parts.swap_remove(field), owner))
            }
            (Place::Members(_, mut members), Some(field), _) => Ok(members.swap_remove(field)),
            (Place::Memory(mut located), Some(field), Type::Struct(made)) => {
                located.offset = located
                    .offset
                    .saturating_add(made.fields[field].offset.try_into().unwrap_or(u32::MAX));
                located.ty = made.fields[field].ty.clone();
                located.path += &format!(".{name}");
                Ok(Place::Memory(located))
            }
            _ => self.fail(CodeProblem::NoMember { owner: self.spell(&ty), member: name.into() }),
        }
    }

    fn unknown_member(&mut self, place: Place, member: &str) -> Lowered<Place> {
        match place {
            Place::Host { name, ty, default, owner } => {
                let path = format!("{name}.{member}");
                match components(Numeric::vector(Scalar::F32, 4), member) {
                    // `light.r` may be a member all the same, if the user has given one.
                    Some(chosen)
                        if member.starts_with(['x', 'y', 'z', 'w'])
                            || self.given.values.contains_key(&name) =>
                    {
                        let length = chosen.iter().max().map_or(1, |last| last + 1);
                        let whole = self.undeclared_value(&name, length);
                        self.swizzle(whole.into(), chosen)
                    }
                    _ => Ok(Place::Host { name: path, ty, default, owner }),
                }
            }
            Place::Memory(located) => {
                Ok(Place::Memory(Located { doubt: Some(Doubt::Undefined), ..located }))
            }
            _ => Ok(Place::Held(Value::Unknown, place.owner().cloned())),
        }
    }

    fn swizzle(&mut self, place: Place, chosen: Vec<usize>) -> Lowered<Place> {
        if let Place::Memory(mut located) = place {
            located.components = Some(match &located.components {
                Some(earlier) => chosen.into_iter().map(|component| earlier[component]).collect(),
                None => chosen,
            });
            return Ok(Place::Memory(located));
        }
        let owner = place.owner().cloned();
        let whole = self.load(place)?;
        let (numeric, regs) = self.numbers(whole, ".")?;
        Ok(Place::Held(
            Value::vector(
                numeric.scalar,
                chosen.into_iter().map(|component| regs[component]).collect(),
            ),
            owner,
        ))
    }

    /// `key` names the copy that is made if a mere result is indexed by a variable.
    pub fn index(
        &mut self,
        place: Place,
        index: Value,
        span: Option<Span>,
        key: Key,
    ) -> Lowered<Place> {
        let (element, length) = match (self.type_of(&place), place.clone()) {
            (Type::Array(element, Some(length)), _) => (Rc::unwrap_or_clone(element), length),
            (Type::Numeric(numeric), _) if numeric.count() > 1 || self.frame.is_library => {
                (Type::Numeric(numeric.part().0), numeric.part().1)
            }
            (_, Place::Held(Value::Handle(id), _)) => return self.element_of(id, index, span),
            (_, Place::Held(Value::List(mips), _)) if let [(_, Value::Handle(id))] = mips[..] => {
                return Ok(Value::Handle(self.mip_level(id, index)?.0).into());
            }
            (Type::Pointer(_), _) => {
                let pointer = self.load(place)?;
                return self.pointer_element(pointer, index, span);
            }
            (Type::Unknown, Place::Host { name, .. }) => {
                let id = self.undeclared_resource(&name, &index)?;
                return self.element_of(id, index, span);
            }
            (Type::Unknown, _) => {
                // It may well be a buffer or a pointer.
                if let Some(owner) = place.owner() {
                    self.note_undefined(&owner.name);
                }
                return self.unknown_member(place, "");
            }
            (ty, _) => return self.bad_operand("[]", &ty),
        };
        let (reg, scalar) = self.index_number(index)?;
        let info = self.builder.info(reg);
        let known = info
            .constant
            .filter(|&position| position < length.into() && info.origins.doubt().is_none());
        let is_component = matches!(element, Type::Numeric(numeric) if numeric.count() == 1)
            && matches!(self.type_of(&place), Type::Numeric(_));
        match (place, known) {
            (place, Some(position)) if is_component => self.swizzle(place, vec![position as usize]),
            (Place::Memory(located), _) if located.components.is_none() => {
                Ok(self.nested_element(located, element, length, (reg, scalar), span))
            }
            (place, Some(position)) => {
                self.builder.program.interface.decisive |= info.origins;
                self.constant_element(place, position as usize)
            }
            (Place::Memory(located), None)
                if located.components.as_ref().is_some_and(|chosen| chosen.len() > 1) =>
            {
                Ok(self.swizzled_element(located, element, (reg, scalar), span))
            }
            (Place::Held(Value::Aggregate(_, parts), _), None)
                if matches!(element, Type::Pointer(_)) =>
            {
                self.pointer_among(parts, &element, (reg, scalar), key).map(Place::from)
            }
            (place, None) => {
                let located = self.in_memory(place, key)?;
                Ok(self.nested_element(located, element, length, (reg, scalar), span))
            }
        }
    }

    /// `v.zw[i]` is `v[i == 0 ? 2 : i == 1 ? 3 : 4]`.
    fn swizzled_element(
        &mut self,
        mut located: Located,
        element: Type,
        (reg, scalar): (Reg, Scalar),
        span: Option<Span>,
    ) -> Place {
        let whole = located.ty.leaves() as u32;
        let mut component = self.builder.integer(Num::U32, whole.into());
        for (position, actual) in located.components.take().into_iter().flatten().enumerate() {
            let is_it =
                self.builder.with_integer(BinaryOp::Equal, scalar.num(), reg, position as i64);
            let actual = self.builder.integer(Num::U32, actual as i64);
            component = self.builder.select(Num::U32, is_it, actual, component);
        }
        self.nested_element(located, element, whole, (component, Scalar::U32), span)
    }

    fn constant_element(&mut self, place: Place, position: usize) -> Lowered<Place> {
        let owner = place.owner().cloned();
        let element = match self.load(place)? {
            Value::Aggregate(_, mut parts) => parts.swap_remove(position),
            Value::Numbers(matrix, regs) => {
                let length = usize::from(matrix.length);
                Value::Numbers(matrix.part().0, regs[position * length..][..length].to_vec())
            }
            other => other,
        };
        Ok(Place::Held(element, owner))
    }

    fn nested_element(
        &mut self,
        mut located: Located,
        element: Type,
        length: u32,
        (reg, scalar): (Reg, Scalar),
        span: Option<Span>,
    ) -> Place {
        let stride = self.stride_of(&element);
        let path = std::mem::take(&mut located.path);
        located.indices.push((
            reg,
            SiteIndex { num: scalar.num(), stride, bound: Bound::Length(length), path, span },
        ));
        located.vector = match located.ty {
            Type::Numeric(vector) if !vector.is_matrix() => Some(vector),
            _ => None,
        };
        located.ty = element;
        Place::Memory(located)
    }

    /// An index as an integer of 32 or 64 bits, keeping its sign.
    pub fn index_number(&mut self, index: Value) -> Lowered<(Reg, Scalar)> {
        let scalar = match &index {
            Value::Numbers(numeric, _) if numeric.count() > 1 => {
                return self.cannot_convert(&index, &Type::scalar(Scalar::U32));
            }
            Value::Numbers(numeric, _)
                if matches!(numeric.scalar, Scalar::U32 | Scalar::I64 | Scalar::U64) =>
            {
                numeric.scalar
            }
            _ => Scalar::I32,
        };
        let reg = self.single(index, scalar)?;
        Ok(match self.builder.info(reg).narrow {
            Some((narrow, Num::I32)) => (narrow, Scalar::I32),
            Some((narrow, _)) => (narrow, Scalar::U32),
            None => (reg, scalar),
        })
    }

    pub fn stride_of(&self, element: &Type) -> u32 {
        element.layout(self.unit.dialect.packing).stride().try_into().unwrap_or(u32::MAX)
    }
}

/// Which components a swizzle names: `xy`, `rgb`, OpenCL's `s01` and `hi`, HLSL's `_m01` and `_12`.
fn components(numeric: Numeric, name: &str) -> Option<Vec<usize>> {
    let length = usize::from(numeric.length);
    let letters =
        |set: &str| name.chars().map(|letter| set.find(letter)).collect::<Option<Vec<_>>>();
    let chosen = match name {
        _ if numeric.is_matrix() => {
            let cells = name.strip_prefix('_')?.split('_').map(|cell| {
                let (digits, first) =
                    cell.strip_prefix('m').map_or((cell, b'1'), |digits| (digits, b'0'));
                let &[row, column] = digits.as_bytes() else { return None };
                let column = usize::from(column.checked_sub(first)?);
                (column < length).then_some(usize::from(row.checked_sub(first)?) * length + column)
            });
            cells.collect::<Option<_>>()?
        }
        // A vector of three counts as four, whose last is undefined.
        "lo" => (0..length.div_ceil(2)).collect(),
        "hi" => {
            (length.div_ceil(2)..length.next_multiple_of(2)).map(|at| at.min(length - 1)).collect()
        }
        "even" => (0..length).step_by(2).collect(),
        "odd" => (1..=length).step_by(2).map(|at| at.min(length - 1)).collect(),
        _ => letters("xyzw").or_else(|| letters("rgba")).or_else(|| letters("stpq")).or_else(
            || {
                name.strip_prefix(['s', 'S'])?
                    .chars()
                    .map(|digit| Some(digit.to_digit(16)? as usize))
                    .collect()
            },
        )?,
    };
    ((1..=16).contains(&chosen.len())
        && chosen.iter().all(|&component| component < numeric.count()))
    .then_some(chosen)
}
