//! Everything that a person can do, and the one function that does it.
//!
//! Typing `121` over `120` previews 1, then 12, then 121. Each preview starts again from what stood
//! before the first, so the 1 cannot move the camera or reach a goal. Enter finishes the last.

use std::rc::Rc;

use super::check::{CheckAction, CheckState};
use super::overlay::OverlayAction;
use super::preferences::{Choices, Language};
use super::run::RunAction;
use super::stage::{Framing, Stage, StageAction};
use super::state::{Memory, Preview, State, View};
use super::{link, snapshot};
use crate::check::FormulaRun;
use crate::check::code::Target;
use crate::course::Exercise;
use crate::figure::Theme;
use crate::kernel::request::Request;
use crate::lesson::{LessonStep, saved_name};
use crate::model::{Api, GlobalId, Launch};
use crate::paste::Pairing;
use crate::quiz::{Progress, SessionAction, Settings};
use crate::run::{Draft, Drawing};

#[derive(Clone, Debug)]
pub enum Action {
    OpenLink {
        fragment: String,
        seed: u32,
    },
    /// Goes back or forward to what another link had opened.
    Restore(String),
    /// Takes the edits made in Share's preview, as that frame's link.
    Mirror(String),
    /// What storage holds now, which another tab or frame may have changed.
    Remember(Memory),
    Show(View),
    Api(Api),
    Language(Language),
    Theme(Theme),
    PublicAddress(String),
    DismissNotices,
    /// Applies a stage's or Check's action in place of the last preview. `None` only withdraws that.
    Preview(Option<Box<Action>>),
    FinishPreview,
    Stage(StageAction),
    /// Takes a launch that the page offered.
    Adopt(Launch),
    Explore(Launch, GlobalId),
    Overlay(OverlayAction),
    Lesson(LessonStep),
    ResetStep,
    Exercise(Exercise),
    /// With no code, it is the starter again.
    Work {
        exercise: Exercise,
        api: Api,
        code: Option<Rc<str>>,
    },
    Passed(Exercise, Api),
    /// Goes to the lesson's quiz or to the Quiz view's, whichever is on show.
    Answer(SessionAction),
    StartQuiz {
        settings: Settings,
        seed: u32,
    },
    Practise {
        seed: u32,
    },
    ResetProgress,
    Check(CheckAction),
    /// None asks for another try.
    FormulaRan(Option<Rc<FormulaRun>>),
    OpenInRun {
        request: Box<Request>,
        has_cost: bool,
    },
    Run(RunAction),
    /// Hands Share the pictures that are on screen, or says that there are none.
    RunDrawn(Option<Drawing>),
    Paste {
        pairing: Pairing,
        target: Option<Target>,
        opens_check: bool,
    },
}

impl Action {
    /// Whether it can arrive between two keystrokes, and so says nothing about the typing.
    fn is_passive(&self) -> bool {
        matches!(
            self,
            Self::Preview(_)
                | Self::Remember(_)
                | Self::FormulaRan(_)
                | Self::RunDrawn(_)
                | Self::Stage(StageAction::Frame(_))
                | Self::Overlay(OverlayAction::Measured(..) | OverlayAction::Replay(_))
        )
    }

    fn replaces_launch(&self) -> bool {
        matches!(
            self,
            Self::OpenLink { .. }
                | Self::Restore(_)
                | Self::Mirror(_)
                | Self::Api(_)
                | Self::Adopt(_)
                | Self::Explore(..)
                | Self::Lesson(_)
                | Self::ResetStep
                | Self::Paste { .. }
                | Self::OpenInRun { .. }
                | Self::Check(CheckAction::Load(_) | CheckAction::Example(_))
                | Self::Run(
                    RunAction::Example(_)
                        | RunAction::OpenFiles(_)
                        | RunAction::TakeBack
                        | RunAction::Apply(_)
                )
        )
    }
}

