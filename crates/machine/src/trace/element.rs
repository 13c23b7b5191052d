//! Who reads and writes one element.

use serde::{Deserialize, Serialize};
use threadgrid_model::format::tuple;
use threadgrid_model::layout::{CellRun, Layout};
use threadgrid_model::{Extent, PerAxis, flatten};

use super::canvas::starts_blank;
use super::cell_set::CellSet;
use super::focus::Focus;
use crate::finding::Touch;
use crate::interpreter::{AccessEvent, Job, MachineState, Observer};
use crate::ir::{BarrierId, ResourceId};

/// On each line.
const MOST_NAMED_THREADS: usize = 4;
const MOST_SHOWN_SCALARS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ElementStory {
    pub resource: ResourceId,
    pub place: PerAxis<i64>,
    /// As code: `tile[3][1]`.
    pub name: String,
    pub is_outside: bool,
    /// At the end of the run, or of the phase in focus. None if it holds nothing.
    pub value: Option<String>,
    /// For each line and kind of access: the first few threads, and how many accesses in all.
    pub lines: Vec<(Vec<Touch>, u64)>,
    /// As cells of the launch's picture.
    pub readers: Vec<CellRun>,
    pub writers: Vec<CellRun>,
    pub is_cut_short: bool,
}

pub struct ElementWatcher {
    story: ElementStory,
    element: Option<usize>,
    focus: Option<Focus>,
    is_blank: bool,
    readers: CellSet,
    writers: CellSet,
}

impl ElementWatcher {
    /// With a `focus`, it tells only of that group and phase.
    pub fn new(job: &Job, focus: Option<Focus>, resource: ResourceId, place: PerAxis<i64>) -> Self {
        let shape = job.shape(resource);
        let place = job.carried(resource, place);
        let inside = place.unsigned().filter(|&place| Extent(shape).contains(place));
        let story = ElementStory {
            resource,
            place,
            name: job.place_name(resource, place),
            is_outside: inside.is_none(),
            value: None,
            lines: Vec::new(),
            readers: Vec::new(),
            writers: Vec::new(),
            is_cut_short: false,
        };
        Self {
            story,
            element: inside.map(|place| flatten(place, shape) as usize),
            focus,
            is_blank: starts_blank(job, resource),
            readers: CellSet::default(),
            writers: CellSet::default(),
        }
    }

    pub fn finish(mut self) -> ElementStory {
        self.story.lines.sort_by_key(|(touches, _)| touches[0].line);
        ElementStory {
            readers: self.readers.runs(),
            writers: self.writers.runs(),
            is_cut_short: self.readers.is_full() || self.writers.is_full(),
            ..self.story
        }
    }

    fn note(&mut self, state: &MachineState, event: &AccessEvent, lane: u16) {
        let site = event.site;
        self.is_blank &= !site.writes();
        if self.focus.as_ref().is_some_and(|focus| !focus.is_now(state)) {
            return;
        }
        let touch =
            Touch { thread: state.thread(lane.into()), line: site.span.line, kind: site.kind() };
        let is_alike = |(known, _): &&mut (Vec<Touch>, u64)| {
            known[0].line == touch.line && known[0].kind == touch.kind
        };
        match self.story.lines.iter_mut().find(is_alike) {
            None => self.story.lines.push((vec![touch], 1)),
            Some((known, count)) => {
                *count += 1;
                if known.len() < MOST_NAMED_THREADS && !known.contains(&touch) {
                    known.push(touch);
                }
            }
        }
        let marked = if site.writes() { &mut self.writers } else { &mut self.readers };
        marked.add(&Layout::of_threads(&state.job.launch), touch.thread.global.signed());
    }

    fn read_value(&mut self, state: &MachineState) {
        let Some(element) = self.element.filter(|_| !self.is_blank) else { return };
        let resource = &state.job.program.resources[self.story.resource];
        let storage = &state.storages[self.story.resource];
        let shown = resource.scalars.iter().take(MOST_SHOWN_SCALARS);
        let mut texts: Vec<String> =
            shown.map(|&part| part.1.brief(storage.bits(resource, element, part))).collect();
        if resource.scalars.len() > MOST_SHOWN_SCALARS {
            texts.push("…".to_owned());
        }
        self.story.value = Some(tuple(&texts));
    }
}

impl Observer for ElementWatcher {
    fn access(&mut self, state: &MachineState, event: &AccessEvent) {
        let is_over = self.focus.as_ref().is_some_and(|focus| !focus.is_now_or_ahead(state));
        if event.site.resource != self.story.resource || is_over {
            return;
        }
        if let Some(element) = self.element {
            for (lane, _) in state.elements(event).filter(|(_, touched)| touched.contains(&element))
            {
                self.note(state, event, lane);
            }
        }
        let place = self.story.place;
        for (lane, _) in state.stray_places(event).filter(|&(_, stray)| stray == place) {
            self.note(state, event, lane);
        }
    }

    fn barrier(&mut self, state: &MachineState, _: BarrierId) {
        let ends_phase = |focus: &Focus| {
            focus.batch == state.batch && focus.phase.is_some_and(|phase| phase + 1 == state.phase)
        };
        if self.focus.as_ref().is_some_and(ends_phase) && self.story.value.is_none() {
            self.read_value(state);
        }
    }

    fn end_batch(&mut self, state: &MachineState) {
        let is_due = match &self.focus {
            Some(focus) => focus.is_now_or_ahead(state),
            None => state.batch + 1 == state.job.batches(),
        };
        if is_due {
            self.read_value(state);
        }
    }
}
