//! The score, what is solid and what to revisit.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::restart_button;
use crate::app::quiz::QuizAction;
use crate::app::{Action, View, link};
use crate::lesson::LessonStep;
use crate::quiz::{Progress, QuestionKind, Session};
use crate::text::{quiz as text, shell};
use crate::ui::browser::{address, storage};
use crate::ui::page::Page;
use crate::ui::widgets::Copyable;

pub fn summary(page: &Page, session: &Session) -> Html {
    let state = &page.state;
    let score = text::score(session.score(), session.results.len());
    let is_set = state.view == View::Quiz && state.quiz.settings.length.is_some();
    let keeps_record = state.view == View::Quiz && !is_set;
    // A set and the lesson stand by themselves, so they sum up these answers alone.
    let mut progress = if keeps_record { state.quiz.progress.clone() } else { Progress::default() };
    if !keeps_record {
        for wanted in [true, false] {
            let answered = session
                .questions()
                .zip(&session.results)
                .filter(|(_, is_right)| **is_right == wanted);
            answered.for_each(|(question, _)| progress.record(question.kind, wanted));
        }
    }
    let list =
        |title, due: bool| {
            let kinds = progress.kinds(due);
            (!kinds.is_empty()).then(|| html! {
            <>
                <h3 class={if due { "wrong" } else { "right" }}>{ page.say(title) }</h3>
                <ul>{ for kinds.into_iter().map(|kind| entry(page, session, kind, due)) }</ul>
                if due && keeps_record {
                    { page.paragraph("muted", text::COMES_BACK) }
                }
            </>
        })
        };
    let to_copy = || {
        text::score_to_copy(
            score.clone(),
            state.quiz.settings.level,
            address::page().with_fragment(&link::write(state)),
        )
    };
    html! {
        <>
            <section class="card pad summary">
                <Score>{ page.say(score.clone()) }</Score>
                { list(text::REVISIT, true).unwrap_or_default() }
                { list(text::SOLID, false).unwrap_or_default() }
                if is_set {
                    <Copyable locale={page.locale} label={shell::SHARE} text={page.plain(to_copy())} test_id="score-text" />
                }
                if keeps_record {
                    if !storage::holds(&progress) {
                        { page.paragraph("muted", text::NOT_SAVED) }
                    }
                    { page.button("link", text::RESET, page.on_click(Action::Quiz(QuizAction::Reset))) }
                }
            </section>
            if state.view == View::Quiz {
                { restart_button(page) }
            }
        </>
    }
}

fn entry(page: &Page, session: &Session, kind: QuestionKind, is_due: bool) -> Html {
    let missed = session
        .questions()
        .zip(&session.results)
        .find(|(question, is_right)| question.kind == kind && !**is_right);
    let explore = missed.map(|(question, _)| {
        page.on_click(Action::Explore(question.launch(), question.scenario.thread.global))
    });
    html! {
        <li>
            <span>{ page.say(text::kind(kind)) }</span>
            // An embed has no tabs to come back by.
            if is_due && !page.state.is_embedded {
                { page.button("link", text::TO_LESSON, page.on_click(Action::Lesson(LessonStep::teaching(kind)))) }
                if let Some(onclick) = explore {
                    { page.button("link", text::TO_EXPLORE, onclick) }
                }
            }
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct ScoreProps {
    children: Html,
}

/// Takes the focus, which the button that led here has just lost.
#[component]
fn Score(ScoreProps { children }: &ScoreProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        drop(node.cast::<HtmlElement>().map(|heading| heading.focus()))
    });
    html! { <h2 ref={node} tabindex="-1" data-testid="score">{ children.clone() }</h2> }
}
