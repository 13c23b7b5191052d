//! A run of questions, from the first to the score. Quiz and the lesson both show one.

mod feedback;
mod question;
mod settings;
mod summary;

pub use settings::settings_form;
use yew::prelude::*;

use super::browser::focus;
use super::page::Page;
use crate::quiz::Session;
use crate::text::quiz as text;

#[component]
pub fn Questions(page: &Page) -> Html {
    let session = page.state.session();
    let progress = session
        .map(|session| (session.attempt.position, session.is_marked(), session.attempt.is_retry));
    let previous = use_mut_ref(|| progress);
    // The keyboard and the eye follow the quiz, but only once the learner has moved it.
    use_effect_with(progress, move |&progress| {
        if previous.replace(progress) != progress {
            follow();
        }
    });
    html! { <div class="session">{ session.map(|session| body(page, session)) }</div> }
}

fn body(page: &Page, session: &Session) -> Html {
    match session.current(page.state.api) {
        Some((question, round)) => question::ask(page, session, &question, &round),
        None if session.rounds.is_empty() => html! {
            <>{ page.paragraph("card pad", text::NO_QUESTIONS) }{ summary::onward(page) }</>
        },
        None => summary::summary(page, session),
    }
}

fn follow() {
    let find = |name: &str| focus::find(&format!(".session [data-testid={name}]"));
    if let Some(score) = find("score") {
        focus::focus(&score);
        focus::scroll_to_top();
        return;
    }
    let (Some(given), Some(question), Some(answer)) =
        (find("given"), find("question"), find("answer"))
    else {
        return;
    };
    let next = find("next");
    focus::focus(next.as_ref().unwrap_or(&answer));
    // The givens stick to the top of the window, and the button to its bottom.
    let height_of = |element: &web_sys::Element| element.get_bounding_client_rect().height() + 8.0;
    let covered = [height_of(&given), next.as_ref().map_or(0.0, height_of)];
    let last = focus::find(".feedback > .stack").unwrap_or(answer);
    focus::reveal(&question, &last, covered);
}
