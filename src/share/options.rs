//! What an author chooses in Share, and what a reader then opens.

use super::Format;
use crate::app::{Language, State, link};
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

/// A post pins even the default API, which is left out of the page's own address.
pub fn pinned_link(state: &State) -> String {
    let mut fragment = link::write(state);
    if state.api == Api::default() {
        fragment += &format!("&api={}", <&str>::from(state.api));
    }
    fragment
}
