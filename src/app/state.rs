//! The whole state: what the user stated, and the results of long jobs. The rest is derived.

use std::rc::Rc;

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::check::CheckState;
use super::lesson::LessonState;
use super::notice::Notice;
use super::overlay::{OverlayState, Probe};
use super::preferences::{Choices, Language, Preferences};
use super::quiz::QuizState;
use super::run::RunWork;
use super::stage::{Framing, Stage, StageAction};
use crate::check::{CheckInputs, FormulaRun, Verdict};
use crate::course::Exercise;
use crate::figure::Theme;
use crate::lesson::{CourseWork, LessonStep, Ticks};
use crate::model::{Api, Launch, Thread};
use crate::quiz::{Progress, Session, Settings};
use crate::run::Drawing;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum View {
    Learn,
    #[default]
    Explore,
    Quiz,
    Check,
    Run,
}

/// What the browser keeps from one visit to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    pub progress: Progress,
    pub ticks: Ticks,
    pub work: CourseWork,
    pub preferences: Preferences,
}

/// Text that is still being typed is in force, and this is what stood before it.
#[derive(Clone, Debug)]
pub(super) struct Preview {
    pub stage: Stage,
    pub check: CheckState,
    /// What the text does to the stage, if anything.
    pub edit: Option<StageAction>,
}

#[derive(Clone, Debug)]
pub struct State {
    pub view: View,
    pub api: Api,
    /// `None` follows the reader's preferences, and then their browser.
    pub language: Option<Language>,
    pub theme: Option<Theme>,
    pub is_embedded: bool,
    pub is_locked: bool,
    /// The launch of Explore and Check.
    pub stage: Stage,
    pub overlay: OverlayState,
    pub lesson: LessonState,
    pub quiz: QuizState,
    pub check: CheckState,
    pub formula_run: Option<Rc<FormulaRun>>,
    pub run: RunWork,
    /// Only while Share is open.
    pub run_drawing: Option<Drawing>,
    pub preferences: Preferences,
    /// What was wrong with the link.
    pub notices: Vec<Notice>,
    /// Goes up when the launch is replaced as a whole, which is when half-typed text may go.
    pub revision: u32,
    /// Made since the last link was opened. Going back past that link does not undo them.
    pub(super) recent_choices: Choices,
    pub(super) preview: Option<Preview>,
}

impl State {
    /// The bare address.
    pub fn new(memory: Memory, seed: u32) -> Self {
        Self {
            view: View::default(),
            api: memory.preferences.choices.api.unwrap_or_default(),
            language: None,
            theme: None,
            is_embedded: false,
            is_locked: false,
            stage: Stage::HOME,
            overlay: OverlayState::default(),
            lesson: LessonState::new(memory.ticks, memory.work),
            quiz: QuizState::new(Settings::default(), memory.progress, seed),
            check: CheckState::default(),
            formula_run: None,
            run: RunWork::default(),
            run_drawing: None,
            preferences: memory.preferences,
            notices: Vec::new(),
            revision: 0,
            recent_choices: Choices::default(),
            preview: None,
        }
    }

    pub fn memory(&self) -> Memory {
        Memory {
            progress: self.quiz.progress.clone(),
            ticks: self.lesson.ticks.clone(),
            work: self.lesson.work.clone(),
            preferences: self.preferences.clone(),
        }
    }

    /// The exercise that the current view shows, if it shows one.
    pub fn exercise(&self) -> Option<Exercise> {
        self.lesson.exercise.filter(|_| self.view == View::Learn)
    }

    /// The stage that the current view shows.
    pub fn shown_stage(&self) -> &Stage {
        if self.view == View::Learn { &self.lesson.current().stage } else { &self.stage }
    }

    pub(super) fn shown_stage_mut(&mut self) -> &mut Stage {
        if self.view == View::Learn {
            &mut self.lesson.current_mut().stage
        } else {
            &mut self.stage
        }
    }

    pub fn launch(&self) -> Launch {
        self.shown_stage().launch(self.api)
    }

    pub fn selected(&self) -> Option<Thread> {
        self.shown_stage().selected(self.api)
    }

    pub fn framing(&self) -> Framing {
        if self.view == View::Check { self.check.framing } else { self.shown_stage().framing }
    }

    /// The quiz that the current view shows, if it shows one.
    pub fn session(&self) -> Option<&Session> {
        match self.view {
            View::Quiz => Some(&self.quiz.session),
            View::Learn if self.lesson.exercise.is_some() => None,
            View::Learn if self.lesson.step == LessonStep::Quiz => Some(&self.lesson.quiz),
            _ => None,
        }
    }

    pub fn check_inputs(&self) -> CheckInputs {
        self.check.inputs(self.api, self.stage.launch(self.api))
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::new(self.check_inputs(), self.formula_run.as_deref())
    }

    pub fn overlay_probe(&self) -> Option<Probe> {
        self.overlay.probe(self.stage.launch(self.api), self.stage.selected(self.api)?.group)
    }

    /// Whether finishing the text that is being typed would reach the lesson's goal.
    pub fn would_reach_goal(&self) -> bool {
        let edit = self.preview.as_ref().and_then(|preview| preview.edit);
        self.view == View::Learn
            && edit.is_some_and(|edit| self.lesson.is_goal_met_by(&edit, self.api))
    }
}
