//! Where a learner is in the lesson. Each step has a figure of its own, which keeps its edits.

use strum::VariantArray;

use super::stage::{Stage, StageAction};
use crate::course::Exercise;
use crate::lesson::{CourseWork, Goal, LessonStep, Ticks, saved_name};
use crate::model::{Api, Launch};
use crate::quiz::{Round, Session, SessionAction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepState {
    pub stage: Stage,
    /// A goal stays reached until the step is reset, so that the learner can go on exploring.
    pub is_reached: bool,
}

impl StepState {
    pub fn new(step: LessonStep) -> Self {
        let setup = step.setup();
        let stage = Stage { labels: setup.labels, ..Stage::new(setup.launch, setup.thread) };
        Self { stage, is_reached: false }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LessonState {
    pub step: LessonStep,
    /// If there is one, it is on show in place of chapter 1's `step`.
    pub exercise: Option<Exercise>,
    pub work: CourseWork,
    /// In the order of [`LessonStep`].
    pub steps: Vec<StepState>,
    pub quiz: Session,
    pub ticks: Ticks,
}

impl LessonState {
    pub fn new(ticks: Ticks, work: CourseWork) -> Self {
        let round = Round::classic(Launch::HOME, Launch::HOME_THREAD);
        Self {
            step: LessonStep::default(),
            exercise: None,
            work,
            steps: LessonStep::VARIANTS.iter().copied().map(StepState::new).collect(),
            quiz: Session::of(round.into_iter().collect()),
            ticks,
        }
    }

    pub fn current(&self) -> &StepState {
        &self.steps[self.step as usize]
    }

    pub fn current_mut(&mut self) -> &mut StepState {
        &mut self.steps[self.step as usize]
    }

    pub fn has_tick(&self, step: LessonStep) -> bool {
        self.ticks.has(&step.name())
    }

    pub fn has_passed(&self, exercise: Exercise, api: Api) -> bool {
        self.ticks.has(&saved_name(exercise, api))
    }

    /// The tick stays.
    pub fn reset(&mut self) {
        *self.current_mut() = StepState::new(self.step);
        if self.step == LessonStep::Quiz {
            self.quiz.attempt = Default::default();
        }
    }

    pub fn is_goal_met(&self, api: Api) -> bool {
        let stage = &self.current().stage;
        match self.step.setup().goal {
            Goal::FinishQuiz => self.quiz.score() == self.quiz.length(),
            goal => goal.is_met(api, &stage.launch(api), stage.stated_thread),
        }
    }

    /// Whether `action`, just applied, meets the goal. Changing the launch under the selection
    /// does not count as selecting.
    pub fn is_goal_met_by(&self, action: &StageAction, api: Api) -> bool {
        let needs_edit = self.step.setup().goal.needs_edit();
        let is_asked_for = match action {
            StageAction::Launch(_) | StageAction::Call(_) => needs_edit,
            StageAction::Select(_) | StageAction::Type(..) => !needs_edit,
            _ => false,
        };
        is_asked_for && self.is_goal_met(api)
    }

    pub fn reach_goal(&mut self) {
        self.current_mut().is_reached = true;
        self.ticks.add(&self.step.name());
    }

    pub fn answer(&mut self, action: SessionAction, api: Api) {
        self.quiz.apply(action, api);
        if self.is_goal_met(api) {
            self.reach_goal();
        }
    }
}
