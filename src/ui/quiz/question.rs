//! The question in hand: its givens, the answer field and the hints.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::feedback;
use crate::app::Action;
use crate::quiz::{self, Question, Session};
use crate::text::quiz as text;
use crate::ui::page::Page;
use crate::ui::widgets::{self, Edit, TextInput};

#[component]
pub fn Ask(page: &Page) -> Html {
    let field = use_node_ref();
    let next = use_node_ref();
    let session = page.state.session();
    let (position, is_marked) =
        session.map_or((0, false), |session| (session.position, session.marked().is_some()));
    // The keyboard follows the quiz, but nothing takes the focus before the first answer.
    use_effect_with(
        (position, is_marked, if is_marked { next.clone() } else { field.clone() }),
        |(position, is_marked, target)| {
            if *position > 0 || *is_marked {
                drop(target.cast::<HtmlElement>().map(|element| element.focus()));
            }
        },
    );
    let Some((session, question, round)) =
        session.and_then(|session| Some((session, session.question()?, session.round()?)))
    else {
        return Html::default();
    };
    let act = |action: quiz::SessionAction| page.on_click(Action::Answer(action));
    let on_edit = {
        let dispatch = page.dispatch.clone();
        Callback::from(move |(edit, typed)| match edit {
            Edit::Typed | Edit::Pasted => {
                dispatch.emit(Action::Answer(quiz::SessionAction::Type(typed)))
            }
            Edit::Entered => dispatch.emit(Action::Answer(if is_marked {
                quiz::SessionAction::Next
            } else {
                quiz::SessionAction::Submit
            })),
            Edit::Left => {}
        })
    };
    let input = TextInput {
        value: session.draft.clone(),
        label: Some(page.plain(text::ANSWER)),
        placeholder: Some(page.plain(text::form(&question))),
        test_id: Some("answer".to_owned()),
        is_invalid: session.marked().is_some_and(|marked| !marked.is_right),
        is_read_only: is_marked,
        node: field,
        ..TextInput::default()
    };
    let is_last = position + 1 == session.questions().count();
    html! {
        <>
            { tally(page, session) }
            <div class="card pad given" data-testid="given">
                for line in text::givens(&question, round, page.state.api) {
                    <div>{ page.say(line) }{ "\n" }</div>
                }
            </div>
            <h2 data-testid="question" data-kind={<&str>::from(question.kind)} aria-live="polite">{ page.say(text::prompt(question.kind, page.state.api)) }</h2>
            <div class="row answer">
                { input.html(on_edit) }
                <button type="button" class={(!is_marked).then_some("primary")} data-testid="submit" disabled={is_marked} onclick={act(quiz::SessionAction::Submit)}>{ page.say(text::SUBMIT) }</button>
                if !is_marked && session.hints < question.hints() {
                    { page.tested_button("", Some("hint"), text::HINT, act(quiz::SessionAction::Hint)) }
                }
            </div>
            <div class="stack" role="status">
                { hints(page, &question, if is_marked { 0 } else { session.hints }) }
                if let Some(outcome) = session.feedback.as_ref() {
                    { feedback::card(page, &question, outcome) }
                }
            </div>
            if question.kind == quiz::QuestionKind::FindThread && !is_marked {
                { feedback::picker(page, &question, session.pointer) }
            } else if page.state.is_embedded && !is_marked {
                { page.paragraph("muted awaiting", text::AWAITING) }
            }
            if is_marked {
                <button type="button" ref={next} class="primary wide" data-testid="next" onclick={act(quiz::SessionAction::Next)}>
                    { page.say(if is_last { text::SEE_SCORE } else { text::NEXT }) }
                </button>
            }
        </>
    }
}

fn tally(page: &Page, session: &Session) -> Html {
    let total = session.questions().count();
    let mark = |at: usize| match session.results.get(at) {
        Some(true) => html! { <span class="right">{ "✓" }</span> },
        Some(false) => html! { <span class="wrong">{ "✕" }</span> },
        None => html! { <span>{ "○" }</span> },
    };
    html! {
        <p class="row muted">
            { page.say(text::position(session.position + 1, total)) }
            <span class="tally" aria-hidden="true">{ for (0..total).map(mark) }</span>
        </p>
    }
}

fn hints(page: &Page, question: &Question, shown: usize) -> Html {
    let step = question.opening_step().map(|step| widgets::working(page.locale, &step));
    let all = text::hints(question).into_iter().map(|hint| page.say(hint)).chain(step);
    all.take(shown).map(|hint| html! { <div class="hint">{ hint }</div> }).collect()
}
