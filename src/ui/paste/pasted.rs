//! The code that the user has given, and the box that takes it.

use std::collections::BTreeMap;

use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};
use yew::prelude::*;

use crate::paste::{PastedFile, PastedFiles};
use crate::text::{Message, files, paste as text};
use crate::ui::page::Page;
use crate::ui::widgets::{file_tabs, input_problem};

/// It outlives its dialog, and never enters the state that links are written from.
#[derive(Clone, Default, PartialEq)]
pub struct Pasted {
    pub(super) files: PastedFiles,
    /// What is typed for the code's own names, and for the questions about a launch.
    pub(super) values: BTreeMap<String, String>,
    pub(super) replies: BTreeMap<String, String>,
    /// The lines of the launch and the kernel that the user has picked.
    pub(super) launch: Option<u32>,
    pub(super) kernel: Option<u32>,
    /// Why the last file or paste was not taken.
    problem: Option<Message>,
}

impl Pasted {
    pub fn with(&self, new: Vec<PastedFile>) -> Self {
        match self.files.with(new) {
            Some(files) => Self { files, problem: None, ..self.clone() },
            None => self.refusing(files::too_large()),
        }
    }

    pub fn refusing(&self, problem: Message) -> Self {
        Self { problem: Some(problem), ..self.clone() }
    }

    /// A callback that makes a change to it.
    pub(super) fn on<T: 'static>(
        &self,
        on_edit: &Callback<Self>,
        change: impl Fn(&mut Self, T) + 'static,
    ) -> Callback<T> {
        let before = Self { problem: None, ..self.clone() };
        on_edit.reform(move |input| {
            let mut pasted = before.clone();
            change(&mut pasted, input);
            pasted
        })
    }
}

pub fn input(page: &Page, pasted: &Pasted, on_edit: &Callback<Pasted>) -> Html {
    let PastedFiles { all, shown } = &pasted.files;
    let oninput = pasted.on(on_edit, |pasted, event: InputEvent| {
        pasted.files.edit(&event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    let before = pasted.clone();
    let onpaste = on_edit.filter_reform(move |event: Event| {
        let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
        let file = Some(PastedFile::new("", &clipboard.get_data("text").ok()?))
            .filter(|file| file.is_held)?;
        event.prevent_default();
        Some(before.with(vec![file]))
    });
    let on_show = pasted.on(on_edit, |pasted, position| pasted.files.shown = position);
    let on_close = pasted.on(on_edit, |pasted, position| pasted.files.remove(position));
    let on_add = pasted.on(on_edit, |pasted, _| *pasted = pasted.with(vec![PastedFile::default()]));
    let short = all.iter().enumerate().filter(|(_, file)| !file.is_held);
    let tabs: Vec<(usize, &str)> = short.map(|(position, file)| (position, &*file.name)).collect();
    html! {
        <>
            for (position, file) in all.iter().enumerate().filter(|(_, file)| file.is_held) {
                <div class="row hint" data-testid="paste-held">
                    { page.paragraph("", text::held(files::name(position, &file.name), file.text.lines().count())) }
                    { page.button("quiet", text::REMOVE, on_close.reform(move |_| position)) }
                </div>
            }
            <div class="row file-row">
                if !pasted.files.is_blank() {
                    { file_tabs(page, tabs, *shown, on_show, Some(on_close)) }
                }
                if !all[*shown].text.is_empty() {
                    { page.tested_button("quiet", Some("add-file"), text::ANOTHER_FILE, on_add) }
                }
            </div>
            <textarea data-testid="paste-input" aria-label={page.plain(text::TITLE)} autofocus=true rows="7" wrap="off" spellcheck="false" autocapitalize="off"
                value={AttrValue::from(all[*shown].text.clone())} {oninput} onpaste={move |event| { onpaste.emit(event); }} />
            if let Some(problem) = pasted.problem.as_ref() {
                { input_problem(page.locale, problem) }
            }
        </>
    }
}
