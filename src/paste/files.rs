//! The files and texts that have been dropped or pasted.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::kernel::files::{self, MOST_FILES, SourceFile};
use crate::kernel::limits::Limit;

/// A browser lays out all of a textarea at once, which takes a second for a megabyte.
const MOST_SHOWN_BYTES: usize = 32_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PastedFile {
    /// Empty unless it was dropped.
    pub name: Rc<str>,
    pub text: Rc<str>,
    /// Too long for the box.
    pub is_held: bool,
    /// A dropped file that has been typed in, which dropping it again must not undo.
    is_edited: bool,
}

impl PastedFile {
    pub fn new(name: &str, text: &str) -> Self {
        let is_held = text.len() > MOST_SHOWN_BYTES;
        Self { name: name.into(), text: text.into(), is_held, is_edited: false }
    }

    /// A file of the same name, or a text that shares most of its lines.
    fn is_version_of(&self, other: &Self) -> bool {
        if !self.name.is_empty() && !other.name.is_empty() {
            return self.name == other.name && !other.is_edited;
        }
        let [own, others] =
            [self, other].map(|file| file.text.lines().map(str::trim).collect::<BTreeSet<_>>());
        2 * own.intersection(&others).count() > own.len().max(others.len())
    }

    fn is_blank(&self) -> bool {
        self.name.is_empty() && self.text.trim().is_empty()
    }
}

/// One of them is always in the box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastedFiles {
    pub all: Vec<PastedFile>,
    pub shown: usize,
}

impl Default for PastedFiles {
    fn default() -> Self {
        Self { all: vec![PastedFile::default()], shown: 0 }
    }
}

impl PastedFiles {
    /// None if they would be past a limit together.
    pub fn with(&self, new: Vec<PastedFile>) -> Option<Self> {
        let mut files = self.clone();
        for file in new {
            let earlier = files.all.iter().position(|known| file.is_version_of(known));
            let position = earlier
                .or(files.all.iter().position(PastedFile::is_blank))
                .unwrap_or(files.all.len());
            files.shown = if file.is_held { files.shown } else { position };
            files.all.splice(position..(position + 1).min(files.all.len()), [file]);
        }
        files.keep_a_box();
        let is_within =
            files.all.len() <= MOST_FILES && files.code().len() as u64 <= Limit::CodeSize.most();
        is_within.then_some(files)
    }

    pub fn edit(&mut self, text: &str) {
        let file = &mut self.all[self.shown];
        file.text = text.into();
        file.is_edited = true;
    }

    pub fn remove(&mut self, position: usize) {
        self.all.remove(position);
        self.shown -= usize::from(self.shown > position);
        self.keep_a_box();
    }

    fn keep_a_box(&mut self) {
        if self.all.get(self.shown).is_some_and(|file| !file.is_held) {
            return;
        }
        self.shown = self.all.iter().position(|file| !file.is_held).unwrap_or(self.all.len());
        self.all.resize(self.all.len().max(self.shown + 1), PastedFile::default());
    }

    pub fn is_blank(&self) -> bool {
        self.all.iter().all(PastedFile::is_blank)
    }

    /// All as one text. A blank box at the end is no file.
    pub fn code(&self) -> String {
        let used = self.all.iter().rposition(|file| !file.is_blank()).map_or(0, |last| last + 1);
        files::join(
            &self.all[..used]
                .iter()
                .map(|file| SourceFile::new(&file.name, &file.text))
                .collect::<Vec<_>>(),
        )
    }
}
