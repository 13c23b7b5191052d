//! Small pieces that several views use.

mod axes_field;
mod copy;
mod dialog;
mod select;

pub use axes_field::AxesField;
pub use copy::Copyable;
pub use dialog::Dialog;
pub use select::select;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::browser::property;
use super::page::Page;
use crate::model::IdKind;
use crate::model::working::Working;
use crate::text::{Locale, Message, Style, StyledText, shell};

/// Code this short fits a phone's line, so a tuple need not break at its commas.
const LONGEST_UNBROKEN: usize = 26;

pub fn id_class(kind: IdKind) -> &'static str {
    ["id-group", "id-local", "id-global", "id-index"][kind as usize]
}

fn span(StyledText { text, style, is_bold }: StyledText, test_id: Option<&'static str>) -> Html {
    let whole = (text.len() <= LONGEST_UNBROKEN && text.trim() == text).then_some("whole");
    let inner = match style {
        Style::Plain => Html::from(text),
        Style::Code => html! { <code class={whole}>{ text }</code> },
        Style::Id(kind) => html! { <code class={classes!(id_class(kind), whole)}>{ text }</code> },
    };
    if is_bold {
        html! { <b data-testid={test_id}>{ inner }</b> }
    } else {
        inner
    }
}

pub fn spans(spans: Vec<StyledText>) -> Html {
    spans.into_iter().map(|each| span(each, None)).collect()
}

/// The bold span is a value that tests read.
pub fn spans_with_value(spans: Vec<StyledText>, test_id: &'static str) -> Html {
    spans.into_iter().map(|each| span(each, Some(test_id))).collect()
}

pub fn working(locale: Locale, working: &Working) -> Html {
    html! {
        <div class="working">
            for line in &working.lines {
                <div>{ spans(line.iter().map(|term| locale.term(term)).collect()) }</div>
            }
        </div>
    }
}

pub fn icon_button(
    label: String,
    icon: &'static str,
    is_enabled: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    // Not `disabled`, which would drop the keyboard's focus at the end of a run of presses.
    html! {
        <button type="button" class="icon" aria-label={label.clone()} title={label} aria-disabled={(!is_enabled).then_some("true")} {onclick}>{ icon }</button>
    }
}

pub fn toggle(label: Html, is_pressed: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" aria-pressed={is_pressed.to_string()} {onclick}>{ label }</button> }
}

pub fn checkbox(label: Html, checked: bool, on_change: Callback<bool>) -> Html {
    html! { <label class="tick"><input type="checkbox" {checked} onchange={on_change.reform(move |_| !checked)} /><span>{ label }</span></label> }
}

pub fn labelled(label: Html, control: Html) -> Html {
    html! { <label class="field"><span>{ label }</span>{ control }</label> }
}

pub fn progress(page: &Page, percent: u64) -> Html {
    html! { <progress max="100" value={percent.to_string()} aria-label={page.plain(shell::PROGRESS)} /> }
}

pub fn input_problem(locale: Locale, message: &Message) -> Html {
    html! { <p class="problem" role="alert" data-testid="input-problem">{ locale.html(message) }</p> }
}

/// Names and exact values, each with its test id.
pub fn facts(page: &Page, rows: Vec<(Message, &'static str, String)>) -> Html {
    html! {
        <dl class="facts">
            for (name, test_id, value) in rows {
                <div><dt>{ page.say(name) }</dt><dd data-testid={test_id}>{ value }</dd></div>
            }
        </dl>
    }
}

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
    pub class: &'static str,
    pub test_id: Option<String>,
    pub is_invalid: bool,
    pub is_read_only: bool,
    /// Makes it as wide as its text.
    pub is_snug: bool,
    pub node: NodeRef,
}

impl TextInput {
    /// Asks for the full keyboard, since the numeric ones on phones have no comma.
    pub fn html(self, on_edit: Callback<(Edit, String)>) -> Html {
        let report = move |event: &Event, edit: Option<Edit>| {
            if let Some(edit) = edit {
                on_edit.emit((edit, event.target_unchecked_into::<HtmlInputElement>().value()));
            }
        };
        let on_key = report.clone();
        let on_blur = report.clone();
        let onblur = move |event: FocusEvent| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            let on_blur = on_blur.clone();
            // Chromium also blurs a field as it is removed, when its text belongs to the past.
            wasm_bindgen_futures::spawn_local(async move {
                on_blur(&event, input.is_connected().then_some(Edit::Left));
            });
        };
        let oninput = move |event: InputEvent| {
            let is_pasted = property(&event, "inputType") == "insertFromPaste";
            report(&event, Some(if is_pasted { Edit::Pasted } else { Edit::Typed }));
        };
        let onkeydown = move |event: KeyboardEvent| {
            // An input method uses Enter to end a syllable.
            let is_enter = property(&event, "key") == "Enter" && !event.is_composing();
            if is_enter {
                event.prevent_default();
            }
            on_key(&event, is_enter.then_some(Edit::Entered));
        };
        let style = self.is_snug.then(|| format!("--characters:{}", self.value.chars().count()));
        html! {
            <input type="text" ref={self.node} class={self.class} value={self.value} aria-label={self.label} placeholder={self.placeholder} data-testid={self.test_id}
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
