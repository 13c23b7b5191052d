//! Run's pictures: the threads, and each resource with the followed thread's accesses over it.

use std::rc::Rc;

use crate::figure::{
    Area, AreaStyle, Camera, Colour, Detail, Flow, Layout, Picture, Position, Raster,
};
use crate::kernel::finding::KernelFinding;
use crate::kernel::report::{ResourceInfo, Setup};
use crate::kernel::trace::{ElementStory, Ladder, Sheet, Trace};
use crate::model::layout::CellRun;
use crate::model::shading::{ColourMap, Pyramid, Shading};
use crate::model::{Axis, IdKind, Launch, PerAxis};
use crate::run::{Drawing, THREADS_PICTURE};
use crate::text::run::{cost, pictures as text};
use crate::text::{Locale, Message};

/// Cells on a side.
const MOST_LEGIBLE: u64 = 64;

pub fn setup(drawing: &Drawing) -> &Setup {
    drawing.report.setup.as_ref().expect("a kernel that ran has a setup")
}

fn area(runs: &[CellRun], style: AreaStyle, colour: Colour) -> Area {
    Area { runs: runs.to_vec(), style, colour }
}

fn with_raster(
    picture: Picture,
    shading: &Rc<Shading>,
    faults: Option<Rc<Pyramid>>,
    drawing: &Drawing,
    locale: Locale,
) -> Picture {
    let note = text::scale(drawing.painting.colouring, shading.map == ColourMap::Image);
    Picture {
        raster: Some(Raster { shading: shading.clone(), faults }),
        note: Some(locale.plain(&note)),
        ..picture
    }
}

pub fn threads(drawing: &Drawing, locale: Locale) -> Picture {
    let trace = &drawing.trace;
    let mut picture = Picture {
        focus: Some(trace.thread.global.0),
        labels: Some(IdKind::Local),
        is_compact: true,
        ..Picture::of(setup(drawing).launch, Detail::Group)
    };
    if trace.phase.is_some() {
        picture.areas.push(area(&trace.at_work, AreaStyle::Solid, Colour::Index));
    }
    if let Some(request) = &trace.request {
        picture.areas.push(area(&request.threads, AreaStyle::Solid, Colour::Local));
    }
    if let Some(story) = &trace.element {
        picture.areas.push(area(&story.readers, AreaStyle::Dashed, Colour::Global));
        picture.areas.push(area(&story.writers, AreaStyle::Solid, Colour::Global));
    }
    match &drawing.painting.threads {
        Some(shading) => with_raster(picture, shading, None, drawing, locale),
        None => picture,
    }
}

fn sheet(drawing: &Drawing, id: usize) -> Option<&Sheet> {
    drawing.trace.sheets.iter().chain(&drawing.painting.sheets).find(|sheet| sheet.resource == id)
}

fn ladder(trace: &Trace, id: usize) -> Option<&Ladder> {
    trace.ladders.iter().find(|ladder| ladder.resource == id)
}

fn of_layout(layout: Layout) -> Picture {
    Picture { own_layout: Some(layout), is_compact: true, ..Picture::of_elements(layout.bounds) }
}

pub fn resource(drawing: &Drawing, id: usize, locale: Locale) -> Option<Picture> {
    let trace = &drawing.trace;
    let sheet = sheet(drawing, id)?;
    let story = trace.element.as_ref().filter(|story| story.resource == id);
    let is_whole = sheet.strays.is_empty() && sheet.faults.is_none();
    let is_requested = trace.requested().is_some_and(|access| access.resource == id);
    if let Some(ladder) = ladder(trace, id).filter(|_| is_whole && trace.request.is_none()) {
        return Some(with_raster(of_ladder(ladder, story), &ladder.shading, None, drawing, locale));
    }
    let mut picture = of_layout(sheet.layout);
    picture.areas.push(area(&sheet.strays, AreaStyle::Washed, Colour::Problem));
    if let Some(footprint) = trace.footprints.iter().find(|footprint| footprint.resource == id) {
        picture.areas.push(area(&footprint.group, AreaStyle::Outline, Colour::Group));
        // With cost on, the wave takes the one thread's place.
        match &trace.request {
            Some(request) if is_requested => {
                picture.areas.push(area(&request.elements, AreaStyle::Solid, Colour::Local))
            }
            Some(_) => {}
            None => picture.areas.extend([
                area(&footprint.reads, AreaStyle::Dashed, Colour::Local),
                area(&footprint.writes, AreaStyle::Solid, Colour::Local),
            ]),
        }
    }
    if let Some(story) = story {
        picture.focus = story.place.unsigned().filter(|&place| sheet.layout.bounds.contains(place));
        if story.is_outside {
            let cell = CellRun { first: sheet.layout.signed_cell(story.place), length: 1 };
            picture.areas.push(area(&[cell], AreaStyle::Solid, Colour::Global));
        }
    }
    picture = with_raster(picture, &sheet.shading, sheet.faults.clone(), drawing, locale);
    if let Some((position, count)) = sheet.component {
        picture.note = Some(locale.plain(&text::component(position + 1, count)));
    }
    Some(picture)
}

