//! The reader's own language and theme.

use gloo::events::EventListener;
use gloo::utils::{document, document_element, window};
use strum::VariantArray;
use web_sys::MediaQueryList;
use yew::Callback;

use super::{listen, property};
use crate::app::Language;
use crate::figure::{Colour, Theme};

/// The first of the reader's languages that we have.
pub fn language() -> Language {
    let known = |tag: String| tag.split('-').next()?.parse().ok();
    window()
        .navigator()
        .languages()
        .iter()
        .find_map(|tag| known(tag.as_string()?))
        .unwrap_or_default()
}

fn dark_query() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok().flatten()
}

pub fn theme() -> Theme {
    if dark_query().is_some_and(|query| query.matches()) { Theme::Dark } else { Theme::Light }
}

pub fn on_change(callback: Callback<()>) -> Option<EventListener> {
    Some(listen(&dark_query()?.into(), "change", Box::new(move |_| callback.emit(()))))
}

/// Calls back with whether the page is being printed.
pub fn on_print(callback: &Callback<bool>) -> Vec<EventListener> {
    let mut listeners = Vec::new();
    for (name, is_printing) in [("beforeprint", true), ("afterprint", false)] {
        let callback = callback.clone();
        listeners.push(listen(&window(), name, Box::new(move |_| callback.emit(is_printing))));
    }
    if let Ok(Some(query)) = window().match_media("print") {
        let callback = callback.clone();
        let on_change =
            move |event: &web_sys::Event| callback.emit(property(event, "matches").is_truthy());
        listeners.push(listen(&query, "change", Box::new(on_change)));
    }
    listeners
}

pub fn apply(language: Language, theme: Theme, title: &str) {
    let mut style = format!("color-scheme:{}", <&str>::from(theme));
    for colour in Colour::VARIANTS {
        style += &format!(";{}:{}", <&str>::from(colour), colour.hex(theme));
    }
    for (name, value) in
        [("lang", language.into()), ("data-theme", theme.into()), ("style", style.as_str())]
    {
        // It fails only for a malformed name.
        let _ = document_element().set_attribute(name, value);
    }
    document().set_title(title);
}
