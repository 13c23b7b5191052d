//! The code that the user has given, and the box that takes it.

use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};
use yew::prelude::*;

use crate::paste::{MAX_BYTES, Refusal};
use crate::text::{Message, paste as text};
use crate::ui::page::Page;
use crate::ui::widgets::input_problem;

/// A browser lays out all of a textarea at once, which takes a second for a megabyte.
const MAX_SHOWN_BYTES: usize = 32_000;

/// It outlives its dialog, and never enters the state that links are written from.
#[derive(Clone, Default, PartialEq)]
pub struct Pasted {
    /// Too long for the box. It is read first, so that its line numbers are true.
    held: AttrValue,
    shown: AttrValue,
    /// Why the last file or paste was not taken.
    problem: Option<Message>,
}

impl Pasted {
    pub fn of_file(text: String) -> Self {
        if text.len() > MAX_SHOWN_BYTES {
            Self::default().holding(&text)
        } else {
            Self { shown: text.into(), ..Self::default() }
        }
    }

    pub fn refusing(&self, problem: Message) -> Self {
        Self { problem: Some(problem), ..self.clone() }
    }

    fn holding(&self, text: &str) -> Self {
        if self.held.len() + text.len() > MAX_BYTES {
            return self.refusing(text::refusal(Refusal::TooLarge));
        }
        Self { held: join(&self.held, text).into(), shown: self.shown.clone(), problem: None }
    }

    pub fn text(&self) -> String {
        join(&self.held, &self.shown)
    }

    pub fn is_blank(&self) -> bool {
        self.held.is_empty() && self.shown.trim().is_empty()
    }
}

fn join(first: &str, second: &str) -> String {
    [first, second].join(if first.is_empty() || second.is_empty() { "" } else { "\n" })
}

pub fn input(page: &Page, pasted: &Pasted, on_edit: &Callback<Pasted>) -> Html {
    let held = pasted.held.clone();
    let oninput = on_edit.reform(move |event: InputEvent| Pasted {
        held: held.clone(),
        shown: event.target_unchecked_into::<HtmlTextAreaElement>().value().into(),
        problem: None,
    });
    let before = pasted.clone();
    let onpaste = on_edit.filter_reform(move |event: Event| {
        let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
        let text = clipboard.get_data("text").ok().filter(|text| text.len() > MAX_SHOWN_BYTES)?;
        event.prevent_default();
        Some(before.holding(&text))
    });
    let shown = pasted.shown.clone();
    let remove = on_edit.reform(move |_| Pasted { shown: shown.clone(), ..Pasted::default() });
    html! {
        <>
            if !pasted.held.is_empty() {
                <div class="row hint" data-testid="paste-held">
                    { page.paragraph("", text::held(pasted.held.lines().count())) }
                    { page.button("quiet", text::REMOVE, remove) }
                </div>
            }
            <textarea data-testid="paste-input" aria-label={page.plain(text::TITLE)} rows="9" wrap="off" spellcheck="false" autocapitalize="off" value={pasted.shown.clone()} {oninput} onpaste={move |event| { onpaste.emit(event); }} />
            if let Some(problem) = pasted.problem.as_ref() {
                { input_problem(page.locale, problem) }
            }
        </>
    }
}
