//! The browser's storage, which a frame or a private window may forbid even touching.

use gloo::events::EventListener;
use gloo::utils::window;
use web_sys::Storage;
use yew::Callback;

use super::{is_framed, listen, preview, property};
use crate::app::{Memory, Preferences};
use crate::lesson::{CourseWork, Ticks};
use crate::quiz::{Progress, Saved};

const PROGRESS: &str = "threadgrid.progress";
const TICKS: &str = "threadgrid.lesson";
/// With a name after it. Each has a key of its own, so that two tabs cannot undo each other's.
const WORK: &str = "threadgrid.work.";
const PREFERENCES: &str = "threadgrid.preferences";

fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

fn get(storage: Option<Storage>, key: &str) -> Option<String> {
    storage?.get_item(key).ok()?
}

/// With storage blocked or full, the page goes on without it.
fn set(storage: Option<Storage>, key: &str, value: &str) {
    if let Some(storage) = storage {
        let _ = storage.set_item(key, value);
    }
}

/// `None` where a later release has saved its own.
fn progress() -> Option<Progress> {
    match Saved::read(&get(local(), PROGRESS).unwrap_or_default()) {
        Saved::Usable(progress) => Some(progress),
        Saved::Newer => None,
    }
}

pub fn load() -> Memory {
    // Share's preview shows what a reader gets, and not the author's answer.
    let work = local().filter(|_| !preview::is_preview());
    Memory {
        progress: progress().unwrap_or_default(),
        ticks: Ticks::read(&get(local(), TICKS).unwrap_or_default()),
        work: CourseWork::read(|name| get(work.clone(), &format!("{WORK}{name}"))),
        preferences: Preferences::read(&get(local(), PREFERENCES).unwrap_or_default()),
    }
}

/// Writes the parts that have changed.
pub fn save(before: &Memory, after: &Memory) {
    if after.progress != before.progress && progress().is_some() {
        set(local(), PROGRESS, &after.progress.write());
    }
    if after.ticks != before.ticks {
        set(local(), TICKS, &after.ticks.write());
    }
    for (name, code) in after.work.changes(&before.work) {
        let key = format!("{WORK}{name}");
        match code {
            Some(code) => set(local(), &key, code),
            None => drop(local().map(|storage| storage.remove_item(&key))),
        }
    }
    if after.preferences != before.preferences {
        set(local(), PREFERENCES, &after.preferences.write());
    }
}

pub fn holds(expected: &Progress) -> bool {
    local().is_some() && progress().as_ref() == Some(expected)
}

/// Another tab or frame saved. Following it keeps our next save from undoing theirs.
pub fn on_change(callback: Callback<Memory>) -> EventListener {
    listen(
        &window(),
        "storage",
        Box::new(move |event| {
            // The frames of one tab also hear of each other's visits.
            if property(event, "storageArea")
                == local().map(Into::into).unwrap_or(wasm_bindgen::JsValue::NULL)
            {
                callback.emit(load());
            }
        }),
    )
}

fn session() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn load_visit(visit: u32) -> Option<String> {
    get(session(), &format!("threadgrid.visit.{visit}"))
}

pub fn save_visit(visit: u32, snapshot: &str) {
    let key = format!("threadgrid.visit.{visit}");
    // When storage is full, an older copy left in it would outrank the history entry's.
    if let Some(storage) = session()
        && storage.set_item(&key, snapshot).is_err()
    {
        let _ = storage.remove_item(&key);
    }
}

const NAME_PREFIX: &str = "threadgrid.visit:";

/// A sandboxed frame has no storage, and at a reload Chromium drops its history entry's state too.
/// Only the frame's name is left. A tab's name would pass to the next site, so a tab's is not used.
pub fn save_in_frame_name(snapshot: &str) {
    let name = window().name().unwrap_or_default();
    let is_free = name.is_empty() || name.starts_with(NAME_PREFIX);
    if is_free && is_framed() && session().is_none() {
        let _ = window().set_name(&format!("{NAME_PREFIX}{snapshot}"));
    }
}

/// `None` unless the frame has just been reloaded.
pub fn load_from_frame_name() -> Option<String> {
    const RELOAD: u32 = 1;
    let navigation = property(&property(&window(), "performance"), "navigation");
    if property(&navigation, "type") != RELOAD {
        return None;
    }
    Some(window().name().ok()?.strip_prefix(NAME_PREFIX)?.to_owned())
}
