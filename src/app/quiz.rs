//! The Quiz view's settings, its current questions and the learner's record.

use crate::model::Api;
use crate::quiz::{Progress, Session, SessionAction, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuizState {
    pub settings: Settings,
    /// Has no questions when a link named an empty launch.
    pub session: Session,
    /// A link named these very questions.
    pub is_exact: bool,
    pub progress: Progress,
}

impl QuizState {
    /// Whether a link to it deals other questions.
    pub fn is_random_set(&self) -> bool {
        self.is_set() && !self.is_exact
    }
    pub fn new(settings: Settings, progress: Progress, seed: u32) -> Self {
        let session = Session::random(&settings, &progress.kinds(true), seed);
        Self { settings, session, is_exact: false, progress }
    }

    /// A teacher's set leaves saved progress alone.
    pub fn is_set(&self) -> bool {
        self.settings.length.is_some()
    }

    pub fn start(&mut self, settings: Settings, seed: u32) {
        *self = Self::new(settings, std::mem::take(&mut self.progress), seed);
    }

    /// Leaves a set or a linked quiz for the ordinary one, but keeps an ordinary one in hand.
    pub fn practise(&mut self, seed: u32) {
        if self.is_set() || self.is_exact {
            self.start(Settings::default(), seed);
        }
    }

    pub fn answer(&mut self, action: SessionAction, api: Api) {
        if let Some((kind, is_right)) = self.session.apply(action, api)
            && !self.is_set()
        {
            self.progress.record(kind, is_right);
        }
    }
}
