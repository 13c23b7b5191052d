//! What a name stands for: a local, a member, a global, a built-in, or a value left open.

use super::context::{Binding, Frame, Lowered, Lowerer};
use super::facts::Key;
use super::host::HostBinding;
use super::value::{Located, Place, Value};
use crate::ir::Shape;
use crate::report::Space;
use crate::syntax::ast::{Expr, ExprKind, Item, Path, Variable};
use crate::syntax::grammar::Qualifier;
use crate::types::Type;

impl Lowerer<'_> {
    pub fn name(&mut self, path: &Path) -> Lowered<Place> {
        let name = path.last();
        let is_qualified = name.len() < path.name.len();
        if !is_qualified && let Some(Binding::Place(place)) = self.frame.find(name) {
            let place = place.clone();
            self.spend(self.type_of(&place).leaves().min(256) / 8)?;
            return Ok(place);
        }
        if !self.frame.is_library
            && !(is_qualified && self.unit.library.has(&path.name))
            && let Some(place) = self.declared(path)?
        {
            return Ok(place);
        }
        if let Some(place) = self.builtin_variable(path)? {
            self.note_global_ids(name, &place);
            return Ok(place);
        }
        self.check_not_skipped(name)?;
        if self.named_type(path)?.is_some() {
            return self.expected_expression(name);
        }
        if self.facts.is_header_variable(&path.name) {
            self.note_undefined(name);
            return Ok(Value::Unknown.into());
        }
        Ok(Place::Host {
            name: path.name.to_string(),
            ty: Type::Unknown,
            default: None,
            owner: None,
        })
    }

    fn declared(&mut self, path: &Path) -> Lowered<Option<Place>> {
        let name = path.last();
        if let Some(this) = self.frame.this.clone() {
            let is_field = matches!(self.type_of(&this), Type::Struct(made) if made.definition.has_field(name));
            match name {
                "$self" => return Ok(Some(this)),
                // In HLSL, `this` is the object itself.
                "this" if !self.dialect().passes_arrays_by_pointer => return Ok(Some(this)),
                "this" => return Ok(Some(Value::Reference(Box::new(this)).into())),
                _ if is_field => return self.member(this, name).map(Some),
                _ => {}
            }
        }
        if let Some(owner) = self.qualifying_struct(path)?.or_else(|| self.frame.owner.clone())
            && let Some(constant) = find_variable(&owner.definition.members, name)
        {
            return self.in_frame(self.struct_frame(&owner), |lowerer| {
                let ty = lowerer.resolve(&constant.ty)?;
                lowerer.own_variable(constant, &ty, lowerer.key_for(constant.id)).map(Some)
            });
        }
        let Some(variable) = find_variable(self.unit.lookup(path, self.span), name) else {
            return Ok(None);
        };
        self.global(variable).map(Some)
    }

    pub fn global(&mut self, variable: &Variable) -> Lowered<Place> {
        let key = Key::default().with(variable.id);
        self.once(key, |lowerer| {
            lowerer.in_frame(Frame::new(key), |lowerer| {
                lowerer.at(variable.span, |lowerer| lowerer.first_use(variable, key))
            })
        })
    }

    fn first_use(&mut self, variable: &Variable, key: Key) -> Lowered<Place> {
        let dialect = self.dialect();
        let has = |qualifier: Qualifier| variable.qualifiers.has(qualifier);
        let ty = self.resolve(&variable.ty)?;
        if has(Qualifier::Shared) {
            return self.shared(variable, &ty);
        }
        let is_object =
            matches!(ty.dimensions().1, Type::Texture(_) | Type::Buffer(..) | Type::Sampler);
        let is_uniform =
            has(Qualifier::Uniform) || (dialect.globals_are_uniform && !has(Qualifier::Static));
        // A template's `const SIZE = ${SIZE}` has only the host's value.
        let names_itself = |initial: &Expr| matches!(&initial.kind, ExprKind::Path(path) if path.name == variable.name);
        let Some(initial) = variable.initial.as_ref().filter(|initial| !names_itself(initial))
        else {
            if is_object
                || is_uniform
                || has(Qualifier::Buffer)
                || has(Qualifier::Override)
                || has(Qualifier::Const)
            {
                return self.bind_host(&variable.name, &ty, None, &HostBinding::of(variable));
            }
            return self.own_variable(variable, &ty, key);
        };
        // C's `constant` with a value is a plain constant, where GLSL's `uniform` has a default.
        let is_default =
            has(Qualifier::Override) || (is_uniform && !dialect.passes_arrays_by_pointer);
        let is_outranked = self.given.values.contains_key(&*variable.name)
            && !self.given.keeps_constants
            && (is_uniform || has(Qualifier::Const));
        let is_storage = has(Qualifier::Buffer) && !has(Qualifier::Const);
        if is_storage
            || ((is_default || is_outranked) && matches!(ty, Type::Numeric(_) | Type::Unknown))
        {
            let from = self.place(initial)?;
            let default = self.load_as(from, &ty)?;
            return self.bind_host(
                &variable.name,
                &self.type_of_value(&default),
                Some(default),
                &HostBinding::of(variable),
            );
        }
        self.own_variable(variable, &ty, key)
    }

    /// A function's shared variable is one and the same, however often the function is called.
    pub fn shared(&mut self, variable: &Variable, ty: &Type) -> Lowered<Place> {
        let key = self.frame.instance.with(variable.id);
        let Type::Array(element, None) = ty else {
            let resource = self.describe_variable(&variable.name, Space::Shared, ty)?;
            let id = self.keep_or_add(key, resource, ty);
            return Ok(Place::Memory(Located::at(id, ty.clone(), self.span)));
        };
        if let Some(start) = self.dynamic_shared.clone() {
            return self.cast_pointer(start, element).map(Place::from);
        }
        let resource =
            self.describe_resource(&variable.name, Space::Shared, element, Shape::Open(1))?;
        let id = self.keep_or_add(key, resource, ty);
        let start = Value::Pointer(self.pointer_to(id, element));
        self.dynamic_shared = Some(start.clone());
        Ok(start.into())
    }
}

/// The definition, if there is also an `extern` declaration.
fn find_variable<'a>(
    items: impl IntoIterator<Item = &'a Item, IntoIter: DoubleEndedIterator>,
    name: &str,
) -> Option<&'a Variable> {
    let variables = items.into_iter().rev().filter_map(|item| match item {
        Item::Variable(variable) if &*variable.name == name => Some(&**variable),
        _ => None,
    });
    variables.max_by_key(|variable| variable.initial.is_some())
}
