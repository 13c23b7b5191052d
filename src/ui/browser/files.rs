//! Files dropped on the page.

use gloo::events::EventListener;
use gloo::file::FileList;
use gloo::file::futures::read_as_text;
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, Event};
use yew::Callback;

use super::listen;
use crate::paste::MAX_BYTES;

#[derive(Clone, Copy)]
pub enum DropError {
    TooLarge,
    Unreadable,
}

/// Several files are joined, so that a shader and its host code can be dropped together.
pub fn on_drop(callback: Callback<Result<String, DropError>>) -> [EventListener; 2] {
    let dropped = move |event: &Event| {
        let Some(files) = claim(event) else { return };
        let callback = callback.clone();
        wasm_bindgen_futures::spawn_local(async move { callback.emit(read(files).await) });
    };
    [
        listen(&window(), "dragover", Box::new(|event| drop(claim(event)))),
        listen(&window(), "drop", Box::new(dropped)),
    ]
}

/// Keeps the browser from opening dragged files. Dragged text is left to the fields.
fn claim(event: &Event) -> Option<FileList> {
    let transfer = event
        .unchecked_ref::<DragEvent>()
        .data_transfer()
        .filter(|transfer| transfer.types().includes(&"Files".into(), 0))?;
    event.prevent_default();
    transfer.files().map(FileList::from)
}

async fn read(files: FileList) -> Result<String, DropError> {
    if files.iter().map(|file| file.size()).sum::<u64>() > MAX_BYTES as u64 {
        return Err(DropError::TooLarge);
    }
    let mut texts = Vec::new();
    for file in files.iter() {
        texts.push(read_as_text(file).await.map_err(|_| DropError::Unreadable)?);
    }
    Ok(texts.join("\n"))
}
