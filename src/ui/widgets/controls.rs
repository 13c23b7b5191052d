//! Buttons, labels and other controls that keep no state.

use yew::prelude::*;

use crate::text::{Locale, Message, shell};
use crate::ui::page::Page;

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
