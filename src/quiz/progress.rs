//! What a learner has got right and wrong, as kept in the browser. docs/links.md has the format.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::QuestionKind;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    kind: String,
    pub right: u32,
    pub wrong: u32,
    /// The last answer was wrong.
    pub due: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    version: u32,
    kinds: Vec<Tally>,
}

/// What storage turned out to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saved {
    Usable(Progress),
    /// Written by a later release, so it is neither read nor overwritten.
    Newer,
}

impl Default for Progress {
    fn default() -> Self {
        Self { version: VERSION, kinds: Vec::new() }
    }
}

impl Saved {
    /// Missing or damaged text is a fresh start.
    pub fn read(text: &str) -> Self {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        match serde_json::from_str(text) {
            Ok(Header { version }) if version > VERSION => Self::Newer,
            _ => Self::Usable(serde_json::from_str(text).unwrap_or_default()),
        }
    }
}

impl Progress {
    pub fn write(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn of(&self, kind: QuestionKind) -> Option<&Tally> {
        self.kinds.iter().find(|tally| tally.kind == <&str>::from(kind))
    }

    pub fn record(&mut self, kind: QuestionKind, is_right: bool) {
        let name: &str = kind.into();
        if self.of(kind).is_none() {
            self.kinds.push(Tally { kind: name.to_owned(), right: 0, wrong: 0, due: false });
        }
        for tally in self.kinds.iter_mut().filter(|tally| tally.kind == name) {
            let count = if is_right { &mut tally.right } else { &mut tally.wrong };
            *count = count.saturating_add(1);
            tally.due = !is_right;
        }
    }

    /// The kinds last answered wrong, or those last answered right.
    pub fn kinds(&self, due: bool) -> Vec<QuestionKind> {
        QuestionKind::VARIANTS
            .iter()
            .copied()
            .filter(|&kind| self.of(kind).is_some_and(|tally| tally.due == due))
            .collect()
    }
}
