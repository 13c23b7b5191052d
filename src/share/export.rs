//! The image of what is on screen, and the words that describe it.

use strum::VariantArray;

use crate::app::{State, View};
use crate::check::formula::MAX_LENGTH;
use crate::figure::poster::{Line, Poster, Section};
use crate::figure::{Colour, Detail, Picture};
use crate::model::format::tuple;
use crate::model::{IdKind, Launch, Thread, working};
use crate::pictures;
use crate::quiz::{Question, QuestionKind, Round, Session, Settings};
use crate::text::{
    Locale, Message, Style, StyledText, check, explore, launch, quiz, share, verdict,
};
use crate::typed::tidy;

pub struct Export {
    pub poster: Poster,
    /// A frame's title, or the image's alt text.
    pub description: String,
}

impl Export {
    pub fn has_image(&self) -> bool {
        !self.poster.0.is_empty()
    }
}

pub fn export(state: &State, locale: Locale) -> Export {
    let mut builder = ExportBuilder { locale, sections: Vec::new(), sentences: Vec::new() };
    match (state.view, state.session()) {
        (View::Quiz, _) if state.quiz.is_random_set() => builder.random_set(&state.quiz.settings),
        (_, Some(session)) => builder.quiz(session),
        (View::Check, _) => builder.check(state),
        (View::Run, _) => builder.run(state),
        _ if let Some(exercise) = state.exercise() => builder.exercise(exercise, state),
        (View::Learn, _) => {
            builder.stage(state, pictures::lesson(state, locale), state.lesson.step.setup().ids);
            builder.describe(pictures::lesson_note(state));
        }
        _ => {
            builder.stage(state, pictures::explore(state), IdKind::VARIANTS);
            if let Some(legend) = pictures::overlay_legend(state) {
                builder.sections.insert(2, Section::Blocks(vec![builder.lines([&legend])]));
                builder.describe([legend]);
            }
        }
    }
    let trimmed = builder.sentences.iter().map(|sentence| sentence.trim_end_matches('.'));
    let description = trimmed.collect::<Vec<_>>().join(". ").replace("  ", " ").replace("?.", "?");
    Export { poster: Poster(builder.sections), description }
}

fn coloured(texts: Vec<StyledText>) -> Line {
    let colour =
        |style: Style| if let Style::Id(kind) = style { Colour::of(kind) } else { Colour::Text };
    texts.into_iter().map(|styled| (styled.text, colour(styled.style))).collect()
}

/// Questions that start from the same givens.
struct QuestionGroup {
    givens: Vec<Message>,
    questions: Vec<Question>,
}

/// Leaves out a question whose givens differ from the first's, since they could be its answer.
fn printable(round: &Round, locale: Locale) -> QuestionGroup {
    let givens_of = |question: &Question| quiz::givens(question, round, locale.api);
    let givens = round.questions().next().map(|first| givens_of(&first)).unwrap_or_default();
    let questions = round.questions().filter(|question| givens_of(question) == givens).collect();
    QuestionGroup { givens, questions }
}

pub(super) struct ExportBuilder {
    pub locale: Locale,
    pub sections: Vec<Section>,
    sentences: Vec<String>,
}

impl ExportBuilder {
    pub fn line(&self, message: &Message) -> Line {
        coloured(self.locale.spans(message))
    }

