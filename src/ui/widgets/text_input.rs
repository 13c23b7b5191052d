//! A text field that says how each change came about.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::ui::browser::{mouse, property};

/// What happened in a text field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    Typed,
    Pasted,
    Entered,
    Left,
}

#[derive(Default)]
pub struct TextInput {
    pub value: String,
    /// For a field with no `<label>` around it.
    pub label: Option<String>,
    pub placeholder: Option<String>,

    pub test_id: Option<String>,
    /// Tells apart several fields with one test id.
    pub name: Option<String>,
    pub is_invalid: bool,
    pub is_read_only: bool,
    /// Makes it as wide as its text.
    pub is_snug: bool,
}

impl TextInput {
    /// Asks for the full keyboard, since the numeric ones on phones have no comma.
    pub fn html(self, on_edit: Callback<(Edit, String)>) -> Html {
        let oninput = on_edit.reform(|event: InputEvent| {
            let is_pasted = property(&event, "inputType") == "insertFromPaste";
            (if is_pasted { Edit::Pasted } else { Edit::Typed }, input_of(&event).value())
        });
        let on_enter = on_edit.clone();
        let onkeydown = move |event: KeyboardEvent| {
            // An input method uses Enter to end a syllable.
            if property(&event, "key") == "Enter" && !event.is_composing() {
                event.prevent_default();
                on_enter.emit((Edit::Entered, input_of(&event).value()));
            }
        };
        let onblur = move |event: FocusEvent| report_leaving(input_of(&event), on_edit.clone());
        let style = self.is_snug.then(|| format!("--characters:{}", self.value.chars().count()));
        html! {
            <input type="text" value={self.value} aria-label={self.label} placeholder={self.placeholder} data-testid={self.test_id} data-name={self.name}
                aria-invalid={self.is_invalid.then_some("true")} readonly={self.is_read_only} {style}
                autocomplete="off" autocapitalize="off" spellcheck="false"
                {oninput} {onkeydown} {onblur} />
        }
    }

    /// For a field whose text is its state.
    pub fn bound(self, on_text: Callback<String>) -> Html {
        self.html(Callback::from(move |(edit, text)| {
            if matches!(edit, Edit::Typed | Edit::Pasted) {
                on_text.emit(text);
            }
        }))
    }
}

fn input_of(event: &Event) -> HtmlInputElement {
    event.target_unchecked_into()
}

fn report_leaving(input: HtmlInputElement, on_edit: Callback<(Edit, String)>) {
    let report = move || {
        // Chromium also blurs a field as it is removed, when its text belongs to the past.
        if input.is_connected() {
            on_edit.emit((Edit::Left, input.value()));
        }
    };
    wasm_bindgen_futures::spawn_local(async move { mouse::when_released(Box::new(report)) });
}
