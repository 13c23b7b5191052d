//! Reads a shader's group sizes with the front end, under each `#if` that the text leaves open.
//!
//! Every open condition is tried both ways, over a few readings of the whole text. A size that
//! comes out the same in all of them does not depend on the answer, so nobody is asked.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use threadgrid_model::{Api, Axis, PerAxis};

use crate::dialect::Dialect;
use crate::error::{CodeError, CodeProblem};
use crate::ir::{Span, ValueUse};
use crate::limits::Limit;
use crate::lower::{Given, Unit, group_size};
use crate::sources::Sources;
use crate::syntax::ast::{Attribute, Function, Item, attribute_named};
use crate::syntax::parser::Parser;
use crate::syntax::preprocess::{Environment, Preprocessed, pragma_kernels, preprocess};
use crate::syntax::token::Token;

const MOST_READINGS: usize = 16;
/// Over all the readings of a paste.
const MOST_TOKENS: usize = 6_000_000;

/// One kernel, in one reading.
pub struct Sighting {
    pub name: Option<String>,
    pub parameters: Vec<String>,
    /// That of the group size, or else of the function's start.
    pub span: Span,
    /// What each axis is written as.
    pub arguments: PerAxis<Option<Span>>,
    /// GLSL's axes that a specialization constant may set.
    pub has_id: PerAxis<bool>,
    /// None if it states no size.
    pub size: Option<Result<PerAxis<Option<i128>>, CodeError>>,
    pub values: Vec<ValueUse>,
}

#[derive(Default)]
pub struct Survey {
    /// Each with whether every reading had a kernel of its name.
    pub sightings: Vec<(Sighting, bool)>,
    /// The macros that have a default, and the given ones that a condition used.
    pub defaults: BTreeMap<String, String>,
    pub tested: Vec<String>,
}

pub struct Surveyor<'a> {
    pub sources: &'a Sources<'a>,
    pub api: Api,
    pub tokens: &'a [Token],
    pub tokens_read: &'a Cell<usize>,
}

