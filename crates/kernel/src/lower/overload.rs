//! Chooses among functions of one name, and works out a template's arguments.

use std::rc::Rc;

use super::context::{Frame, Lowered, Lowerer};
use super::convert::concrete_type;
use crate::arithmetic::Num;
use crate::ir::ValueRole;
use crate::scalar::Scalar;
use crate::syntax::ast::{Argument, ExprKind, Function, TypeExpr};
use crate::syntax::token::Name;
use crate::types::{Numeric, StructType, TemplateValue, Type};

/// From this cost up, a call may turn a float into an integer, or the other way.
pub const ROUGH: u32 = 8;
/// From this cost up, a call changes the shape of an argument.
pub const RESHAPING: u32 = 1000;

type Deduced = Vec<(Name, TemplateValue)>;

pub struct Choice {
    pub function: Rc<Function>,
    /// Has the template's arguments bound.
    pub frame: Frame,
    pub parameter_types: Vec<Type>,
    pub cost: u32,
}

impl Lowerer<'_> {
    pub fn choose(
        &mut self,
        candidates: &[Rc<Function>],
        stated: &[Argument],
        arguments: &[Type],
        owner: Option<&Rc<StructType>>,
    ) -> Lowered<Option<Choice>> {
        let mut best: Option<Choice> = None;
        for function in candidates {
            self.spend(1)?;
            let rest = function.parameters.get(arguments.len()..);
            if !rest.is_some_and(|rest| rest.iter().all(|parameter| parameter.initial.is_some())) {
                continue;
            }
            if let Some(choice) = self.weigh(function, stated, arguments, owner)?
                && best.as_ref().is_none_or(|best| choice.cost < best.cost)
            {
                best = Some(choice);
            }
        }
        Ok(best)
    }

    fn weigh(
        &mut self,
        function: &Rc<Function>,
        stated: &[Argument],
        arguments: &[Type],
        owner: Option<&Rc<StructType>>,
    ) -> Lowered<Option<Choice>> {
        if !self.fits_specialisation(&function.specialises, stated)? {
            return Ok(None);
        }
        let mut deduced = Deduced::new();
        for (parameter, argument) in function.template.iter().zip(stated) {
            deduced.push((parameter.name.clone(), self.template_value(parameter, argument)?));
        }
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            self.deduce(function, &parameter.ty, argument, &mut deduced);
        }
        let mut frame = owner.map_or(Frame::new(self.frame.key), |owner| self.struct_frame(owner));
        self.bind_template(&mut frame, &deduced);
        self.see_captures(&mut frame);
        self.in_frame(frame, |lowerer| {
            for parameter in function
                .template
                .iter()
                .filter(|parameter| deduced.iter().all(|known| known.0 != parameter.name))
            {
                let value = match &parameter.default {
                    Some(default) => lowerer.template_value(parameter, default)?,
                    None if parameter.ty.is_none() => TemplateValue::Type(Type::Unknown),
                    None => return Ok(None),
                };
                lowerer.bind_argument(&parameter.name, value);
            }
            let mut parameter_types = Vec::new();
            for parameter in &function.parameters {
                let ty = lowerer.at(parameter.span, |lowerer| lowerer.resolve(&parameter.ty))?;
                parameter_types.push(lowerer.as_parameter(ty, &parameter.ty));
            }
            let costs = arguments.iter().zip(&parameter_types).map(|(from, to)| cost(from, to));
            let Some(cost) = costs.sum::<Option<u32>>() else { return Ok(None) };
            let cost = cost + u32::from(!function.template.is_empty());
            Ok(Some(Choice {
                function: function.clone(),
                frame: std::mem::take(&mut lowerer.frame),
                parameter_types,
                cost,
            }))
        })
    }

    pub fn fits_specialisation(
        &mut self,
        specialises: &[Argument],
        stated: &[Argument],
    ) -> Lowered<bool> {
        for pair in specialises.iter().zip(stated) {
            let is_same = match pair {
                (Argument::Type(own), Argument::Type(asked)) => {
                    self.resolve(own)?.is_same(&self.resolve(asked)?)
                }
                (own, asked) => self.argument_number(own)? == self.argument_number(asked)?,
            };
            if !is_same {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn argument_number(&mut self, argument: &Argument) -> Lowered<i128> {
        let value = self.argument_value(argument)?;
        Ok(self.constant_integer(value, ValueRole::Other)?.0)
    }

    /// In C, `float a[4]` as a parameter is `float* a`.
    pub fn as_parameter(&self, ty: Type, written: &TypeExpr) -> Type {
        match ty {
            Type::Array(element, _)
                if self.dialect().passes_arrays_by_pointer
                    && matches!(written, TypeExpr::Array(..)) =>
            {
                Type::Pointer(element)
            }
            _ => ty,
        }
    }

    fn deduce(
        &mut self,
        function: &Function,
        written: &TypeExpr,
        actual: &Type,
        deduced: &mut Deduced,
    ) {
        match (written, actual) {
            (TypeExpr::Reference(inner), _) => self.deduce(function, inner, actual, deduced),
            (TypeExpr::Pointer(inner), Type::Pointer(element) | Type::Array(element, _)) => {
                self.deduce(function, inner, element, deduced)
            }
            (TypeExpr::Array(inner, length), Type::Pointer(element) | Type::Array(element, _)) => {
                if let (Some(ExprKind::Path(name)), Type::Array(_, Some(count))) =
                    (length.as_ref().map(|length| &length.kind), actual)
                {
                    learn(function, &name.name, self.count_value(*count), deduced);
                }
                self.deduce(function, inner, element, deduced);
            }
            (TypeExpr::Named(path), _) if path.arguments.is_empty() => {
                let ty = concrete_type(actual).unwrap_or_else(|| actual.clone());
                learn(function, &path.name, TemplateValue::Type(ty), deduced);
            }
            (TypeExpr::Named(path), _) => {
                let values = match actual {
                    Type::Struct(made) => {
                        made.arguments.iter().map(|(_, value)| value.clone()).collect()
                    }
                    Type::Numeric(numeric) => vec![
                        TemplateValue::Type(Type::scalar(numeric.scalar)),
                        self.count_value(numeric.length.into()),
                    ],
                    Type::Buffer(_, element) => vec![TemplateValue::Type((**element).clone())],
                    _ => Vec::new(),
                };
                for (argument, value) in path.arguments.iter().zip(values) {
                    if let Argument::Type(TypeExpr::Named(name)) = argument {
                        learn(function, &name.name, value, deduced);
                    }
                }
            }
            _ => {}
        }
    }

    fn count_value(&mut self, count: u32) -> TemplateValue {
        TemplateValue::Number(Scalar::I32, self.builder.integer(Num::I32, count.into()))
    }
}

fn learn(function: &Function, name: &Name, value: TemplateValue, deduced: &mut Deduced) {
    let is_parameter = function.template.iter().any(|parameter| parameter.name == *name);
    if is_parameter && deduced.iter().all(|(known, _)| known != name) {
        deduced.push((name.clone(), value));
    }
}

/// None if there is no such conversion.
fn cost(from: &Type, to: &Type) -> Option<u32> {
    match (from, to) {
        (Type::Unknown, _) | (_, Type::Unknown) => Some(8),
        _ if from.is_same(to) => Some(0),
        (Type::Numeric(from), Type::Numeric(to)) => numeric_cost(*from, *to),
        (Type::Numeric(_), Type::Sampler) => Some(0),
        (Type::Pointer(from) | Type::Array(from, _), Type::Pointer(to)) => {
            Some(if from.is_same(to) { 0 } else { RESHAPING })
        }
        (
            Type::Array(from, _) | Type::Buffer(_, from),
            Type::Array(to, _) | Type::Buffer(_, to),
        ) => cost(from, to),
        (Type::Texture(from), Type::Texture(to)) => Some(if from.rank == to.rank { 2 } else { 8 }),
        (Type::Numeric(_), Type::Pointer(_)) => Some(RESHAPING),
        _ => None,
    }
}

fn numeric_cost(from: Numeric, to: Numeric) -> Option<u32> {
    let scalar = match (from.scalar.concrete(), to.scalar) {
        (from, to) if from == to => 0,
        (from, to) if from.is_float() != to.is_float() => ROUGH,
        (from, Scalar::I32) if from < Scalar::I32 => 1,
        (from, to) if from < to => 2,
        _ => 4,
    };
    if (from.length, from.vectors) == (to.length, to.vectors) {
        return Some(scalar);
    }
    (from.count() == 1 || from.count() >= to.count()).then_some(scalar + RESHAPING)
}
