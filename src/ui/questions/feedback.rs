//! What follows an answer: its likely cause, the working and the picture.

use yew::prelude::*;

use crate::pictures;
use crate::quiz::{Family, Marked, Question, Unreadable};
use crate::text::{Message, explore, mistakes, quiz as text};
use crate::ui::figure::Figure;
use crate::ui::markup;
use crate::ui::page::Page;

pub fn card(page: &Page, question: &Question, outcome: &Result<Marked, Unreadable>) -> Html {
    let (verdict, causes, body) = match outcome {
        Err(unreadable) => {
            ("unreadable", None, page.paragraph("", text::unreadable(question, unreadable)))
        }
        Ok(marked) => {
            let causes = marked.causes.iter().map(<&str>::from).collect::<Vec<_>>().join(" ");
            let body = html! {
                <>
                    <div class="stack">{ words(page, question, marked) }{ markup::working(page.locale, &question.working()) }</div>
                    { figure(page, question, marked) }
                </>
            };
            (
                if marked.is_right { "right" } else { "wrong" },
                Some(causes).filter(|causes| !causes.is_empty()),
                body,
            )
        }
    };
    html! { <div class="card pad feedback" data-testid="feedback" data-verdict={verdict} data-mistake={causes}>{ body }</div> }
}

fn words(page: &Page, question: &Question, marked: &Marked) -> Html {
    let (headline, lines) = match marked.causes[..] {
        _ if marked.is_right => (text::RIGHT, Vec::new()),
        [] => (text::WRONG, vec![text::off(question, &marked.axes_off)]),
        [cause] => (mistakes::verdict(cause), vec![mistakes::advice(cause, question.kind)]),
        _ => {
            let each =
                marked.causes.iter().map(|&cause| mistakes::possibility(cause, question.kind));
            (text::WRONG, [text::SEVERAL_CAUSES].into_iter().chain(each).collect())
        }
    };
    html! { <><h3 class="verdict">{ page.say(headline) }</h3>{ for lines.into_iter().map(|line| page.paragraph("", line)) }</> }
}

/// Each entry with its class.
fn legend(question: &Question, marked: &Marked) -> Vec<(&'static str, Message)> {
    if question.kind.family() == Family::Sizing {
        let is_needed = pictures::quiz::tried_launch(question, marked) == question.launch();
        return vec![("muted", if is_needed { text::LEGEND_NEEDED } else { text::LEGEND_TRIED })];
    }
    let Some(kind) = question.kind.id() else { return Vec::new() };
    let mut legend = Vec::new();
    if !marked.is_right {
        let is_inside = pictures::quiz::wrong_thread(question, marked).is_some();
        legend.push(("wrong", if is_inside { text::LEGEND_WRONG } else { text::LEGEND_OUTSIDE }));
    }
    legend.push((markup::id_class(kind), text::LEGEND_RIGHT));
    legend
}

fn figure(page: &Page, question: &Question, marked: &Marked) -> Html {
    let (picture, automatic) = pictures::quiz::feedback(question, marked);
    html! {
        <Figure page={page.clone()} {picture} {automatic} description={explore::figure(&question.launch())}>
            for (class, entry) in legend(question, marked) {
                <span {class}>{ page.say(entry) }</span>
            }
        </Figure>
    }
}
