//! The browser's own facilities, and their oddities.

pub mod ask;
pub mod canvas;
pub mod course;
mod download;
pub mod export;
pub mod files;
pub mod focus;
pub mod frame;
pub mod history;
pub mod job;
pub mod mouse;
pub mod preferences;
pub mod preview;
pub mod runner;
pub mod storage;
pub mod textarea;
pub mod webgpu;
mod worker;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget, ResizeObserver};

pub fn seed() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

/// In milliseconds.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

pub fn is_framed() -> bool {
    property(&window(), "top") != JsValue::from(window())
}

/// `undefined` where the property, or its owner, is missing.
pub fn property(owner: &JsValue, name: &str) -> JsValue {
    Reflect::get(owner, &name.into()).unwrap_or_default()
}

/// A listener that may prevent the default, which Yew's own cannot for the wheel.
pub fn listen(
    target: &EventTarget,
    name: &'static str,
    handler: Box<dyn FnMut(&Event)>,
) -> EventListener {
    EventListener::new_with_options(
        target,
        name,
        EventListenerOptions::enable_prevent_default(),
        handler,
    )
}

/// Calls back when an element changes size, until dropped.
pub struct Observer {
    observer: Option<ResizeObserver>,
    _callback: Closure<dyn FnMut()>,
}

impl Observer {
    pub fn new(element: &Element, on_resize: Box<dyn FnMut()>) -> Self {
        let callback = Closure::wrap(on_resize);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok();
        if let Some(observer) = &observer {
            observer.observe(element);
        }
        Self { observer, _callback: callback }
    }
}

impl Drop for Observer {
    fn drop(&mut self) {
        if let Some(observer) = &self.observer {
            observer.disconnect();
        }
    }
}