impl State {
    pub fn apply(&mut self, action: Action) {
        if !action.is_passive() {
            self.finish_preview();
        }
        let revision = self.revision.wrapping_add(action.replaces_launch().into());
        let launch = self.stage.launch(self.api);
        let edit = if let Action::Stage(edit) = action { Some(edit) } else { None };
        self.perform(action);
        if let Some(edit) = edit {
            self.judge_goal(&edit);
        }
        let is_left_waiting = self.view != View::Explore && self.overlay_probe().is_some();
        if is_left_waiting || !self.stage.launch(self.api).has_same_threads(&launch) {
            self.overlay.stop_measuring();
        }
        self.revision = revision;
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::OpenLink { fragment, seed } => {
                link::open(self, &fragment, seed);
                self.recent_choices = Choices::default();
            }
            Action::Restore(text) => self.restore(&text),
            Action::Mirror(fragment) => self.mirror(&fragment),
            Action::Remember(memory) => {
                self.quiz.progress = memory.progress;
                self.lesson.ticks.add_all(&memory.ticks);
                self.lesson.work = memory.work;
                self.preferences = memory.preferences;
            }
            Action::Show(view) => self.view = view,
            Action::Api(api) => self.choose(Choices { api: Some(api), ..Choices::default() }),
            Action::Language(language) => {
                self.choose(Choices { language: Some(language), ..Choices::default() })
            }
            Action::Theme(theme) => {
                self.choose(Choices { theme: Some(theme), ..Choices::default() })
            }
            Action::PublicAddress(address) => self.preferences.public_address = address,
            Action::DismissNotices => self.notices.clear(),
            Action::Preview(action) => self.preview(action.map(|action| *action)),
            Action::FinishPreview => {}
            Action::Stage(action) => self.edit_stage(action),
            Action::Adopt(launch) => {
                self.edit_stage(StageAction::Launch(launch));
                self.judge_goal(&StageAction::Launch(launch));
            }
            Action::Explore(launch, thread) => {
                self.view = View::Explore;
                self.stage = Stage { labels: self.stage.labels, ..Stage::new(launch, thread) };
                self.check.has_kernel = false;
                self.check.reset_figure();
            }
            Action::Overlay(OverlayAction::Measured(probe, _))
                if self.overlay_probe() != Some(probe) => {}
            Action::Overlay(action) => self.overlay.apply(action),
            Action::Lesson(step) => {
                self.view = View::Learn;
                self.lesson.step = step;
                self.lesson.exercise = None;
            }
            Action::Exercise(exercise) => {
                self.view = View::Learn;
                self.lesson.exercise = Some(exercise);
            }
            Action::Work { exercise, api, code } => self.lesson.work.set(exercise, api, code),
            Action::Passed(exercise, api) => self.lesson.ticks.add(&saved_name(exercise, api)),
            Action::ResetStep => self.lesson.reset(),
            Action::Answer(action) if self.view == View::Learn => {
                self.lesson.answer(action, self.api)
            }
            Action::Answer(action) => self.quiz.answer(action, self.api),
            Action::StartQuiz { settings, seed } => self.quiz.start(settings, seed),
            Action::Practise { seed } => {
                self.view = View::Quiz;
                self.quiz.practise(seed);
            }
            Action::ResetProgress => self.quiz.progress = Progress::default(),
            Action::Check(action) => self.check.apply(action, &mut self.stage),
            Action::FormulaRan(run) => self.formula_run = run,
            Action::OpenInRun { request, has_cost } => {
                let mut draft = Draft::of_request(&request);
                draft.stated.shown.has_cost = has_cost;
                self.run.replace(draft, self.api);
                self.run.is_edited = true;
                self.api = request.api;
                self.view = View::Run;
            }
            Action::Run(action) => self.run.apply(action, &mut self.api),
            Action::RunDrawn(drawing) => self.run_drawing = drawing,
            Action::Paste { pairing, target, opens_check } => {
                self.view = if opens_check { View::Check } else { View::Explore };
                self.api = pairing.api;
                self.edit_stage(StageAction::Launch(pairing.launch));
                // A size or a formula that was given for other code must not judge this launch.
                self.check = CheckState {
                    data: pairing.data,
                    per_thread: pairing.per_thread,
                    ..CheckState::default()
                };
                self.check.has_kernel = true;
                self.check.target = target.filter(|&target| target != Target::for_api(pairing.api));
            }
        }
    }

    fn edit_stage(&mut self, action: StageAction) {
        match action {
            StageAction::Frame(camera) if self.view == View::Check => {
                self.check.framing = Framing::of(camera);
                return;
            }
            StageAction::Launch(launch) if self.view != View::Learn && launch != self.launch() => {
                self.check.reset_figure();
            }
            StageAction::Call(_) if self.view != View::Learn => self.check.reset_figure(),
            _ => {}
        }
        self.shown_stage_mut().apply(action);
    }

    fn judge_goal(&mut self, edit: &StageAction) {
        if self.view == View::Learn && self.lesson.is_goal_met_by(edit, self.api) {
            self.lesson.reach_goal();
        }
    }

    fn preview(&mut self, action: Option<Action>) {
        if let Some(before) = self.preview.take() {
            *self.shown_stage_mut() = before.stage;
            self.check = before.check;
        }
        let Some(action) = action else { return };
        let edit = if let Action::Stage(edit) = action { Some(edit) } else { None };
        self.preview =
            Some(Preview { stage: *self.shown_stage(), check: self.check.clone(), edit });
        self.perform(action);
    }

    fn finish_preview(&mut self) {
        if let Some(Preview { edit: Some(edit), .. }) = self.preview.take() {
            self.judge_goal(&edit);
        }
    }

    fn choose(&mut self, choice: Choices) {
        self.preferences.choices.merge(choice);
        self.recent_choices.merge(choice);
        self.follow(choice);
    }

    fn follow(&mut self, choices: Choices) {
        self.language = choices.language.or(self.language);
        self.theme = choices.theme.or(self.theme);
        self.api = choices.api.unwrap_or(self.api);
    }

    fn restore(&mut self, text: &str) {
        let choices = self.recent_choices;
        if let Some(restored) = snapshot::read(text, self.memory()) {
            *self = restored;
            self.recent_choices = choices;
            self.follow(choices);
        }
    }

    fn mirror(&mut self, fragment: &str) {
        let mut edited = self.clone();
        link::open(&mut edited, fragment, 0);
        if edited.view != self.view || self.session().is_some() || self.exercise().is_some() {
            return;
        }
        if self.view == View::Run {
            self.run.draft = edited.run.draft;
            self.run.cameras = edited.run.cameras;
            self.run.is_edited = true;
            return;
        }
        // The frame knows only what is on screen, so what it left alone stays as it was stated.
        let mut stage = *edited.shown_stage();
        if edited.launch() == self.launch() {
            stage.stated_launch = self.shown_stage().stated_launch;
            stage.call = self.shown_stage().call;
        }
        if edited.selected() == self.selected() {
            stage.stated_thread = self.shown_stage().stated_thread;
        }
        *self.shown_stage_mut() = stage;
        match self.view {
            View::Check => self.check = edited.check,
            View::Explore if edited.overlay.lanes != self.overlay.lanes => {
                self.overlay = edited.overlay
            }
            _ => {}
        }
    }
}
