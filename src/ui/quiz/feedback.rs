//! What follows an answer: its likely cause, the working and the picture.

use yew::prelude::*;

use crate::app::Action;
use crate::figure::{Camera, Colour, Detail, Mark, Picture, Region, RegionStyle};
use crate::model::{Axis, IdKind, PerAxis, Thread};
use crate::quiz::{self, Family, Marked, Question, Unreadable};
use crate::text::{explore, mistakes, quiz as text};
use crate::ui::figure::Figure;
use crate::ui::page::Page;
use crate::ui::widgets;

/// A grid with no numbers on it, for a question that is answered by pointing.
pub fn picker(page: &Page, question: &Question, pointer: Option<PerAxis>) -> Html {
    let picture = Picture { focus: pointer, ..Picture::of(question.launch(), Detail::Shape) };
    html! {
        <Figure page={page.clone()} {picture} description={text::BLANK_GRID}
            on_pick={page.dispatch.reform(|place| Action::Answer(quiz::SessionAction::Point(place)))}
            on_confirm={page.dispatch.reform(|()| Action::Answer(quiz::SessionAction::Submit))} />
    }
}

pub fn card(page: &Page, question: &Question, outcome: &Result<Marked, Unreadable>) -> Html {
    let (verdict, causes, body) = match outcome {
        Err(unreadable) => {
            ("unreadable", None, page.paragraph("", text::unreadable(question, unreadable)))
        }
        Ok(marked) => {
            let causes = marked.causes.iter().map(<&str>::from).collect::<Vec<_>>().join(" ");
            let body = html! {
                <>
                    <div class="stack">{ words(page, question, marked) }{ widgets::working(page.locale, &question.working()) }</div>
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

fn figure(page: &Page, question: &Question, marked: &Marked) -> Html {
    let launch = question.launch();
    let right = question.thread_of(question.answer());
    let given = question.thread_of(marked.given).filter(|_| !marked.is_right);
    let mut picture = Picture::of(
        launch,
        if question.kind.id().is_some() { Detail::Coordinates } else { Detail::Shape },
    );
    let mut legend = Vec::new();
    if question.kind.family() == Family::Sizing {
        // A wrong count is drawn as it would lie over the data.
        let tried = if let quiz::Answer::Axes(groups) = marked.given {
            launch.with_arguments(groups).ok()
        } else {
            None
        };
        let shown = tried.unwrap_or(launch);
        picture = Picture::of(shown, Detail::Coordinates)
            .over_data(question.scenario.data, shown.extent());
        legend.push((
            "muted",
            if shown == launch { text::LEGEND_NEEDED } else { text::LEGEND_TRIED },
        ));
    }
    if let (Some(right), Some(kind)) = (right, question.kind.id()) {
        let (from, to) = launch.corners(right.group);
        picture.regions.push(Region {
            from,
            to,
            style: RegionStyle::Outline(Colour::Group),
            label: None,
        });
        let mark = |thread: Thread, colour: Colour, glyph: char| Mark {
            place: thread.global.0,
            colour,
            glyph,
        };
        picture.marks.extend(given.map(|thread| mark(thread, Colour::Problem, '✕')));
        picture.marks.push(mark(right, Colour::of(kind), '✓'));
        // Other IDs on the cells would answer the questions still to come.
        picture.labels = (kind == IdKind::Index).then_some(kind);
        legend.extend((!marked.is_right).then_some((
            "wrong",
            if given.is_some() { text::LEGEND_WRONG } else { text::LEGEND_OUTSIDE },
        )));
        legend.push((widgets::id_class(kind), text::LEGEND_RIGHT));
    }
    // At real sizes the two answers are specks, so look at them if they lie close together.
    let camera = right.and_then(|right| {
        let apart = given.map_or(0, |given| {
            Axis::first(2)
                .map(|axis| given.global[axis].abs_diff(right.global[axis]))
                .max()
                .unwrap_or(0)
        });
        (apart < 24 && launch.extent().total() > 4096)
            .then(|| Camera::on(&picture.layout(), right.global.0, 2.0 * apart as f64 + 20.0))
    });
    html! {
        <Figure page={page.clone()} {picture} {camera} description={explore::figure(&launch)}>
            for (class, entry) in legend {
                <span {class}>{ page.say(entry) }</span>
            }
        </Figure>
    }
}
