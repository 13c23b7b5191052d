//! Quiz progress in `localStorage`, which a frame or a private window may forbid even touching.

use gloo::events::EventListener;
use gloo::utils::window;
use web_sys::Storage;
use yew::Callback;

use super::listen;
use crate::quiz::{Progress, Saved};

const KEY: &str = "threadgrid.progress";

/// `None` where storage is blocked, or holds what a later release wrote.
fn open() -> Option<(Storage, Progress)> {
    let storage = window().local_storage().ok()??;
    match Saved::read(&storage.get_item(KEY).ok()?.unwrap_or_default()) {
        Saved::Usable(progress) => Some((storage, progress)),
        Saved::Newer => None,
    }
}

pub fn load() -> Progress {
    open().map(|(_, progress)| progress).unwrap_or_default()
}

pub fn save(progress: &Progress) {
    if let Some((storage, _)) = open() {
        // With storage full the quiz goes on, and `holds` tells the learner.
        let _ = storage.set_item(KEY, &progress.write());
    }
}

pub fn holds(progress: &Progress) -> bool {
    open().is_some_and(|(_, saved)| saved == *progress)
}

/// Another tab or frame saved. Following it keeps our next save from undoing theirs.
pub fn on_change(callback: Callback<Progress>) -> EventListener {
    listen(
        &window(),
        "storage",
        Box::new(move |_| open().into_iter().for_each(|(_, progress)| callback.emit(progress))),
    )
}
