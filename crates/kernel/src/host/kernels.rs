//! The kernels in pasted code, each with its group size or with what that still needs.

use std::cell::Cell;
use std::collections::BTreeMap;

use threadgrid_model::format::joined;
use threadgrid_model::{Api, Axis, PerAxis};

use super::found::*;
use super::language::HostLanguage;
use super::reader::Reader;
use super::settings::{self, Settings};
use super::survey::{Sighting, Survey, Surveyor};
use super::text::HostText;
use crate::error::{CodeError, CodeProblem};
use crate::ir::Span;
use crate::lower::Given;
use crate::report::Source;
use crate::sources::{Shader, Sources, numbered};
use crate::syntax::constant::{self, Number};
use crate::syntax::token::Token;

/// Values may lead to other branches, which ask for other values.
const MOST_ROUNDS: usize = 4;

pub fn find(
    sources: &Sources,
    hosts: &[HostText],
    answers: &Answers,
) -> Result<Vec<FoundKernel>, Refusal> {
    let settings = settings::find(hosts);
    let tokens_read = Cell::new(0);
    let mut kernels: Vec<FoundKernel> = Vec::new();
    for shader in &sources.shaders {
        for &(api, line) in &shader.languages {
            let mut finder = Finder {
                code: sources.code,
                api,
                shader,
                host: &hosts[shader.file],
                answers,
                settings: &settings,
                given: Given::new(BTreeMap::new()),
            };
            let found = shader.tokens(api).and_then(|tokens| {
                finder.kernels(&Surveyor {
                    sources,
                    api,
                    tokens: &tokens,
                    tokens_read: &tokens_read,
                })
            });
            let mut found = match found {
                Err(CodeError { problem: CodeProblem::TooLarge(limit), .. }) => {
                    return Err(Refusal::Limit(limit));
                }
                Err(error) => vec![unreadable(api, line, error)],
                Ok(found) => found,
            };
            // The same text may pass for two languages.
            found.retain(|new| {
                kernels
                    .iter()
                    .all(|known| known.spot.line != new.spot.line || known.spot.api == api)
            });
            let earlier: Vec<String> = kernels
                .iter()
                .filter(|known| known.spot.api == api)
                .filter_map(|known| known.entry.clone())
                .collect();
            for kernel in &mut found {
                kernel.entry = kernel.entry.take().map(|name| numbered(&name, &earlier));
            }
            kernels.append(&mut found);
            if kernels.len() > MOST_FOUND {
                return Err(Refusal::TooMany);
            }
        }
    }
    Ok(kernels)
}

fn unreadable(api: Api, line: u32, error: CodeError) -> FoundKernel {
    let trouble = Some(Trouble::Kernel(error));
    let spot = Spot { line, source: String::new(), api, size: None, needs: Vec::new(), trouble };
    FoundKernel {
        spot,
        entry: None,
        parameters: Vec::new(),
        states_size: true,
        is_conditional: false,
    }
}

struct Finder<'a> {
    code: &'a str,
    api: Api,
    shader: &'a Shader,
    /// The file that it stands in.
    host: &'a HostText<'a>,
    answers: &'a Answers,
    settings: &'a Settings,
    given: Given,
}

