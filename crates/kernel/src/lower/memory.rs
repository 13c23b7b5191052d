//! Resources, and the accesses to them.

use super::context::{Lowered, Lowerer};
use super::facts::{Key, KnownResource};
use super::value::{Located, Place, Value};
use crate::arithmetic::{BinaryOp, Num};
use crate::error::CodeProblem;
use crate::finding::Doubt;
use crate::ir::{
    Access, AtomicOp, Bound, Instruction, Origins, Reg, Resource, ResourceId, ResourceRole, Shape,
    Site, SiteAction, SiteIndex,
};
use crate::limits::Limit;
use crate::report::Space;
use crate::scalar::Scalar;
use crate::syntax::token::Span;
use crate::types::Type;

type Parts = Vec<(u32, Scalar)>;

impl Lowerer<'_> {
    /// A resource with nothing uncertain in it, yet to be put among the others.
    pub fn describe_resource(
        &mut self,
        name: &str,
        space: Space,
        element: &Type,
        shape: Shape,
    ) -> Lowered<Resource> {
        Ok(Resource {
            name: name.to_owned(),
            space,
            role: ResourceRole::Ordinary,
            scalars: self.scalars_of(element)?,
            element_bytes: self.stride_of(element),
            shape,
            is_coherent: true,
            is_constant: false,
            is_measured: false,
            escapes: false,
            is_guessed: false,
            mip: None,
            first: Vec::new(),
            first_origins: Origins::NONE,
            rest_origins: Origins::NONE,
        })
    }

    /// One whose size the code states.
    pub fn describe_variable(&mut self, name: &str, space: Space, ty: &Type) -> Lowered<Resource> {
        if ty.layout(self.unit.dialect.packing).bytes > Limit::Memory.most() {
            return self.fail(CodeProblem::TooLarge(Limit::Memory));
        }
        let (lengths, element) = ty.dimensions();
        self.describe_resource(name, space, element, Shape::Fixed(lengths))
    }

    pub fn add_resource(&mut self, key: Key, resource: Resource, ty: Type) -> ResourceId {
        self.facts.put_resource(KnownResource { key, resource, ty, copy_of: None })
    }

    pub fn resource(&mut self, id: ResourceId) -> &mut Resource {
        &mut self.facts.resources[id].resource
    }

    pub fn scalars_of(&mut self, ty: &Type) -> Lowered<Parts> {
        self.spend(ty.leaves())?;
        let mut scalars = Vec::new();
        ty.scalars(self.unit.dialect.packing, 0, &mut scalars);
        Ok(scalars)
    }

    /// Puts a thread's own variable into memory. Constants that never change become one table for all.
    pub fn local_memory(
        &mut self,
        key: Key,
        name: &str,
        ty: &Type,
        initial: Option<Value>,
    ) -> Lowered<Located> {
        let mut resource = self.describe_variable(name, Space::Local, ty)?;
        let constants = initial.as_ref().and_then(|value| self.constants_in(value));
        let mut to_store = initial;
        if let Some((bits, origins)) = constants.filter(|_| !self.facts.is_changed(key)) {
            resource.role = ResourceRole::Table;
            resource.first = bits;
            resource.first_origins = origins;
            to_store = None;
        }
        let located =
            Located::at(self.add_resource(key, resource, ty.clone()), ty.clone(), self.span);
        if let Some(value) = to_store {
            self.store_memory(&located, value)?;
        }
        Ok(located)
    }

    pub fn constants_in(&self, value: &Value) -> Option<(Vec<u64>, Origins)> {
        let infos: Vec<_> =
            value.flattened()?.into_iter().map(|(_, reg)| self.builder.info(reg)).collect();
        let bits = infos.iter().map(|info| info.constant).collect::<Option<_>>()?;
        Some((bits, infos.iter().fold(Origins::NONE, |origins, info| origins | info.origins)))
    }

    /// A place that can be indexed or pointed into. A variable is there only in the next pass, and
    /// until then a copy stands in for it.
    pub fn in_memory(&mut self, place: Place, key: Key) -> Lowered<Located> {
        let mut name = "[…]".into();
        if let Some(owner) = place.owner() {
            name = owner.name.clone();
            self.facts.note_in_memory(owner.key);
        }
        match place {
            Place::Memory(located) if located.components.is_none() => Ok(located),
            Place::Memory(mut located)
                if located.components.as_ref().is_some_and(|chosen| chosen.len() == 1) =>
            {
                located.offset += self.parts_of(&located)?[0].0;
                located.ty = located.narrowed_type();
                located.components = None;
                Ok(located)
            }
            _ => {
                let value = self.load(place)?;
                let value = self.concrete(value)?;
                if value.flattened().is_none() && !matches!(value, Value::Unknown) {
                    return self.fail(CodeProblem::Unsupported(format!("{name}[i]")));
                }
                self.local_memory(key.with("copy"), &name, &self.type_of_value(&value), Some(value))
            }
        }
    }

    /// An element of a buffer, or a texel.
    pub fn element_of(
        &mut self,
        id: ResourceId,
        index: Value,
        span: Option<Span>,
    ) -> Lowered<Place> {
        let Type::Buffer(_, element) = self.facts.resources[id].ty.clone() else {
            return self.texel_at(id, index, span).map(Place::Memory);
        };
        let (reg, scalar) = self.index_number(index)?;
        let stride = self.stride_of(&element);
        let mut located = Located::at(id, (*element).clone(), self.span);
        located.indices.push((
            reg,
            SiteIndex {
                num: scalar.num(),
                stride,
                bound: Bound::End(stride),
                path: String::new(),
                span,
            },
        ));
        Ok(Place::Memory(located))
    }

    fn parts_of(&mut self, located: &Located) -> Lowered<Parts> {
        let all = self.scalars_of(&located.ty)?;
        Ok(match &located.components {
            Some(chosen) => chosen.iter().map(|&component| all[component]).collect(),
            None => all,
        })
    }

    pub fn load_memory(&mut self, located: &Located) -> Lowered<Value> {
        let ty = located.narrowed_type();
        if ty.holds_pointers() {
            // What it points to is not among the kernel's inputs.
            self.note_undefined(&format!(
                "{}*",
                self.facts.resources[located.targets[0]].resource.name
            ));
        }
        let parts = self.parts_of(located)?;
        let loaded = self.access(located, SiteAction::Load, parts, Vec::new())?;
        Ok(assemble(&ty, &mut loaded.into_iter()))
    }

    pub fn store_memory(&mut self, located: &Located, value: Value) -> Lowered<()> {
        let parts = self.parts_of(located)?;
        let mut inputs = Vec::new();
        self.disassemble(value, &located.narrowed_type(), &mut inputs);
        inputs.resize(parts.len(), self.builder.integer(Num::U32, 0));
        self.access(located, SiteAction::Store, parts, inputs).map(drop)
    }

    /// What is no number is stored as a sample, which carries its doubt to whoever loads it.
    fn disassemble(&mut self, value: Value, ty: &Type, regs: &mut Vec<Reg>) {
        match (value, ty) {
            (Value::Numbers(_, numbers), Type::Numeric(_)) => regs.extend(numbers),
            (Value::Aggregate(_, parts), Type::Array(element, _)) => {
                parts.into_iter().for_each(|part| self.disassemble(part, element, regs));
            }
            (Value::Aggregate(_, parts), Type::Struct(made)) => {
                parts
                    .into_iter()
                    .zip(&made.fields)
                    .for_each(|(part, field)| self.disassemble(part, &field.ty, regs));
            }
            _ => regs.push(self.sample(Scalar::F32)),
        }
    }

    pub fn atomic(
        &mut self,
        op: AtomicOp,
        place: Place,
        operands: Vec<Value>,
        key: Key,
    ) -> Lowered<Value> {
        if let Some(owner) = place.owner() {
            self.facts.note_changed(owner.key);
        }
        let scalar = match (self.type_of(&place), &place) {
            (Type::Numeric(_), Place::Memory(located)) if self.lacks_atomic_type(located) => {
                return self.fail(CodeProblem::NeedsAtomicType);
            }
            (Type::Numeric(numeric), _) if numeric.count() == 1 => numeric.scalar,
            (Type::Unknown, Place::Memory(_)) => Scalar::U32,
            (Type::Unknown, _) => return Ok(Value::Unknown),
            (ty, _) => return self.bad_operand("atomic", &ty),
        };
        if matches!(op, AtomicOp::Apply(op) if !op.applies_to(scalar.num())) {
            return self.bad_operand("atomic", &Type::scalar(scalar));
        }
        let located = self.in_memory(place, key)?;
        let inputs = operands
            .into_iter()
            .map(|operand| self.single(operand, scalar))
            .collect::<Lowered<_>>()?;
        let old = self.access(&located, SiteAction::Atomic(op), vec![(0, scalar)], inputs)?;
        Ok(Value::scalar(scalar, old[0]))
    }

    /// A texture has atomic functions of its own.
    fn lacks_atomic_type(&self, located: &Located) -> bool {
        let resource = &self.facts.resources[located.targets[0]].resource;
        let is_declared = resource.space != Space::Texture && !resource.is_guessed;
        self.unit.dialect.needs_atomic_types && is_declared && !self.has_met_atomic_type
    }

    /// Returns what it loads. A pointer with several targets makes a branch for each.
    fn access(
        &mut self,
        located: &Located,
        action: SiteAction,
        parts: Parts,
        inputs: Vec<Reg>,
    ) -> Lowered<Vec<Reg>> {
        if let [only] = located.targets[..] {
            return Ok(self.access_one(only, located, action, &parts, &inputs));
        }
        let loaded = parts.iter().filter(|_| action != SiteAction::Store).map(|part| part.1.num());
        let mut results = Vec::new();
        for num in loaded {
            let zero = self.builder.integer(num, 0);
            results.push((num, self.builder.new_variable(num, zero)));
        }
        for &target in &located.targets {
            // A null pointer's selector is above them all. It goes to the last, far out of bounds.
            let op = if Some(&target) == located.targets.last() {
                BinaryOp::GreaterOrEqual
            } else {
                BinaryOp::Equal
            };
            let condition =
                self.builder.with_integer(op, Num::U32, located.selector, target as i64);
            let ((), then) = self.aside(|lowerer| {
                let outputs = lowerer.access_one(target, located, action, &parts, &inputs);
                for (&(num, result), output) in results.iter().zip(outputs) {
                    lowerer.builder.assign(num, result, output);
                }
                lowerer.spend(1)
            })?;
            self.builder.emit(Instruction::If { condition, then, otherwise: Vec::new() });
        }
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    /// A pointer promises only its type's alignment. A shader's buffer starts aligned, so there the
    /// strides decide.
    fn type_alignment(&self, located: &Located) -> u32 {
        let dialect = self.dialect();
        if dialect.passes_arrays_by_pointer {
            return located.ty.layout(dialect.packing).align as u32;
        }
        let strides = located.indices.iter().map(|(_, index)| index.stride);
        1 << strides.fold(located.offset | 1 << 8, |all, stride| all | stride).trailing_zeros()
    }

    fn access_one(
        &mut self,
        resource: ResourceId,
        located: &Located,
        action: SiteAction,
        parts: &Parts,
        inputs: &[Reg],
    ) -> Vec<Reg> {
        let known = &self.facts.resources[resource];
        let doubt = located.doubt.or(known.resource.is_guessed.then_some(Doubt::Undefined));
        let stands_for = if known.resource.role == ResourceRole::Table {
            Some(known.key)
        } else {
            known.copy_of
        };
        if let Some(variable) = stands_for.filter(|_| action != SiteAction::Load) {
            self.facts.note_changed(variable);
        }
        let vector = match located.ty {
            Type::Numeric(vector) if located.components.is_some() => {
                located.vector.or(Some(vector))
            }
            _ => located.vector,
        };
        let spills = action == SiteAction::Store && self.unit.dialect.rules.writes_whole_vectors;
        let spill = vector
            .filter(|_| spills)
            .map(|vector| vector.scalar.bytes() * u32::from(vector.length));
        let type_alignment = self.type_alignment(located);
        let site = self.builder.program.sites.len();
        self.builder.program.sites.push(Site {
            resource,
            action,
            indices: located.indices.iter().map(|(_, index)| index.clone()).collect(),
            offset: located.offset,
            parts: parts.clone(),
            spill,
            alignment: located.alignment,
            type_alignment,
            is_confined: located.is_confined,
            is_group_scoped: false,
            span: located.span,
            statement: self.statement,
            address_origins: doubt.map_or(Origins::NONE, Origins::of),
            guard_origins: Origins::NONE,
        });
        let loaded = if action == SiteAction::Store { 0 } else { parts.len() };
        let outputs: Vec<Reg> = (0..loaded).map(|_| self.builder.new_reg()).collect();
        self.builder.emit(Instruction::Access(Box::new(Access {
            site,
            indices: located.indices.iter().map(|&(reg, _)| reg).collect(),
            inputs: inputs.to_vec(),
            outputs: outputs.iter().copied().map(Some).collect(),
        })));
        outputs
    }
}

fn assemble(ty: &Type, regs: &mut impl Iterator<Item = Reg>) -> Value {
    match ty {
        Type::Numeric(numeric) => Value::Numbers(*numeric, regs.take(numeric.count()).collect()),
        Type::Array(element, length) => Value::Aggregate(
            ty.clone(),
            (0..length.unwrap_or(0)).map(|_| assemble(element, regs)).collect(),
        ),
        Type::Struct(made) => Value::Aggregate(
            ty.clone(),
            made.fields.iter().map(|field| assemble(&field.ty, regs)).collect(),
        ),
        _ => {
            regs.next();
            Value::Unknown
        }
    }
}
