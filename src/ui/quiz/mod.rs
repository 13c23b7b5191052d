//! Quiz: one question at a time, then the score.

mod feedback;
mod question;
mod summary;

use strum::VariantArray;
use yew::prelude::*;

use super::browser;
use super::page::Page;
use super::share::exhibits;
use super::widgets::{checkbox, labelled, select};
use crate::app::Action;
use crate::app::quiz::QuizAction;
use crate::quiz::{Level, QuestionKind, Session, Settings};
use crate::text::quiz as text;

pub fn view(page: &Page) -> Html {
    let quiz = &page.state.quiz;
    let is_adjustable =
        quiz.settings.length.is_none() && !page.state.is_locked && !page.state.is_embedded;
    html! { <>{ session(page, &quiz.session) }{ is_adjustable.then(|| options(page)) }</> }
}

pub fn session(page: &Page, session: &Session) -> Html {
    exhibits::of_quiz(page, session.round().cloned());
    let body = match (session.question(), session.round()) {
        (Some(_), _) => html! { <question::Ask ..page.clone() /> },
        (None, Some(_)) => summary::summary(page, session),
        (None, None) => {
            html! { <>{ page.paragraph("card pad", text::NO_QUESTIONS) }{ restart_button(page) }</> }
        }
    };
    html! { <div class="session">{ body }</div> }
}

/// The seed is drawn at the click, so each one gives new questions.
fn start<T: 'static>(page: &Page, settings: impl Fn(T) -> Settings + 'static) -> Callback<T> {
    page.dispatch.reform(move |input| {
        Action::Quiz(QuizAction::Start { settings: settings(input), seed: browser::seed() })
    })
}

fn restart_button(page: &Page) -> Html {
    let settings = page.state.quiz.settings.clone();
    page.tested_button(
        "primary wide",
        Some("next"),
        text::NEW_QUIZ,
        start(page, move |_| settings.clone()),
    )
}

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
        let is_kept = |other: &QuestionKind| settings.kinds.contains(other) != (*other == kind);
        let kinds: Vec<QuestionKind> =
            QuestionKind::VARIANTS.iter().copied().filter(is_kept).collect();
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

fn options(page: &Page) -> Html {
    page.details(
        "card pad options",
        text::OPTIONS,
        settings_form(page, &page.state.quiz.settings, &start(page, |settings| settings)),
    )
}
