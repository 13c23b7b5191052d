//! The grid that a question is answered on, and the picture that follows an answer.

use crate::figure::{Camera, Colour, Detail, Mark, Picture, Region, RegionStyle};
use crate::model::{Axis, IdKind, Launch, Thread};
use crate::quiz::{Answer, Family, Marked, Question};
use crate::typed::Readings;

/// Past this many cells in a slice, they are too small to count or to click in the whole view.
const MOST_COUNTABLE: u64 = 1024;

pub fn needs_rulers(launch: &Launch) -> bool {
    launch.extent().x.saturating_mul(launch.extent().y) > MOST_COUNTABLE
}

/// A grid with no numbers on it or, at real sizes, with rulers and a camera near the given group.
/// The cell that `draft` names is picked.
pub fn picker(question: &Question, draft: &str) -> (Picture, Option<Camera>) {
    let launch = question.launch();
    let named = Readings::of(draft).and_then(|readings| readings.axes(question.rank(), 0));
    let focus = named.ok().filter(|&place| launch.extent().contains(place));
    if !needs_rulers(&launch) {
        return (Picture { focus, ..Picture::of(launch, Detail::Shape) }, None);
    }
    let picture = Picture { focus, ..Picture::of(launch, Detail::Coordinates) };
    let (corner, _) = launch.corners(question.thread().group);
    let inside = corner.zip(launch.size().axes(), |first, size| first + (size / 2).min(6));
    // Close enough for every column to have its number.
    let camera = Camera::on(&picture.layout(), inside, 9.0);
    (picture, Some(camera))
}

/// The launch that a sizing question's answer stands for, if it names one.
pub fn tried_launch(question: &Question, marked: &Marked) -> Launch {
    let launch = question.launch();
    match marked.given {
        Answer::Axes(groups) => launch.with_arguments(groups).unwrap_or(launch),
        Answer::Count(_) => launch,
    }
}

/// The thread that a wrong answer points at.
pub fn wrong_thread(question: &Question, marked: &Marked) -> Option<Thread> {
    if marked.is_right { None } else { question.thread_of(marked.given) }
}

pub fn feedback(question: &Question, marked: &Marked) -> (Picture, Option<Camera>) {
    let launch = question.launch();
    if question.kind.family() == Family::Sizing {
        // A wrong count is drawn as it would lie over the data.
        let tried = tried_launch(question, marked);
        let picture = Picture::of(tried, Detail::Coordinates);
        return (picture.over_data(question.scenario.data, tried.extent()), None);
    }
    let (Some(right), Some(kind)) = (question.thread_of(question.answer()), question.kind.id())
    else {
        return (Picture::of(launch, Detail::Shape), None);
    };
    let wrong = wrong_thread(question, marked);
    let mut picture = Picture::of(launch, Detail::Coordinates);
    let (from, to) = launch.corners(right.group);
    picture.regions.push(Region {
        from,
        to,
        style: RegionStyle::Outline(Colour::Group),
        label: None,
    });
    if let Some(wrong) = wrong {
        picture.marks.push(Mark { place: wrong.global.0, colour: Colour::Problem, glyph: '✕' });
    }
    picture.marks.push(Mark { place: right.global.0, colour: Colour::of(kind), glyph: '✓' });
    // Other IDs on the cells would answer the questions still to come.
    picture.labels = (kind == IdKind::Index).then_some(kind);

    // At real sizes the two answers are specks, so look at them if they lie close together.
    let gap = wrong.unwrap_or(right).global.zip(right.global.0, u64::abs_diff).with(Axis::Z, 0);
    let apart = gap[gap.longest_axis()];
    let is_speck = apart < 24 && launch.extent().total() > 4096;
    let camera =
        is_speck.then(|| Camera::on(&picture.layout(), right.global.0, 2.0 * apart as f64 + 20.0));
    (picture, camera)
}
