//! Quiz: the questions in hand, and the choice of others.

use yew::prelude::*;

use super::browser;
use super::page::Page;
use super::questions::{Questions, settings_form};
use crate::app::Action;
use crate::text::quiz as text;

pub fn view(page: &Page) -> Html {
    let state = &page.state;
    let start =
        page.dispatch.reform(|settings| Action::StartQuiz { settings, seed: browser::seed() });
    let leave = page.dispatch.reform(|_| Action::Practise { seed: browser::seed() });
    html! {
        <>
            <Questions ..page.clone() />
            if !state.is_locked && !state.is_embedded {
                if state.quiz.is_set() {
                    <div class="options">{ page.button("link", text::LEAVE_SET, leave) }</div>
                } else {
                    { page.details("card pad options", text::OPTIONS, settings_form(page, &state.quiz.settings, &start)) }
                }
            }
        </>
    }
}
