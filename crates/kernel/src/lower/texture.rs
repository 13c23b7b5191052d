//! Textures, and the size queries that buffers have too.

use threadgrid_model::{Axis, PerAxis};

use super::context::{Lowered, Lowerer};
use super::facts::Key;
use super::value::{Located, Place, Value};
use crate::arithmetic::Num;
use crate::finding::Doubt;
use crate::ir::{Bound, Mip, Origins, Resource, ResourceId, ResourceRole, Shape, SiteIndex};
use crate::report::{Source, Space};
use crate::scalar::Scalar;
use crate::syntax::grammar::Qualifiers;
use crate::syntax::token::Span;
use crate::types::{Numeric, TextureType, Type};

const USUAL_TEXEL: Numeric = Numeric::vector(Scalar::F32, 4);
/// Stands in for a size until one is proposed.
const PLACEHOLDER: u64 = 64;

impl Lowerer<'_> {
    fn describe_texture(
        &mut self,
        name: &str,
        texture: TextureType,
        qualifiers: Qualifiers,
    ) -> Lowered<Resource> {
        let texel = Type::Numeric(texture.texel.unwrap_or(USUAL_TEXEL));
        let mut resource = self.describe_resource(
            name,
            Space::Texture,
            &texel,
            Shape::Open(texture.rank.unwrap_or(2).into()),
        )?;
        self.give_contents(&mut resource, qualifiers);
        Ok(resource)
    }

    pub fn new_texture(
        &mut self,
        name: &str,
        texture: TextureType,
        qualifiers: Qualifiers,
    ) -> Lowered<ResourceId> {
        let resource = self.describe_texture(name, texture, qualifiers)?;
        Ok(self.keep_or_add(Key::default().with(name), resource, &Type::Texture(texture)))
    }

    pub fn texture_type(&self, id: ResourceId) -> Lowered<TextureType> {
        match &self.facts.resources[id].ty {
            Type::Texture(texture) => Ok(*texture),
            other => self.bad_operand("[]", other),
        }
    }

    pub fn texel_type(&self, id: ResourceId) -> Lowered<Numeric> {
        Ok(self.texture_type(id)?.texel.unwrap_or(USUAL_TEXEL))
    }

    /// Fills in what a texture's declaration left open, from its first use.
    pub fn settle_texture(&mut self, id: ResourceId, used: TextureType) -> Lowered<()> {
        let declared = self.texture_type(id)?;
        if declared.texel.is_some() {
            return Ok(());
        }
        let settled = if declared.rank.is_some() {
            TextureType { texel: used.texel, ..declared }
        } else {
            used
        };
        let name = self.resource(id).name.clone();
        let resource = self.describe_texture(&name, settled, Qualifiers::default())?;
        let known = &mut self.facts.resources[id];
        known.resource = Resource {
            is_measured: known.resource.is_measured,
            escapes: known.resource.escapes,
            ..resource
        };
        known.ty = Type::Texture(settled);
        Ok(())
    }

    /// A level is a texture of its own. For one that only the run knows, the largest stands in.
    pub fn mip_level(
        &mut self,
        id: ResourceId,
        level: Value,
    ) -> Lowered<(ResourceId, Option<Doubt>)> {
        let reg = self.single(level, Scalar::U32)?;
        let info = self.builder.info(reg);
        self.builder.program.interface.decisive |= info.origins;
        let level = match info.constant {
            None => return Ok((id, Some(Doubt::AssumedSize))),
            Some(0) => return Ok((id, info.origins.doubt())),
            Some(level) => level.min(32) as u32,
        };
        let texture = self.texture_type(id)?;
        let largest = self.resource(id).name.clone();
        let small =
            self.new_texture(&format!("{largest}.mips[{level}]"), texture, Qualifiers::default())?;
        let axes = usize::from(texture.rank.unwrap_or(2) - u8::from(texture.is_layered));
        self.resource(small).mip = Some(Mip { texture: largest, level, axes });
        self.resource(id).is_measured = true;
        Ok((small, info.origins.doubt()))
    }

    /// Components past the texture's axes are left out.
    pub fn texel_at(
        &mut self,
        id: ResourceId,
        position: Value,
        span: Option<Span>,
    ) -> Lowered<Located> {
        let rank = self.texture_type(id)?.rank.unwrap_or(2);
        let is_unsigned = matches!(&position, Value::Numbers(numeric, _) if matches!(numeric.scalar.num(), Num::U32 | Num::U64));
        let scalar = if is_unsigned { Scalar::U32 } else { Scalar::I32 };
        let regs = self.numbers_as(position, Numeric::vector(scalar, rank))?;
        let mut located = Located::at(id, Type::Numeric(self.texel_type(id)?), self.span);
        let stride = self.resource(id).element_bytes;
        for (reg, axis) in regs.into_iter().zip(Axis::ALL) {
            located.indices.push((
                reg,
                SiteIndex {
                    num: scalar.num(),
                    stride,
                    bound: Bound::Axis(axis),
                    path: String::new(),
                    span,
                },
            ));
        }
        Ok(located)
    }

    /// A `uint3`. A buffer's length is its x.
    pub fn measure(&mut self, id: ResourceId) -> Value {
        let resource = &mut self.facts.resources[id].resource;
        resource.is_measured = true;
        let rank = if let Shape::Open(rank) = resource.shape { rank } else { 1 };
        let placeholder = (PerAxis::padded(&[PLACEHOLDER; 3][..rank], 1), Source::Assumed);
        let (mut size, source) = self.given.size(&resource.name).unwrap_or(placeholder);
        if rank == 1 {
            size = PerAxis::padded(&[size.product() as u64], 1);
        }
        let origins =
            if source == Source::Assumed { Origins::of(Doubt::AssumedSize) } else { Origins::NONE };
        let regs = Axis::ALL.map(|axis| {
            let origins = if (axis as usize) < rank { origins } else { Origins::NONE };
            self.builder.constant(Num::U32, size[axis].min(u32::MAX.into()), origins)
        });
        Value::vector(Scalar::U32, regs.to_vec())
    }

    /// The hidden counter of an append buffer. It starts at zero.
    pub fn counter_of(&mut self, id: ResourceId) -> Lowered<Place> {
        let ty = Type::scalar(Scalar::U32);
        let buffer = self.resource(id);
        buffer.role = ResourceRole::Appended;
        let name = buffer.name.clone();
        let counter = Resource {
            role: ResourceRole::Counter,
            ..self.describe_variable(&name, Space::Buffer, &ty)?
        };
        let counter = self.keep_or_add(self.facts.resources[id].key.with("counter"), counter, &ty);
        Ok(Place::Memory(Located::at(counter, ty, self.span)))
    }
}
