//! Finds a built-in's row in the library, and lowers its formula.

use super::context::{Binding, Frame, Lowered, Lowerer};
use super::facts::Key;
use super::value::{Place, Value};
use crate::dialect::library::{Demand, Row};
use crate::scalar::Scalar;
use crate::syntax::ast::{Argument, Path};
use crate::types::{BufferKind, Numeric, Type};

/// One way to read a name as a row's.
struct Reading {
    name: String,
    /// What the formula's `T` is, if the name says.
    ty: Option<Type>,
    is_single_precision: bool,
}

impl<'a> Lowerer<'a> {
    /// The name as it is, then without namespaces, prefixes and suffixes, then as a pattern.
    fn readings(&mut self, path: &Path) -> Lowered<Vec<Reading>> {
        let dialect = self.unit.dialect;
        let library = &self.unit.library;
        if path.name.trim_start_matches('.').starts_with('$') && !self.frame.is_library {
            return Ok(Vec::new());
        }
        let mut names = vec![&*path.name];
        names.extend(path.name.match_indices("::").map(|(at, _)| &path.name[at + 2..]));
        names.extend(
            dialect.ignored_prefixes.iter().filter_map(|prefix| path.last().strip_prefix(prefix)),
        );
        let plain = names.iter().map(|&name| (name, false));
        let single = names.iter().filter_map(|name| {
            Some((name.strip_suffix('f').filter(|_| dialect.has_float_suffix)?, true))
        });
        let known = plain.chain(single).filter(|(name, _)| library.has(name));
        let mut readings: Vec<Reading> = known
            .map(|(name, is_single_precision)| Reading {
                name: name.into(),
                ty: None,
                is_single_precision,
            })
            .collect();
        for (pattern, type_name) in library.patterns(path.last()) {
            if let Some(ty @ Type::Numeric(_)) = self.named_type(&Path::plain(type_name.into()))? {
                readings.push(Reading {
                    name: pattern.into(),
                    ty: Some(ty),
                    is_single_precision: false,
                });
            }
        }
        Ok(readings)
    }

    pub fn is_builtin(&mut self, path: &Path) -> bool {
        let library = &self.unit.library;
        self.readings(path).is_ok_and(|readings| {
            readings.iter().any(|reading| library.rows(&reading.name).any(Row::is_function))
        })
    }

    pub fn builtin_variable(&mut self, path: &Path) -> Lowered<Option<Place>> {
        for reading in
            self.readings(path)?.into_iter().filter(|reading| !reading.is_single_precision)
        {
            if let Some(place) = self.library_variable(&Path::plain(reading.name.into()))? {
                return Ok(Some(place));
            }
        }
        if self.frame.is_library { self.intrinsic_variable(&path.name) } else { Ok(None) }
    }

    /// Each is worked out once, at the kernel's start.
    pub fn library_variable(&mut self, path: &Path) -> Lowered<Option<Place>> {
        let unit = self.unit;
        let Some(row) = unit.library.rows(&path.name).find(|row| !row.is_function()) else {
            return Ok(None);
        };
        let key = Key::default().with(("library", &path.name));
        let frame = Frame { is_library: true, ..Frame::new(key) };
        self.once(key, |lowerer| lowerer.in_frame(frame, |lowerer| lowerer.place(row.formula()?)))
            .map(Some)
    }

    /// None if no row takes these arguments.
    pub fn builtin_call(
        &mut self,
        path: &Path,
        arguments: &[Place],
        key: Key,
    ) -> Lowered<Option<Place>> {
        let unit = self.unit;
        let stated = match path.arguments.first() {
            Some(Argument::Type(written)) => Some(self.resolve(written)?),
            _ => None,
        };
        let readings = self.readings(path)?;
        for reading in &readings {
            if let Some(row) =
                unit.library.rows(&reading.name).find(|row| self.takes(row, arguments))
            {
                let mut frame = Frame { is_library: true, ..Frame::new(key) };
                if let Some(Argument::Value(expr)) = path.arguments.first() {
                    frame.bind("N".into(), Binding::Place(self.value(expr)?.into()));
                }
                return self.apply(row, reading, stated, arguments, frame).map(Some);
            }
        }
        if self.frame.is_library
            && let Some(name) = path.name.strip_prefix('$')
            && readings.is_empty()
        {
            return self.intrinsic(name, stated, arguments.to_vec(), key).map(Some);
        }
        // Something from a missing header may well be what the rows ask for.
        let has_unknown =
            arguments.iter().any(|argument| matches!(self.type_of(argument), Type::Unknown));
        if has_unknown && self.is_builtin(path) {
            self.note_undefined(&path.name);
            return Ok(Some(Value::Unknown.into()));
        }
        Ok(None)
    }

