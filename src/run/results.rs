//! What has come back from the runner, and how much of it is about the inputs on screen.

use std::rc::Rc;

use threadgrid_runner::{Answer, Reply, RunnerFailure, Task};

use super::shown::Shown;
use crate::course::verdict::Mark;
use crate::kernel::WaveTrial;
use crate::kernel::finding::Severity;
use crate::kernel::report::{Repair, RunOutcome, RunReport, RunState, Setup, Source};
use crate::kernel::request::{Change, Input};
use crate::kernel::sizes::Sweep;
use crate::kernel::trace::{Look, Painting, Selection, Trace};
use crate::model::Api;
use crate::model::format::joined;
use crate::model::launch::Unit;

/// Where the run of the current inputs stands.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Phase {
    /// The runner is on its way.
    #[default]
    Loading,
    /// With the percentage done.
    Running(u64),
    Cancelled,
    Failed(RunnerFailure),
    Done(Rc<RunReport>),
}

/// The pictures of one run, which are replaced together so that they always agree.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub report: Rc<RunReport>,
    pub api: Api,
    pub painting: Rc<Painting>,
    pub trace: Rc<Trace>,
}

/// Its parts may be megabytes, and each answer brings a new trace.
impl PartialEq for Drawing {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.trace, &other.trace)
    }
}