impl Finder<'_> {
    fn kernels(&mut self, surveyor: &Surveyor) -> Result<Vec<FoundKernel>, CodeError> {
        for (name, values) in self.settings {
            if let [Some(value)] = values[..] {
                let value = self.answer(name).unwrap_or(vec![value]);
                self.given.values.insert(name.clone(), value);
            }
        }
        let mut survey = surveyor.survey(&self.given)?;
        for _ in 0..MOST_ROUNDS {
            if !self.give_values(&survey) {
                break;
            }
            survey = surveyor.survey(&self.given)?;
        }
        let mut kernels = Vec::new();
        let mut rest: Vec<&(Sighting, bool)> = survey.sightings.iter().collect();
        while let Some(&(first, is_always)) = rest.first().filter(|_| kernels.len() <= MOST_FOUND) {
            let is_same = |(other, _): &mut &(Sighting, bool)| {
                (&other.name, other.span) == (&first.name, first.span)
            };
            let all: Vec<&Sighting> =
                rest.extract_if(.., is_same).map(|(sighting, _)| sighting).collect();
            kernels.push(FoundKernel {
                spot: self.spot(&all, &survey.tested),
                entry: first.name.clone(),
                parameters: first.parameters.clone(),
                states_size: first.size.is_some(),
                is_conditional: !is_always,
            });
        }
        Ok(kernels)
    }

    fn answer(&self, name: &str) -> Option<Vec<Number>> {
        Some(self.answers.get(name)?.iter().map(|&number| Number::whole(number as i64)).collect())
    }

    /// An answer counts only for a name that this shader leaves open. A macro's default is given
    /// too, since that keeps it a name. Returns whether any value is new.
    fn give_values(&mut self, survey: &Survey) -> bool {
        let known = self.given.values.len();
        let used = survey.sightings.iter().flat_map(|(sighting, _)| &sighting.values);
        let has_sizes = survey.sightings.iter().any(|(sighting, _)| sighting.size.is_some());
        for name in
            used.map(|value| &value.name).chain(survey.defaults.keys().filter(|_| has_sizes))
        {
            let default = || Some(vec![constant::number(survey.defaults.get(name)?).ok()?]);
            if !self.given.values.contains_key(name)
                && let Some(value) =
                    self.answer(name).or_else(default).or_else(|| self.placeholder(name))
            {
                self.given.values.insert(name.clone(), value);
            }
        }
        self.given.values.len() > known
    }

    /// The value of `${name}`, in the program around a shader's string.
    fn placeholder(&self, name: &str) -> Option<Vec<Number>> {
        let excerpt = &self.shader.excerpt;
        let is_put_in = self.code.get(excerpt.range())? != excerpt.text && self.shader.is_embedded;
        let is_before = |token: &Token| (token.span.start as usize) < excerpt.start;
        let own = &self.host.tokens[self.host.own..];
        let position = (self.host.own + own.partition_point(is_before))
            .checked_sub(1)
            .filter(|_| is_put_in)?;
        let mut reader = Reader::new(self.host, HostLanguage::JavaScript, self.answers, position);
        let terms = reader.certain(|reader| {
            reader.variable(name, name, None).unwrap_or(Err(Trouble::NotASize))
        })?;
        terms.iter().map(|term| Some(Number::whole(term.value.integer()? as i64))).collect()
    }

    /// From every reading of one kernel.
    fn spot(&self, all: &[&Sighting], tested: &[String]) -> Spot {
        let first = all[0];
        let mut spot = Spot {
            line: first.span.line,
            source: source_lines(self.code, first.span.start, first.span.end),
            api: self.api,
            size: None,
            needs: Vec::new(),
            trouble: None,
        };
        for value in all.iter().flat_map(|sighting| &sighting.values) {
            let is_known = value.components.iter().all(|used| used.source != Source::Assumed);
            let numbers: Vec<String> =
                value.components.iter().map(|used| used.number.text()).collect();
            add(&mut spot.needs, self.need(&value.name, is_known.then(|| joined(&numbers, ", "))));
        }
        for name in tested.iter().filter(|_| first.size.is_some()) {
            add(&mut spot.needs, self.need(name, self.given.component(name, 0).map(Number::text)));
        }
        let sizes: Result<Vec<_>, _> =
            all.iter().filter_map(|sighting| sighting.size.clone()).collect();
        match sizes {
            _ if !spot.is_resolved() => {}
            Err(error) => spot.trouble = Some(Trouble::Kernel(error)),
            Ok(sizes) if sizes.is_empty() => {}
            Ok(sizes) => {
                let axes = PerAxis::from_fn(|axis| self.axis(first, axis, &sizes, &mut spot));
                let PerAxis { x, y, z } = axes.map(|axis| axis.map(u64::try_from));
                match (x, y, z) {
                    (Some(Ok(x)), Some(Ok(y)), Some(Ok(z))) => {
                        spot.size = Some(PerAxis { x, y, z })
                    }
                    (Some(_), Some(_), Some(_)) => spot.trouble = Some(Trouble::NotASize),
                    _ => {}
                }
            }
        }
        spot
    }

    /// A name that the host sets to several values, or to one that is not certain, has no default.
    fn need(&self, name: &str, value: Option<String>) -> Need {
        let set = self.settings.get(name).map_or(&[][..], Vec::as_slice);
        let is_settled = matches!(set, [] | [Some(_)]) || self.answers.contains_key(name);
        let choices = set.iter().flatten().map(|number| number.text()).collect();
        Need { name: name.to_owned(), value: value.filter(|_| is_settled), choices }
    }

    /// Where the readings differ, or only the host knows, the axis itself is asked for.
    fn axis(
        &self,
        kernel: &Sighting,
        axis: Axis,
        sizes: &[PerAxis<Option<i128>>],
        spot: &mut Spot,
    ) -> Option<i128> {
        let written = |span: Span| self.code.get(span.range()).unwrap_or_default();
        // JavaScript writes a whole array out as `8,8,1`.
        if let PerAxis { y: None, z: None, .. } = kernel.arguments
            && let ([only], true) = (&kernel.values[..], self.shader.is_embedded)
            && let Some(array) = self.given.values.get(&only.name).filter(|array| array.len() > 1)
        {
            return array.get(axis as usize).map_or(Some(1), |number| number.integer());
        }
        let mut seen: Vec<i128> = sizes.iter().filter_map(|size| size[axis]).collect();
        seen.sort_unstable();
        seen.dedup();
        let agreed = if let [only] = seen[..] { Some(only) } else { None };
        let is_hosts = kernel.has_id[axis] && (agreed.is_none() || kernel.values.is_empty());
        if agreed.is_some() && !is_hosts {
            return agreed;
        }
        let text = kernel.arguments[axis].map_or("", written);
        let is_shared = Axis::ALL
            .into_iter()
            .any(|other| other != axis && kernel.arguments[other] == kernel.arguments[axis]);
        let name = match (is_hosts, is_shared) {
            (true, _) => format!("local_size_{}_id", axis.name()),
            (false, true) => format!("{text} ({})", axis.name()),
            (false, false) => text.to_owned(),
        };
        let value = self.answers.get(&name).map(|answer| i128::from(answer[0])).or(agreed);
        let choices = seen.iter().map(i128::to_string).collect();
        add(&mut spot.needs, Need { name, value: value.map(|value| value.to_string()), choices });
        value
    }
}

/// A name that one reading lacks is lacking.
fn add(needs: &mut Vec<Need>, need: Need) {
    match needs.iter_mut().find(|known| known.name == need.name) {
        Some(known) if need.value.is_none() => *known = need,
        Some(_) => {}
        None => needs.push(need),
    }
}
