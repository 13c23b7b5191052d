//! What an author chooses in Share, and what a reader then opens.

use super::Format;
use crate::app::{Language, State, View, link};
use crate::figure::Theme;
use crate::model::Api;
use crate::quiz::Settings;

#[derive(Clone, Debug)]
pub struct ShareOptions {
    pub language: Language,
    pub theme: Theme,
    pub is_locked: bool,
    pub has_resize_script: bool,
    pub image_address: String,
    /// A set to share in place of the exact questions.
    pub set: Option<Settings>,
}

impl ShareOptions {
    pub fn reader_state(&self, state: &State, format: Format) -> State {
        let mut shared = state.clone();
        shared.language = Some(self.language);
        shared.theme = Some(self.theme);
        shared.is_embedded = format.is_embed();
        shared.is_locked = format.is_embed() && self.is_locked;
        shared.quiz.is_exact = self.set.is_none();
        shared.quiz.settings =
            self.set.clone().unwrap_or(Settings { length: None, ..shared.quiz.settings });
        shared
    }
}

/// The bytes of the user's own code, if a link to this state needs it.
pub fn shared_code_bytes(state: &State) -> Option<usize> {
    if state.view != View::Run {
        return None;
    }
    state.run.draft.own_code.as_ref().map(|code| code.len())
}

/// A post pins even the default API, which is left out of the page's own address. This is the one
/// way in which a user's code enters a link.
pub fn pinned_link(state: &State) -> String {
    let mut fragment = link::with_code(state, state.run.draft.own_code.as_deref());
    if state.api == Api::default() {
        fragment += &format!("&api={}", <&str>::from(state.api));
    }
    fragment
}
