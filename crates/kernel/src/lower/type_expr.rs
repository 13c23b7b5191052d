//! From a type as it is written to the type that it means.

use std::rc::Rc;

use super::context::{Binding, Frame, Lowered, Lowerer};
use super::facts::Key;
use super::value::Value;
use crate::dialect::type_names::BuiltinType;
use crate::error::CodeProblem;
use crate::ir::{Reg, ValueRole};
use crate::limits::Limit;
use crate::scalar::Scalar;
use crate::syntax::ast::{Argument, Expr, Item, Path, TemplateParameter, TypeExpr};
use crate::syntax::token::Name;
use crate::types::{BufferKind, Numeric, StructType, TemplateValue, Type};

impl<'a> Lowerer<'a> {
    pub fn resolve(&mut self, written: &TypeExpr) -> Lowered<Type> {
        let ty = self.at(self.span, |lowerer| match written {
            TypeExpr::Auto => Ok(Type::Unknown),
            TypeExpr::Named(path) => match lowerer.named_type(path)? {
                Some(ty) => Ok(ty),
                None => lowerer.check_not_skipped(path.last()).map(|()| Type::Unknown),
            },
            TypeExpr::Reference(inner) => lowerer.resolve(inner),
            TypeExpr::Pointer(inner) => Ok(Type::Pointer(Rc::new(lowerer.resolve(inner)?))),
            TypeExpr::Array(element, length) => {
                let length =
                    length.as_ref().map(|length| lowerer.array_length(length)).transpose()?;
                Ok(Type::Array(Rc::new(lowerer.resolve(element)?), length))
            }
        })?;
        if ty.depth() > Limit::Nesting.most() {
            return self.fail(CodeProblem::TooLarge(Limit::Nesting));
        }
        Ok(ty)
    }

    fn array_length(&mut self, length: &Expr) -> Lowered<u32> {
        let value = self.value(length)?;
        self.length_of(value)
    }

    fn length_of(&mut self, value: Value) -> Lowered<u32> {
        let (length, reg) = self.constant_integer(value, ValueRole::ArrayLength)?;
        match u32::try_from(length) {
            Ok(length @ 1..) => Ok(length),
            // A value that we assumed is not the user's mistake.
            _ if self.builder.info(reg).origins.doubt().is_some() => Ok(1),
            _ if length > 0 => self.fail(CodeProblem::TooLarge(Limit::Memory)),
            _ => self.fail(CodeProblem::NotConstant),
        }
    }

    /// Notes `role` for the values that the constant is made of.
    pub fn constant_integer(&mut self, value: Value, role: ValueRole) -> Lowered<(i128, Reg)> {
        let reg = self.single(value, Scalar::I64)?;
        let info = self.builder.info(reg);
        let Some(bits) = info.constant else { return self.fail(CodeProblem::NotConstant) };
        self.note_role(info.origins, role);
        Ok((Scalar::I64.num().integer(bits), reg))
    }

    /// None if the name is no type.
    pub fn named_type(&mut self, path: &Path) -> Lowered<Option<Type>> {
        let name = path.last();
        match self.frame.find(name).cloned() {
            Some(Binding::Type(ty)) => return Ok(Some(ty)),
            Some(Binding::Struct(definition)) => {
                return self.struct_type(&definition, &path.arguments).map(Some);
            }
            Some(Binding::Place(_)) | None => {}
        }
        if self.frame.is_library {
            return self.builtin_type(path);
        }
        if let Some(owner) = self.qualifying_struct(path)?.or_else(|| self.frame.owner.clone())
            && let Some(item) =
                owner.definition.members.iter().find(|item| is_type_item(item, name))
        {
            return self
                .in_frame(self.struct_frame(&owner), |lowerer| lowerer.declared_type(item, &[]));
        }
        // Real code defines `uint` or `float3` for the host's sake, or where the compiler has none.
        let declared = self.declaration_of(path)?;
        let types = self.dialect().types;
        let yields = types.find(name) == Some(BuiltinType::Group) || types.is_from_header(name);
        match (self.builtin_type(path)?, declared) {
            (Some(Type::Numeric(numeric)), _) if !numeric.is_matrix() && !yields => {
                Ok(Some(Type::Numeric(numeric)))
            }
            (Some(builtin), None) => Ok(Some(builtin)),
            (_, Some(Item::Struct(definition))) => {
                self.struct_type(definition, &path.arguments).map(Some)
            }
            (_, Some(item)) => self
                .in_frame(Frame::new(Key::default()), |lowerer| lowerer.declared_type(item, &[])),
            (None, None) => Ok(None),
        }
    }

