//! Run's keys.

use std::collections::BTreeMap;

use super::pairs::{LinkReader, LinkWriter};
use crate::app::run::RunWork;
use crate::app::stage::Framing;
use crate::figure::Camera;
use crate::model::Api;
use crate::run::{Draft, RunInputs};

/// Before encoding.
pub const MOST_CODE_BYTES: usize = 64 << 10;

/// A link with neither `code` nor `example` leaves the user's text in the editor. The address bar
/// holds just such a link while they work, and they may edit it.
pub fn open(work: &mut RunWork, link: &mut LinkReader, api_before: Api) {
    let code = link.text("code").map(Draft::of_code);
    let is_too_long = link.text("code").is_some_and(|code| code.len() > MOST_CODE_BYTES);
    if is_too_long {
        link.reject("code");
    }
    let code = if is_too_long { None } else { code };
    work.linked_code = code.as_ref().and_then(|draft| draft.own_code.clone());
    work.is_edited = false;

    let named = code.or_else(|| link.parsed("example").map(Draft::of_example));
    let own = work.draft.own_code.as_deref().map(Draft::of_code);
    let draft = Draft { stated: read_inputs(link), ..named.or(own).unwrap_or_default() };
    work.replace(draft, api_before);
    work.cameras = read_cameras(link);
}

pub fn read_cameras(link: &mut LinkReader) -> BTreeMap<String, Camera> {
    let mut cameras = BTreeMap::new();
    for key in link.keys() {
        if let Some(picture) = key.strip_prefix("camera.")
            && let Some(Framing::Chosen(camera)) = link.framing(&key)
        {
            cameras.insert(picture.to_owned(), camera);
        }
    }
    cameras
}

pub fn write_cameras(link: &mut LinkWriter, cameras: &BTreeMap<String, Camera>) {
    for (picture, &camera) in cameras {
        link.framing(&format!("camera.{picture}"), Framing::Chosen(camera));
    }
}

pub fn read_inputs(link: &mut LinkReader) -> RunInputs {
    let mut inputs = RunInputs::default();
    for key in link.keys() {
        // As in the other views, `threads` outranks `dispatch`.
        let is_outranked = key == "dispatch" && link.has_any(&["threads"]);
        if !is_outranked && !inputs.read_pair(&key, link.text(&key).unwrap_or_default().trim()) {
            link.reject(&key);
        }
    }
    inputs
}

pub fn write_inputs(link: &mut LinkWriter, inputs: &RunInputs) {
    for (key, value) in inputs.pairs() {
        link.any_pair(&key, &value);
    }
}

/// Everything but the user's own code.
pub fn write(link: &mut LinkWriter, RunWork { draft, cameras, .. }: &RunWork) {
    if draft.own_code.is_none() {
        link.name("example", draft.example);
        write_inputs(link, &draft.stated);
    } else {
        write_inputs(link, &draft.inputs());
    }
    write_cameras(link, cameras);
}
