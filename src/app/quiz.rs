//! The Quiz view's settings, its current questions and the learner's record.

use crate::quiz::{Progress, Session, SessionAction, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuizState {
    pub settings: Settings,
    /// Has no questions when a link named an empty launch.
    pub session: Session,
    pub progress: Progress,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum QuizAction {
    Answer(SessionAction),
    Start {
        settings: Settings,
        seed: u32,
    },
    /// What storage holds now, which another tab or frame may have changed.
    Restore(Progress),
    Reset,
}

impl QuizState {
    pub fn new(settings: Settings, progress: Progress, seed: u32) -> Self {
        Self {
            session: Session::random(&settings, &progress.kinds(true), seed),
            settings,
            progress,
        }
    }

    pub fn apply(&mut self, action: QuizAction) {
        match action {
            QuizAction::Answer(action) => {
                let settled = self.session.apply(action);
                if let Some((kind, is_right)) = settled.filter(|_| self.settings.length.is_none()) {
                    self.progress.record(kind, is_right);
                }
            }
            QuizAction::Start { settings, seed } => {
                *self = Self::new(settings, std::mem::take(&mut self.progress), seed)
            }
            QuizAction::Restore(progress) => self.progress = progress,
            QuizAction::Reset => self.progress = Progress::default(),
        }
    }
}
