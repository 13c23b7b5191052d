//! Files dropped on the page.

use gloo::events::EventListener;
use gloo::file::FileList;
use gloo::file::futures::read_as_text;
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, Event};
use yew::Callback;

use super::listen;
use crate::kernel::files::MOST_FILES;
use crate::kernel::limits::Limit;
use crate::run::files::DroppedFile;

#[derive(Clone, Copy)]
pub enum DropError {
    TooLarge,
    Unreadable,
}

pub fn on_drop(callback: Callback<Result<Vec<DroppedFile>, DropError>>) -> [EventListener; 2] {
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

async fn read(files: FileList) -> Result<Vec<DroppedFile>, DropError> {
    if files.iter().map(|file| file.size()).sum::<u64>() > Limit::CodeSize.most()
        || files.len() > MOST_FILES
    {
        return Err(DropError::TooLarge);
    }
    let mut texts = Vec::new();
    for file in files.iter() {
        texts.push((file.name(), read_as_text(file).await.map_err(|_| DropError::Unreadable)?));
    }
    Ok(texts)
}
