//! Which thread the notes follow, and the notes as sentences.

use web_sys::Element;
use yew::prelude::*;

use super::field::Field;
use crate::app::run::RunAction;
use crate::model::format::joined;
use crate::pictures::run as pictures;
use crate::run::typed::Expecting;
use crate::run::{Drawing, ShowAction, Shown};
use crate::text::run::working as text;
use crate::ui::page::Page;

/// A long kernel has the rest beside its lines.
const MOST_LISTED: usize = 200;

pub fn thread_field(page: &Page, drawing: Option<&Drawing>) -> Html {
    let Some(drawing) = drawing else { return Html::default() };
    let rank = pictures::setup(drawing).launch.rank();
    let act = page.on_run(|thread| RunAction::Show(ShowAction::Thread(thread)));
    let on_text = Callback::from(move |text: String| {
        if let Some(thread) = Shown::read_thread(&text) {
            act.emit(thread);
        }
    });
    html! {
        <div class="input followed">
            <span class="muted" aria-hidden="true">{ page.say(text::FOLLOWED) }</span>
            <Field page={page.clone()} label={text::FOLLOWED} test_id="followed" text={joined(&drawing.trace.thread.global.leading(rank), ", ")}
                expecting={Expecting::List} is_invalid={false} {on_text} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub drawing: Option<Drawing>,
}

/// The notes beside the code are hidden from a screen reader, and a narrow editor cuts them short.
#[component]
pub fn AllNotes(Props { page, drawing }: &Props) -> Html {
    let drawing = drawing.as_ref();
    let is_open = use_state_eq(|| false);
    let listed = if *is_open { MOST_LISTED } else { 0 };
    let ontoggle = move |event: Event| {
        is_open.set(event.target_unchecked_into::<Element>().has_attribute("open"))
    };
    let who = drawing.map(|drawing| text::who(&drawing.trace, &pictures::setup(drawing).launch));
    let accesses = drawing.map_or_default(|drawing| text::accesses(&drawing.trace));
    let spoken: Vec<String> =
        who.iter().chain(&accesses).map(|sentence| page.locale.plain(sentence)).collect();
    let notes = drawing.iter().flat_map(|drawing| &drawing.trace.working.notes).take(listed);
    html! {
        <div class="all-notes">
            <p class="unseen" role="status" data-testid="spoken-thread">{ spoken.join(" ") }</p>
            <details class="card pad" hidden={drawing.is_none()} {ontoggle}>
                <summary>{ page.say(text::ALL_NOTES) }</summary>
                <p>{ who.map(|who| page.say(who)) }</p>
                <ul>{ for notes.filter_map(text::sentence).map(|sentence| html! { <li>{ page.say(sentence) }</li> }) }</ul>
            </details>
        </div>
    }
}
