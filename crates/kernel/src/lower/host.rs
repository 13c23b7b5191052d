//! What the host binds: values, buffers, textures and samplers.

use std::rc::Rc;

use super::context::{Lowered, Lowerer};
use super::facts::Key;
use super::value::{Located, Owner, Place, Value};
use crate::arithmetic::TRUE;
use crate::finding::Doubt;
use crate::ir::{
    Origins, Reg, Resource, ResourceId, ResourceRole, Shape, ValueComponent, ValueRole, ValueUse,
};
use crate::report::{Source, Space};
use crate::request::Contents;
use crate::scalar::Scalar;
use crate::syntax::ast::{Path, Variable};
use crate::syntax::constant::Number;
use crate::syntax::grammar::{Qualifier, Qualifiers};
use crate::types::{BufferKind, Numeric, TextureType, Type};

/// Stands in for a value until one is proposed. It divides evenly by whatever code is likely to try.
const PLACEHOLDER: i64 = 64;
const MOST_IN_HANDLE_ARRAY: u32 = 64;

pub struct HostBinding {
    pub qualifiers: Qualifiers,
    /// Set for a parameter that is passed by value, which the kernel may change.
    pub owner: Option<Owner>,
}

impl HostBinding {
    pub fn of(variable: &Variable) -> Self {
        Self { qualifiers: variable.qualifiers, owner: None }
    }
}

