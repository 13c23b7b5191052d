//! The question in hand: its givens, the answer field and the hints.

use yew::prelude::*;

use super::feedback;
use crate::app::Action;
use crate::model::PerAxis;
use crate::model::format::joined;
use crate::pictures;
use crate::quiz::{Question, QuestionKind, Round, Session, SessionAction};
use crate::text::quiz as text;
use crate::ui::figure::Figure;
use crate::ui::markup;
use crate::ui::page::Page;
use crate::ui::widgets::{Edit, TextInput};

pub fn ask(page: &Page, session: &Session, question: &Question, round: &Round) -> Html {
    let attempt = &session.attempt;
    let is_marked = session.is_marked();
    let act = |action: SessionAction| page.on_click(Action::Answer(action));
    let on_edit = {
        let dispatch = page.dispatch.clone();
        Callback::from(move |(edit, typed)| match edit {
            Edit::Typed | Edit::Pasted => dispatch.emit(Action::Answer(SessionAction::Type(typed))),
            Edit::Entered => dispatch.emit(Action::Answer(if is_marked {
                SessionAction::Next
            } else {
                SessionAction::Submit
            })),
            Edit::Left => {}
        })
    };
    let input = TextInput {
        value: attempt.draft.clone(),
        label: Some(page.plain(text::ANSWER)),
        placeholder: Some(page.plain(text::form(question))),
        test_id: Some("answer".to_owned()),
        is_invalid: attempt.results.get(attempt.position) == Some(&false),
        is_read_only: is_marked,

        ..TextInput::default()
    };
    let is_last = attempt.position + 1 == session.length();
    html! {
        <>
            { tally(page, session) }
            <div class="card pad given" data-testid="given">
                for line in text::givens(question, round, page.state.api) {
                    <div>{ page.say(line) }{ "\n" }</div>
                }
            </div>
            <h2 data-testid="question" data-kind={<&str>::from(question.kind)} aria-live="polite">{ page.say(text::prompt(question.kind, page.state.api)) }</h2>
            <div class="row answer">
                { input.html(on_edit) }
                <button type="button" class={(!is_marked).then_some("primary")} data-testid="submit" disabled={is_marked} onclick={act(SessionAction::Submit)}>{ page.say(text::SUBMIT) }</button>
                if !is_marked && attempt.hints < question.hints() {
                    { page.tested_button("", Some("hint"), text::HINT, act(SessionAction::Hint)) }
                }
            </div>
            <div class="stack" role="status">
                { hints(page, question, if is_marked { 0 } else { attempt.hints }) }
                if let Some(outcome) = session.feedback(question) {
                    { feedback::card(page, question, &outcome) }
                }
            </div>
            if question.kind == QuestionKind::FindThread && !is_marked {
                { picker(page, question, &attempt.draft) }
            } else if page.state.is_embedded && !is_marked {
                { page.paragraph("muted awaiting", text::AWAITING) }
            }
            if is_marked {
                <button type="button" class="primary wide next" data-testid="next" onclick={act(SessionAction::Next)}>
                    { page.say(if is_last { text::SEE_SCORE } else { text::NEXT }) }
                </button>
            }
        </>
    }
}

/// For a question that is answered by pointing.
fn picker(page: &Page, question: &Question, draft: &str) -> Html {
    let (picture, automatic) = pictures::quiz::picker(question, draft);
    let axes = question.axes();
    let point = move |place: PerAxis| {
        Action::Answer(SessionAction::Type(joined(&place.leading(axes), ", ")))
    };
    html! {
        <Figure page={page.clone()} {picture} {automatic} description={text::BLANK_GRID} on_pick={page.dispatch.reform(point)}
            on_confirm={page.dispatch.reform(|()| Action::Answer(SessionAction::Submit))}>
            if pictures::quiz::needs_rulers(&question.launch()) {
                <span class="muted">{ page.say(text::USE_RULERS) }</span>
            }
        </Figure>
    }
}

fn tally(page: &Page, session: &Session) -> Html {
    let total = session.length();
    let mark = |at: usize| match session.attempt.results.get(at) {
        Some(true) => html! { <span class="right">{ "✓" }</span> },
        Some(false) => html! { <span class="wrong">{ "✕" }</span> },
        None => html! { <span>{ "○" }</span> },
    };
    html! {
        <p class="row muted">
            { page.say(text::position(session.attempt.position + 1, total)) }
            <span class="tally" aria-hidden="true">{ for (0..total).map(mark) }</span>
        </p>
    }
}

fn hints(page: &Page, question: &Question, shown: usize) -> Html {
    let step = question.opening_step().map(|step| markup::working(page.locale, &step));
    let all = text::hints(question).into_iter().map(|hint| page.say(hint)).chain(step);
    all.take(shown).map(|hint| html! { <div class="hint">{ hint }</div> }).collect()
}
