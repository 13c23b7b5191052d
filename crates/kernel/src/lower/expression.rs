//! Expressions.

use super::context::{Lowered, Lowerer};
use super::facts::Key;
use super::value::{Place, Value};
use crate::arithmetic::{BinaryOp, UnaryOp};
use crate::error::{CodeProblem, Wanted};
use crate::finding::Doubt;
use crate::ir::Origins;
use crate::scalar::Scalar;
use crate::syntax::ast::{Argument, Expr, ExprKind, Infix, Prefix, TypeExpr, sign_of};
use crate::syntax::literal::{self, FloatSuffix, Literal};
use crate::types::Type;

impl Lowerer<'_> {
    pub fn value(&mut self, expr: &Expr) -> Lowered<Value> {
        let place = self.place(expr)?;
        self.at(expr.span, |lowerer| lowerer.load_or_decay(place))
    }

    pub fn place(&mut self, expr: &Expr) -> Lowered<Place> {
        self.at(expr.span, |lowerer| {
            let mut place = lowerer.place_here(expr)?;
            if let Place::Memory(located) = &mut place
                && !lowerer.frame.is_library
            {
                located.span = expr.span;
            }
            Ok(place)
        })
    }

    fn place_here(&mut self, expr: &Expr) -> Lowered<Place> {
        let key = self.key_for(expr.id);
        let value = match &expr.kind {
            ExprKind::Path(path) => return self.name(path),
            ExprKind::Member(owner, name) => {
                let owner = self.place(owner)?;
                return self.member(owner, name);
            }
            ExprKind::Index(array, index) => return self.subscript(array, index, key),
            ExprKind::Call(path, arguments) => return self.call(path, arguments, key, false),
            ExprKind::Method(object, path, arguments) => {
                return self.method(object, path, arguments, key);
            }
            ExprKind::Prefix(Prefix::Dereference, pointer) => {
                let pointer = self.value(pointer)?;
                if self.frame.is_library && matches!(pointer, Value::Numbers(..)) {
                    return self.fail(CodeProblem::NeedsAddress);
                }
                return self.dereference(pointer);
            }
            ExprKind::Cast(written, operand) => return self.cast(written, operand),
            ExprKind::Prefix(op, operand) => self.prefix(*op, operand, key)?,
            ExprKind::Number(text) => self.number(text)?,
            ExprKind::Lambda(lambda) => self.closure(lambda)?,
            ExprKind::Text => Value::Unknown,
            ExprKind::Chain(first, rest) => self.chain(first, rest)?,
            ExprKind::Assign { op, target, value } => self.assignment(*op, target, value, key)?,
            ExprKind::Step { op, target, is_prefix } => self.step(*op, target, *is_prefix)?,
            ExprKind::Conditional(parts) => self.conditional(parts, key)?,
            ExprKind::Sequence(all) => {
                let mut last = Value::Void;
                for expr in all {
                    last = self.value(expr)?;
                }
                last
            }
            ExprKind::List(items) => {
                let names = items.iter().map(|item| match &item.kind {
                    ExprKind::Designated(name, _) => Some(name.clone()),
                    _ => None,
                });
                Value::List(names.zip(self.values(items)?).collect())
            }
            ExprKind::Designated(_, value) => self.value(value)?,
            ExprKind::SizeOf { of, is_alignment } => self.size_of(of, *is_alignment)?,
        };
        Ok(value.into())
    }

    pub fn values(&mut self, exprs: &[Expr]) -> Lowered<Vec<Value>> {
        let has_any_effects = exprs.iter().any(has_effects);
        let mut values = Vec::new();
        for expr in exprs {
            let value = self.value(expr)?;
            values.push(if has_any_effects { self.snapshot(value) } else { value });
        }
        Ok(values)
    }

    fn number(&mut self, text: &str) -> Lowered<Value> {
        let dialect = self.dialect();
        let (scalar, bits) = match literal::read(text) {
            None => return self.fail(CodeProblem::BadNumber(text.chars().take(40).collect())),
            Some(Literal::Float { value, suffix }) => {
                let scalar = match suffix {
                    FloatSuffix::None => dialect.float_literal,
                    FloatSuffix::Half => Scalar::F16,
                    FloatSuffix::Single => Scalar::F32,
                    FloatSuffix::Double => Scalar::F64,
                };
                (scalar, scalar.num().of_float(value))
            }
            Some(Literal::Integer { value, is_unsigned, is_long, is_decimal, has_suffix }) => {
                let may_be_unsigned = is_unsigned || !is_decimal || !dialect.has_long_literals;
                let scalar = if !has_suffix && dialect.integer_literal == Scalar::AbstractInt {
                    Scalar::AbstractInt
                } else if !is_long && !is_unsigned && i32::try_from(value).is_ok() {
                    Scalar::I32
                } else if !is_long && may_be_unsigned && u32::try_from(value).is_ok() {
                    Scalar::U32
                } else if !is_unsigned && i64::try_from(value).is_ok() {
                    Scalar::I64
                } else {
                    Scalar::U64
                };
                (scalar, value)
            }
        };
        let reg = self.builder.constant(scalar.num(), bits, Origins::NONE);
        Ok(Value::scalar(scalar, self.builder.narrow(reg, scalar)))
    }

    fn size_of(&mut self, argument: &Argument, is_alignment: bool) -> Lowered<Value> {
        let ty = match argument {
            Argument::Type(written) => self.resolve(written)?,
            Argument::Value(expr) => {
                let (place, _) = self.aside(|lowerer| lowerer.place(expr))?;
                self.type_of(&place)
            }
        };
        let scalar = if self.dialect().has_long_literals { Scalar::U64 } else { Scalar::U32 };
        let layout = ty.layout(self.dialect().packing);
        let origins =
            if matches!(ty, Type::Unknown) { Origins::of(Doubt::Undefined) } else { Origins::NONE };
        let bytes = if is_alignment { layout.align } else { layout.bytes };
        Ok(Value::scalar(
            scalar,
            self.builder.constant(scalar.num(), scalar.num().of_integer(bytes as i64), origins),
        ))
    }

    fn subscript(&mut self, array: &Expr, index: &Expr, key: Key) -> Lowered<Place> {
        let whole = self.place(array)?;
        let position = self.value(index)?;
        if let Some(result) =
            self.user_operator("[]", &[whole.clone(), position.clone().into()], key)?
        {
            return Ok(result);
        }
        let span = if self.frame.is_library { None } else { Some(index.span) };
        self.index(whole, position, span, key)
    }

    fn prefix(&mut self, op: Prefix, operand: &Expr, key: Key) -> Lowered<Value> {
        if op == Prefix::AddressOf {
            return Ok(match self.place(operand)? {
                // An array of unknown length is held as a pointer to its start.
                Place::Held(start @ Value::Pointer(_), None) => start,
                place => Value::Reference(Box::new(place)),
            });
        }
        let value = self.value(operand)?;
        if op == Prefix::Minus
            && let Some(result) = self.user_operator("-", &[value.clone().into()], key)?
        {
            return self.load(result);
        }
        match op {
            Prefix::Minus => self.unary(UnaryOp::Negate, "-", value),
            Prefix::Complement => self.unary(UnaryOp::Not, "~", value),
            Prefix::Not => self.logical_not(value),
            _ => Ok(value),
        }
    }

    fn cast(&mut self, written: &TypeExpr, operand: &Expr) -> Lowered<Place> {
        let ty = self.resolve(written)?;
        if let (ExprKind::Sequence(parts), Type::Numeric(_)) = (&operand.kind, &ty)
            && self.dialect().grammar.has_vector_literals
        {
            let parts = self.values(parts)?;
            return self.construct(&ty, parts).map(Place::from);
        }
        let place = self.place(operand)?;
        if matches!(written, TypeExpr::Reference(_)) {
            let pointer = self.cast_pointer(Value::Reference(Box::new(place)), &ty)?;
            return self.dereference(pointer);
        }
        if matches!(&ty, Type::Pointer(pointee) if matches!(**pointee, Type::Unknown)) {
            let pointer = self.load_or_decay(place)?;
            return self.cast_to_undefined(pointer).map(Place::from);
        }
        self.load_as(place, &ty).map(Place::from)
    }

    fn chain(&mut self, first: &Expr, rest: &[(Infix, Expr)]) -> Lowered<Value> {
        let mut left = self.value(first)?;
        for (op, operand) in rest {
            let key = self.key_for(operand.id).with("operator");
            if has_effects(operand) {
                left = self.snapshot(left);
            }
            left = self.at(operand.span, |lowerer| match *op {
                Infix::Binary(op) => {
                    let right = lowerer.value(operand)?;
                    lowerer.any_binary(op, left, right, key)
                }
                Infix::And => lowerer.logical(BinaryOp::And, left, operand),
                Infix::Or => lowerer.logical(BinaryOp::Or, left, operand),
            })?;
        }
        Ok(left)
    }

    /// A built-in operator, or one that the text defines.
    fn any_binary(&mut self, op: BinaryOp, left: Value, right: Value, key: Key) -> Lowered<Value> {
        if let Some(result) =
            self.user_operator(sign_of(op), &[left.clone().into(), right.clone().into()], key)?
        {
            return self.load(result);
        }
        self.binary(op, left, right)
    }

    fn assignment(
        &mut self,
        op: Option<BinaryOp>,
        target: &Expr,
        source: &Expr,
        key: Key,
    ) -> Lowered<Value> {
        let from = self.place(source)?;
        let is_array = matches!(self.type_of(&from), Type::Array(..));
        let mut from = if is_array { from } else { self.load(from)?.into() };
        if has_effects(target) {
            from = self.snapshot_place(from);
        }
        let place = self.place(target)?;
        let ty = self.type_of(&place);
        let operator = format!("{}=", op.map_or("", sign_of));
        if self.user_operator(&operator, &[place.clone(), from.clone()], key)?.is_some() {
            return Ok(Value::Void);
        }
        let value = match op {
            None => self.load_as(from, &ty)?,
            Some(op) => {
                let old = self.load(place.clone())?;
                let operand = self.load_or_decay(from)?;
                let new = self.any_binary(op, old, operand, key)?;
                self.convert(new, &ty)?
            }
        };
        // In `w = v = v.yx`, the result must not be the registers that the store changes.
        let value = if ty.leaves() > 1 { self.snapshot(value) } else { value };
        self.note_assigned(target, &place, &value);
        self.store(place, value.clone())?;
        Ok(value)
    }

    fn step(&mut self, op: BinaryOp, target: &Expr, is_prefix: bool) -> Lowered<Value> {
        let place = self.place(target)?;
        let old = self.load(place.clone())?;
        let before = self.snapshot(old.clone());
        let one =
            Value::scalar(Scalar::AbstractInt, self.builder.integer(Scalar::AbstractInt.num(), 1));
        let new = self.binary(op, old, one)?;
        let new = self.convert(new, &self.type_of(&place))?;
        self.note_assigned(target, &place, &new);
        self.store(place, new.clone())?;
        Ok(if is_prefix { new } else { before })
    }

    pub fn expected_expression<T>(&self, found: &str) -> Lowered<T> {
        self.fail(CodeProblem::Expected { wanted: Wanted::Expression, found: Some(found.into()) })
    }
}

/// Whether working it out might change a variable.
pub fn has_effects(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Assign { .. }
        | ExprKind::Step { .. }
        | ExprKind::Call(..)
        | ExprKind::Method(..) => true,
        ExprKind::Number(_)
        | ExprKind::Text
        | ExprKind::Path(_)
        | ExprKind::Lambda(_)
        | ExprKind::SizeOf { .. } => false,
        ExprKind::Prefix(_, inner)
        | ExprKind::Member(inner, _)
        | ExprKind::Cast(_, inner)
        | ExprKind::Designated(_, inner) => has_effects(inner),
        ExprKind::Index(array, index) => has_effects(array) || has_effects(index),
        ExprKind::Chain(first, rest) => {
            has_effects(first) || rest.iter().any(|(_, operand)| has_effects(operand))
        }
        ExprKind::Conditional(parts) => parts.iter().any(has_effects),
        ExprKind::Sequence(all) | ExprKind::List(all) => all.iter().any(has_effects),
    }
}
