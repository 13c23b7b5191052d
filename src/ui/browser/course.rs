//! Downloads an exercise's file when it is first wanted.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use wasm_bindgen_futures::JsFuture;

use super::download;
use crate::course::Exercise;
use crate::course::lesson::Lesson;
use crate::model::Api;

thread_local! {
    static FILES: RefCell<BTreeMap<&'static str, Rc<str>>> = RefCell::default();
}

pub fn known(exercise: Exercise) -> Option<Rc<str>> {
    FILES.with_borrow(|files| files.get(exercise.name()).cloned())
}

/// After a failure, the cache may hold the broken file, and `is_retry` goes past it.
pub async fn load(exercise: Exercise, is_retry: bool) {
    if known(exercise).is_none()
        && let Some(file) = fetch(exercise.name(), is_retry).await
        && Lesson::read(&file, Api::OpenCl).is_some()
    {
        FILES.with_borrow_mut(|files| files.insert(exercise.name(), file.into()));
    }
}

/// The single file carries each exercise in an attribute of its own.
async fn fetch(name: &str, is_retry: bool) -> Option<String> {
    let in_folder = || Some(format!("{}/{name}.txt", download::address("data-course")?));
    let address = download::address(&format!("data-course-{name}")).or_else(in_folder)?;
    let response = download::fetch(&address, is_retry).await.ok()?;
    JsFuture::from(response.text().ok()?).await.ok()?.as_string()
}
