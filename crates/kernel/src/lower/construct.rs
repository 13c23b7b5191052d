//! Values built from parts: `float4(v, 1)`, `Particle(p, v)` and `{1, 2, 3}`.

use std::collections::VecDeque;
use std::rc::Rc;

use super::context::{Lowered, Lowerer};
use super::value::Value;
use crate::arithmetic::{BinaryOp, Num};
use crate::error::CodeProblem;
use crate::ir::{Origins, Reg};
use crate::scalar::Scalar;
use crate::syntax::token::Name;
use crate::types::{Numeric, StructType, Type};

type Items = VecDeque<Value>;

impl Lowerer<'_> {
    pub fn construct(&mut self, ty: &Type, mut arguments: Vec<Value>) -> Lowered<Value> {
        match ty {
            _ if arguments.is_empty() => self.default_value(ty, Origins::NONE),
            Type::Numeric(numeric) => self.construct_numbers(*numeric, arguments),
            Type::Sampler => {
                let mut flags = self.builder.integer(Num::U32, 0);
                // A setting that the library does not know changes no address.
                for setting in
                    arguments.into_iter().filter(|setting| matches!(setting, Value::Numbers(..)))
                {
                    let setting = self.single(setting, Scalar::U32)?;
                    flags = self.builder.binary(BinaryOp::Or, Num::U32, flags, setting, None);
                }
                Ok(Value::scalar(Scalar::U32, flags))
            }
            Type::Array(..) | Type::Struct(_) => {
                self.of_list(arguments.into_iter().map(|part| (None, part)).collect(), ty)
            }
            _ => self.convert(arguments.swap_remove(0), ty),
        }
    }

    fn construct_numbers(&mut self, mut to: Numeric, mut arguments: Vec<Value>) -> Lowered<Value> {
        if arguments.iter().any(|argument| matches!(argument, Value::Unknown))
            && arguments.len() != to.count()
        {
            return self.convert(Value::Unknown, &Type::Numeric(to.of(to.scalar.concrete())));
        }
        if to.scalar.is_abstract() {
            to.scalar = common_scalar(&arguments);
        }
        if let [only] = &arguments[..] {
            return match only {
                Value::Numbers(from, regs)
                    if to.is_matrix()
                        && self.dialect().multiplies_matrices
                        && from.count() != to.count() =>
                {
                    Ok(self.resized_matrix(*from, regs, to))
                }
                _ => self.convert(arguments.swap_remove(0), &Type::Numeric(to)),
            };
        }
        let regs = self.joined(arguments, to.scalar)?;
        if regs.len() < to.count() {
            return self.fail(CodeProblem::WrongArguments(self.unit.dialect.spell(to)));
        }
        Ok(Value::Numbers(to, regs[..to.count()].to_vec()))
    }

    /// `mat3(1.0)` is diagonal, and `mat4(m3)` is filled up from the identity.
    fn resized_matrix(&mut self, from: Numeric, regs: &[Reg], to: Numeric) -> Value {
        let mut made = Vec::new();
        for vector in 0..to.vectors {
            for component in 0..to.length {
                let is_diagonal = vector == component;
                let position =
                    usize::from(vector) * usize::from(from.length) + usize::from(component);
                made.push(if from.count() == 1 && is_diagonal {
                    self.builder.convert(regs[0], from.scalar, to.scalar)
                } else if from.count() > 1 && vector < from.vectors && component < from.length {
                    self.builder.convert(regs[position], from.scalar, to.scalar)
                } else {
                    self.builder.integer(to.scalar.num(), is_diagonal.into())
                });
            }
        }
        Value::Numbers(to, made)
    }

    /// All the numbers of `values`, in order.
    pub fn joined(&mut self, values: Vec<Value>, scalar: Scalar) -> Lowered<Vec<Reg>> {
        let mut regs = Vec::new();
        for value in values {
            match value.flattened() {
                Some(numbers) => regs.extend(
                    numbers.into_iter().map(|(from, reg)| self.builder.convert(reg, from, scalar)),
                ),
                None => regs.push(self.single(value, scalar)?),
            }
        }
        Ok(regs)
    }

    /// Zero, but for the fields that state a value of their own.
    pub fn default_value(&mut self, ty: &Type, origins: Origins) -> Lowered<Value> {
        if let Type::Array(element, Some(length)) = ty
            && matches!(element.dimensions().1, Type::Struct(_))
        {
            self.spend(ty.leaves())?;
            let parts = (0..*length).map(|_| self.default_part(element, origins));
            return Ok(Value::Aggregate(ty.clone(), parts.collect::<Lowered<_>>()?));
        }
        let Type::Struct(made) = ty else { return self.zero(ty, origins) };
        let parts = (0..made.fields.len()).map(|field| self.default_field(made, field, origins));
        Ok(Value::Aggregate(ty.clone(), parts.collect::<Lowered<_>>()?))
    }

    /// A member or an element, whose own constructor runs too.
    fn default_part(&mut self, ty: &Type, origins: Origins) -> Lowered<Value> {
        match self.constructed(ty, Vec::new())? {
            Some(object) => self.load(object),
            None => self.default_value(ty, origins),
        }
    }

    fn default_field(
        &mut self,
        made: &Rc<StructType>,
        field: usize,
        origins: Origins,
    ) -> Lowered<Value> {
        self.spend(1)?;
        let ty = &made.fields[field].ty;
        let Some(initial) = made.definition.fields.get(field).and_then(|own| own.initial.as_ref())
        else {
            return self.default_part(ty, origins);
        };
        let value = self.in_frame(self.struct_frame(made), |lowerer| lowerer.value(initial))?;
        self.convert(value, ty)
    }

    pub fn of_list(&mut self, items: Vec<(Option<Name>, Value)>, to: &Type) -> Lowered<Value> {
        if let Type::Struct(made) = to
            && items.iter().any(|(name, _)| name.is_some())
        {
            let mut names = items.iter().filter_map(|(name, _)| name.as_ref());
            let is_overlay =
                |name: &&Name| made.definition.overlays.iter().any(|member| member.name == **name);
            if let Some(name) = names.find(is_overlay) {
                return self.fail(CodeProblem::Unsupported(format!("{{.{name} = …}}")));
            }
            let mut parts = Vec::new();
            for (position, field) in made.fields.iter().enumerate() {
                parts.push(
                    match items.iter().find(|(name, _)| name.as_ref() == Some(&field.name)) {
                        Some((_, value)) => self.convert(value.clone(), &field.ty)?,
                        None => self.default_field(made, position, Origins::NONE)?,
                    },
                );
            }
            return Ok(Value::Aggregate(to.clone(), parts));
        }
        if let Some(object) =
            self.constructed(to, items.iter().map(|(_, item)| item.clone().into()).collect())?
        {
            return self.load(object);
        }
        let mut items: Items = items.into_iter().map(|(_, value)| value).collect();
        if items.len() == 1
            && self.type_of_value(&items[0]).is_same(to)
            && !matches!(to, Type::Unknown)
        {
            return Ok(items.swap_remove_back(0).unwrap_or(Value::Unknown));
        }
        let value = self.take_parts(&mut items, to)?;
        if !items.is_empty() && !matches!(to, Type::Unknown) {
            return self.fail(CodeProblem::WrongArguments(self.spell(to)));
        }
        Ok(value)
    }

    /// Takes as many items as one value needs. Inner braces may be left out, and what is missing is zero.
    fn take(&mut self, items: &mut Items, to: &Type) -> Lowered<Value> {
        self.spend(1)?;
        let is_whole = match (items.front(), to) {
            (None, _) => return self.default_value(to, Origins::NONE),
            (Some(Value::Numbers(from, _)), Type::Numeric(numeric)) => {
                from.count() >= numeric.count()
            }
            (
                Some(Value::Numbers(..) | Value::Pointer(_) | Value::Reference(_)),
                Type::Array(..) | Type::Struct(_),
            ) => false,
            (Some(Value::Aggregate(Type::Struct(_), _)), Type::Array(..)) => false,
            _ => true,
        };
        match items.pop_front_if(|_| is_whole) {
            Some(whole) => self.convert(whole, to),
            None => self.take_parts(items, to),
        }
    }

    fn take_parts(&mut self, items: &mut Items, to: &Type) -> Lowered<Value> {
        match to {
            Type::Numeric(numeric) => {
                let mut regs = Vec::new();
                while let Some(item) = items.pop_front_if(|_| regs.len() < numeric.count()) {
                    regs.extend(self.joined(vec![item], numeric.scalar)?);
                }
                regs.resize(numeric.count(), self.builder.integer(numeric.scalar.num(), 0));
                Ok(Value::Numbers(*numeric, regs))
            }
            Type::Array(element, length) => {
                let element = match (&**element, items.front()) {
                    (Type::Unknown, Some(Value::Numbers(first, _))) => {
                        Type::Numeric(first.of(common_scalar(items.make_contiguous())))
                    }
                    (Type::Unknown, Some(first)) => self.type_of_value(first),
                    (element, _) => element.clone(),
                };
                let mut parts = Vec::new();
                while length.map_or(!items.is_empty(), |length| parts.len() < length as usize) {
                    parts.push(self.take(items, &element)?);
                }
                Ok(Value::Aggregate(Type::Array(Rc::new(element), Some(parts.len() as u32)), parts))
            }
            Type::Struct(made) => {
                let mut parts = Vec::new();
                for (position, field) in made.fields.iter().enumerate() {
                    parts.push(match items.is_empty() {
                        true => self.default_field(made, position, Origins::NONE)?,
                        false => self.take(items, &field.ty)?,
                    });
                }
                Ok(Value::Aggregate(to.clone(), parts))
            }
            Type::Unknown if items.len() != 1 => Ok(Value::Unknown),
            _ => self.take(items, to),
        }
    }
}

/// The scalar type that all of `values` convert to.
pub fn common_scalar(values: &[Value]) -> Scalar {
    let scalars = values.iter().filter_map(|value| match value {
        Value::Numbers(numeric, _) => Some(numeric.scalar),
        _ => None,
    });
    scalars.max().unwrap_or(Scalar::F32)
}