fn of_ladder(ladder: &Ladder, story: Option<&ElementStory>) -> Picture {
    let mut picture = of_layout(ladder.layout);
    picture.row_names = ladder.phases.iter().map(|phase| (phase + 1).to_string()).collect();
    for arrow in &ladder.arrows {
        let colour = if arrow.is_own { Colour::Local } else { Colour::Line };
        picture.flows.push(Flow { row: arrow.row, from: arrow.from, to: arrow.to, colour });
    }
    let own = ladder.arrows.iter().filter(|arrow| arrow.is_own);
    let written = own.map(|arrow| PerAxis::from([arrow.to, arrow.row, 0]).signed());
    picture.areas.push(area(&CellRun::merge(written.collect()), AreaStyle::Outline, Colour::Local));
    // The picked element is marked in the row that holds its value.
    let place = story
        .and_then(|story| story.place.unsigned())
        .map(|place| place.with(Axis::Y, ladder.reached.saturating_sub(1) as u64));
    picture.focus = place.filter(|&place| ladder.layout.bounds.contains(place));
    picture
}

/// Close to a finding's thread and element, in the pictures that are too large to show them whole.
pub fn cameras_on(drawing: &Drawing, finding: &KernelFinding) -> Vec<(String, Option<Camera>)> {
    let setup = setup(drawing);
    let close_to = |layout: Layout, place: PerAxis<i64>| {
        let cell = layout.signed_cell(place);
        let centre = [cell.x, cell.y].map(|cell| Position { cell: cell.into(), fraction: 0.5 });
        (layout.cells[0].max(layout.cells[1]) > MOST_LEGIBLE)
            .then_some(Camera { centre, span: 16.0 })
    };
    let thread = finding.evidence.culprit().map(|(thread, _)| {
        (
            THREADS_PICTURE.to_owned(),
            close_to(Layout::of_threads(&setup.launch), thread.global.signed()),
        )
    });
    let element = || {
        let resource = setup
            .resources
            .iter()
            .find(|resource| Some(&resource.name) == finding.resource.as_ref())?;
        Some((
            resource.name.clone(),
            close_to(sheet(drawing, resource.id)?.layout, finding.evidence.place()?),
        ))
    };
    thread.into_iter().chain(element()).collect()
}

/// The element that a click on a resource's picture means.
pub fn element_at(layout: &Layout, place: PerAxis) -> PerAxis<i64> {
    if layout.is_ladder { place.with(Axis::Y, 0) } else { place }.signed()
}

pub fn subject(drawing: &Drawing, resource: &ResourceInfo, picture: &Picture) -> Message {
    text::subject(
        resource,
        Some((&drawing.trace.thread, &setup(drawing).launch)),
        picture.layout().is_ladder,
    )
}

/// One sign of the legend.
pub struct Key {
    pub sign: &'static str,
    pub colour: Colour,
    pub meaning: Message,
}

/// Only the signs that `pictures` use.
pub fn legend<'a>(
    drawing: &Drawing,
    pictures: impl Iterator<Item = &'a Picture> + Clone,
) -> Vec<Key> {
    let any = |has: &dyn Fn(&Picture) -> bool| pictures.clone().any(has);
    let has_area = |style: AreaStyle, colour: Colour| {
        any(&|picture| {
            picture
                .areas
                .iter()
                .any(|area| area.style == style && area.colour == colour && !area.runs.is_empty())
        })
    };
    let has_faults =
        any(&|picture| picture.raster.as_ref().is_some_and(|raster| raster.faults.is_some()));
    let has_element = any(&|picture| picture.detail == Detail::Elements && picture.focus.is_some());
    // Shared memory shows one group's values, but the findings of all.
    let is_shared = drawing.trace.sheets.iter().any(|sheet| sheet.faults.is_some());
    let solid = if drawing.trace.request.is_some() { cost::MARKED } else { text::IT_WRITES };
    let keys = [
        (has_area(AreaStyle::Solid, Colour::Local), "■", Colour::Local, solid),
        (has_area(AreaStyle::Dashed, Colour::Local), "╍", Colour::Local, text::IT_READS),
        (has_area(AreaStyle::Outline, Colour::Group), "□", Colour::Group, text::GROUP_TOUCHES),
        (any(&|picture| !picture.flows.is_empty()), "↓", Colour::Local, text::FLOW),
        (has_area(AreaStyle::Solid, Colour::Index), "■", Colour::Index, text::AT_WORK),
        (
            has_element || has_area(AreaStyle::Solid, Colour::Global),
            "□",
            Colour::Global,
            text::PICKED,
        ),
        (
            has_faults,
            "▪",
            Colour::Never,
            if is_shared { text::AT_FAULT_SOMEWHERE } else { text::AT_FAULT },
        ),
        (has_area(AreaStyle::Washed, Colour::Problem), "▣", Colour::Problem, text::OUTSIDE),
    ];
    keys.into_iter()
        .filter(|key| key.0)
        .map(|(_, sign, colour, meaning)| Key { sign, colour, meaning })
        .collect()
}

/// What has to be said for the pictures to be read rightly.
pub fn remarks(drawing: &Drawing) -> Vec<Message> {
    let Drawing { trace, painting, .. } = drawing;
    let is_cut_short = trace.footprints.iter().any(|footprint| footprint.is_cut_short)
        || trace.sheets.iter().chain(&painting.sheets).any(|sheet| sheet.is_cut_short)
        || trace.element.as_ref().is_some_and(|story| story.is_cut_short);
    let remarks = [
        text::phase(&drawing.trace),
        text::colouring_note(drawing.painting.colouring),
        is_cut_short.then_some(text::CUT_SHORT),
    ];
    remarks.into_iter().flatten().collect()
}

/// Each line that touches the picked element, with its threads.
pub fn element_lines(story: &ElementStory, launch: &Launch) -> Vec<Message> {
    let line = |(touches, count): &(Vec<_>, u64)| {
        text::element_line(&touches[0], *count).then(text::threads(touches, launch))
    };
    story.lines.iter().map(line).collect()
}
