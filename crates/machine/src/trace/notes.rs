//! The working: what the followed thread computes and touches on each line.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use threadgrid_model::format::tuple;
use threadgrid_model::{IdKind, PerAxis};

use super::focus::Focus;
use crate::finding::AccessKind;
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};
use crate::ir::{NoteId, NoteKind, Reg, ResourceId, Span};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Working {
    /// Ascending.
    pub notes: Vec<LineNote>,
    pub skipped_lines: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineNote {
    pub line: u32,
    pub parts: Vec<NotePart>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NotePart {
    Value {
        name: String,
        id: Option<IdKind>,
        values: Series<String>,
    },
    Condition {
        held: u64,
        of: u64,
    },
    Turns(u64),
    /// The elements are written as code, and start with the resource's name.
    Access {
        kind: AccessKind,
        resource: String,
        elements: Series<String>,
        is_outside: bool,
    },
}

/// The first few of many, and the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series<T> {
    pub kept: Vec<T>,
    pub count: u64,
}

impl<T> Series<T> {
    const MOST_KEPT: usize = 4;

    fn new() -> Self {
        Self { kept: Vec::new(), count: 0 }
    }

    pub fn is_whole(&self) -> bool {
        self.kept.len() as u64 == self.count
    }

    fn push(&mut self, item: T) {
        self.kept.truncate(Self::MOST_KEPT - 1);
        self.kept.push(item);
        self.count += 1;
    }

    fn texts(&self, text: impl Fn(&T) -> String) -> Series<String> {
        Series { kept: self.kept.iter().map(text).collect(), count: self.count }
    }
}

struct Accesses {
    places: Series<PerAxis<i64>>,
    is_outside: bool,
}

pub struct NoteTaker {
    focus: Focus,
    /// For each note of the program: its registers' bits each time, and how often the first was set.
    passes: Vec<(Series<Vec<u64>>, u64)>,
    accesses: BTreeMap<(u32, AccessKind, ResourceId), Accesses>,
}

impl NoteTaker {
    pub fn new(job: &Job, focus: Focus) -> Self {
        Self {
            focus,
            passes: vec![(Series::new(), 0); job.program.notes.len()],
            accesses: BTreeMap::new(),
        }
    }

    pub fn finish(self, job: &Job) -> Working {
        let mut lines: BTreeMap<u32, Vec<NotePart>> = BTreeMap::new();
        for (note, (passes, held)) in job.program.notes.iter().zip(&self.passes) {
            let part = match &note.kind {
                _ if passes.count == 0 => continue,
                NoteKind::Statement { .. } | NoteKind::Branch => continue,
                NoteKind::Condition => NotePart::Condition { held: *held, of: passes.count },
                NoteKind::Turn => NotePart::Turns(passes.count),
                NoteKind::Value { name, scalar, id } => {
                    let text = |bits: &Vec<u64>| {
                        tuple(&bits.iter().map(|&bits| scalar.brief(bits)).collect::<Vec<_>>())
                    };
                    NotePart::Value { name: name.clone(), id: *id, values: passes.texts(text) }
                }
            };
            lines.entry(note.span.line).or_default().push(part);
        }
        for (&(line, kind, id), Accesses { places, is_outside }) in &self.accesses {
            lines.entry(line).or_default().push(NotePart::Access {
                kind,
                resource: job.program.resources[id].name.clone(),
                elements: places.texts(|&place| job.place_name(id, place)),
                is_outside: *is_outside,
            });
        }
        let notes = lines.into_iter().map(|(line, parts)| LineNote { line, parts }).collect();
        Working { notes, skipped_lines: self.skipped_lines(job) }
    }

    /// Every line of a statement that was not reached, unless one that was reached is on it too.
    fn skipped_lines(&self, job: &Job) -> Vec<u32> {
        let breaks: Vec<usize> = job.code.match_indices('\n').map(|(at, _)| at).collect();
        let lines_of = |span: Span| {
            let before = breaks.partition_point(|&at| at < span.start as usize);
            let inside = breaks[before..].partition_point(|&at| at + 1 < span.end as usize);
            span.line..=span.line + inside as u32
        };
        let statements =
            job.program.notes.iter().zip(&self.passes).filter_map(|(note, (passes, _))| match note
                .kind
            {
                NoteKind::Statement { is_simple } => Some((note.span, is_simple, passes.count > 0)),
                _ => None,
            });
        let starts: BTreeSet<u32> = statements
            .clone()
            .filter(|&(.., is_reached)| is_reached)
            .map(|(span, ..)| span.start)
            .collect();
        let mut skipped = BTreeSet::new();
        let mut reached = BTreeSet::new();
        for (span, is_simple, _) in statements {
            // Another call of its function may have reached it, and a phase may begin inside a loop.
            let is_reached =
                starts.range(span.start..span.end.max(span.start + 1)).next().is_some();
            match (is_reached, is_simple) {
                (false, _) => skipped.extend(lines_of(span)),
                (true, true) => reached.extend(lines_of(span)),
                (true, false) => reached.extend([span.line]),
            }
        }
        skipped.difference(&reached).copied().collect()
    }
}

impl Observer for NoteTaker {
    fn note(&mut self, state: &MachineState, id: NoteId, inputs: &[Reg]) {
        let lane = usize::from(self.focus.lane);
        let (is_wide, is_id) = match state.job.program.notes[id].kind {
            NoteKind::Value { scalar, id, .. } => (scalar.num().is_wide(), id.is_some()),
            _ => (false, false),
        };
        // A thread's IDs hold in every phase.
        let is_wanted = self.focus.is_now(state) || (is_id && state.batch == self.focus.batch);
        if is_wanted && state.active.has(lane) {
            let bits: Vec<u64> = inputs
                .iter()
                .map(|&reg| state.registers[reg as usize].bits(lane, is_wide))
                .collect();
            let (passes, held) = &mut self.passes[id];
            *held += u64::from(bits.first().is_some_and(|&bits| bits != 0));
            passes.push(bits);
        }
    }

    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let site = event.site;
        let lane = self.focus.lane;
        if !self.focus.is_now(state) || !state.active.has(lane.into()) {
            return;
        }
        let resource = &state.job.program.resources[site.resource];
        let stray =
            state.stray_places(event).find(|&(stray, _)| stray == lane).map(|(_, place)| place);
        let place = match event.lanes.binary_search(&lane) {
            Ok(at) if resource.is_pictured() => state
                .job
                .place_of(site.resource, (event.addresses[at] / resource.element_bytes).into()),
            _ if let Some(place) = stray => place,
            _ => return,
        };
        let key = (site.span.line, site.kind(), site.resource);
        let accesses = self
            .accesses
            .entry(key)
            .or_insert(Accesses { places: Series::new(), is_outside: false });
        accesses.places.push(place);
        accesses.is_outside |= stray.is_some();
    }
}
