//! What may still be wrong when Check has found nothing.

use yew::prelude::*;

use crate::check::{Status, Verdict};
use crate::text::check as text;
use crate::ui::page::Page;

pub fn card(page: &Page, verdict: &Verdict) -> Html {
    // The last suspect is the index, which a clean analysis has cleared.
    let remaining = text::SUSPECTS.len() - usize::from(verdict.analysis().is_some());
    let has_found_nothing = matches!(verdict.status(), Status::Right | Status::Unchecked);
    html! {
        if has_found_nothing && verdict.inputs.data.is_some() {
            <section class="card pad">
                { page.heading(text::SUSPECTS_TITLE) }
                <ul class="bullets">{ for text::SUSPECTS.into_iter().take(remaining).map(|suspect| html! { <li>{ page.say(suspect) }</li> }) }</ul>
            </section>
        }
    }
}
