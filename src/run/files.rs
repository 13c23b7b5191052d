//! Changes to the files in the editor's text.

use crate::kernel::files::{self, SourceFile};
use crate::kernel::has_kernel;

/// A name and a text.
pub type DroppedFile = (String, String);

fn sources(dropped: &[DroppedFile]) -> Vec<SourceFile<'_>> {
    dropped.iter().map(|(name, text)| SourceFile::new(name, text)).collect()
}

/// A file with a kernel comes first.
pub fn opened(dropped: &[DroppedFile]) -> String {
    let mut all = sources(dropped);
    all.sort_by_cached_key(|file| !has_kernel(file.text));
    files::join(&all)
}

/// The open files with the dropped ones, each of which replaces its namesake. None if the drop
/// brings a kernel that has nothing to do with them.
pub fn merged(code: &str, dropped: &[DroppedFile]) -> Option<String> {
    let mut open = files::split(code);
    let new = sources(dropped);
    let names =
        |file: &SourceFile, other: &SourceFile| file.includes().any(|path| other.answers_to(path));
    let is_related = |new: &SourceFile| {
        open.iter().any(|old| old.answers_to(new.name) || names(old, new) || names(new, old))
    };
    if !new.iter().any(is_related) && new.iter().any(|file| has_kernel(file.text)) {
        return None;
    }
    for file in new {
        match open.iter_mut().find(|old| old.answers_to(file.name)) {
            Some(old) => *old = file,
            None => open.push(file),
        }
    }
    Some(files::join(&open))
}

pub fn with_text(code: &str, file: usize, text: &str) -> String {
    let mut changed = code.to_owned();
    changed.replace_range(shown(code, file).1.range(), text);
    changed
}

pub fn without(code: &str, file: usize) -> String {
    let mut open = files::split(code);
    open.remove(file.min(open.len() - 1));
    files::join(&open)
}

/// The file at a position or else the last, with the position that it has.
pub fn shown(code: &str, wanted: usize) -> (usize, SourceFile<'_>) {
    let open = files::split(code);
    let position = wanted.min(open.len() - 1);
    (position, open[position])
}

pub fn first_changed(old: &str, new: &str) -> Option<usize> {
    files::split(old).iter().zip(files::split(new)).position(|(old, new)| old.text != new.text)
}
