//! Conversions. They are as lenient as the most lenient language: this is no validator.

use super::context::{Lowered, Lowerer};
use super::value::{NOWHERE, Place, Value};
use crate::arithmetic::{BinaryOp, Num, UnaryOp};
use crate::error::CodeProblem;
use crate::finding::Doubt;
use crate::ir::{Op, Origins, Reg};
use crate::scalar::Scalar;
use crate::syntax::ast::TypeExpr;
use crate::types::{Numeric, Type};

impl Lowerer<'_> {
    pub fn type_of_value(&self, value: &Value) -> Type {
        match value {
            Value::Void => Type::Void,
            Value::Unknown | Value::List(_) => Type::Unknown,
            Value::Numbers(numeric, _) => Type::Numeric(*numeric),
            Value::Aggregate(ty, _) | Value::Unbound(ty, _) => ty.clone(),
            Value::Handle(id) => self.facts.resources[*id].ty.clone(),
            Value::Pointer(pointer) => Type::Pointer(pointer.pointee.clone().into()),
            Value::Reference(place) => Type::Pointer(self.type_of(place).into()),
        }
    }

    pub fn type_of(&self, place: &Place) -> Type {
        match place {
            Place::Held(value, _) => self.type_of_value(value),
            Place::Memory(located) => located.narrowed_type(),
            Place::Host { ty, .. } => ty.clone(),
            Place::Members(made, _) => Type::Struct(made.clone()),
        }
    }

    pub fn cannot_convert<T>(&self, value: &Value, to: &Type) -> Lowered<T> {
        self.fail(CodeProblem::CannotConvert {
            from: self.spell(&self.type_of_value(value)),
            to: self.spell(to),
        })
    }

    /// Reads a place as a value of type `to`.
    pub fn load_as(&mut self, place: Place, to: &Type) -> Lowered<Value> {
        let value = if matches!(to, Type::Array(..)) {
            self.load(place)?
        } else {
            self.load_or_decay(place)?
        };
        self.convert(value, to)
    }

    /// To an unknown type, a value only loses its abstractness.
    pub fn convert(&mut self, value: Value, to: &Type) -> Lowered<Value> {
        match (value, to) {
            (_, Type::Void) => Ok(Value::Void),
            (Value::List(items), _) => self.of_list(items, to),
            (value, Type::Unknown) => self.concrete(value),
            (Value::Unknown, Type::Buffer(..) | Type::Texture(_)) => Ok(Value::Unknown),
            (Value::Unknown, _) => self.filled(to, &mut |lowerer, scalar| lowerer.sample(scalar)),
            (value @ Value::Aggregate(..), Type::Numeric(_) | Type::Pointer(_))
                if let Some(converted) = self.by_own_conversion(&value)? =>
            {
                self.load_as(converted, to)
            }
            (value @ Value::Numbers(..), Type::Sampler) => {
                self.convert(value, &Type::scalar(Scalar::U32))
            }
            (value, Type::Numeric(numeric)) => {
                Ok(Value::Numbers(*numeric, self.numbers_as(value, *numeric)?))
            }
            (value, Type::Pointer(pointee)) => self.cast_pointer(value, pointee),
            (
                value @ (Value::Handle(_) | Value::Unbound(..)),
                Type::Buffer(..) | Type::Texture(_) | Type::Array(_, None),
            ) => Ok(value),
            (Value::Aggregate(Type::Array(_, had), parts), Type::Array(_, wanted))
                if wanted.is_none() || had == *wanted =>
            {
                self.of_list(parts.into_iter().map(|part| (None, part)).collect(), to)
            }
            (Value::Aggregate(ty, parts), _) if ty.is_same(to) => Ok(Value::Aggregate(ty, parts)),
            (value, Type::Struct(_))
                if let Some(object) = self.constructed(to, vec![value.clone().into()])? =>
            {
                self.load(object)
            }
            // HLSL's `(Particle)0`.
            (Value::Numbers(from, regs), Type::Struct(_) | Type::Array(..))
                if from.count() == 1 =>
            {
                self.filled(to, &mut |lowerer, scalar| {
                    lowerer.builder.convert(regs[0], from.scalar, scalar)
                })
            }
            (value, _) => self.cannot_convert(&value, to),
        }
    }

    /// As `load_as`. An integer that is given a type that the text does not define might be signed
    /// or not, and of any width.
    pub fn load_as_written(
        &mut self,
        place: Place,
        written: &TypeExpr,
        ty: &Type,
    ) -> Lowered<Value> {
        match (self.load_as(place, ty)?, written, ty) {
            (Value::Numbers(numeric, regs), TypeExpr::Named(_), Type::Unknown)
                if !numeric.scalar.is_float() =>
            {
                let doubt = Origins::of(Doubt::Undefined);
                Ok(Value::Numbers(
                    numeric,
                    regs.into_iter()
                        .map(|reg| self.builder.taint(numeric.scalar.num(), reg, doubt))
                        .collect(),
                ))
            }
            (value, ..) => Ok(value),
        }
    }

    pub fn concrete(&mut self, value: Value) -> Lowered<Value> {
        let ty = concrete_type(&self.type_of_value(&value));
        match ty {
            Some(ty) => self.convert(value, &ty),
            None => Ok(value),
        }
    }

    pub fn sample(&mut self, scalar: Scalar) -> Reg {
        let drawn = if scalar.is_float() { Scalar::F32 } else { Scalar::U32 };
        let mut reg =
            self.builder.compute(Op::Sample(drawn.num(), self.builder.emitted as u32), &[]);
        if scalar == Scalar::Bool {
            reg = self.builder.with_integer(BinaryOp::And, Num::U32, reg, 1);
        }
        self.builder.convert(reg, drawn, scalar)
    }

    /// A value of type `ty`, each of whose numbers comes from `number`.
    pub fn filled(
        &mut self,
        ty: &Type,
        number: &mut dyn FnMut(&mut Self, Scalar) -> Reg,
    ) -> Lowered<Value> {
        self.spend(1)?;
        Ok(match ty {
            Type::Numeric(numeric) => Value::Numbers(
                *numeric,
                (0..numeric.count()).map(|_| number(self, numeric.scalar)).collect(),
            ),
            Type::Array(element, length) => {
                self.spend(ty.leaves())?;
                let parts = (0..length.unwrap_or(0)).map(|_| self.filled(element, number));
                Value::Aggregate(ty.clone(), parts.collect::<Lowered<_>>()?)
            }
            Type::Struct(made) => {
                let parts = made.fields.iter().map(|field| self.filled(&field.ty, number));
                Value::Aggregate(ty.clone(), parts.collect::<Lowered<_>>()?)
            }
            Type::Pointer(pointee) => Value::Pointer(self.null_pointer(pointee)),
            Type::Sampler => Value::scalar(Scalar::U32, self.builder.integer(Num::U32, 0)),
            Type::Void => Value::Void,
            Type::Buffer(..) | Type::Texture(_) => Value::Unbound(ty.clone(), None),
            Type::Unknown => Value::Unknown,
        })
    }

    pub fn zero(&mut self, ty: &Type, origins: Origins) -> Lowered<Value> {
        self.filled(ty, &mut |lowerer, scalar| lowerer.builder.constant(scalar.num(), 0, origins))
    }

    pub fn single(&mut self, value: Value, scalar: Scalar) -> Lowered<Reg> {
        Ok(self.numbers_as(value, Numeric::single(scalar))?[0])
    }

    /// The condition of an `if` or a loop.
    pub fn condition(&mut self, value: Value) -> Lowered<Reg> {
        if matches!(value, Value::Numbers(numeric, _) if numeric.count() > 1) {
            return self.cannot_convert(&value, &Type::scalar(Scalar::Bool));
        }
        self.single(value, Scalar::Bool)
    }

    /// A scalar is repeated, and a longer vector or a larger matrix is cut short.
    pub fn numbers_as(&mut self, value: Value, to: Numeric) -> Lowered<Vec<Reg>> {
        let (from, regs) = match value {
            Value::Numbers(from, ref regs) => (from, regs),
            Value::Unknown => return Ok((0..to.count()).map(|_| self.sample(to.scalar)).collect()),
            Value::Pointer(_) | Value::Reference(_) if to.scalar == Scalar::Bool => {
                let selector = self.pointer(value)?.selector;
                return Ok(vec![
                    self.builder.with_integer(
                        BinaryOp::NotEqual,
                        Num::U32,
                        selector,
                        NOWHERE as i64
                    );
                    to.count()
                ]);
            }
            Value::Pointer(_) | Value::Reference(_)
                if to.count() == 1 && to.scalar.num().is_wide() =>
            {
                // Code tests addresses for alignment. Every resource starts aligned.
                let pointer = self.pointer(value)?;
                let bytes = self.offset_in(&pointer, 1);
                return Ok(vec![self.builder.convert(bytes, Scalar::I64, to.scalar)]);
            }
            _ => return self.cannot_convert(&value, &Type::Numeric(to)),
        };
        if from.count() == 1 {
            return Ok(vec![self.builder.convert(regs[0], from.scalar, to.scalar); to.count()]);
        }
        let chosen: Vec<Reg> = if from.count() == to.count() {
            regs.clone()
        } else if from.length >= to.length && from.vectors >= to.vectors {
            let vectors = regs.chunks(from.length.into()).take(to.vectors.into());
            vectors.flat_map(|vector| &vector[..to.length.into()]).copied().collect()
        } else {
            return self.cannot_convert(&value, &Type::Numeric(to));
        };
        Ok(chosen
            .into_iter()
            .map(|reg| self.builder.convert(reg, from.scalar, to.scalar))
            .collect())
    }

    /// The same shape, of another scalar.
    pub fn with_scalar(&mut self, value: Value, scalar: Scalar) -> Lowered<Value> {
        match value {
            Value::Numbers(numeric, _) => self.convert(value, &Type::Numeric(numeric.of(scalar))),
            _ => self.convert(value, &Type::scalar(scalar)),
        }
    }

    /// The same bits as numbers of another type, however many that makes.
    pub fn reinterpret(&mut self, value: Value, to: Scalar) -> Lowered<Value> {
        let value = self.concrete(value)?;
        let Value::Numbers(from, regs) = &value else { return self.with_scalar(value, to) };
        let from_bits = 8 * from.scalar.bytes() as usize;
        let to_bits = 8 * to.bytes() as usize;
        if from_bits == to_bits && to_bits >= 32 {
            return Ok(Value::Numbers(from.of(to), regs.clone()));
        }
        let total = from_bits * regs.len();
        if !total.is_multiple_of(to_bits) || total / to_bits > 16 {
            return self.cannot_convert(&value, &Type::scalar(to));
        }
        let words: Vec<Reg> = regs.iter().map(|&reg| self.raw_bits(reg, from.scalar)).collect();
        let mut made = Vec::new();
        for start in (0..total).step_by(to_bits) {
            let mut bits = self.builder.integer(Num::U64, 0);
            for position in (start..start + to_bits).step_by(from_bits) {
                let word = words[position / from_bits];
                let piece = self.builder.with_integer(
                    BinaryOp::ShiftRight,
                    Num::U64,
                    word,
                    (position % from_bits) as i64,
                );
                let piece = self.builder.with_integer(
                    BinaryOp::ShiftLeft,
                    Num::U64,
                    piece,
                    (position - start) as i64,
                );
                bits = self.builder.binary(BinaryOp::Or, Num::U64, bits, piece, None);
            }
            let integer = if to.is_float() { to.unsigned() } else { to };
            let reg = self.builder.convert(bits, Scalar::U64, integer);
            made.push(if to == Scalar::F16 {
                self.builder.unary(UnaryOp::UnpackHalf, Num::U32, reg)
            } else {
                reg
            });
        }
        Ok(Value::vector(to, made))
    }

    fn raw_bits(&mut self, reg: Reg, scalar: Scalar) -> Reg {
        let bits = if scalar == Scalar::F16 {
            self.builder.unary(UnaryOp::PackHalf, Num::F32, reg)
        } else {
            reg
        };
        let bits = self.builder.narrow(bits, scalar.unsigned());
        self.builder.convert(bits, scalar.unsigned(), Scalar::U64)
    }
}

/// None if the type is concrete already.
pub fn concrete_type(ty: &Type) -> Option<Type> {
    match ty {
        Type::Numeric(numeric) if numeric.scalar.is_abstract() => {
            Some(Type::Numeric(numeric.of(numeric.scalar.concrete())))
        }
        Type::Array(element, length) => Some(Type::Array(concrete_type(element)?.into(), *length)),
        _ => None,
    }
}