    pub fn lines<'a>(&self, messages: impl IntoIterator<Item = &'a Message>) -> Vec<Line> {
        messages.into_iter().map(|message| self.line(message)).collect()
    }

    pub fn muted(&self, message: &Message) -> Line {
        vec![(self.locale.plain(message), Colour::Muted)]
    }

    pub fn describe(&mut self, messages: impl IntoIterator<Item = Message>) {
        for message in messages {
            self.sentences.push(self.locale.plain(&message));
        }
    }

    /// The launch as code, its totals, and any further `givens`.
    pub fn heading(&mut self, launch: &Launch, givens: Vec<Message>) {
        let api = self.locale.api;
        let code =
            Message::verbatim(format!("{}  {}", api.size_code(launch), api.call_code(launch)));
        let totals = [
            launch::threads_per_group(launch.size().total()),
            launch::group_count(launch.groups().total()),
            launch::total_threads(launch.extent().total()),
        ];
        let totals = totals.map(|total| self.locale.plain(&total)).join(" · ");
        let mut lines = vec![self.line(&code), vec![(totals, Colour::Muted)]];
        lines.extend(self.lines(&givens));
        self.sections.push(Section::Heading(lines));
        self.describe([code].into_iter().chain(givens));
    }

    fn stage(&mut self, state: &State, picture: Picture, kinds: &[IdKind]) {
        let launch = state.launch();
        let has_overviews = picture.detail == Detail::Working && launch.extent().z > 1;
        self.heading(&launch, Vec::new());
        self.sections.push(Section::Figure(Box::new(picture), state.framing().camera(None)));
        self.describe([explore::figure(&launch)]);
        let Some(thread) = state.selected() else { return };
        if has_overviews {
            let titles = [explore::LAUNCH_IN_3D, explore::group_in_3d(&thread)]
                .map(|title| self.muted(&title));
            let rotation = state.shown_stage().rotation;
            self.sections.push(Section::Overviews { launch, thread, rotation, titles });
        }
        if !kinds.is_empty() {
            let blocks = kinds.iter().map(|&kind| self.id_block(state, &thread, kind)).collect();
            self.sections.push(Section::Blocks(blocks));
            self.describe([explore::thread(&thread)]);
        }
    }

    fn id_block(&self, state: &State, thread: &Thread, kind: IdKind) -> Vec<Line> {
        let value = format!("{} = {}", state.api.id(kind).name, tuple(&thread.id(kind)));
        let mut block = vec![vec![(value, Colour::of(kind))]];
        block.extend(explore::computed(state.api, kind).map(|note| self.muted(&note)));
        let steps = working::of_id(&state.launch(), thread, kind, state.shown_stage().typed);
        for line in steps.unwrap_or_default().lines {
            block.push(coloured(line.iter().map(|term| self.locale.term(term)).collect()));
        }
        block
    }

    fn check(&mut self, state: &State) {
        let judged = state.verdict();
        let inputs = &judged.inputs;
        let mut givens =
            vec![check::DATA.then(Message::verbatim(check::size(inputs.workload().data)))];
        if !inputs.is_one_write() {
            givens.push(check::walk(&inputs.workload()));
        }
        if inputs.has_formula() {
            let guard =
                if inputs.has_guard() { format!("if ({}) ", inputs.guard) } else { String::new() };
            // A link can carry characters that XML forbids, and a formula of any length.
            let formula = if inputs.index.contains(';') || inputs.guard.contains("if") {
                tidy(&format!("{} {}", inputs.index, inputs.guard))
            } else {
                tidy(&format!("{guard}data[{}] = …", inputs.index))
            };
            let allowed = formula.chars().filter(|c| !matches!(c, '\n' | '\u{fffe}' | '\u{ffff}'));
            givens.push(Message::verbatim(allowed.take(2 * MAX_LENGTH + 20).collect::<String>()));
        }
        self.heading(&inputs.launch, givens);
        let (picture, automatic) = pictures::check::of(&judged, state, self.locale);
        self.sections.push(Section::Figure(Box::new(picture), state.framing().camera(automatic)));

        let mut lines = Vec::new();
        for (position, statement) in verdict::statements(&judged).into_iter().enumerate() {
            lines.push(self.line(&statement.marked_title()));
            lines.extend(statement.detail.iter().map(|detail| self.muted(detail)));
            if position == 0 {
                self.describe([statement.title].into_iter().chain(statement.detail));
            }
        }
        self.sections.push(Section::Blocks(vec![lines]));
    }

    /// Only the givens and the questions: no totals and no answers.
    fn quiz(&mut self, session: &Session) {
        let mut printed = 0;
        for (position, round) in session.rounds_for(self.locale.api).enumerate() {
            let QuestionGroup { givens, questions } = printable(&round, self.locale);
            let mut prompts = Vec::new();
            for question in &questions {
                printed += 1;
                prompts.push(share::quiz_question(
                    printed,
                    quiz::prompt(question.kind, self.locale.api),
                ));
            }
            self.sections.push(Section::Heading(self.lines(&givens)));
            self.sections.push(Section::Blocks(vec![self.lines(&prompts)]));
            if let Some(question) =
                questions.iter().find(|question| question.kind == QuestionKind::FindThread)
            {
                let (picture, camera) = pictures::quiz::picker(question, "");
                self.sections.push(Section::Figure(Box::new(picture), camera));
            }
            // Alt text has to stay short enough to listen to.
            if position == 0 {
                self.describe(givens.into_iter().chain(prompts));
                self.describe(
                    (printed < session.length())
                        .then(|| share::more_questions(session.length() - printed)),
                );
            }
        }
        if printed < session.length() {
            let rest = self.muted(&share::more_questions(session.length() - printed));
            self.sections.push(Section::Blocks(vec![vec![rest]]));
        }
    }

    /// Each reader gets other questions, so the image names their kinds.
    fn random_set(&mut self, settings: &Settings) {
        let title =
            share::random_set(settings.length.unwrap_or_default(), quiz::level(settings.level));
        let kinds: Vec<Message> = settings
            .kinds
            .iter()
            .map(|&kind| Message::verbatim("·").then(quiz::kind(kind)))
            .collect();
        self.sections.push(Section::Heading(self.lines([&title])));
        self.sections.push(Section::Blocks(vec![self.lines(&kinds)]));
        self.describe([title]);
    }
}
