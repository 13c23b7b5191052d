//! Calls. The user's functions are written out where they are called.

use std::rc::Rc;

use super::context::{Binding, Lowered, Lowerer, Returning};
use super::expression::has_effects;
use super::facts::Key;
use super::overload::{Choice, RESHAPING, ROUGH};
use super::value::{Place, Value};
use super::variable::is_constant;
use crate::error::CodeProblem;
use crate::finding::Doubt;
use crate::ir::{Instruction, Origins};
use crate::report::Space;
use crate::syntax::ast::{CONVERSION, Expr, Function, Item, Path, Stmt, StmtKind, TypeExpr};
use crate::syntax::grammar::Qualifier;
use crate::types::{StructType, Type};

/// Templates and constants can end a recursion. Anything deeper is taken not to end.
const DEEPEST_RECURSION: usize = 12;

impl Lowerer<'_> {
    fn arguments(&mut self, exprs: &[Expr]) -> Lowered<Vec<Place>> {
        let last_effect = exprs.iter().rposition(has_effects).unwrap_or(0);
        let mut places = Vec::new();
        for (position, expr) in exprs.iter().enumerate() {
            let place = self.place(expr)?;
            places.push(match position < last_effect {
                // WGSL has no reference parameters, and works out arguments from left to right.
                true if self.dialect().grammar.is_wgsl
                    && !matches!(self.type_of(&place), Type::Unknown) =>
                {
                    let value = self.load(place)?;
                    self.snapshot(value).into()
                }
                true => self.snapshot_place(place),
                false => place,
            });
        }
        Ok(places)
    }

    /// `is_statement` says that nothing uses the result.
    pub fn call(
        &mut self,
        path: &Path,
        exprs: &[Expr],
        key: Key,
        is_statement: bool,
    ) -> Lowered<Place> {
        if self.frame.is_library && &*path.name == "$record" {
            return self.record(exprs).map(Place::from);
        }
        if let (true, "$in_teams", [mask, operation]) = (self.frame.is_library, &*path.name, exprs)
        {
            return self.in_teams(mask, operation, key).map(Place::from);
        }
        let arguments = self.arguments(exprs)?;
        if let Some(Binding::Place(object)) =
            self.frame.find(&path.name).filter(|_| !self.frame.is_library)
            && let Some(result) =
                self.user_operator("()", &[std::slice::from_ref(object), &arguments].concat(), key)?
        {
            return Ok(result);
        }
        let owner = self.qualifying_struct(path)?;
        let this = if owner.is_some() { None } else { self.frame.this.clone() };
        let owner = owner.or_else(|| self.frame.owner.clone());
        let is_constructor = |owner: &Rc<StructType>| &*owner.definition.name == path.last();
        if let Some(owner) = owner.filter(|owner| !is_constructor(owner))
            && let Some(choice) = self.choose_method(&owner, path, &arguments)?
        {
            return self.inline(choice, this, arguments, key);
        }

        let candidates = self.functions_named(path);
        let types: Vec<Type> = arguments.iter().map(|argument| self.type_of(argument)).collect();
        let choice = self.choose(&candidates, &path.arguments, &types, None)?;
        // `float3 lerp(float3 …)` in the text does not hide the built-in for scalars.
        if choice.as_ref().is_none_or(|choice| choice.cost >= ROUGH) {
            if candidates.is_empty()
                && let Some(ty) = self.named_type(path)?
            {
                return self.construct_from(&ty, arguments);
            }
            if let Some(result) = self.builtin_call(path, &arguments, key)? {
                return Ok(result);
            }
        }
        if let Some(choice) = choice {
            return self.inline(choice, None, arguments, key);
        }
        if !candidates.is_empty() || self.frame.is_library || self.is_builtin(path) {
            return self
                .fail(CodeProblem::WrongArguments(path.name.trim_start_matches('$').into()));
        }
        self.check_not_skipped(path.last())?;
        self.undefined_call(&path.name, arguments, is_statement)
    }

    fn functions_named(&self, path: &Path) -> Vec<Rc<Function>> {
        if self.frame.is_library {
            Vec::new()
        } else {
            functions_in(self.unit.lookup(path, self.span), None)
        }
    }

    fn choose_method(
        &mut self,
        owner: &Rc<StructType>,
        path: &Path,
        arguments: &[Place],
    ) -> Lowered<Option<Choice>> {
        let mut candidates = functions_in(&owner.definition.members, Some(path.last()));
        candidates.extend(functions_in(
            self.unit
                .globals
                .get(&*format!("{}::{}", owner.definition.name, path.last()))
                .into_iter()
                .flatten(),
            None,
        ));
        let types: Vec<Type> = arguments.iter().map(|argument| self.type_of(argument)).collect();
        let stated = if path.name.contains("::") { &[][..] } else { &path.arguments };
        self.choose(&candidates, stated, &types, Some(owner))
    }

    pub fn method(
        &mut self,
        object: &Expr,
        path: &Path,
        exprs: &[Expr],
        key: Key,
    ) -> Lowered<Place> {
        let object = self.place(object)?;
        let mut arguments = self.arguments(exprs)?;
        let ty = self.type_of(&object);
        if let Type::Struct(owner) = &ty {
            return match self.choose_method(owner, path, &arguments)? {
                Some(choice) => self.inline(choice, Some(object), arguments, key),
                None => self.fail(CodeProblem::NoMember {
                    owner: self.spell(&ty),
                    member: format!("{}(…)", path.name),
                }),
            };
        }
        arguments.insert(0, object);
        let dotted =
            Path { name: format!(".{}", path.name).into(), arguments: path.arguments.clone() };
        if !matches!(ty, Type::Unknown) {
            if let Some(result) = self.builtin_call(&dotted, &arguments, key)? {
                return Ok(result);
            }
            if self.is_builtin(&dotted) {
                return self.fail(CodeProblem::WrongArguments(path.name.to_string()));
            }
        }
        self.undefined_call(&dotted.name, arguments, false)
    }

    /// An `operator` that the text defines, if an operand is a struct or a vector.
    pub fn user_operator(
        &mut self,
        sign: &str,
        operands: &[Place],
        key: Key,
    ) -> Lowered<Option<Place>> {
        let types: Vec<Type> = operands.iter().map(|operand| self.type_of(operand)).collect();
        let has_struct = types.iter().any(|ty| matches!(ty, Type::Struct(_)));
        let has_vector =
            types.iter().any(|ty| matches!(ty, Type::Numeric(numeric) if numeric.count() > 1));
        if self.frame.is_library || (!has_struct && !has_vector) {
            return Ok(None);
        }
        let path = Path::plain(format!("operator{sign}").into());
        if let Type::Struct(owner) = &types[0]
            && let Some(choice) = self.choose_method(owner, &path, &operands[1..])?
        {
            return self
                .inline(choice, Some(operands[0].clone()), operands[1..].to_vec(), key)
                .map(Some);
        }
        let choice = self.choose(&self.functions_named(&path), &[], &types, None)?;
        let choice = choice.filter(|choice| has_struct || choice.cost < RESHAPING);
        choice.map(|choice| self.inline(choice, None, operands.to_vec(), key)).transpose()
    }

    /// What a struct's `operator T()` gives. Several have to agree on their type, but for `const`.
    pub fn by_own_conversion(&mut self, object: &Value) -> Lowered<Option<Place>> {
        let Type::Struct(owner) = self.type_of_value(object) else { return Ok(None) };
        let Some(choice) = self.choose_method(&owner, &Path::plain(CONVERSION.into()), &[])? else {
            return Ok(None);
        };
        let types = self.in_frame(self.struct_frame(&owner), |lowerer| {
            let conversions = functions_in(&owner.definition.members, Some(CONVERSION));
            conversions
                .iter()
                .map(|each| lowerer.resolve(&each.returns))
                .collect::<Lowered<Vec<_>>>()
        })?;
        if types.iter().any(|ty| !ty.is_same(&types[0]) || matches!(ty, Type::Struct(_))) {
            return self.fail(CodeProblem::Unsupported("operator T()".into()));
        }
        let key = self.frame.key.with((self.span.start, owner.definition.id));
        self.inline(choice, Some(object.clone().into()), Vec::new(), key).map(Some)
    }

    /// None if the type has no constructor that takes these arguments.
    pub fn constructed(&mut self, ty: &Type, arguments: Vec<Place>) -> Lowered<Option<Place>> {
        let Type::Struct(made) = ty else { return Ok(None) };
        if self
            .choose_method(made, &Path::plain(made.definition.name.clone()), &arguments)?
            .is_none()
        {
            return Ok(None);
        }
        let key = self.frame.key.with((self.span.start, made.definition.id));
        let blank = self.default_value(ty, Origins::NONE)?;
        let object = self.hold(&made.definition.name, key, blank, false)?;
        self.run_constructor(&object, arguments, key)?;
        Ok(Some(object))
    }

    fn construct_from(&mut self, ty: &Type, arguments: Vec<Place>) -> Lowered<Place> {
        if let Some(object) = self.constructed(ty, arguments.clone())? {
            return Ok(object);
        }
        // `float4(light.colour, 1)`: what the text does not declare may well be a vector.
        let types: Vec<Type> = arguments.iter().map(|argument| self.type_of(argument)).collect();
        let is_short = types.len() > 1 && types.iter().map(Type::leaves).sum::<u64>() < ty.leaves();
        let mut values = Vec::new();
        for (argument, own) in arguments.into_iter().zip(types) {
            let is_open =
                is_short && matches!((&argument, own), (Place::Host { .. }, Type::Unknown));
            let value = self.load(argument)?;
            let is_scalar = matches!(&value, Value::Numbers(numeric, _) if numeric.count() == 1);
            values.push(if is_open && is_scalar { Value::Unknown } else { value });
        }
        self.construct(ty, values).map(Place::from)
    }

    /// Does nothing if there is none that takes these arguments.
    pub fn run_constructor(
        &mut self,
        object: &Place,
        arguments: Vec<Place>,
        key: Key,
    ) -> Lowered<()> {
        if let Type::Struct(made) = self.type_of(object)
            && let Some(choice) =
                self.choose_method(&made, &Path::plain(made.definition.name.clone()), &arguments)?
        {
            self.inline(choice, Some(object.clone()), arguments, key)?;
        }
        Ok(())
    }

    fn inline(
        &mut self,
        choice: Choice,
        this: Option<Place>,
        arguments: Vec<Place>,
        key: Key,
    ) -> Lowered<Place> {
        let Choice { function, mut frame, parameter_types, .. } = choice;
        frame.key = key;
        frame.this = this.map(|this| self.snapshot_place(this));
        self.enter_closure(&mut frame);
        frame.function = Some(function.span.start);
        if self.callers.iter().filter(|caller| caller.function == frame.function).count()
            >= DEEPEST_RECURSION
        {
            return self.fail(CodeProblem::Recursion(function.name.to_string()));
        }
        let body = function.body.as_ref().map_err(Clone::clone)?;
        self.in_frame(frame, |lowerer| {
            let mut arguments = arguments.into_iter();
            let mut copies = Vec::new();
            for (parameter, ty) in function.parameters.iter().zip(&parameter_types) {
                let argument = match (arguments.next(), &parameter.initial) {
                    (Some(argument), _) => argument,
                    (None, Some(default)) => lowerer.place(default)?,
                    (None, None) => Value::Unknown.into(),
                };
                let key = lowerer.key_for(parameter.id);
                let is_out = parameter.qualifiers.has(Qualifier::Out);
                let is_copied_back = is_out || parameter.qualifiers.has(Qualifier::InOut);
                let is_reference = matches!(parameter.ty, TypeExpr::Reference(_))
                    && (matches!(ty, Type::Unknown) || lowerer.type_of(&argument).is_same(ty));
                // Compilers hand over shared memory as it is, and copy nothing.
                let is_shared_array = matches!((ty, &argument), (Type::Array(..), Place::Memory(_)) if is_copied_back || !lowerer.is_in(&argument, Space::Local));
                let is_shared_variable = is_copied_back && lowerer.is_in(&argument, Space::Shared) && lowerer.type_of(&argument).is_same(ty);
                let place = if is_reference || is_shared_array || is_shared_variable {
                    lowerer.snapshot_place(argument)
                } else {
                    let argument = lowerer.snapshot_place(argument);
                    let own = if is_out && !matches!(ty, Type::Unknown) {
                        lowerer.unset_variable(&parameter.name, ty, key, false)?
                    } else {
                        let value = lowerer.load_as_written(argument.clone(), &parameter.ty, ty)?;
                        lowerer.hold(&parameter.name, key, value, is_constant(parameter, ty))?
                    };
                    if is_copied_back {
                        copies.push((own.clone(), argument));
                    }
                    own
                };
                lowerer.frame.bind(parameter.name.clone(), Binding::Place(place));
            }
            let result = lowerer.function_body(&function, body)?;
            let result = if copies.is_empty() { result } else { lowerer.snapshot_place(result) };
            for (own, argument) in copies {
                let value = lowerer.load_as(own, &lowerer.type_of(&argument))?;
                lowerer.store(argument, value)?;
            }
            Ok(result)
        })
    }

    fn is_in(&self, place: &Place, space: Space) -> bool {
        matches!(place, Place::Memory(located) if self.facts.resources[located.targets[0]].resource.space == space)
    }

    fn function_body(&mut self, function: &Function, body: &[Stmt]) -> Lowered<Place> {
        let ty = self.resolve(&function.returns)?;
        let label = self.new_label();
        self.frame.returning = Some(Returning { label, ty: ty.clone(), result: None });
        let (last, others) = match body.split_last() {
            Some((last @ Stmt { kind: StmtKind::Return(Some(_)), .. }, others)) => {
                (Some(last), others)
            }
            _ => (None, body),
        };
        let (direct, block) = self.aside(|lowerer| {
            lowerer.statements(others)?;
            let has_returned = lowerer
                .frame
                .returning
                .as_ref()
                .is_some_and(|returning| returning.result.is_some());
            match last {
                // The only `return` needs no variable, and its result may stay a constant.
                Some(last @ Stmt { kind: StmtKind::Return(Some(expr)), .. }) if !has_returned => {
                    lowerer
                        .outlined(last, true, |lowerer| lowerer.returned(expr, function, &ty))
                        .map(Some)
                }
                _ => lowerer.statements(last.map_or(&[], std::slice::from_ref)).map(|()| None),
            }
        })?;
        let result = self.frame.returning.take().and_then(|returning| returning.result);
        let Some((variable, declaration)) = result else {
            self.builder.block.extend(block);
            return match direct {
                Some(direct) => Ok(direct),
                None => self.zero(&ty, Origins::of(Doubt::UnsetVariable)).map(Place::from),
            };
        };
        self.builder.block.extend(declaration);
        self.builder.emit(Instruction::Block { label, body: block });
        Ok(variable.into())
    }

    fn returned(&mut self, expr: &Expr, function: &Function, ty: &Type) -> Lowered<Place> {
        let place = self.place(expr)?;
        if matches!(function.returns, TypeExpr::Reference(_)) {
            return Ok(self.snapshot_place(place));
        }
        self.load_as(place, ty).map(Place::from)
    }
}

fn functions_in<'a>(
    items: impl IntoIterator<Item = &'a Item>,
    name: Option<&str>,
) -> Vec<Rc<Function>> {
    let functions = items.into_iter().filter_map(|item| match item {
        Item::Function(function) if name.is_none_or(|name| &*function.name == name) => {
            Some(function.clone())
        }
        _ => None,
    });
    functions.collect()
}
