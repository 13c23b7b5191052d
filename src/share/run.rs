//! The image of a run: its pictures as they are on screen, and none of its code.

use super::export::ExportBuilder;
use crate::app::State;
use crate::app::run::RunWork;
use crate::course::Exercise;
use crate::figure::Colour;
use crate::figure::poster::{Line, Panel, Section};
use crate::model::format::joined;
use crate::pictures::cost::shown_request;
use crate::pictures::run as pictures;
use crate::run::{Drawing, THREADS_PICTURE};
use crate::text::course;
use crate::text::run::{self as text, finding, working};

impl ExportBuilder {
    pub fn run(&mut self, state: &State) {
        self.describe([text::description(state.api.spec().title)]);
        if let Some(drawing) = &state.run_drawing {
            self.drawing(drawing, &state.run);
        }
    }

    pub fn exercise(&mut self, exercise: Exercise, state: &State) {
        let title = course::title(exercise);
        self.describe([title.clone()]);
        if let Some(drawing) = &state.run_drawing {
            self.sections.push(Section::Heading(vec![self.line(&title)]));
            self.drawing(drawing, &RunWork::default());
        }
    }

    fn drawing(&mut self, drawing: &Drawing, work: &RunWork) {
        let launch = pictures::setup(drawing).launch;
        let trace = &drawing.trace;
        self.heading(&launch, Vec::new());

        self.request(drawing);
        let panels = self.panels(work, drawing);
        let mut legend = Line::new();
        for key in pictures::legend(drawing, panels.iter().map(|panel| &panel.picture)) {
            legend.push((format!("{}\u{a0}", key.sign), key.colour));
            legend.push((
                self.locale.plain(&key.meaning).replace(' ', "\u{a0}") + "   ",
                Colour::Muted,
            ));
        }
        self.sections.push(Section::Panels(panels));

        let who = working::who(trace, &launch);
        let mut lines = vec![self.line(&who), legend];
        if trace.phase.is_some() {
            lines.push(self.line(&text::pictures::phase_number(trace)));
        }
        lines.extend(pictures::remarks(drawing).iter().map(|remark| self.muted(remark)));
        if let Some(story) = &trace.element {
            lines.push(self.line(&text::pictures::element(story)));
            lines.extend(self.lines(&pictures::element_lines(story, &launch)));
        }
        let worst = drawing.report.findings().first().map(finding::marked_title);
        lines.extend(worst.iter().map(|title| vec![(self.locale.plain(title), Colour::Problem)]));
        if drawing.painting.has_stale_reads {
            lines.push(self.muted(&text::pictures::DAMAGE_NOTE));
        }
        self.sections.push(Section::Blocks(vec![lines]));
        self.describe([who].into_iter().chain(worst));
    }

    fn request(&mut self, drawing: &Drawing) {
        let Some(shown) = shown_request(drawing, self.locale) else { return };
        let mut which = shown.wave;
        if shown.request.turns > 1 {
            which = text::comma_list([which, text::cost::turn(shown.request)].into_iter());
        }
        let mut title = self.line(&shown.title);
        title.push((format!("  {}", self.locale.plain(&shown.count)), Colour::Muted));
        self.sections.push(Section::Blocks(vec![vec![title, self.line(&which)]]));
        self.sections.push(Section::Wave(shown.picture));
        self.sections.push(Section::Blocks(vec![vec![self.muted(&text::cost::RULES)]]));
        self.describe([shown.title.then(shown.count)]);
    }

    fn panels(&self, work: &RunWork, drawing: &Drawing) -> Vec<Panel> {
        let setup = pictures::setup(drawing);
        let title = |name: String, subject: String| {
            vec![(name, Colour::Text), (format!("  {subject}"), Colour::Muted)]
        };
        let mut named = vec![(
            THREADS_PICTURE,
            title(
                self.locale.plain(&text::pictures::THREADS),
                self.locale.plain(&text::pictures::groups(&setup.launch)),
            ),
            pictures::threads(drawing, self.locale),
        )];
        for resource in &setup.resources {
            let Some(picture) = pictures::resource(drawing, resource.id, self.locale) else {
                continue;
            };
            let mut subject = self.locale.plain(&pictures::subject(drawing, resource, &picture));
            if let Some((size, _)) = &resource.size {
                subject = format!("{} · {subject}", joined(size, " × "));
            }
            named.push((&resource.name, title(resource.name.clone(), subject), picture));
        }
        if let Some(only) = &work.draft.stated.shown.picture
            && named.iter().any(|(name, ..)| name == only)
        {
            named.retain(|(name, ..)| name == only);
        }
        let panel = |(name, title, picture)| Panel {
            title,
            picture,
            camera: work.cameras.get(name).copied(),
        };
        named.into_iter().map(panel).collect()
    }
}