impl Surveyor<'_> {
    pub fn survey(&self, given: &Given) -> Result<Survey, CodeError> {
        let listed: Vec<(&str, bool)> = pragma_kernels(self.tokens)
            .map(|(name, macros)| (&*name.text, !macros.is_empty()))
            .collect();
        let is_special = |name: &str| listed.contains(&(name, true));
        let plain = listed.iter().find(|(_, has_macros)| !has_macros).map(|(name, _)| *name);
        let mut survey = Survey::default();
        if plain.is_some() || listed.is_empty() {
            self.add(&mut survey, given, plain, &|name| !name.is_some_and(is_special))?;
        }
        for &(entry, _) in listed.iter().filter(|(_, has_macros)| *has_macros) {
            self.add(&mut survey, given, Some(entry), &|name| name == Some(entry))?;
        }
        let rank = |sighting: &Sighting| {
            listed.iter().position(|(name, _)| sighting.name.as_deref() == Some(name))
        };
        survey.sightings.sort_by_key(|(sighting, _)| rank(sighting).unwrap_or(usize::MAX));
        Ok(survey)
    }

    fn add(
        &self,
        survey: &mut Survey,
        given: &Given,
        entry: Option<&str>,
        is_wanted: &dyn Fn(Option<&str>) -> bool,
    ) -> Result<(), CodeError> {
        // For each condition, the last reading in which it failed, and in which it held.
        let tried: RefCell<BTreeMap<String, [Option<usize>; 2]>> = RefCell::default();
        let mut readings: Vec<Vec<Sighting>> = Vec::new();
        let mut is_complete = false;
        while !is_complete && readings.len() < MOST_READINGS {
            let now = readings.len();
            let guess = |condition: &str| {
                let mut tried = tried.borrow_mut();
                let last = tried.entry(condition.to_owned()).or_default();
                let holds = match *last {
                    [failed, held] if failed == Some(now) || held == Some(now) => held == Some(now),
                    [None, _] => false,
                    [_, None] => true,
                    _ => now % 2 == 1,
                };
                last[usize::from(holds)] = Some(now);
                holds
            };
            let (macros, mut sightings) = self.read(given, entry, &guess)?;
            sightings.retain(|sighting| is_wanted(sighting.name.as_deref()));
            readings.push(sightings);
            survey.defaults.extend(
                macros.defaults.iter().map(|(name, text)| (name.to_string(), text.to_string())),
            );
            survey.tested.extend(macros.tested.iter().map(|name| name.to_string()));
            is_complete = tried.borrow().values().flatten().all(Option::is_some);
        }
        let names: Vec<Vec<_>> = readings
            .iter()
            .map(|all| all.iter().map(|one| (one.name.clone(), one.span.line)).collect())
            .collect();
        for sighting in readings.into_iter().flatten() {
            let own = (sighting.name.clone(), sighting.span.line);
            survey
                .sightings
                .push((sighting, is_complete && names.iter().all(|all| all.contains(&own))));
        }
        Ok(())
    }

    fn read(
        &self,
        given: &Given,
        entry: Option<&str>,
        guess: &dyn Fn(&str) -> bool,
    ) -> Result<(Preprocessed, Vec<Sighting>), CodeError> {
        let dialect = Dialect::of(self.api);
        let environment = Environment {
            predefined: dialect.predefined,
            given: &|name| given.component(name, 0),
            entry,
            header: &|path| self.sources.header(path),
            guess: Some(guess),
        };
        let mut macros = preprocess(self.tokens, environment)?;
        self.tokens_read.update(|read| read + self.tokens.len().max(macros.tokens.len()));
        if self.tokens_read.get() > MOST_TOKENS {
            return Err(CodeError { line: 1, problem: CodeProblem::TooLarge(Limit::Expansion) });
        }
        let unit = Unit::new(
            self.api,
            Parser::new(std::mem::take(&mut macros.tokens), dialect.grammar).file(),
        );
        let entries = unit.entries();
        let mut sightings: Vec<Sighting> = entries
            .iter()
            .filter_map(|entry| sight(&unit, Some(entry), &entry.attributes, given))
            .collect();
        // A snippet may have the size, and no function after it.
        let of_variables = unit.file.items.iter().filter_map(|item| match item {
            Item::Variable(variable) => Some(&variable.attributes),
            _ => None,
        });
        let stray = unit.file.skipped.iter().map(|skipped| &skipped.attributes).chain(of_variables);
        let stray = stray
            .filter(|attributes| attribute_named(attributes, dialect.size_attribute).is_some());
        let layout = entries.is_empty().then_some(&unit.file.attributes);
        sightings.extend(
            stray.chain(layout).filter_map(|attributes| sight(&unit, None, attributes, given)),
        );
        sightings.sort_by_key(|sighting| sighting.span.line);
        Ok((macros, sightings))
    }
}

fn sight(
    unit: &Unit,
    entry: Option<&Function>,
    attributes: &[Attribute],
    given: &Given,
) -> Option<Sighting> {
    let layout = |axis: Axis, suffix: &str| {
        attribute_named(&unit.file.attributes, &format!("local_size_{}{suffix}", axis.name()))?
            .arguments
            .first()
    };
    let listed = attribute_named(attributes, unit.dialect.size_attribute);
    let arguments = PerAxis::from_fn(|axis| match listed {
        Some(listed) => listed.arguments.get(axis as usize).map(|argument| argument.span),
        None => layout(axis, "").or(layout(axis, "_id")).map(|argument| argument.span),
    });
    let spans = arguments.to_array().into_iter().flatten();
    let stated =
        spans.clone().min_by_key(|span| span.start).map(|first| spans.fold(first, Span::to));
    let mut values = Vec::new();
    let size = stated.map(|_| Ok(group_size(unit, attributes, given, &mut values)?.axes));
    let parameters = entry.iter().flat_map(|entry| &entry.parameters);
    Some(Sighting {
        name: entry.map(|entry| entry.name.to_string()),
        parameters: parameters.map(|parameter| parameter.name.to_string()).collect(),
        span: stated.or(entry.map(|entry| Span { end: entry.span.start, ..entry.span }))?,
        arguments,
        has_id: PerAxis::from_fn(|axis| layout(axis, "_id").is_some()),
        size,
        values,
    })
}