impl Lowerer<'_> {
    pub fn bind_host(
        &mut self,
        name: &str,
        ty: &Type,
        default: Option<Value>,
        binding: &HostBinding,
    ) -> Lowered<Place> {
        self.spend(1)?;
        let key = Key::default().with(name);
        let has = |qualifier: Qualifier| binding.qualifiers.has(qualifier);
        let held = |value: Value| Place::Held(value, binding.owner.clone());
        let is_object = |ty: &Type| {
            matches!(ty, Type::Texture(_) | Type::Buffer(..) | Type::Sampler | Type::Pointer(_))
        };
        match ty {
            Type::Struct(made) if !has(Qualifier::Shared) => {
                let members = made.fields.iter().map(|field| {
                    self.bind_host(&format!("{name}.{}", field.name), &field.ty, None, binding)
                });
                Ok(Place::Members(made.clone(), members.collect::<Lowered<_>>()?))
            }
            Type::Sampler => self.sampler_named(name),
            Type::Texture(texture) => {
                Ok(held(Value::Handle(self.new_texture(name, *texture, binding.qualifiers)?)))
            }
            Type::Array(element, length) if is_object(element) => {
                let length = length.unwrap_or(1).min(MOST_IN_HANDLE_ARRAY);
                let mut parts = Vec::new();
                for position in 0..length {
                    let part =
                        self.bind_host(&format!("{name}[{position}]"), element, None, binding)?;
                    parts.push(self.load(part)?);
                }
                Ok(held(Value::Aggregate(Type::Array(element.clone(), Some(length)), parts)))
            }
            Type::Buffer(_, element) | Type::Array(element, None) | Type::Pointer(element) => {
                let kind = if let Type::Buffer(kind, _) = ty { *kind } else { BufferKind::Indexed };
                let space = if has(Qualifier::Shared) { Space::Shared } else { Space::Buffer };
                let mut resource = self.describe_resource(name, space, element, Shape::Open(1))?;
                resource.is_constant = has(Qualifier::Uniform);
                if kind == BufferKind::Append {
                    resource.role = ResourceRole::Appended;
                }
                self.give_contents(&mut resource, binding.qualifiers);
                let id = self.keep_or_add(key, resource, &Type::Buffer(kind, element.clone()));
                let is_pointer =
                    matches!(ty, Type::Pointer(_)) || self.unit.dialect.passes_arrays_by_pointer;
                Ok(held(if is_pointer {
                    Value::Pointer(self.pointer_to(id, element))
                } else {
                    Value::Handle(id)
                }))
            }
            Type::Array(..) => self.host_memory(name, ty, default, binding),
            Type::Unknown if binding.owner.is_none() && self.facts.is_header_variable(name) => {
                self.note_undefined(name);
                Ok(Value::Unknown.into())
            }
            // A lone variable in a buffer is as good as a value, until the kernel writes to it.
            _ if has(Qualifier::Shared)
                || self.facts.is_changed(key)
                || self.facts.is_in_memory(key) =>
            {
                self.host_memory(name, ty, default, binding)
            }
            _ => {
                let is_const = has(Qualifier::Const);
                let in_buffer = Owner { key, name: name.into(), is_variable: false, is_const };
                let owner = binding.owner.clone().or(has(Qualifier::Buffer).then_some(in_buffer));
                Ok(Place::Host { name: name.to_owned(), ty: ty.clone(), default, owner })
            }
        }
    }

    fn host_memory(
        &mut self,
        name: &str,
        ty: &Type,
        default: Option<Value>,
        binding: &HostBinding,
    ) -> Lowered<Place> {
        let space =
            if binding.qualifiers.has(Qualifier::Shared) { Space::Shared } else { Space::Buffer };
        let mut resource = self.describe_variable(name, space, ty)?;
        resource.is_constant = binding.qualifiers.has(Qualifier::Uniform);
        self.give_contents(&mut resource, binding.qualifiers);
        if let Some((bits, origins)) = default.and_then(|default| self.constants_in(&default))
            && resource.first.is_empty()
        {
            resource.first = bits;
            resource.first_origins = origins;
        }
        if let Shape::Fixed(lengths) = &resource.shape
            && resource.first.len() as u64
                >= lengths
                    .iter()
                    .fold(resource.scalars.len() as u64, |all, &length| all * u64::from(length))
        {
            resource.rest_origins = Origins::NONE;
        }
        let id = self.keep_or_add(Key::default().with(name), resource, ty);
        self.facts.resources[id].copy_of = binding.owner.as_ref().map(|owner| owner.key);
        Ok(Place::Memory(Located::at(id, ty.clone(), self.span)))
    }

    /// Keeps what this pass or an earlier one has noted about a resource.
    pub fn keep_or_add(&mut self, key: Key, resource: Resource, ty: &Type) -> ResourceId {
        self.facts.resource_for(key).unwrap_or_else(|| self.add_resource(key, resource, ty.clone()))
    }

    pub fn give_contents(&self, resource: &mut Resource, qualifiers: Qualifiers) {
        if resource.space == Space::Shared {
            return;
        }
        resource.is_coherent =
            !self.unit.dialect.rules.needs_coherent || qualifiers.has(Qualifier::Coherent);
        let mut typed = self.given.values.get(&resource.name).cloned().unwrap_or_default();
        if let Some(data) = self.given.data.get(&resource.name) {
            let scalars = |&number: &f64| vec![Number::fraction(number); resource.scalars.len()];
            typed = data.iter().flat_map(scalars).collect();
        }
        let scalars = resource.scalars.iter().cycle();
        resource.first = typed
            .iter()
            .zip(scalars)
            .map(|(&number, &(_, scalar))| bits_of(number, scalar))
            .collect();
        let elements =
            self.given.size(&resource.name).map_or(u128::MAX, |(size, _)| size.product());
        let is_all_typed =
            typed.len() as u128 >= elements.saturating_mul(resource.scalars.len() as u128);
        let contents = self.given.contents.get(&resource.name).copied().unwrap_or_default();
        let is_sample = contents == Contents::Sample && !is_all_typed;
        resource.rest_origins =
            if is_sample { Origins::of(Doubt::SampleData) } else { Origins::NONE };
    }

    /// Something from a missing header is indexed. The index shows whether it is a texture.
    pub fn undeclared_resource(&mut self, name: &str, index: &Value) -> Lowered<ResourceId> {
        let ty = match index {
            Value::Numbers(numeric, _) if numeric.count() > 1 => Type::Texture(TextureType {
                rank: Some(numeric.length.min(3)),
                is_layered: false,
                texel: Some(Numeric::vector(Scalar::F32, 4)),
            }),
            _ => Type::Buffer(BufferKind::Indexed, Rc::new(Type::Unknown)),
        };
        let binding = HostBinding { qualifiers: Qualifiers::default(), owner: None };
        self.bind_host(name, &ty, None, &binding)?;
        let id =
            self.facts.resource_for(Key::default().with(name)).expect("it has just been bound");
        self.resource(id).is_guessed = true;
        Ok(id)
    }

    /// Unity reads a sampler's settings from its name. Any other is taken to filter and clamp.
    fn sampler_named(&mut self, name: &str) -> Lowered<Place> {
        let name = name.to_ascii_lowercase();
        let is_linear = !name.contains("point") && !name.contains("nearest");
        let flags = [
            (is_linear, "$LINEAR"),
            (name.contains("repeat") || name.contains("wrap"), "$REPEAT"),
            (name.contains("mirror"), "$MIRROR"),
        ];
        let mut settings = Vec::new();
        for (_, flag) in flags.into_iter().filter(|(applies, _)| *applies) {
            let setting = self.library_variable(&Path::plain(flag.into()))?;
            settings.extend(setting.map(|setting| self.load(setting)).transpose()?);
        }
        self.construct(&Type::Sampler, settings).map(Place::from)
    }

    pub fn host_value(&mut self, name: &str, ty: &Type, default: Option<&Value>) -> Lowered<Value> {
        let Type::Numeric(numeric) = *ty else {
            return Ok(self.undeclared_value(name, 1));
        };
        let defaults = default.and_then(Value::flattened).unwrap_or_default();
        Ok(Value::Numbers(numeric, self.value_registers(name, numeric, true, &defaults)))
    }

    /// Its type is that of what the user typed.
    pub fn undeclared_value(&mut self, name: &str, least_length: usize) -> Value {
        let typed: Vec<Number> =
            (0..4).filter_map(|component| self.given.component(name, component)).collect();
        let scalar = match typed
            .iter()
            .find(|number| i32::try_from(number.num.integer(number.bits)).is_err())
        {
            _ if typed.iter().any(|number| number.num.is_float()) => Scalar::F32,
            Some(_) => Scalar::I64,
            None => Scalar::I32,
        };
        let numeric = Numeric::vector(scalar, typed.len().max(least_length) as u8);
        Value::Numbers(numeric, self.value_registers(name, numeric, false, &[]))
    }

    fn value_registers(
        &mut self,
        name: &str,
        numeric: Numeric,
        is_declared: bool,
        defaults: &[(Scalar, Reg)],
    ) -> Vec<Reg> {
        let scalar = numeric.scalar;
        let values = &mut self.builder.program.interface.values;
        let position = values.iter().position(|known| known.name == name).unwrap_or_else(|| {
            values.push(ValueUse {
                name: name.to_owned(),
                scalar,
                components: Vec::new(),
                is_declared,
            });
            values.len() - 1
        });
        let mut regs = Vec::new();
        for component in 0..numeric.count() {
            let default = defaults.get(component).map(|&(_, reg)| self.builder.info(reg));
            let mut origins = Origins::value(position);
            let (number, source) = match (
                self.given.component(name, component),
                default.and_then(|info| info.constant),
            ) {
                (Some(number), _) => (number, Source::User),
                (None, Some(bits)) => {
                    origins |= default.unwrap_or_default().origins;
                    (
                        Number {
                            num: scalar.num(),
                            bits: if scalar == Scalar::Bool { bits & 1 } else { bits },
                        },
                        Source::Code,
                    )
                }
                (None, None) => {
                    origins |= Origins::of(Doubt::AssumedValue);
                    let assumed =
                        self.given.assumed.get(name).and_then(|numbers| numbers.get(component));
                    (assumed.copied().unwrap_or(Number::whole(PLACEHOLDER)), Source::Assumed)
                }
            };
            let components = &mut self.builder.program.interface.values[position].components;
            if components.len() == component {
                components.push(ValueComponent { number, source, role: ValueRole::Other });
            }
            let reg = self.builder.constant(scalar.num(), bits_of(number, scalar), origins);
            self.builder.regs[reg as usize].value = Some((position, component));
            regs.push(reg);
        }
        regs
    }

    /// Notes what the values among `origins` are used for.
    pub fn note_role(&mut self, origins: Origins, role: ValueRole) {
        let interface = &mut self.builder.program.interface;
        interface.decisive |= origins;
        for (position, value) in interface.values.iter_mut().enumerate() {
            if let [only] = &mut value.components[..]
                && origins.meets(Origins::value(position))
                && !matches!(only.role, ValueRole::GroupSize(_))
                && role != ValueRole::Other
            {
                only.role = role;
            }
        }
    }
}

fn bits_of(number: Number, scalar: Scalar) -> u64 {
    match scalar {
        Scalar::Bool if number.is_true() => TRUE,
        Scalar::Bool => 0,
        _ => scalar.unpack(
            scalar.pack(number.bits_as(scalar.num())) & (u64::MAX >> (64 - 8 * scalar.bytes())),
        ),
    }
}
