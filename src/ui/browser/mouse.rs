//! Holds back what would move the page while a click is under way.
//!
//! A field loses the focus as the button goes down. If that made a hint vanish, the button would
//! come up over something else.

use std::cell::RefCell;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use web_sys::Event;

use super::property;

type Task = Box<dyn FnOnce()>;

thread_local! {
    /// `Some` while the button is down.
    static WAITING: RefCell<Option<Vec<Task>>> = const { RefCell::new(None) };
}

pub fn watch() -> Vec<EventListener> {
    let press = |event: &Event| {
        release();
        // A menu opens at once, and swallows the button's release.
        let opens_menu = property(event, "button") != 0
            || property(&property(event, "target"), "tagName") == "SELECT";
        WAITING.set(if opens_menu { None } else { Some(Vec::new()) });
    };
    let first = EventListenerOptions::run_in_capture_phase();
    let mut listeners = vec![EventListener::new_with_options(&window(), "mousedown", first, press)];
    // `mouseup` comes after the figure has had its `pointerup`, and before a button gets its click.
    for name in ["mouseup", "dragstart", "keydown", "blur"] {
        listeners.push(EventListener::new(&window(), name, |_| release()));
    }
    listeners
}

fn release() {
    for task in WAITING.take().unwrap_or_default() {
        task();
    }
}

pub fn when_released(task: Task) {
    match WAITING.take() {
        Some(mut waiting) => {
            waiting.push(task);
            WAITING.set(Some(waiting));
        }
        None => task(),
    }
}

/// Whether a click is the second of a double click, which lands on whatever the first put there.
pub fn is_repeat(event: &web_sys::MouseEvent) -> bool {
    event.detail() > 1
}
