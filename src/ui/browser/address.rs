//! The address bar.

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use wasm_bindgen::JsValue;
use yew::Callback;

use super::{listen, property};
use crate::share::Address;

/// Browsers limit how often the history may be written, and Safari throws past the limit.
const PAUSE_MS: u32 = 150;

fn href() -> String {
    window().location().href().unwrap_or_default()
}

fn fragment_of(address: &str) -> String {
    address.split_once('#').unwrap_or_default().1.to_owned()
}

pub fn fragment() -> String {
    fragment_of(&href())
}

pub fn page() -> Address {
    Address::of_page(&href())
}

/// Replaces the entry, so that an embed adds nothing to its reader's Back button.
pub fn write_soon(fragment: String) -> Timeout {
    let before = href();
    Timeout::new(PAUSE_MS, move || {
        // An address that changed meanwhile is the user's, and its event is on the way.
        if let Some(history) = window().history().ok().filter(|_| href() == before) {
            // A refusal costs one update of the address, and the next edit tries again.
            let _ =
                history.replace_state_with_url(&JsValue::NULL, "", Some(&format!("#{fragment}")));
        }
    })
}

/// Adds an entry for the Back button to leave, unless the page is in someone else's frame.
pub fn add_entry() {
    let is_on_top = property(&window(), "top") == JsValue::from(window());
    if let Some(history) = window().history().ok().filter(|_| is_on_top) {
        // A refusal costs the entry, and nothing else.
        let _ = history.push_state(&JsValue::NULL, "");
    }
}

pub fn on_change(callback: Callback<String>) -> EventListener {
    listen(
        &window(),
        "hashchange",
        Box::new(move |event| {
            callback.emit(fragment_of(&property(event, "newURL").as_string().unwrap_or_else(href)));
        }),
    )
}