/// Of other sizes, or other wave sizes.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum SweepState {
    #[default]
    Closed,
    Wanted(Task),
    Sizes(Rc<Sweep>),
    Waves(Vec<WaveTrial>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunResults {
    pub phase: Phase,
    /// The latest report. Until the phase is `Done`, it is about earlier inputs.
    pub latest: Option<Rc<RunReport>>,
    /// The latest in which the kernel ran to its end.
    pub last_good: Option<Rc<RunReport>>,
    pub last_good_api: Api,
    /// The latest that is known, so that the fields stay while the code cannot be read.
    pub setup: Option<Rc<Setup>>,
    /// For `last_good`'s findings. Those of an earlier run hold their place until new ones come.
    pub repairs: Vec<Repair>,
    pub are_repairs_current: bool,
    /// The latest. It stays while the code cannot be read.
    pub drawing: Option<Drawing>,
    /// What was last drawn of the current inputs.
    drawn: Option<(Look, Selection)>,
    pub sweep: SweepState,
    /// In the course: the latest, and whether that is of the current code.
    pub mark: Option<Rc<Mark>>,
    is_marked: bool,
}

impl RunResults {
    /// The inputs have changed, or the same ones are run again.
    pub fn begin(&mut self, phase: Phase) {
        self.phase = phase;
        self.are_repairs_current = false;
        self.is_marked = false;
        self.drawn = None;
    }

    /// What is still to be asked of the runner, once the verdict is in.
    pub fn next_task(&self, shown: &Shown) -> Option<Task> {
        let report = self.current()?;
        self.next_drawing(shown).or_else(|| match &self.sweep {
            SweepState::Wanted(task) => Some(task.clone()),
            _ => {
                (!self.are_repairs_current && !report.findings().is_empty()).then_some(Task::Repair)
            }
        })
    }

    pub fn next_drawing(&self, shown: &Shown) -> Option<Task> {
        let look = shown.look();
        let selection = shown.selection(self.current()?);
        let is_drawn =
            self.drawn.as_ref().is_some_and(|drawn| drawn.0 == look && drawn.1 == selection);
        let needs_painting = self.drawing.is_none()
            || self.drawn.as_ref().is_none_or(|(painted, _)| *painted != look);
        (!self.is_old() && !is_drawn).then_some(Task::Draw { look, selection, needs_painting })
    }

    /// Code that does not run needs no mark.
    pub fn awaits_mark(&self) -> bool {
        !self.is_old() && !self.is_marked
    }

    pub fn has_passed(&self) -> bool {
        self.is_marked && self.mark.as_ref().is_some_and(|mark| mark.passes())
    }

    pub fn receive(&mut self, task: &Task, reply: Reply, api: Api) {
        let answer = match reply {
            Reply::Done { answer, .. } => answer,
            Reply::Progress(percent) if *task == Task::Judge => {
                return self.phase = Phase::Running(percent);
            }
            Reply::Progress(_) => return,
        };
        let is_wanted = matches!(&self.sweep, SweepState::Wanted(wanted) if wanted == task);
        match (answer, task) {
            (Answer::Report(report), _) => self.take_report(Rc::from(report), api),
            (Answer::Drawing(painting, trace), Task::Draw { look, selection, needs_painting }) => {
                self.drawn = Some((*look, selection.clone()));
                let kept =
                    self.drawing.take().filter(|_| !needs_painting).map(|drawing| drawing.painting);
                if let (Some(report), Some(painting), Some(trace)) =
                    (self.last_good.clone(), painting.map(Rc::new).or(kept), trace)
                {
                    self.drawing = Some(Drawing { report, api, painting, trace: Rc::from(trace) });
                }
            }
            (Answer::Mark(mark), _) => {
                self.mark = Some(Rc::from(mark));
                self.is_marked = true;
            }
            (Answer::Repairs(repairs), _) => {
                self.repairs = repairs;
                self.are_repairs_current = true;
            }
            (Answer::Sweep(sweep), _) if is_wanted => {
                self.sweep = SweepState::Sizes(Rc::new(sweep))
            }
            (Answer::Waves(trials), _) if is_wanted => self.sweep = SweepState::Waves(trials),
            _ => {}
        }
    }

    /// A failure after the verdict costs only that task, which is not asked for again.
    pub fn fail(&mut self, task: &Task, failure: RunnerFailure) {
        match task {
            Task::Judge | Task::Mark { .. } => {
                self.phase = Phase::Failed(failure);
                self.repairs.clear();
                self.sweep = SweepState::Closed;
            }
            Task::Draw { look, selection, .. } => {
                self.drawn = Some((*look, selection.clone()));
                self.drawing = None;
            }
            Task::Repair => {
                self.repairs.clear();
                self.are_repairs_current = true;
            }
            Task::TrySizes | Task::TryWaves => self.sweep = SweepState::Closed,
        }
    }

    /// Whether pictures of other inputs, or of another selection, are about to be replaced.
    pub fn is_drawing(&self, shown: &Shown) -> bool {
        self.is_running() || self.next_drawing(shown).is_some()
    }

    /// Whether the drawing's costs are those of the inputs on screen.
    pub fn is_counted(&self) -> bool {
        self.drawn.as_ref().is_some_and(|(_, selection)| selection.cost.is_some())
    }

    fn take_report(&mut self, report: Rc<RunReport>, api: Api) {
        let kinds = |report: Option<&RunReport>| -> Vec<_> {
            report.map_or_default(RunReport::findings).iter().map(|finding| finding.kind).collect()
        };
        if kinds(Some(&report)) != kinds(self.last_good.as_deref()) {
            self.repairs.clear();
        }
        if let Some(setup) = &report.setup {
            self.setup = Some(Rc::new(setup.clone()));
        }
        if matches!(report.outcome, RunOutcome::Ran { .. }) {
            self.last_good = Some(report.clone());
            self.last_good_api = api;
        }
        self.latest = Some(report.clone());
        self.phase = Phase::Done(report);
    }

    /// The report on the inputs that are on screen.
    pub fn current(&self) -> Option<&RunReport> {
        if let Phase::Done(report) = &self.phase { Some(report) } else { None }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Loading | Phase::Running(_))
    }

    /// Whether `last_good` is about other inputs than those on screen.
    pub fn is_old(&self) -> bool {
        !self.current().is_some_and(|report| matches!(report.outcome, RunOutcome::Ran { .. }))
    }

    /// Notes stay through a run, so that typing does not flicker, but not beside code that did not run.
    pub fn shows_notes(&self) -> bool {
        matches!(self.shown_outcome(), Some(RunOutcome::Ran { .. }))
    }

    /// The result's `data-state`.
    pub fn state_name(&self) -> &'static str {
        match &self.phase {
            Phase::Loading | Phase::Running(_) => "running",
            Phase::Cancelled | Phase::Failed(_) => RunState::Stopped.into(),
            Phase::Done(report) => report.outcome.state().into(),
        }
    }

    /// The outcome to show. During a run it is the one before, so that typing does not flicker.
    pub fn shown_outcome(&self) -> Option<&RunOutcome> {
        match self.phase {
            Phase::Cancelled | Phase::Failed(_) => None,
            _ => self.latest.as_ref().map(|report| &report.outcome),
        }
    }

    /// A repair that mends several findings is offered once, under the first of them.
    pub fn repairs_for(&self, finding: usize) -> impl Iterator<Item = &Repair> {
        let is_offered_above = move |repair: &Repair| {
            self.repairs
                .iter()
                .any(|other| other.finding < finding && other.change == repair.change)
        };
        self.repairs
            .iter()
            .filter(move |repair| repair.finding == finding && !is_offered_above(repair))
    }

    /// What makes every assumed input the user's own. `unit` is what a typed launch counts.
    pub fn confirmation(&self, unit: Unit) -> Option<Change> {
        let setup = self.last_good.as_ref()?.setup.as_ref()?;
        let launch = setup.launch;
        let mut inputs = vec![
            (setup.group_size_source, Input::GroupSize, launch.size().axes().join(", ")),
            (setup.dispatch_source, Input::Dispatch, launch.counting(unit).arguments().join(", ")),
        ];
        for value in &setup.values {
            inputs.push((value.source, Input::Value(value.name.clone()), value.text.clone()));
        }
        for resource in &setup.resources {
            if let Some((size, source)) = &resource.size {
                inputs.push((*source, Input::Size(resource.name.clone()), joined(size, ", ")));
            }
        }
        let assumed = inputs.into_iter().filter(|(source, ..)| *source == Source::Assumed);
        let inputs: Vec<_> = assumed.map(|(_, input, text)| (input, text)).collect();
        (!inputs.is_empty()).then_some(Change { code: None, inputs })
    }

    /// Whether the run met something that a header might have defined.
    pub fn may_lack_headers(&self) -> bool {
        self.shown_outcome().is_some_and(|outcome| outcome.state() != RunState::Clean)
    }

    pub fn refuses(&self, input: &Input) -> bool {
        matches!(self.shown_outcome(), Some(RunOutcome::BadInput(bad, _)) if bad == input)
    }

    /// The lines to mark in the editor. A line's worst level comes first.
    pub fn marked_lines(&self) -> Vec<(u32, Severity)> {
        match self.shown_outcome() {
            Some(RunOutcome::Unreadable(error)) => vec![(error.line, Severity::Fault)],
            Some(RunOutcome::Needs { line, .. } | RunOutcome::EndlessLoop { line, .. }) => {
                vec![(*line, Severity::Caution)]
            }
            Some(RunOutcome::Ran { findings, .. }) => findings
                .iter()
                .flat_map(|finding| finding.lines.iter().map(|&line| (line, finding.level)))
                .collect(),
            _ => Vec::new(),
        }
    }
}
