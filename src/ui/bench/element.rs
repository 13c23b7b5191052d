//! The picked element: its value, and who reads and writes it.

use yew::prelude::*;

use crate::kernel::finding::Touch;
use crate::pictures::run as pictures;
use crate::run::{Drawing, ShowAction};
use crate::text::run::pictures as text;
use crate::ui::page::Page;
use crate::ui::widgets::icon_button;

pub fn story(page: &Page, drawing: Option<&Drawing>) -> Html {
    html! { <div class="story" role="status" tabindex="-1">{ drawing.and_then(|drawing| told(page, drawing)) }</div> }
}

fn told(page: &Page, drawing: &Drawing) -> Option<Html> {
    let story = drawing.trace.element.as_ref()?;
    let launch = pictures::setup(drawing).launch;
    let thread = |&Touch { thread, .. }: &Touch| {
        page.button(
            "quiet",
            text::thread(&thread, &launch),
            page.on_show(move |_| ShowAction::Thread(thread.global)),
        )
    };
    let untouched =
        if drawing.trace.phase.is_some() { text::UNTOUCHED_IN_PHASE } else { text::UNTOUCHED };
    Some(html! {
        <div data-testid="element">
            <div class="row">
                <h3>{ page.say(text::element(story)) }</h3>
                <span class="end">{ icon_button(page.plain(text::FORGET_ELEMENT), "✕", true, page.on_show(|_| ShowAction::Element(None))) }</span>
            </div>
            for (touches, count) in &story.lines {
                <div class="row">
                    <span>{ page.say(text::element_line(&touches[0], *count)) }</span>
                    { for touches.iter().map(thread) }
                </div>
            }
            if story.lines.is_empty() {
                { page.paragraph("", untouched) }
            }
        </div>
    })
}
