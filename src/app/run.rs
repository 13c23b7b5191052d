//! Run's work: the kernel in the editor, and the user's earlier ones.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::figure::Camera;
use crate::kernel::request::{Change, Contents, Input};
use crate::model::Api;
use crate::model::launch::Unit;
use crate::run::files::{self, DroppedFile};
use crate::run::{AxisTexts, Draft, KernelExample, ShowAction};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunWork {
    pub draft: Draft,
    /// The user's own kernels that an example, a file or a link took the place of. The last is the
    /// latest, and each has the API that it was in.
    pub put_aside: Vec<(Api, Draft)>,
    /// The code that came in a link, which is therefore no secret.
    pub linked_code: Option<Rc<str>>,
    /// Whether anything was changed since that link was opened.
    pub is_edited: bool,
    /// The file in the editor. It may be past the last.
    pub shown_file: usize,
    /// For each picture that is zoomed in, by its name.
    pub cameras: BTreeMap<String, Camera>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RunAction {
    /// The text of the file in the editor.
    Code(Rc<str>),
    Example(KernelExample),
    OpenFiles(Vec<DroppedFile>),
    /// An empty one, to paste into.
    AddFile(String),
    ShowFile(usize),
    CloseFile(usize),
    /// Goes back to the kernel that was put aside last.
    TakeBack,
    Entry(String),
    GroupSize(AxisTexts),
    Dispatch(Unit, AxisTexts),
    Value(String, String),
    Size(String, String),
    Contents(String, Contents),
    Wave(u32),
    /// A repair, or a smaller run.
    Apply(Change),
    Show(ShowAction),
    Frame(String, Option<Camera>),
}

impl RunWork {
    pub fn apply(&mut self, action: RunAction, api: &mut Api) {
        self.is_edited |=
            !matches!(action, RunAction::Show(_) | RunAction::Frame(..) | RunAction::ShowFile(_));
        let code = self.draft.code(*api);
        let stated = &mut self.draft.stated;
        match action {
            RunAction::Code(text) => {
                self.draft.edit(files::with_text(&code, self.shown_file, &text).into(), *api)
            }
            RunAction::Example(example) => {
                let mut draft = Draft::of_example(example);
                draft.stated.shown.has_cost = stated.shown.has_cost;
                self.replace(draft, *api);
            }
            RunAction::OpenFiles(dropped) => self.open_files(&dropped, *api),
            RunAction::AddFile(name) => {
                let code = files::merged(&code, &[(name, String::new())]).unwrap_or_default();
                self.shown_file = files::shown(&code, usize::MAX).0;
                self.draft.edit(code.into(), *api);
            }
            RunAction::ShowFile(file) => self.shown_file = file,
            RunAction::CloseFile(file) => {
                let shown = self.shown_file - usize::from(self.shown_file > file);
                self.rewrite(&files::without(&code, file), *api);
                self.shown_file = shown;
            }
            RunAction::TakeBack => self.take_back(api),
            RunAction::Entry(name) => stated.entry = Some(name),
            RunAction::GroupSize(axes) => stated.group_size = Some(axes),
            RunAction::Dispatch(unit, axes) => stated.dispatch = Some((unit, axes)),
            RunAction::Value(name, text) => stated.set(&Input::Value(name), text, Unit::Groups),
            RunAction::Size(name, text) => stated.set(&Input::Size(name), text, Unit::Groups),
            RunAction::Contents(name, contents) => drop(stated.contents.insert(name, contents)),
            RunAction::Wave(lanes) => stated.wave = Some(lanes),
            RunAction::Apply(change) => self.apply_change(change, *api),
            RunAction::Show(action) => stated.shown.apply(action),
            RunAction::Frame(picture, Some(camera)) => drop(self.cameras.insert(picture, camera)),
            RunAction::Frame(picture, None) => drop(self.cameras.remove(&picture)),
        }
    }

    fn open_files(&mut self, dropped: &[DroppedFile], api: Api) {
        let own = self.draft.own_code.clone().filter(|_| has_text(&self.draft));
        match own.and_then(|code| files::merged(&code, dropped)) {
            Some(code) => self.rewrite(&code, api),
            None => self.replace(Draft::of_code(&files::opened(dropped)), api),
        }
    }

    /// Keeps the inputs. Undo cannot bring back a file that goes, so the old text is put aside.
    fn rewrite(&mut self, code: &str, api: Api) {
        let draft = Draft { stated: self.draft.inputs(), ..Draft::of_code(code) };
        match (&self.draft.own_code, &draft.own_code) {
            (Some(old), Some(new)) if new.starts_with(&**old) => self.draft = draft,
            _ => self.replace(draft, api),
        }
    }

    fn apply_change(&mut self, change: Change, api: Api) {
        let unit = self.draft.request(api).unit;
        if let Some(code) = change.code {
            self.shown_file =
                files::first_changed(&self.draft.code(api), &code).unwrap_or(self.shown_file);
            self.draft.edit(code.into(), api);
        }
        for (input, text) in change.inputs {
            self.draft.stated.set(&input, text, unit);
        }
    }

    /// `api` is that of the draft that goes.
    pub(super) fn replace(&mut self, draft: Draft, api: Api) {
        self.cameras.clear();
        self.shown_file = 0;
        let old = std::mem::replace(&mut self.draft, draft);
        if has_text(&old) && old.own_code != self.draft.own_code {
            self.put_aside.retain(|(_, kept)| kept.own_code != old.own_code);
            self.put_aside.push((api, old));
        }
    }

    /// The kernel on screen goes to the far end, so that repeating this visits them all.
    fn take_back(&mut self, api: &mut Api) {
        let Some((its_api, draft)) = self.put_aside.pop() else { return };
        self.cameras.clear();
        self.shown_file = 0;
        let old = std::mem::replace(&mut self.draft, draft);
        if has_text(&old) {
            self.put_aside.insert(0, (*api, old));
        }
        *api = its_api;
    }
}

fn has_text(draft: &Draft) -> bool {
    draft.own_code.as_ref().is_some_and(|code| !code.trim().is_empty())
}
