//! All of a tab's work as text, so that it survives a reload.
//!
//! A snapshot is the link of every view and lesson step, plus what no link holds: answers given
//! and goals reached. Only the results of long jobs are left out. Run's code follows on a second
//! line, as JSON, since percent-encoding a long kernel on every key would be slow.

use strum::VariantArray;

use super::lesson::StepState;
use super::link::{self, LinkReader, LinkWriter};
use super::preferences::Preferences;
use super::run::RunWork;
use super::state::{Memory, State, View};
use crate::lesson::{CourseWork, LessonStep, Ticks};
use crate::model::Api;
use crate::quiz::{Attempt, Session};
use crate::run::Draft;

const VERSION: &str = "1";

pub fn write(state: &State) -> String {
    let lesson = &state.lesson;
    let mut text = LinkWriter::default();
    text.pair("snapshot", VERSION);
    text.name("view", Some(state.view));
    for view in [View::Explore, View::Check, View::Quiz] {
        text.pair(view.into(), &link::stated(state, view, lesson.step));
    }
    text.pair("preferences", &state.preferences.write());

    text.flag("exact", state.quiz.is_exact);
    write_attempt(&mut text, &state.quiz.session.attempt);

    text.pair("step", &lesson.step.name());
    text.name("exercise", lesson.exercise);
    for (name, code) in lesson.work.all() {
        text.any_pair(&format!("work.{name}"), code);
    }
    text.pair("ticks", &lesson.ticks.write());
    for (&step, own) in LessonStep::VARIANTS.iter().zip(&lesson.steps) {
        text.suffix = format!(".{}", step.name());
        text.flag("reached", own.is_reached);
        if own.stage != StepState::new(step).stage {
            text.pair("learn", &link::stated(state, View::Learn, step));
        }
        if step == LessonStep::Quiz {
            write_attempt(&mut text, &lesson.quiz.attempt);
        }
    }
    let codes = write_run(&mut text, &state.run, state.api);
    format!("{}\n{codes}", text.text)
}

/// The pairs, and the code.
fn split(text: &str) -> (LinkReader, &str) {
    let (pairs, codes) = text.split_once('\n').unwrap_or((text, ""));
    (LinkReader::new(pairs), codes)
}

/// The view that was on show, if this is a snapshot that we can read.
pub fn view(text: &str) -> Option<View> {
    let (mut text, _) = split(text);
    if text.text("snapshot") == Some(VERSION) { text.parsed("view") } else { None }
}

/// `None` for text that is not a snapshot of this version.
pub fn read(text: &str, memory: Memory) -> Option<State> {
    let (mut text, codes) = split(text);
    if text.text("snapshot") != Some(VERSION) {
        return None;
    }
    let blank = State::new(memory, 0);
    let opened = |fragment: &str| {
        let mut state = blank.clone();
        link::open(&mut state, fragment, 0);
        state
    };
    let mut state = opened(text.text("explore")?);
    state.notices.clear();
    // With storage blocked, the snapshot is all that remembers them.
    if state.preferences == Preferences::default() {
        state.preferences = Preferences::read(text.text("preferences").unwrap_or_default());
    }
    state.view = text.parsed("view")?;
    state.check = opened(text.text("check")?).check;

    state.quiz = opened(text.text("quiz")?).quiz;
    state.quiz.is_exact = text.flag("exact");
    read_attempt(&mut text, &mut state.quiz.session);

    let lesson = &mut state.lesson;
    lesson.step = LessonStep::numbered(text.parsed("step")?)?;
    lesson.exercise = text.parsed("exercise");
    if lesson.work == CourseWork::default() {
        lesson.work = CourseWork::read(|name| Some(text.text(&format!("work.{name}"))?.to_owned()));
    }
    lesson.ticks.add_all(&Ticks::read(text.text("ticks").unwrap_or_default()));
    for (&step, own) in LessonStep::VARIANTS.iter().zip(&mut lesson.steps) {
        text.suffix = format!(".{}", step.name());
        own.is_reached = text.flag("reached");
        if let Some(fragment) = text.text("learn") {
            own.stage = *opened(fragment).shown_stage();
        }
        if step == LessonStep::Quiz {
            read_attempt(&mut text, &mut lesson.quiz);
        }
    }
    state.run = read_run(&mut text, codes).unwrap_or_default();
    Some(state)
}

/// Returns the codes: the link's, then each draft's, of which the last is in the editor.
fn write_run(text: &mut LinkWriter, run: &RunWork, api: Api) -> String {
    text.suffix.clear();
    text.flag("edited", run.is_edited);
    text.pair("file", &run.shown_file.to_string());
    link::run::write_cameras(text, &run.cameras);
    let mut codes = vec![run.linked_code.as_deref()];
    let put_aside = run.put_aside.iter().map(|(api, draft)| (*api, draft));
    for (position, (api, draft)) in put_aside.chain([(api, &run.draft)]).enumerate() {
        let mut own = LinkWriter::default();
        own.name("api", Some(api));
        own.name("example", draft.example);
        link::run::write_inputs(&mut own, &draft.stated);
        text.pair(&format!("run.{position}"), &own.text);
        codes.push(draft.own_code.as_deref());
    }
    serde_json::to_string(&codes).unwrap_or_default()
}

fn read_run(text: &mut LinkReader, codes: &str) -> Option<RunWork> {
    text.suffix.clear();
    let codes: Vec<Option<String>> = serde_json::from_str(codes).ok()?;
    let mut codes = codes.into_iter().map(|code| code.map(Into::into));
    let linked_code = codes.next()?;
    let mut drafts = Vec::new();
    for (position, own_code) in codes.enumerate() {
        let mut own = LinkReader::new(text.text(&format!("run.{position}"))?);
        let stated = link::run::read_inputs(&mut own);
        drafts
            .push((own.parsed("api")?, Draft { example: own.parsed("example"), own_code, stated }));
    }
    let (_, draft) = drafts.pop()?;
    let cameras = link::run::read_cameras(text);
    Some(RunWork {
        draft,
        put_aside: drafts,
        linked_code,
        is_edited: text.flag("edited"),
        shown_file: text.parsed("file").unwrap_or(0),
        cameras,
    })
}

fn write_attempt(text: &mut LinkWriter, attempt: &Attempt) {
    let results: String =
        attempt.results.iter().map(|&is_right| if is_right { '1' } else { '0' }).collect();
    text.pair("results", &results);
    text.pair("position", &attempt.position.to_string());
    text.pair("draft", &attempt.draft);
    text.flag("submitted", attempt.is_submitted);
    text.pair("hints", &attempt.hints.to_string());
    text.flag("retry", attempt.is_retry);
}

fn read_attempt(text: &mut LinkReader, session: &mut Session) {
    let results = text.text("results").unwrap_or_default().chars().take(session.length());
    let results: Vec<bool> = results.map(|result| result == '1').collect();
    session.attempt = Attempt {
        position: text
            .parsed("position")
            .unwrap_or(0)
            .clamp(results.len().saturating_sub(1), results.len()),
        results,
        draft: text.text("draft").unwrap_or_default().to_owned(),
        is_submitted: text.flag("submitted"),
        hints: text.parsed("hints").unwrap_or(0),
        is_retry: text.flag("retry"),
    };
}
