//! The entry point: its template and its parameters.

use std::rc::Rc;

use strum::VariantArray;
use threadgrid_model::IdKind;

use super::context::{Binding, Lowered, Lowerer, Returning, Unit};
use super::host::HostBinding;
use super::value::{Owner, Place, Value};
use crate::ir::{Instruction, Program, ValueRole};
use crate::report::Source;
use crate::scalar::Scalar;
use crate::syntax::ast::{
    Argument, Expr, ExprKind, Function, Item, Path, TemplateParameter, TypeExpr, Variable,
    attribute_named,
};
use crate::syntax::grammar::Qualifier;
use crate::syntax::parser::Parser;
use crate::syntax::token::tokenize;
use crate::types::{TemplateValue, Type};

impl Unit {
    /// The functions that are kernels, in the order of the text.
    pub fn entries(&self) -> Vec<Rc<Function>> {
        let functions = self.file.items.iter().filter_map(|item| match item {
            Item::Function(function) => Some(function),
            _ => None,
        });
        let is_marked = |function: &&Rc<Function>| {
            function.qualifiers.has(Qualifier::Entry)
                || &*function.name == self.dialect.entry_name
                || attribute_named(&function.attributes, self.dialect.entry_attribute).is_some()
        };
        let marked: Vec<_> = functions.clone().filter(is_marked).cloned().collect();
        if !marked.is_empty() {
            return marked;
        }
        // A snippet may leave out the line above its kernel.
        let takes_id = |function: &&Rc<Function>| {
            function.parameters.iter().any(|parameter| self.id_row(parameter).is_some())
        };
        functions.filter(takes_id).cloned().collect()
    }

    /// The library's name for the built-in that a parameter or a field is bound to.
    fn id_row(&self, variable: &Variable) -> Option<Path> {
        let mut names =
            variable.attributes.iter().map(|attribute| match &attribute.arguments[..] {
                [Expr { kind: ExprKind::Path(path), .. }] if &*attribute.name == "builtin" => {
                    format!("@{}", path.name)
                }
                _ => format!("@{}", attribute.name.to_ascii_lowercase()),
            });
        names.find(|name| self.library.has(name)).map(|name| Path::plain(name.into()))
    }

    /// Which of the four IDs a parameter is bound to.
    fn id_kind(&self, variable: &Variable) -> Option<IdKind> {
        let row = self.id_row(variable)?;
        let is_named = |kind: &IdKind| self.api.id(*kind).name.eq_ignore_ascii_case(&row.name[1..]);
        IdKind::VARIANTS.iter().copied().find(is_named)
    }
}

