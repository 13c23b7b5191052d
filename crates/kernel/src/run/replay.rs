//! Runs a judged kernel again, for its pictures.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;

use threadgrid_machine::cost::{CostCounter, CostPlan, Costs, WaveWatcher};
use threadgrid_machine::trace::{
    ElementWatcher, Focus, Footprints, Frame, Ladders, NoteTaker, Painter, Recording, Snapshot,
};
use threadgrid_model::{GlobalId, PerAxis};

use super::execute::{Execution, first_job};
use super::prepare::compile;
use super::setup::{Prepared, Touched};
use crate::finding::FindingKind;
use crate::interpreter::{Allocation, Job, Machine, Observer, Storage};
use crate::ir::{Program, ResourceId};
use crate::lower::{Given, Notes};
use crate::report::Space;
use crate::request::Request;
use crate::trace::{Colouring, ElementStory, Look, Painting, Selection, Trace};

/// The cells that all large pictures may have together. Two 1080p images stay whole.
const MOST_CELLS: u128 = 5 << 20;
/// A picture up to this size costs nothing to speak of.
const SMALL: u128 = 1 << 16;
const MOST_PICTURES: usize = 24;

/// Whether races do damage, and the element.
type StoryKey = (bool, ResourceId, PerAxis<i64>);

pub struct Replay {
    request: Request,
    prepared: Prepared,
    allocations: Vec<Allocation>,
    groups_per_batch: u64,
    touched: Touched,
    faulty: BTreeMap<ResourceId, Vec<bool>>,
    racy: Vec<ResourceId>,
    noted: OnceCell<Option<Program>>,
    /// Notes keep code that has no effect, and a loop in that may never end.
    takes_notes: Cell<bool>,
    costs: OnceCell<Option<(CostPlan, Costs)>>,
    last_story: RefCell<Option<(StoryKey, ElementStory)>>,
}

impl Replay {
    pub(super) fn new(request: Request, prepared: Prepared, execution: Execution) -> Self {
        let Execution { conclusions, allocations, groups_per_batch, .. } = execution;
        let races = conclusions.findings.iter().filter(|finding| finding.kind == FindingKind::Race);
        let is_racy = |&id: &ResourceId| {
            races
                .clone()
                .any(|race| race.resource.as_ref() == Some(&prepared.program.resources[id].name))
        };
        let racy = conclusions.faulty.keys().copied().filter(is_racy).collect();
        Self {
            request,
            prepared,
            allocations,
            groups_per_batch,
            touched: conclusions.touched,
            faulty: conclusions.faulty,
            racy,
            noted: OnceCell::new(),
            takes_notes: Cell::new(true),
            costs: OnceCell::new(),
            last_story: RefCell::default(),
        }
    }