    fn takes(&self, row: &Row, arguments: &[Place]) -> bool {
        let parameters = row.parameters();
        let has_enough = arguments.len() == parameters.len()
            || (row.takes_more() && arguments.len() > parameters.len());
        row.is_function()
            && has_enough
            && parameters.iter().zip(arguments).all(|(parameter, argument)| {
                let ty = self.type_of(argument);
                parameter.demands.iter().all(|&demand| meets(&ty, demand))
            })
    }

    fn apply(
        &mut self,
        row: &Row,
        reading: &Reading,
        stated: Option<Type>,
        arguments: &[Place],
        mut frame: Frame,
    ) -> Lowered<Place> {
        let element = match arguments.first().map(|first| self.type_of(first)) {
            Some(Type::Buffer(_, element)) => (*element).clone(),
            _ => Type::scalar(Scalar::F32),
        };
        frame.bind(
            "T".into(),
            Binding::Type(stated.or_else(|| reading.ty.clone()).unwrap_or(element)),
        );
        let parameters = row.parameters();
        for (position, argument) in arguments.iter().cloned().enumerate() {
            let Some(parameter) = parameters.get(position) else {
                // `printf("%f", a[i])` still reads `a[i]`.
                if matches!(argument, Place::Memory(_)) {
                    self.load_or_decay(argument)?;
                }
                continue;
            };
            let place = if parameter.is_reference {
                self.snapshot_place(argument)
            } else {
                let value = self.load_or_decay(argument)?;
                let value =
                    self.converted(value, &parameter.demands, reading.is_single_precision)?;
                Place::from(if row.assigns() { self.snapshot(value) } else { value })
            };
            frame.bind(parameter.name.into(), Binding::Place(place));
        }
        let is_called_by_user = !self.frame.is_library;
        self.in_frame(frame, |lowerer| {
            let place = lowerer.place(row.formula()?)?;
            // A load has to happen even if nothing uses it.
            if is_called_by_user { lowerer.load(place).map(Place::from) } else { Ok(place) }
        })
    }

    fn converted(
        &mut self,
        value: Value,
        demands: &[Demand],
        is_single_precision: bool,
    ) -> Lowered<Value> {
        let Value::Numbers(numeric, _) = value else { return Ok(value) };
        let scalar = match numeric.scalar {
            _ if demands.contains(&Demand::Int) => Scalar::I32,
            _ if demands.contains(&Demand::Uint) => Scalar::U32,
            Scalar::F64 if is_single_precision => Scalar::F32,
            Scalar::AbstractInt if demands.contains(&Demand::Float) => Scalar::AbstractFloat,
            scalar if demands.contains(&Demand::Float) && !scalar.is_float() => Scalar::F32,
            scalar => scalar,
        };
        self.with_scalar(value, scalar)
    }
}

fn meets(ty: &Type, demand: Demand) -> bool {
    let size = match ty {
        Type::Numeric(numeric) => numeric.part().1,
        Type::Texture(texture) => texture.rank.unwrap_or(2).into(),
        _ => 0,
    };
    match (demand, ty) {
        (Demand::Float | Demand::Int | Demand::Uint, _) => {
            matches!(ty, Type::Numeric(_) | Type::Unknown)
        }
        (Demand::Integer, Type::Numeric(numeric)) => {
            !numeric.scalar.is_float() && numeric.scalar != Scalar::Bool
        }
        (Demand::Signed, Type::Numeric(numeric)) => numeric.scalar.num().is_signed_integer(),
        (Demand::Bool, Type::Numeric(numeric)) => numeric.scalar == Scalar::Bool,
        (Demand::Vector, Type::Numeric(numeric)) => numeric.count() > 1,
        (Demand::Matrix, Type::Numeric(numeric)) => numeric.is_matrix(),
        (Demand::Buffer, Type::Buffer(kind, _)) => *kind != BufferKind::Raw,
        (Demand::Group, Type::Numeric(numeric)) => *numeric == Numeric::vector(Scalar::U32, 3),
        (Demand::Layered, Type::Texture(texture)) => texture.is_layered,
        (Demand::Pointer, Type::Pointer(_))
        | (Demand::Raw, Type::Buffer(BufferKind::Raw, _))
        | (Demand::Texture, Type::Texture(_)) => true,
        (Demand::One, _) => size == 1,
        (Demand::Two, _) => size == 2,
        (Demand::Three, _) => size == 3,
        (Demand::Four, _) => size == 4,
        _ => false,
    }
}
