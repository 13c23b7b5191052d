//! What the library's formulas are made of: the `$` names that have no row.

use std::rc::Rc;

use threadgrid_model::{Axis, PerAxis};

use super::construct::common_scalar;
use super::context::{Lowered, Lowerer};
use super::facts::Key;
use super::value::{Located, Place, Value};
use super::wave::across_named;
use crate::arithmetic::{BinaryOp, Num, TRUE, UnaryOp};
use crate::error::CodeProblem;
use crate::finding::Doubt;
use crate::ir::{
    AtomicOp, Barrier, IdSource, Instruction, KERNEL_LABEL, Op, Orders, Origins, ValueRole, Waits,
};
use crate::report::Source;
use crate::scalar::Scalar;
use crate::syntax::ast::{Expr, ExprKind, Struct};
use crate::types::{Field, Layout, Numeric, StructType, TextureType, Type};

impl Lowerer<'_> {
    pub fn intrinsic_variable(&mut self, name: &str) -> Lowered<Option<Place>> {
        let given = self.given;
        let launch = given.launch;
        let is_size_assumed = given.group_size_source == Source::Assumed;
        let is_count_assumed = is_size_assumed || given.dispatch_source == Source::Assumed;
        let place = self.once(Key::default().with(name), |lowerer| {
            Ok(Place::from(match name {
                "$local_id" => lowerer.ids(IdSource::Local),
                "$group_id" => lowerer.ids(IdSource::Group),
                "$group_size" if launch.has_partial_groups() => lowerer.ids(IdSource::GroupSize),
                "$group_size" | "$full_group_size" => {
                    lowerer.launch_numbers(launch.size().axes(), is_size_assumed)
                }
                "$group_count" => lowerer.launch_numbers(launch.groups().0, is_count_assumed),
                "$thread_count" => lowerer.launch_numbers(launch.extent().0, is_count_assumed),
                "$index" => Value::scalar(
                    Scalar::U32,
                    lowerer.builder.compute(Op::Id(IdSource::Index), &[]),
                ),
                "$wave_size" => {
                    lowerer.builder.program.interface.uses_waves = true;
                    Value::scalar(Scalar::U32, lowerer.builder.integer(Num::U32, given.wave.into()))
                }
                _ => return lowerer.fail(CodeProblem::Unsupported(name.into())),
            }))
        })?;
        Ok(Some(place))
    }

    fn ids(&mut self, source: fn(Axis) -> IdSource) -> Value {
        Value::vector(
            Scalar::U32,
            Axis::ALL.map(|axis| self.builder.compute(Op::Id(source(axis)), &[])).to_vec(),
        )
    }

    fn launch_numbers(&mut self, numbers: PerAxis, is_assumed: bool) -> Value {
        let origins = if is_assumed { Origins::of(Doubt::AssumedLaunch) } else { Origins::NONE };
        let regs = numbers
            .to_array()
            .map(|number| self.builder.constant(Num::U32, u64::from(number as u32), origins));
        Value::vector(Scalar::U32, regs.to_vec())
    }

    /// `stated` is the type in angle brackets.
    pub fn intrinsic(
        &mut self,
        name: &str,
        stated: Option<Type>,
        mut places: Vec<Place>,
        key: Key,
    ) -> Lowered<Place> {
        if let Some(atomic) = name.strip_prefix("block_") {
            let first_site = self.builder.program.sites.len();
            let old = self.intrinsic(atomic, stated, places, key)?;
            for site in &mut self.builder.program.sites[first_site..] {
                site.is_group_scoped = true;
            }
            return Ok(old);
        }
        if let Some(name) = name.strip_prefix("undefined_") {
            return self.undefined_call(name, Vec::new(), false);
        }
        // These take a place, and do not read it.
        let first_type = self.type_of(&places[0]);
        match (name, &first_type) {
            ("type_of", _) => return self.zero(&first_type, Origins::NONE).map(Place::from),
            ("count", Type::Array(_, Some(length))) => return Ok(self.unsigned(*length).into()),
            ("count", Type::Numeric(numeric)) => return Ok(self.unsigned(numeric.part().1).into()),
            _ => {}
        }
        let target = name.starts_with("atomic_").then(|| places.remove(0));
        let values =
            places.into_iter().map(|place| self.load(place)).collect::<Lowered<Vec<_>>>()?;
        if let (Some(target), Some(op)) = (target, atomic_named(name)) {
            return self.atomic(op, target, values, key).map(Place::from);
        }
        match (name, &values[..]) {
            ("barrier", [orders]) => self.barrier(Waits::Group, orders),
            ("wave_barrier", [orders]) => self.barrier(Waits::Wave, orders),
            ("is_settled", [value]) => {
                let reg = self.single(value.clone(), Scalar::U32)?;
                let is_settled = self.settled(reg).is_some();
                Ok(self.unsigned(is_settled.into()).into())
            }
            ("exit", _) => {
                self.builder.emit(Instruction::Exit(KERNEL_LABEL));
                Ok(Value::Void.into())
            }
            ("fence", [orders]) => self.barrier(Waits::Nobody, orders),
            (_, [Value::Handle(id), rest @ ..]) => self.resource_intrinsic(name, *id, rest),
            ("vector_at", [pointer, length]) => {
                let length = self.constant_integer(length.clone(), ValueRole::Other)?.0 as u8;
                let Type::Numeric(element) = self.pointer(pointer.clone())?.pointee else {
                    return Ok(Value::Unknown.into());
                };
                let vector = Numeric { is_packed: true, ..Numeric::vector(element.scalar, length) };
                let pointer = self.cast_pointer(pointer.clone(), &Type::Numeric(vector))?;
                self.dereference(pointer)
            }
            _ if values.iter().any(|value| matches!(value, Value::Unknown)) => {
                Ok(Value::Unknown.into())
            }
            _ => self.numeric_intrinsic(name, stated, values).map(Place::from),
        }
    }

    fn unsigned(&mut self, number: u32) -> Value {
        Value::scalar(Scalar::U32, self.builder.integer(Num::U32, number.into()))
    }

    /// Flags that are not known order everything.
    fn barrier(&mut self, waits: Waits, orders: &Value) -> Lowered<Place> {
        let flags = self.single(orders.clone(), Scalar::U32)?;
        let flags = self.builder.info(flags);
        let orders = flags
            .constant
            .filter(|_| flags.origins.doubt().is_none())
            .map_or(Orders::ALL, |bits| Orders(bits as u8));
        let program = &mut self.builder.program;
        program.interface.uses_waves |= waits == Waits::Wave;
        program.barriers.push(Barrier {
            waits,
            orders,
            span: self.span,
            statement: self.statement,
            origins: Origins::NONE,
        });
        let id = program.barriers.len() - 1;
        self.builder.emit(Instruction::Barrier(id));
        Ok(Value::Void.into())
    }

    fn resource_intrinsic(&mut self, name: &str, id: usize, rest: &[Value]) -> Lowered<Place> {
        let value = match (name, rest) {
            ("counter", []) => return self.counter_of(id),
            ("size", []) => self.measure(id),
            ("at_level", [position, level]) => {
                let (level, doubt) = self.mip_level(id, level.clone())?;
                return Ok(Place::Memory(Located {
                    doubt,
                    ..self.texel_at(level, position.clone(), None)?
                }));
            }
            ("count", []) => {
                let size = self.measure(id);
                Value::scalar(Scalar::U32, self.single(size, Scalar::U32)?)
            }
            ("texel_type", []) => self.zero(&Type::Numeric(self.texel_type(id)?), Origins::NONE)?,
            // The axes along which nothing is filtered: that of the layers, and those it lacks.
            ("layer_axis", []) => {
                let texture = self.texture_type(id)?;
                let filtered = texture.rank.unwrap_or(2) - u8::from(texture.is_layered);
                let regs = (0..3).map(|axis| {
                    self.builder.constant(
                        Num::U32,
                        if axis < filtered { 0 } else { TRUE },
                        Origins::NONE,
                    )
                });
                Value::vector(Scalar::Bool, regs.collect())
            }
            ("confined", [position]) => {
                let mut texel = self.texel_at(id, position.clone(), None)?;
                texel.is_confined = true;
                self.load_memory(&texel)?
            }
            ("used_as", [texel, rank, is_layered]) => {
                let texel = if let Value::Numbers(texel, _) = texel {
                    Some(texel.of(texel.scalar.concrete()))
                } else {
                    None
                };
                let rank = Some(self.constant_integer(rank.clone(), ValueRole::Other)?.0 as u8);
                let is_layered =
                    self.constant_integer(is_layered.clone(), ValueRole::Other)?.0 != 0;
                self.settle_texture(id, TextureType { rank, is_layered, texel })?;
                Value::Handle(id)
            }
            _ => return self.bad_operand(name, &self.facts.resources[id].ty),
        };
        Ok(value.into())
    }

    fn numeric_intrinsic(
        &mut self,
        name: &str,
        stated: Option<Type>,
        values: Vec<Value>,
    ) -> Lowered<Value> {
        let first = values[0].clone();
        let (numeric, regs) = self.numbers(first.clone(), name)?;
        if let Some(op) = name.strip_prefix("reduce_").and_then(|op| op.parse().ok()) {
            return self.reduce(op, first);
        }
        if let Some(kind) = across_named(name) {
            return self.across(kind, first, values.get(1).cloned());
        }
        match (name, &values[1..], stated) {
            ("like", [Value::Numbers(model, _)], _) => self.with_scalar(first, model.scalar),
            ("signed", [], _) => self.with_scalar(first, numeric.scalar.signed()),
            ("unsigned", [], _) => self.with_scalar(first, numeric.scalar.unsigned()),
            ("bits", [], Some(Type::Numeric(to))) => self.reinterpret(first, to.scalar),
            ("reinterpret", [], Some(Type::Numeric(to))) => {
                let bits = self.reinterpret(first, to.scalar)?;
                self.convert(bits, &Type::Numeric(to))
            }
            ("reinterpret", ..) => Ok(Value::Unknown),
            ("length", [], _) => Ok(Value::scalar(
                Scalar::I32,
                self.builder.integer(Num::I32, numeric.count() as i64),
            )),
            ("pad", [], _) => {
                let mut regs = regs;
                regs.resize(3, self.builder.integer(numeric.scalar.num(), 0));
                Ok(Value::vector(numeric.scalar, regs))
            }
            ("join", ..) => {
                let scalar = common_scalar(&values);
                Ok(Value::vector(scalar, self.joined(values, scalar)?))
            }
            ("transpose", [], _) => {
                let length = usize::from(numeric.length);
                let flipped = (0..length)
                    .flat_map(|component| regs[component..].iter().copied().step_by(length));
                Ok(Value::Numbers(
                    Numeric { length: numeric.vectors, vectors: numeric.length, ..numeric },
                    flipped.collect(),
                ))
            }
            ("product", [second], _) => self.product(first, second.clone()),
            (_, [], _) if let Ok(op) = name.parse::<UnaryOp>() => {
                let is_bitwise = !op.applies_to(Num::F32);
                let operand = if is_bitwise { self.concrete(first)? } else { first };
                self.unary(op, name, operand)
            }
            (_, [second], _) if let Ok(op) = name.parse::<BinaryOp>() => {
                self.binary(op, first, second.clone())
            }
            _ => self.fail(CodeProblem::WrongArguments(name.into())),
        }
    }

    /// `$record(name, value, …)` is a struct with those fields, as some of WGSL's built-ins return.
    pub fn record(&mut self, exprs: &[Expr]) -> Lowered<Value> {
        let mut fields = Vec::new();
        let mut parts = Vec::new();
        for pair in exprs.chunks(2) {
            let [Expr { kind: ExprKind::Path(name), .. }, value] = pair else { continue };
            let value = self.value(value)?;
            let value = self.concrete(value)?;
            fields.push(Field {
                name: name.name.clone(),
                ty: self.type_of_value(&value),
                offset: 64 * parts.len() as u64,
            });
            parts.push(value);
        }
        let definition = Struct { name: "result".into(), ..Struct::default() };
        let layout = Layout { bytes: 64 * parts.len() as u64, align: 16 };
        let leaves = fields.iter().map(|field| field.ty.leaves()).sum();
        let made = StructType {
            definition: Rc::new(definition),
            arguments: Vec::new(),
            fields,
            layout,
            leaves,
            depth: 1,
            holds_pointers: false,
        };
        Ok(Value::Aggregate(Type::Struct(Rc::new(made)), parts))
    }
}

fn atomic_named(name: &str) -> Option<AtomicOp> {
    Some(match name.strip_prefix("atomic_")? {
        "load" => AtomicOp::Load,
        "store" => AtomicOp::Store,
        "exchange" => AtomicOp::Exchange,
        "compare_exchange" => AtomicOp::CompareExchange,
        "increment" => AtomicOp::Increment,
        "decrement" => AtomicOp::Decrement,
        op => AtomicOp::Apply(op.parse().ok()?),
    })
}
