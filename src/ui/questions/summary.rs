//! The score, what is solid and what to revisit.

use yew::prelude::*;

use crate::app::{Action, View, link};
use crate::lesson::LessonStep;
use crate::quiz::{Progress, Question, QuestionKind, Session, SessionAction};
use crate::text::{Message, quiz as text, shell};
use crate::ui::browser::{self, history, storage};
use crate::ui::page::Page;
use crate::ui::widgets::Copyable;
use crate::ui::widgets::ResetButton;

pub fn summary(page: &Page, session: &Session) -> Html {
    let state = &page.state;
    let attempt = &session.attempt;
    let score = text::score(session.score(), attempt.results.len(), attempt.is_retry);
    let is_set = state.view == View::Quiz && state.quiz.is_set();
    // A set, an embed and the lesson stand by themselves, so they sum up these answers alone.
    let shows_record = state.view == View::Quiz && !is_set && !state.is_embedded;
    let answers: Vec<(Question, bool)> =
        session.questions(state.api).into_iter().zip(attempt.results.clone()).collect();
    let progress = if shows_record { state.quiz.progress.clone() } else { progress_of(&answers) };
    let list = |title: Message, is_due: bool| {
        let kinds = progress.kinds(is_due);
        html! {
            if !kinds.is_empty() {
                <h3 class={if is_due { "wrong" } else { "right" }}>{ page.say(title) }</h3>
                <ul>{ for kinds.into_iter().map(|kind| entry(page, &answers, kind, is_due)) }</ul>
                if is_due && shows_record {
                    { page.paragraph("muted", text::COMES_BACK) }
                }
            }
        }
    };
    let to_copy = || {
        let address = history::page().with_fragment(&link::write(state));
        page.plain(text::score_to_copy(score.clone(), state.quiz.settings.level, address))
    };
    html! {
        <>
            <section class="card pad summary">
                <h2 tabindex="-1" data-testid="score">{ page.say(score.clone()) }</h2>
                { list(text::REVISIT, true) }
                { list(text::SOLID, false) }
                if is_set {
                    <Copyable locale={page.locale} label={shell::SHARE} text={to_copy()} test_id="score-text" />
                }
                if shows_record {
                    if !storage::holds(&progress) {
                        { page.paragraph("muted", text::NOT_SAVED) }
                    }
                    <ResetButton page={page.clone()} label={text::RESET} question={text::RESET_TITLE} detail={text::RESET_DETAIL} on_confirm={page.dispatch.reform(|()| Action::ResetProgress)} />
                }
            </section>
            { onward(page) }
        </>
    }
}

/// A kind is due if any of its questions was missed.
fn progress_of(answers: &[(Question, bool)]) -> Progress {
    let mut progress = Progress::default();
    // A kind's last answer decides, so the misses go last.
    let (hits, misses): (Vec<_>, Vec<_>) = answers.iter().partition(|(_, is_right)| *is_right);
    for (question, is_right) in hits.into_iter().chain(misses) {
        progress.record(question.kind, is_right);
    }
    progress
}

/// Fixed questions can be tried again. Those of a post or the lesson lead to no others.
pub fn onward(page: &Page) -> Html {
    let state = &page.state;
    let Some(session) = state.session() else { return Html::default() };
    let is_fixed = (state.view == View::Learn || state.quiz.is_exact) && session.length() > 0;
    let offers_others = state.view == View::Quiz && !(is_fixed && state.is_embedded);
    let retry = page.on_click(Action::Answer(SessionAction::Retry));
    let settings = state.quiz.settings.clone();
    let restart = page
        .dispatch
        .reform(move |_| Action::StartQuiz { settings: settings.clone(), seed: browser::seed() });
    html! {
        <>
            if offers_others {
                { page.tested_button("primary wide", Some("next"), text::NEW_QUIZ, restart) }
            }
            if is_fixed && (session.score() < session.length() || state.is_embedded) {
                { page.tested_button(if offers_others { "wide" } else { "primary wide" }, Some("retry"), text::RETRY, retry) }
            }
        </>
    }
}

fn entry(page: &Page, answers: &[(Question, bool)], kind: QuestionKind, is_due: bool) -> Html {
    let missed = answers.iter().find(|(question, is_right)| question.kind == kind && !is_right);
    html! {
        <li>
            <span>{ page.say(text::kind(kind)) }</span>
            // An embed has no tabs to come back by.
            if is_due && !page.state.is_embedded {
                { page.button("link", text::TO_LESSON, page.on_click(Action::Lesson(LessonStep::teaching(kind)))) }
                if let Some((question, _)) = missed {
                    { page.button("link", text::TO_EXPLORE, page.on_click(Action::Explore(question.launch(), question.thread().global))) }
                }
            }
        </li>
    }
}
