//! The whole state, and the one function that changes it.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::check::{CheckAction, CheckState};
use super::lesson::LessonState;
use super::link::{self, Notice};
use super::quiz::{QuizAction, QuizState};
use super::{Framing, Stage, StageAction};
use crate::figure::Theme;
use crate::lesson::LessonStep;
use crate::model::{Api, GlobalId, Launch};
use crate::paste::Pairing;
use crate::quiz::{self, Session};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum View {
    Learn,
    #[default]
    Explore,
    Quiz,
    Check,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
pub enum Language {
    #[default]
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "ko")]
    Korean,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub view: View,
    pub api: Api,
    /// `None` follows the reader's browser.
    pub language: Option<Language>,
    pub theme: Option<Theme>,
    pub is_embedded: bool,
    pub is_locked: bool,
    pub stage: Stage,
    pub lesson: LessonState,
    pub quiz: QuizState,
    pub check: CheckState,
    /// What was wrong with the link.
    pub notices: Vec<Notice>,
    /// Goes up when the launch is replaced as a whole, which is when half-typed text may go.
    pub revision: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Open {
        fragment: String,
        seed: u32,
    },
    Show(View),
    Api(Api),
    Language(Language),
    Theme(Theme),
    DismissNotices,
    Stage(StageAction),
    /// Takes a launch that the page offered.
    Adopt(Launch),
    Explore(Launch, GlobalId),
    Lesson(LessonStep),
    /// Goes to the lesson's quiz or to the Quiz view's, whichever is on show.
    Answer(quiz::SessionAction),
    Quiz(QuizAction),
    Check(CheckAction),
    Paste {
        pairing: Pairing,
        opens_check: bool,
    },
}

impl State {
    /// The figure that the current view shows.
    pub fn stage(&self) -> &Stage {
        if self.view == View::Learn { &self.lesson.stage } else { &self.stage }
    }

    /// The quiz that the current view shows, if it shows one.
    pub fn session(&self) -> Option<&Session> {
        match self.view {
            View::Quiz => Some(&self.quiz.session),
            View::Learn if self.lesson.step == LessonStep::Quiz => Some(&self.lesson.quiz),
            _ => None,
        }
    }

    fn edit_stage(&mut self, action: StageAction) {
        if self.view == View::Check && matches!(action, StageAction::Launch(_)) {
            self.check.pin_data(&self.stage.launch);
            self.check.picked = None;
        }
        if self.view == View::Learn { &mut self.lesson.stage } else { &mut self.stage }
            .apply(action);
    }

    pub fn apply(&mut self, action: Action) {
        let replaces_launch = matches!(
            action,
            Action::Open { .. }
                | Action::Adopt(_)
                | Action::Explore(..)
                | Action::Lesson(_)
                | Action::Paste { .. }
                | Action::Api(_)
                | Action::Check(
                    CheckAction::Fix(_) | CheckAction::Load(..) | CheckAction::Example(_)
                )
        );
        let revision = self.revision;
        let view = self.view;
        match action {
            Action::Open { fragment, seed } => {
                *self = link::read(&fragment, std::mem::take(&mut self.quiz.progress), seed)
            }
            Action::Show(shown) if shown == view => {}
            // Explore and Check lay the same launch out differently, so a camera does not carry over.
            Action::Show(shown) => (self.view, self.stage.framing) = (shown, Framing::Automatic),
            Action::Api(api) => self.api = api,
            Action::Language(language) => self.language = Some(language),
            Action::Theme(theme) => self.theme = Some(theme),
            Action::DismissNotices => self.notices.clear(),
            Action::Stage(action) => self.edit_stage(action),
            Action::Adopt(launch) => self.edit_stage(StageAction::Launch(launch)),
            Action::Explore(launch, thread) => {
                self.view = View::Explore;
                self.stage = Stage { labels: self.stage.labels, ..Stage::new(launch, thread) };
            }
            Action::Lesson(step) => {
                self.view = View::Learn;
                self.lesson.go_to(step, self.api);
            }
            Action::Answer(action) if self.view == View::Learn => {
                self.lesson.quiz.apply(action);
            }
            Action::Answer(action) => self.quiz.apply(QuizAction::Answer(action)),
            Action::Quiz(action) => self.quiz.apply(action),
            Action::Check(action) => self.check.apply(action, &mut self.stage),
            Action::Paste { pairing, opens_check } => {
                self.view =
                    if opens_check || view == View::Check { View::Check } else { View::Explore };
                self.api = pairing.api;
                self.check.target = None;
                self.edit_stage(StageAction::Launch(pairing.launch));
                if let Some(data) = pairing.data {
                    // A formula typed for other data would hide the verdict on this launch.
                    self.check = CheckState { data: Some(data), ..CheckState::default() };
                }
            }
        }
        self.revision = revision.wrapping_add(replaces_launch.into());
        self.settle();
    }

    /// Restates every launch as the chosen API would, and notes a goal that has been reached.
    pub(super) fn settle(&mut self) {
        for stage in [&mut self.stage, &mut self.lesson.stage] {
            stage.apply(StageAction::Launch(self.api.adopt(stage.launch)));
        }
        self.quiz.session.adopt(self.api);
        self.lesson.quiz.adopt(self.api);
        self.lesson.note_goal();
    }
}