    /// A specialisation that fits comes before its template.
    fn declaration_of(&mut self, path: &Path) -> Lowered<Option<&'a Item>> {
        let mut general = None;
        for item in self
            .unit
            .lookup(path, self.span)
            .into_iter()
            .filter(|item| is_type_item(item, path.last()))
        {
            match item {
                Item::Struct(special)
                    if !special.specialises.is_empty() && !special.template.is_empty() =>
                {
                    return self.fail(CodeProblem::Unsupported(format!(
                        "template <…> struct {}<…>",
                        special.name
                    )));
                }
                Item::Struct(special) if !special.specialises.is_empty() => {
                    if self.fits_specialisation(&special.specialises, &path.arguments)? {
                        return Ok(Some(item));
                    }
                }
                _ => general = general.or(Some(item)),
            }
        }
        Ok(general)
    }

    fn declared_type(&mut self, item: &Item, arguments: &[Argument]) -> Lowered<Option<Type>> {
        match item {
            Item::Struct(definition) => self.struct_type(definition, arguments).map(Some),
            Item::Alias(_, written) => self.resolve(written).map(Some),
            _ => Ok(None),
        }
    }

    /// The `Traits<T>` of `Traits<T>::size`.
    pub fn qualifying_struct(&mut self, path: &Path) -> Lowered<Option<Rc<StructType>>> {
        let Some((qualifier, _)) = path.name.rsplit_once("::") else { return Ok(None) };
        let qualifier = Path { name: qualifier.into(), arguments: path.arguments.clone() };
        match self.at(self.span, |lowerer| lowerer.named_type(&qualifier))? {
            Some(Type::Struct(owner)) => Ok(Some(owner)),
            _ => Ok(None),
        }
    }

    fn builtin_type(&mut self, path: &Path) -> Lowered<Option<Type>> {
        let Some(builtin) = self.dialect().types.find(path.last()) else { return Ok(None) };
        self.has_met_atomic_type |= path.last().starts_with("atomic");
        let arguments = &path.arguments[..];
        let first = match arguments.first() {
            Some(Argument::Type(written)) if builtin != BuiltinType::Pointer => {
                Some(self.resolve(written)?)
            }
            _ => None,
        };
        Ok(Some(match builtin {
            BuiltinType::Void => Type::Void,
            BuiltinType::Sampler => Type::Sampler,
            BuiltinType::Group => Type::Numeric(Numeric::vector(Scalar::U32, 3)),
            BuiltinType::Numeric(numeric) => Type::Numeric(numeric),
            BuiltinType::Shaped(shape) => Type::Numeric(self.shaped(shape, first, arguments)?),
            BuiltinType::Wrapper => first.unwrap_or(Type::Unknown),
            BuiltinType::Array => {
                let length =
                    arguments.get(1).map(|length| self.argument_length(length)).transpose()?;
                Type::Array(Rc::new(first.unwrap_or(Type::Unknown)), length)
            }
            BuiltinType::Pointer => match arguments.get(1) {
                Some(Argument::Type(pointee)) => Type::Pointer(Rc::new(self.resolve(pointee)?)),
                _ => Type::Unknown,
            },
            BuiltinType::Buffer(kind) => {
                let default = match kind {
                    BufferKind::Raw => Type::scalar(Scalar::U32),
                    _ => Type::Numeric(Numeric::vector(Scalar::F32, 4)),
                };
                Type::Buffer(kind, Rc::new(first.unwrap_or(default)))
            }
            BuiltinType::Texture(mut texture) => {
                texture.texel =
                    texture.texel.map(|texel| self.texel(texel, first, arguments.first()));
                Type::Texture(texture)
            }
        }))
    }

    /// `vec3` alone is left abstract, to take the type of its arguments.
    fn shaped(
        &mut self,
        mut shape: Numeric,
        scalar: Option<Type>,
        arguments: &[Argument],
    ) -> Lowered<Numeric> {
        match scalar {
            Some(Type::Numeric(numeric)) => shape.scalar = numeric.scalar,
            None if self.dialect().grammar.is_wgsl => shape.scalar = Scalar::AbstractInt,
            _ => {}
        }
        let mut sizes = Vec::new();
        for size in arguments.iter().skip(1) {
            sizes.push(self.argument_length(size)?.min(16) as u8);
        }
        Ok(match sizes[..] {
            [length] => Numeric::vector(shape.scalar, length),
            [vectors, length] => Numeric { vectors, length, ..shape },
            _ => shape,
        })
    }

    /// HLSL names the whole texel, Metal and WGSL a channel, and a storage texture its format.
    fn texel(&self, default: Numeric, stated: Option<Type>, written: Option<&Argument>) -> Numeric {
        match (stated, written) {
            (Some(Type::Numeric(texel)), _) if self.dialect().names_whole_texels => texel,
            (Some(Type::Numeric(channel)), _) => default.of(channel.scalar),
            (_, Some(Argument::Type(TypeExpr::Named(format)))) if format.name.ends_with("uint") => {
                default.of(Scalar::U32)
            }
            (_, Some(Argument::Type(TypeExpr::Named(format)))) if format.name.ends_with("sint") => {
                default.of(Scalar::I32)
            }
            _ => default,
        }
    }

    fn argument_length(&mut self, argument: &Argument) -> Lowered<u32> {
        let value = self.argument_value(argument)?;
        self.length_of(value)
    }

    pub fn argument_value(&mut self, argument: &Argument) -> Lowered<Value> {
        match argument {
            Argument::Value(expr) => self.value(expr),
            Argument::Type(TypeExpr::Named(path)) => {
                let place = self.name(path)?;
                self.load(place)
            }
            Argument::Type(_) => self.fail(CodeProblem::NotConstant),
        }
    }

    pub fn template_value(
        &mut self,
        parameter: &TemplateParameter,
        argument: &Argument,
    ) -> Lowered<TemplateValue> {
        let Some(written) = &parameter.ty else {
            return match argument {
                Argument::Type(ty) => self.resolve(ty).map(TemplateValue::Type),
                Argument::Value(_) => Ok(TemplateValue::Type(Type::Unknown)),
            };
        };
        let scalar = self.template_scalar(written)?;
        let value = self.argument_value(argument)?;
        let reg = self.single(value, scalar)?;
        if self.builder.info(reg).constant.is_none() {
            return self.fail(CodeProblem::NotConstant);
        }
        Ok(TemplateValue::Number(scalar, reg))
    }

    pub fn template_scalar(&mut self, written: &TypeExpr) -> Lowered<Scalar> {
        match self.resolve(written)? {
            Type::Numeric(numeric) => Ok(numeric.scalar),
            _ => Ok(Scalar::I32),
        }
    }

    pub fn bind_template(&self, frame: &mut Frame, arguments: &[(Name, TemplateValue)]) {
        for (name, value) in arguments {
            let (binding, spelled) = match value {
                TemplateValue::Type(ty) => (Binding::Type(ty.clone()), self.spell(ty)),
                &TemplateValue::Number(scalar, reg) => (
                    Binding::Place(Value::scalar(scalar, reg).into()),
                    format!("{:?}", self.builder.info(reg).constant),
                ),
            };
            frame.instance = frame.instance.with(spelled);
            frame.bind(name.clone(), binding);
        }
    }

    /// In the current frame.
    pub fn bind_argument(&mut self, name: &Name, value: TemplateValue) {
        let mut frame = std::mem::take(&mut self.frame);
        self.bind_template(&mut frame, &[(name.clone(), value)]);
        self.frame = frame;
    }

    pub fn spell(&self, ty: &Type) -> String {
        match ty {
            Type::Void => "void".into(),
            Type::Numeric(numeric) => self.unit.dialect.spell(*numeric),
            Type::Array(element, length) => {
                format!(
                    "{}[{}]",
                    self.spell(element),
                    length.map_or(String::new(), |length| length.to_string())
                )
            }
            // The parser tells blocks apart by a number after a space.
            Type::Struct(made) => made.definition.name.split(' ').next().unwrap_or_default().into(),
            Type::Pointer(pointee) => format!("{}*", self.spell(pointee)),
            Type::Buffer(_, element) => format!("{}[]", self.spell(element)),
            Type::Texture(_) => "texture".into(),
            Type::Sampler => "sampler".into(),
            Type::Unknown => "{…}".into(),
        }
    }
}

fn is_type_item(item: &Item, name: &str) -> bool {
    let names_itself =
        |written: &TypeExpr| matches!(written, TypeExpr::Named(path) if path.last() == name);
    &**item.name() == name
        && match item {
            Item::Struct(_) => true,
            // `typedef struct A A;` adds nothing.
            Item::Alias(_, written) => !names_itself(written),
            _ => false,
        }
}
