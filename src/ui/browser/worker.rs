//! Downloads the runner, and starts workers from it.
//!
//! A worker is made from a `blob:` and handed the compiled module. Only that works alike in a tab,
//! in a sandboxed frame and from disk, and it makes each further worker cheap.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared, join};
use gloo::events::EventListener;
use js_sys::{Array, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, Event, Url};
use yew::Callback;

use super::{download, listen, property};
use crate::run::RunnerFailure;

const SCRIPT: &str = include_str!("../../../static/worker.js");
/// A module whose one function type takes a `v128`.
const SIMD_PROBE: [u8; 15] = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];

#[derive(Clone)]
pub struct RunnerFiles {
    script_address: Rc<str>,
    module: JsValue,
}

type Download = Shared<LocalBoxFuture<'static, Result<RunnerFiles, RunnerFailure>>>;

thread_local! {
    /// Outlives the view, so that coming back to Run downloads and compiles nothing.
    static DOWNLOAD: RefCell<Option<Download>> = const { RefCell::new(None) };
    /// After a failure, the cache may hold the broken file.
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

pub async fn load() -> Result<RunnerFiles, RunnerFailure> {
    let download = DOWNLOAD.with_borrow_mut(|slot| {
        slot.get_or_insert_with(|| download().boxed_local().shared()).clone()
    });
    let files = download.await;
    if files.is_err() {
        forget();
    }
    files
}

/// The next [`load`] goes to the host again.
pub fn forget() {
    DOWNLOAD.take();
    HAS_FAILED.set(true);
}

async fn download() -> Result<RunnerFiles, RunnerFailure> {
    let (Ok(glue), Ok(bytes)) = join(fetch("data-script"), fetch("data-module")).await else {
        return Err(RunnerFailure::Download);
    };
    let Ok(module) = JsFuture::from(WebAssembly::compile(&bytes)).await else {
        let has_simd = WebAssembly::validate(&Uint8Array::from(&SIMD_PROBE[..])).unwrap_or(false);
        return Err(if has_simd { RunnerFailure::Download } else { RunnerFailure::NoSimd });
    };
    let options = BlobPropertyBag::new();
    options.set_type("text/javascript");
    let parts = Array::of3(&glue, &"\n".into(), &SCRIPT.into());
    let address = Blob::new_with_str_sequence_and_options(&parts, &options)
        .and_then(|script| Url::create_object_url_with_blob(&script))
        .map_err(|_| RunnerFailure::Refused)?;
    Ok(RunnerFiles { script_address: address.into(), module })
}

async fn fetch(attribute: &str) -> Result<JsValue, JsValue> {
    let address = download::address(attribute).ok_or(JsValue::NULL)?;
    JsFuture::from(download::fetch(&address, HAS_FAILED.get()).await?.array_buffer()?).await
}

/// Dropping it ends the worker and frees its memory, whatever it is doing.
pub struct Worker {
    worker: web_sys::Worker,
    _listeners: [EventListener; 2],
}

impl Worker {
    pub fn start(
        files: &RunnerFiles,
        on_message: Callback<Result<Vec<u8>, RunnerFailure>>,
    ) -> Result<Self, RunnerFailure> {
        // Where a policy forbids workers WebKit throws here, and the others fire `error`.
        let worker =
            web_sys::Worker::new(&files.script_address).map_err(|_| RunnerFailure::Refused)?;
        let on_failure = on_message.clone();
        let on_error = move |event: &Event| {
            // Otherwise it would also count as an error of the page's own.
            event.prevent_default();
            on_failure.emit(Err(failure_of(event)));
        };
        let on_bytes = move |event: &Event| {
            let bytes = property(event, "data").dyn_into::<Uint8Array>();
            on_message.emit(bytes.map(|bytes| bytes.to_vec()).map_err(|_| RunnerFailure::Crashed));
        };
        let listeners = [
            listen(&worker, "message", Box::new(on_bytes)),
            listen(&worker, "error", Box::new(on_error)),
        ];
        let started = Self { worker, _listeners: listeners };
        started.post(&files.module)?;
        Ok(started)
    }

    pub fn post(&self, message: &JsValue) -> Result<(), RunnerFailure> {
        self.worker.post_message(message).map_err(|_| RunnerFailure::Refused)
    }
}

fn failure_of(error: &Event) -> RunnerFailure {
    match property(error, "message").as_string() {
        // A script that never ran has thrown nothing.
        None => RunnerFailure::Refused,
        // The glue was cut short, or the host sent a page in its place.
        Some(message) if message.contains("SyntaxError") => RunnerFailure::Download,
        Some(_) => RunnerFailure::Crashed,
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
