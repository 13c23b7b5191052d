//! The address bar and the Back button.
//!
//! Opening a link starts a *visit*. Each history entry that the page then makes carries the visit's
//! number and a snapshot of its work:
//!
//! | The browser arrives at | The page |
//! |---|---|
//! | an entry with no snapshot | opens it as a link, in a new visit |
//! | an entry of this visit | only changes the view |
//! | an entry of another visit, or any after a reload | restores that visit's work |

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::Array;
use wasm_bindgen::JsValue;
use web_sys::Event;
use yew::Callback;

use super::{focus, is_framed, listen, now, seed, storage};
use crate::app::{View, snapshot};
use crate::share::Address;

/// Safari throws past 100 writes in 10 seconds. A burst and then this pace stay under that.
const BURST: f64 = 25.0;
const MS_PER_WRITE: f64 = 150.0;

pub enum Arrival {
    Link(String),
    View(View),
    Visit { snapshot: String, view: View },
}

struct Entry {
    visit: u32,
    /// The fragment that it was written for.
    fragment: String,
    view: View,
    snapshot: String,
}

pub struct History {
    visit: u32,
    /// The fragment that the address had when we last looked or wrote.
    fragment: String,
    snapshot: String,
    /// A link that has yet to be written, and the timer that will ask for it.
    pending: Option<(String, Timeout)>,
    /// When the writes so far will have been paid for.
    busy_until: f64,
    on_due: Callback<()>,
}

fn href() -> String {
    window().location().href().unwrap_or_default()
}

fn fragment() -> String {
    href().split_once('#').unwrap_or_default().1.to_owned()
}

pub fn page() -> Address {
    Address::of_page(&href())
}

pub fn on_navigation(callback: &Callback<()>) -> [EventListener; 2] {
    ["popstate", "hashchange"].map(|name| {
        let callback = callback.clone();
        let on_event = move |_: &Event| {
            // The field reports its text in a task of its own, which has to come first.
            focus::leave_field();
            let callback = callback.clone();
            wasm_bindgen_futures::spawn_local(async move { callback.emit(()) });
        };
        listen(&window(), name, Box::new(on_event))
    })
}

/// Leaving the page ends an entry, just as leaving its field does. At `beforeunload`, writing the
/// address would make Chromium reload without the entry's state.
///
/// `on_due` asks for [`History::flush`]. With storage blocked, the entry is all that outlasts a reload.
pub fn finish_typing_on_unload(on_due: Callback<()>) -> EventListener {
    let on_unload = move |_: &Event| {
        focus::leave_field();
        on_due.emit(());
    };
    listen(&window(), "pagehide", Box::new(on_unload))
}

/// `None` unless we wrote this entry.
fn current_entry() -> Option<Entry> {
    let state = window().history().ok()?.state().ok().filter(Array::is_array)?;
    let [visit, written_for, text] = &Array::from(&state).to_vec()[..] else { return None };

    let text = text.as_string()?;
    Some(Entry {
        visit: visit.as_f64()? as u32,
        fragment: written_for.as_string()?,
        view: snapshot::view(&text)?,
        snapshot: text,
    })
}

fn entry_in_frame_name() -> Option<Entry> {
    let text = storage::load_from_frame_name()?;
    let view = snapshot::view(&text)?;
    Some(Entry { visit: seed().max(1), fragment: fragment(), view, snapshot: text })
}

impl History {
    /// `on_due` asks for [`History::flush`].
    pub fn start(on_due: Callback<()>) -> (Self, Arrival) {
        let mut history = Self {
            visit: 0,
            fragment: String::new(),
            snapshot: String::new(),
            pending: None,
            busy_until: 0.0,
            on_due,
        };
        // A reload takes the address before the last write, so the two need not agree.
        let arrival = history.enter(current_entry().or_else(entry_in_frame_name));
        (history, arrival)
    }

    /// `None` if the browser is still where we last saw it.
    pub fn arrival(&mut self) -> Option<Arrival> {
        let entry = current_entry().filter(|entry| entry.fragment == fragment());
        let is_this_visit = entry.as_ref().is_none_or(|entry| entry.visit == self.visit);
        if is_this_visit && fragment() == self.fragment {
            // Entering the same address again wipes the entry's state.
            if entry.is_none() {
                self.write(None, false);
            }
            return None;
        }
        Some(self.enter(entry))
    }

    fn enter(&mut self, entry: Option<Entry>) -> Arrival {
        self.pending = None;
        self.fragment = fragment();
        let Some(Entry { visit, view, snapshot, .. }) = entry else {
            self.visit = seed().max(1);
            return Arrival::Link(self.fragment.clone());
        };
        if visit == self.visit {
            return Arrival::View(view);
        }
        self.visit = visit;
        // The visit may have gone on in later entries, or faster than this one could be written.
        Arrival::Visit { snapshot: storage::load_visit(visit).unwrap_or(snapshot), view }
    }

    /// Marks the entry of a link that has just been opened, and leaves its address as it is.
    pub fn adopt(&mut self, snapshot: String) {
        storage::save_in_frame_name(&snapshot);
        self.snapshot = snapshot;
        self.write(None, false);
    }

    pub fn has(&self, snapshot: &str) -> bool {
        self.snapshot == snapshot
    }

    pub fn replace(&mut self, link: String, snapshot: String) {
        self.replace_after(0.0, link, snapshot);
    }

    /// Writing the address takes the browser most of a frame, so here it waits its turn.
    pub fn replace_soon(&mut self, link: String, snapshot: String) {
        self.replace_after(MS_PER_WRITE, link, snapshot);
    }

    fn replace_after(&mut self, least_wait: f64, link: String, snapshot: String) {
        self.keep(snapshot);
        let wait = least_wait.max(self.busy_until - now() - BURST * MS_PER_WRITE);
        if wait <= 0.0 {
            self.pending = None;
            self.write(Some(link), false);
        } else {
            let on_due = self.on_due.clone();
            self.pending = Some((link, Timeout::new(wait.ceil() as u32, move || on_due.emit(()))));
        }
    }

    /// Adds an entry for the Back button to leave, unless the page is in someone else's frame.
    pub fn push(&mut self, link: String, snapshot: String) {
        self.flush();
        self.keep(snapshot);
        self.write(Some(link), !is_framed());
    }

    pub fn flush(&mut self) {
        if let Some((link, _timer)) = self.pending.take() {
            self.write(Some(link), false);
        }
    }

    fn keep(&mut self, snapshot: String) {
        storage::save_visit(self.visit, &snapshot);
        storage::save_in_frame_name(&snapshot);
        self.snapshot = snapshot;
    }

    fn write(&mut self, link: Option<String>, is_new_entry: bool) {
        // An address that changed meanwhile is the user's, and its event is on the way.
        if fragment() != self.fragment {
            return;
        }
        let Ok(history) = window().history() else { return };
        let address = link.as_ref().map(|link| format!("#{link}"));
        let written_for = link.as_ref().unwrap_or(&self.fragment);
        let state: JsValue =
            Array::of3(&self.visit.into(), &written_for.into(), &self.snapshot.as_str().into())
                .into();
        // A refusal costs one update of the address, and the next edit tries again.
        let _ = if is_new_entry {
            history.push_state_with_url(&state, "", address.as_deref())
        } else {
            history.replace_state_with_url(&state, "", address.as_deref())
        };
        self.fragment = fragment();
        self.busy_until = self.busy_until.max(now()) + MS_PER_WRITE;
    }
}
