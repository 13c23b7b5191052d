//! Where a learner is in the lesson. It has a figure of its own, so Explore keeps its launch.

use super::Stage;
use crate::lesson::{Goal, LessonStep};
use crate::model::{Api, Launch};
use crate::quiz::{Round, Session};

#[derive(Clone, Debug, PartialEq)]
pub struct LessonState {
    pub step: LessonStep,
    pub stage: Stage,
    pub quiz: Session,
    reached: Vec<LessonStep>,
}

impl LessonState {
    pub fn new(step: LessonStep, api: Api) -> Self {
        let setup = step.setup();
        let stage =
            Stage { labels: setup.labels, ..Stage::new(api.adopt(setup.launch), setup.thread) };
        let mut quiz =
            Session::of(Round::classic(Launch::HOME, Launch::HOME_THREAD).into_iter().collect());
        quiz.adopt(api);
        Self { step, stage, quiz, reached: Vec::new() }
    }

    pub fn go_to(&mut self, step: LessonStep, api: Api) {
        *self = Self { reached: std::mem::take(&mut self.reached), ..Self::new(step, api) };
    }

    pub fn has_reached(&self, step: LessonStep) -> bool {
        self.reached.contains(&step)
    }

    /// A goal stays reached, so that the learner can go on exploring.
    pub fn note_goal(&mut self) {
        let is_met = match self.step.setup().goal {
            Goal::FinishQuiz => self.quiz.question().is_none(),
            goal => goal.is_met(&self.stage.launch, self.stage.selected()),
        };
        if is_met && !self.has_reached(self.step) {
            self.reached.push(self.step);
        }
    }
}
