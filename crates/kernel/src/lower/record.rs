//! Lays out structs and unions.

use std::rc::Rc;

use super::context::{Frame, Lowered, Lowerer};
use super::value::{Place, Value};
use crate::ir::ValueRole;
use crate::scalar::Scalar;
use crate::syntax::ast::{Argument, Struct, Variable};
use crate::types::{Field, Layout, StructType, TemplateValue, Type};

impl Lowerer<'_> {
    /// The names that a struct's fields and methods see.
    pub fn struct_frame(&self, owner: &Rc<StructType>) -> Frame {
        let mut frame = Frame::new(self.frame.key);
        self.bind_template(&mut frame, &owner.arguments);
        frame.owner = Some(owner.clone());
        frame
    }

    pub fn struct_type(&mut self, definition: &Rc<Struct>, written: &[Argument]) -> Lowered<Type> {
        if let Some(known) = self.structs.get(&definition.id) {
            return Ok(known.clone());
        }
        let mut arguments = Vec::new();
        for (position, parameter) in definition.template.iter().enumerate() {
            let value = match written.get(position).or(parameter.default.as_ref()) {
                Some(argument) => self.template_value(parameter, argument)?,
                None => match &self.frame.owner {
                    // Inside a template, its bare name means the instance in hand.
                    Some(owner) if owner.definition.id == definition.id => {
                        return Ok(Type::Struct(owner.clone()));
                    }
                    _ => TemplateValue::Type(Type::Unknown),
                },
            };
            arguments.push((parameter.name.clone(), value));
        }
        let layout = Layout { bytes: 0, align: 1 };
        let empty = || StructType {
            definition: definition.clone(),
            arguments: arguments.clone(),
            fields: Vec::new(),
            layout,
            leaves: 0,
            depth: 1,
            holds_pointers: false,
        };
        let mut frame = self.struct_frame(&Rc::new(empty()));
        // A struct that is declared in a function sees that function's types and constants.
        frame.scopes.splice(
            ..0,
            self.frame
                .scopes
                .iter()
                .filter(|_| self.frame.find(&definition.name).is_some())
                .cloned(),
        );
        // A field may point to its own struct.
        self.structs.insert(definition.id, Type::Unknown);
        let filled = self.in_frame(frame, |lowerer| lowerer.with_fields(empty()));
        self.structs.remove(&definition.id);
        let ty = Type::Struct(Rc::new(filled?));
        if definition.template.is_empty() {
            self.structs.insert(definition.id, ty.clone());
        }
        Ok(ty)
    }

    fn with_fields(&mut self, mut made: StructType) -> Lowered<StructType> {
        for field in &made.definition.fields {
            let ty = self.at(field.span, |lowerer| lowerer.resolve(&field.ty))?;
            let layout = ty.layout(self.unit.dialect.packing);
            let offset = made.layout.bytes.next_multiple_of(layout.align);
            made.layout = Layout {
                bytes: (offset + layout.bytes).min(1 << 40),
                align: made.layout.align.max(layout.align),
            };
            made.leaves = made.leaves.saturating_add(ty.leaves());
            made.depth = made.depth.max(ty.depth() + 1);
            made.holds_pointers |= ty.holds_pointers();
            made.fields.push(Field { name: field.name.clone(), ty, offset });
        }
        for overlay in &made.definition.overlays {
            let layout = self
                .at(overlay.span, |lowerer| lowerer.resolve(&overlay.ty))?
                .layout(self.unit.dialect.packing);
            made.layout.align = made.layout.align.max(layout.align);
            if let Ok(more @ 1..) = u32::try_from(layout.bytes.saturating_sub(made.layout.bytes)) {
                let ty = Type::Array(Rc::new(Type::scalar(Scalar::U8)), Some(more));
                made.fields.push(Field { name: "…".into(), ty, offset: made.layout.bytes });
                made.layout.bytes = layout.bytes;
                made.leaves = made.leaves.saturating_add(more.into());
            }
        }
        if let Some(alignment) = &made.definition.alignment
            && let value @ Value::Numbers(..) = self.value(alignment)?
        {
            let alignment = self.constant_integer(value, ValueRole::Other)?.0.clamp(1, 4096) as u64;
            made.layout.align = made.layout.align.max(alignment);
        }
        made.layout.bytes = made.layout.stride();
        Ok(made)
    }

    /// `u.f` is `*(float*)&u`, for each of a union's members but the first.
    pub fn overlay(
        &mut self,
        place: Place,
        owner: &Rc<StructType>,
        member: &Variable,
    ) -> Lowered<Place> {
        let ty = self.in_frame(self.struct_frame(owner), |lowerer| lowerer.resolve(&member.ty))?;
        let pointer = self.cast_pointer(Value::Reference(Box::new(place)), &ty)?;
        self.dereference(pointer)
    }
}
