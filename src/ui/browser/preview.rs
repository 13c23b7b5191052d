//! The messages from Share's preview frame to the dialog around it.

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::{Array, Object};
use wasm_bindgen::JsValue;
use yew::{Callback, NodeRef};

use super::{listen, property};

pub enum PreviewEvent {
    /// With the frame's link as it now is.
    Edited(String),
    Escape,
}

pub fn is_preview() -> bool {
    window().location().search().is_ok_and(|query| query == "?preview")
}

fn post(message: Array) {
    if let Ok(Some(parent)) = window().parent() {
        // From disk or in a sandbox, the page has no origin to name.
        let has_origin = window().origin().starts_with("http");
        let _ = parent.post_message(&message, if has_origin { "/" } else { "*" });
    }
}

pub fn report_link(link: &str) {
    post(Array::of2(&"threadgrid-edited".into(), &link.into()));
}

/// A key pressed in a frame never reaches the page around it.
pub fn report_escape() -> EventListener {
    listen(
        &window(),
        "keydown",
        Box::new(|event| {
            if property(event, "key") == "Escape" {
                post(Array::of1(&"threadgrid-escape".into()));
            }
        }),
    )
}

pub fn on_event(frame: NodeRef, callback: Callback<PreviewEvent>) -> EventListener {
    listen(
        &window(),
        "message",
        Box::new(move |event| {
            let Some(frame) = frame.get().map(JsValue::from) else { return };
            if !Object::is(&property(event, "source"), &property(&frame, "contentWindow")) {
                return;
            }
            let data = property(event, "data");
            let name = property(&data, "0");
            if name == "threadgrid-escape" {
                callback.emit(PreviewEvent::Escape);
            } else if name == "threadgrid-edited" {
                callback.emit(PreviewEvent::Edited(
                    property(&data, "1").as_string().unwrap_or_default(),
                ));
            }
        }),
    )
}