    fn job(&self) -> Job<'_> {
        Job {
            allocations: self.allocations.clone(),
            groups_per_batch: self.groups_per_batch,
            ..first_job(&self.request, &self.prepared)
        }
    }

    /// A resource without a size is drawn as far as it was touched.
    fn frames(&self, job: &Job) -> Vec<(ResourceId, Frame)> {
        let shown = |id: ResourceId| match self.touched.get(&id) {
            Some(touched) => {
                let ends: Vec<u64> =
                    touched.iter().map(|&(_, high)| high.saturating_add(1)).collect();
                PerAxis::padded(&ends, 1).zip(job.shape(id), u64::min)
            }
            None => job.shape(id),
        };
        let resources = &job.program.resources;
        let is_drawn =
            |&id: &ResourceId| resources[id].is_pictured() && job.allocations[id].elements() > 0;
        let drawn: Vec<ResourceId> =
            (0..resources.len()).filter(is_drawn).take(MOST_PICTURES).collect();
        let large = drawn.iter().filter(|&&id| shown(id).product() > SMALL).count();
        let most_cells = MOST_CELLS / large.max(1) as u128;
        let frame =
            |id: ResourceId| Some((id, Frame::new(job, shown(id), job.shape(id), most_cells)?));
        drawn.into_iter().filter_map(frame).collect()
    }

    fn run(
        &self,
        job: &Job,
        look: Look,
        batches: Range<u64>,
        observers: Vec<&mut dyn Observer>,
    ) -> Option<Vec<Storage>> {
        let stale = if look.shows_damage { &self.racy[..] } else { &[] };
        Machine::new(job, observers).with_stale_reads(stale).run(batches, &mut |_| {}).ok()
    }

    /// Older values can keep a loop from ending, and then the run is drawn without them.
    fn with_any_damage<T>(&self, look: Look, draw: impl Fn(Look) -> Option<T>) -> Option<T> {
        match draw(look) {
            None if look.shows_damage && !self.racy.is_empty() => {
                draw(Look { shows_damage: false, ..look })
            }
            drawn => drawn,
        }
    }

    pub fn paint(&self, look: Look) -> Option<Painting> {
        let job = self.job();
        let mut frames = self.frames(&job);
        frames.retain(|&(id, _)| job.program.resources[id].space != Space::Shared);
        self.with_any_damage(look, |look| {
            let mut painter = Painter::new(&job, &frames, look.colouring);
            let storages = self.run(&job, look, 0..job.batches(), vec![&mut painter])?;
            Some(painter.finish(&job, &storages, &self.faulty))
        })
    }

    /// None if the launch has no threads.
    pub fn follow(&self, look: Look, selection: &Selection) -> Option<Trace> {
        let attempt = || self.with_any_damage(look, |look| self.follow_exactly(look, selection));
        let trace = attempt().or_else(|| self.takes_notes.replace(false).then(attempt)?)?;
        let nearest =
            selection.phase.map(|phase| phase.min(trace.phases - 1)).filter(|_| trace.phases > 1);
        if nearest == selection.phase {
            return Some(trace);
        }
        self.follow(look, &Selection { phase: nearest, ..selection.clone() })
    }

    fn follow_exactly(&self, look: Look, selection: &Selection) -> Option<Trace> {
        let program = &self.prepared.program;
        let noted = self.noted.get_or_init(|| self.with_notes(Notes::Working));
        let noted = noted.as_ref().filter(|_| self.takes_notes.get());
        let job = Job { program: noted.unwrap_or(program), ..self.job() };
        let counted = selection.cost.and_then(|_| self.counted());
        let wanted = counted.and_then(|(_, costs)| wanted_request(costs, selection));
        let thread =
            job.launch.nearest_thread(wanted.map_or(selection.thread, |wanted| wanted.1))?;
        let focus = Focus::new(&job, &thread, selection.phase);
        let mut wave = counted.zip(wanted).map(|((plan, _), (access, _, turn))| {
            WaveWatcher::new(&job, plan, (focus.batch, focus.lane), access, turn)
        });
        let frames = self.frames(&job);

        let is_by_value = look.colouring == Colouring::Value;
        let changes_by_phase = |&(id, frame): &(ResourceId, Frame)| {
            let is_stepped =
                is_by_value && selection.phase.is_some() && frame.room.product() <= SMALL;
            job.program.resources[id].space == Space::Shared || (is_stepped && is_updated(&job, id))
        };
        let changing: Vec<_> = frames.iter().copied().filter(changes_by_phase).collect();
        let mut snapshot =
            Snapshot::new(&job, focus.clone(), &changing, look.colouring, &self.faulty);
        let mut ladders =
            Ladders::new(&job, focus.clone(), if is_by_value { &frames } else { &[] });
        let mut footprints = Footprints::new(&job, focus.clone(), &frames);
        let mut notes = NoteTaker::new(&job, focus.clone());
        let picked = selection.element.as_ref().and_then(|(name, place)| {
            let framed = frames.iter().find(|&&(id, _)| job.program.resources[id].name == *name)?;
            Some((framed.0, *place, changes_by_phase(framed)))
        });
        let mut watcher = match picked {
            Some((id, place, true)) => {
                Some(ElementWatcher::new(&job, Some(focus.clone()), id, place))
            }
            _ => None,
        };

        // A group needs those before it only if it may read what they wrote.
        let is_alone = !(0..program.resources.len()).any(|id| is_updated(&job, id));
        let batches = if is_alone { focus.batch } else { 0 }..focus.batch + 1;
        let mut observers: Vec<&mut dyn Observer> =
            vec![&mut snapshot, &mut ladders, &mut footprints, &mut notes];
        observers.extend(watcher.as_mut().map(|watcher| watcher as &mut dyn Observer));
        observers.extend(wave.as_mut().map(|wave| wave as &mut dyn Observer));
        self.run(&job, look, batches, observers)?;
        Some(Trace {
            thread,
            phase: selection.phase,
            phases: snapshot.phases,
            between: snapshot.between,
            working: notes.finish(&job),
            footprints: footprints.footprints(),
            at_work: footprints.threads_at_work(&job),
            sheets: snapshot.sheets,
            ladders: ladders.finish(),
            element: match picked {
                Some((id, place, false)) => self.whole_story(look, id, place),
                _ => watcher.map(ElementWatcher::finish),
            },
            costs: counted.map(|(_, costs)| costs.clone()),
            request: wave.map(|wave| {
                wave.finish(&job, |id| Some(frames.iter().find(|frame| frame.0 == id)?.1.layout))
            }),
        })
    }

    /// With the damage that the pictures show. None if the run is too long to keep.
    pub fn record(&self) -> Option<Recording> {
        let job = self.job();
        self.with_any_damage(Look { colouring: Colouring::Value, shows_damage: true }, |look| {
            let mut recording = Recording::default();
            let storages = self.run(&job, look, 0..job.batches(), vec![&mut recording])?;
            recording.finish(&job, &storages)
        })
    }

    fn with_notes(&self, notes: Notes) -> Option<Program> {
        compile(&self.prepared.kernel, &Given { notes, ..self.prepared.given.clone() }).ok()
    }

    pub fn costs(&self) -> Option<&Costs> {
        self.counted().map(|(_, costs)| costs)
    }

    /// It takes a run of every group, and only once it is asked for.
    fn counted(&self) -> Option<&(CostPlan, Costs)> {
        let count = || {
            let program = self.with_notes(Notes::Branches)?;
            let job = Job { program: &program, ..self.job() };
            let plan = CostPlan::new(&program, job.code);
            let mut counter = CostCounter::new(&job, &plan);
            Machine::new(&job, vec![&mut counter]).run(0..job.batches(), &mut |_| {}).ok()?;
            let costs = counter.finish(&job);
            Some((plan, costs))
        };
        self.costs.get_or_init(count).as_ref()
    }

    /// It takes a run of every group, so it is kept while other threads are followed.
    fn whole_story(&self, look: Look, id: ResourceId, place: PerAxis<i64>) -> Option<ElementStory> {
        let key = (look.shows_damage, id, place);
        let mut last = self.last_story.borrow_mut();
        if last.as_ref().is_none_or(|(known, _)| *known != key) {
            let job = self.job();
            let mut watcher = ElementWatcher::new(&job, None, id, place);
            self.run(&job, look, 0..job.batches(), vec![&mut watcher])?;
            *last = Some((key, watcher.finish()));
        }
        last.as_ref().map(|(_, story)| story.clone())
    }
}

/// The access, a thread of the wave, and the turn.
fn wanted_request(costs: &Costs, selection: &Selection) -> Option<(usize, GlobalId, u32)> {
    let pick = selection.cost?;
    let with_worst = |access: usize| Some((access, costs.accesses.get(access)?.worst?));
    let (access, worst) = pick.access.into_iter().chain(costs.ranking()).find_map(with_worst)?;
    let (thread, turn) =
        if pick.has_thread { (selection.thread, 0) } else { (worst.thread, worst.turn) };
    Some((access, thread, pick.turn.unwrap_or(turn)))
}

/// Whether all groups share it, and it is both read and written.
fn is_updated(job: &Job, id: ResourceId) -> bool {
    let mut sites = job.program.sites_of(id);
    matches!(job.program.resources[id].space, Space::Buffer | Space::Texture)
        && sites.clone().any(|site| site.reads())
        && sites.any(|site| site.writes())
}
