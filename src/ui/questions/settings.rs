//! The form for what a random quiz asks.

use strum::VariantArray;
use yew::prelude::*;

use crate::quiz::{Level, QuestionKind, Settings};
use crate::text::quiz as text;
use crate::ui::page::Page;
use crate::ui::widgets::{checkbox, labelled, select};

/// A level menu and a box for each kind. The last kind cannot be unticked.
pub fn settings_form(page: &Page, settings: &Settings, on_change: &Callback<Settings>) -> Html {
    let levels = Level::VARIANTS
        .iter()
        .map(|&level| (level.into(), page.plain(text::level(level))))
        .collect();
    let current = settings.clone();
    let choose = on_change
        .reform(move |at: usize| Settings { level: Level::VARIANTS[at], ..current.clone() });
    let tick = |kind: QuestionKind| {
        let mut kinds = QuestionKind::VARIANTS.to_vec();
        if settings.kinds.contains(&kind) {
            kinds.retain(|other| settings.kinds.contains(other) && *other != kind);
        } else {
            kinds.retain(|other| settings.kinds.contains(other) || *other == kind);
        }
        let toggled = if kinds.is_empty() {
            settings.clone()
        } else {
            Settings { kinds, ..settings.clone() }
        };
        checkbox(
            page.say(text::kind(kind)),
            settings.kinds.contains(&kind),
            on_change.reform(move |_| toggled.clone()),
        )
    };
    html! {
        <div class="stack">
            { labelled(page.say(text::LEVEL), select(page.plain(text::LEVEL), levels, Some(settings.level as usize), choose)) }
            <div class="kinds" role="group" aria-label={page.plain(text::KINDS)}>{ for QuestionKind::VARIANTS.iter().copied().map(tick) }</div>
        </div>
    }
}