impl Lowerer<'_> {
    pub fn kernel(mut self, entry: &Function) -> Lowered<Program> {
        self.span = entry.span;
        let label = self.new_label();
        let body = entry.body.as_ref().map_err(Clone::clone)?;
        let instantiation =
            self.unit.file.instantiations.iter().find(|path| path.name == entry.name);
        for (position, parameter) in entry.template.iter().enumerate() {
            let stated = instantiation.and_then(|path| path.arguments.get(position));
            let value = self.entry_argument(parameter, stated.or(parameter.default.as_ref()))?;
            self.bind_argument(&parameter.name, value);
        }
        self.builder.program.interface.group_size = self.group_size(&entry.attributes)?.whole();
        if let Some(size) =
            attribute_named(&entry.attributes, "WaveSize").and_then(|wave| wave.arguments.last())
        {
            let size = self.value(size)?;
            let size = self.constant_integer(size, ValueRole::Other)?.0.clamp(1, 128) as u32;
            self.builder.program.interface.wave = Some(size.next_power_of_two());
        }
        for parameter in &entry.parameters {
            let place = self.at(parameter.span, |lowerer| lowerer.entry_parameter(parameter))?;
            // A size is an input even if the kernel forgets to read it.
            if matches!(&place, Place::Host { ty: Type::Numeric(numeric), .. } if !numeric.scalar.is_float())
            {
                self.load(place.clone())?;
            }
            self.note_global_ids(&parameter.name, &place);
            if self.unit.id_row(parameter).is_some() {
                self.note_variable(parameter, &place, self.unit.id_kind(parameter));
            }
            self.frame.bind(parameter.name.clone(), Binding::Place(place));
        }
        self.note_given_values();
        self.frame.returning = Some(Returning { label, ty: Type::Void, result: None });
        self.statements(body)?;
        self.spend(0)?;

        let mut program = self.builder.program;
        self.prologue.append(&mut self.builder.block);
        program.body = vec![Instruction::Block { label, body: self.prologue }];
        program.registers = self.builder.regs.len();
        program.resources =
            self.facts.resources.iter().map(|known| known.resource.clone()).collect();
        Ok(program)
    }

    /// A kernel that lacks its guard may never read the size that it is given. The page still has to
    /// show that value, and a repair can use it.
    fn note_given_values(&mut self) {
        for name in self.given.values.keys() {
            let mut parts = name.split('.');
            let root = Path::plain(parts.next().unwrap_or_default().into());
            // Only the note matters, so neither the instructions nor an error are kept.
            let _ = self.aside(|lowerer| {
                let mut place = lowerer.name(&root)?;
                while let (Place::Members(..), Some(member)) = (&place, parts.next()) {
                    place = lowerer.member(place, member)?;
                }
                match place {
                    Place::Host { ty: Type::Numeric(_), .. } => lowerer.load(place),
                    _ => Ok(Value::Void),
                }
            });
        }
    }

    fn entry_argument(
        &mut self,
        parameter: &TemplateParameter,
        stated: Option<&Argument>,
    ) -> Lowered<TemplateValue> {
        let Some(written) = &parameter.ty else {
            return self.entry_type(parameter, stated).map(TemplateValue::Type);
        };
        let scalar = self.template_scalar(written)?;
        // Host code may pass a constant of its own, which is no input of the kernel's.
        let known_values = self.builder.program.interface.values.len();
        let default = match stated.map(|stated| self.template_value(parameter, stated)) {
            Some(Ok(TemplateValue::Number(_, reg)))
                if self.builder.info(reg).origins.doubt().is_none() =>
            {
                Some(Value::scalar(scalar, reg))
            }
            _ => {
                self.builder.program.interface.values.truncate(known_values);
                None
            }
        };
        let value = self.host_value(&parameter.name, &Type::scalar(scalar), default.as_ref())?;
        Ok(TemplateValue::Number(scalar, self.single(value, scalar)?))
    }

    fn entry_type(
        &mut self,
        parameter: &TemplateParameter,
        stated: Option<&Argument>,
    ) -> Lowered<Type> {
        let typed = self.given.words.get(&*parameter.name).and_then(|text| {
            Parser::whole_type(tokenize(text, false).ok()?, self.dialect().grammar).ok()
        });
        let in_code = match stated {
            Some(Argument::Type(written)) => Some(written),
            _ => None,
        };
        let mut chosen = (Type::scalar(Scalar::F32), Source::Assumed);
        for (written, source) in [(in_code, Source::Code), (typed.as_ref(), Source::User)] {
            if let Some(Ok(ty @ (Type::Numeric(_) | Type::Struct(_)))) =
                written.map(|written| self.resolve(written))
            {
                chosen = (ty, source);
            }
        }
        let spelled = self.spell(&chosen.0);
        self.builder.program.interface.types.push((parameter.name.clone(), spelled, chosen.1));
        Ok(chosen.0)
    }

    fn entry_parameter(&mut self, parameter: &Variable) -> Lowered<Place> {
        let key = self.key_for(parameter.id);
        let ty = self.resolve(&parameter.ty)?;
        let ty = self.as_parameter(ty, &parameter.ty);
        if let Some(ids) = self.ids_for(parameter, &ty)? {
            return self.hold(&parameter.name, key, ids, false);
        }
        let mut binding = HostBinding::of(parameter);
        if matches!(parameter.ty, TypeExpr::Reference(_)) {
            return self.bind_host(&parameter.name, &ty, None, &binding);
        }
        binding.owner =
            Some(Owner { key, name: parameter.name.clone(), is_variable: false, is_const: false });
        let place = self.bind_host(&parameter.name, &ty, None, &binding)?;
        if !self.facts.is_changed(key) && !self.facts.is_in_memory(key) {
            return Ok(place);
        }
        let value = self.load(place)?;
        self.hold(&parameter.name, key, value, false)
    }

    /// The built-in that a parameter is bound to, or a struct of them.
    fn ids_for(&mut self, variable: &Variable, ty: &Type) -> Lowered<Option<Value>> {
        if let Some(row) = self.unit.id_row(variable)
            && let Some(place) = self.library_variable(&row)?
        {
            return self.load_as(place, ty).map(Some);
        }
        self.spend(1)?;
        let Type::Struct(made) = ty else { return Ok(None) };
        let mut parts = Vec::new();
        for (written, field) in made.definition.fields.iter().zip(&made.fields) {
            let Some(part) = self.ids_for(written, &field.ty)? else { return Ok(None) };
            parts.push(part);
        }
        Ok(Some(Value::Aggregate(ty.clone(), parts)))
    }
}
