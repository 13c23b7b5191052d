//! From a state to a fragment, with no leading `#`.

use super::pairs::{LinkWriter, round_suffix};
use super::run::{self, MOST_CODE_BYTES};
use crate::app::check::CheckState;
use crate::app::lesson::StepState;
use crate::app::quiz::QuizState;
use crate::app::stage::Stage;
use crate::app::state::{State, View};
use crate::lesson::LessonStep;
use crate::model::launch::Unit;
use crate::model::{Api, Launch, xyz};
use crate::quiz::{Family, QuestionKind, Round, Settings};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// As this API shows it.
    Shown(Api),
    Stated,
}

/// What is on screen. A random set is written as a set, and a kernel's code only for as long as it
/// is just what a link brought.
pub fn write(state: &State) -> String {
    let code = if state.run.is_edited { None } else { state.run.linked_code.as_deref() };
    with_code(state, code)
}

/// Code that is too long for a link is left out.
pub fn with_code(state: &State, code: Option<&str>) -> String {
    let text = write_link(state, state.view, state.lesson.step, Form::Shown(state.api));
    let mut link = LinkWriter { text, ..LinkWriter::default() };
    if let Some(code) = code
        && state.view == View::Run
        && code.len() <= MOST_CODE_BYTES
    {
        link.any_pair("code", code);
    }
    link.text
}

/// For a snapshot: launches and selections as the user stated them, and a set's very questions.
pub fn stated(state: &State, view: View, step: LessonStep) -> String {
    write_link(state, view, step, Form::Stated)
}

fn write_link(state: &State, view: View, step: LessonStep, form: Form) -> String {
    let mut link = LinkWriter::default();
    link.name("view", Some(view));
    match view {
        View::Learn if form != Form::Stated && state.lesson.exercise.is_some() => {
            link.name("step", state.lesson.exercise)
        }
        View::Learn => {
            link.pair("step", &step.name());
            let stage = &state.lesson.steps[step as usize].stage;
            let untouched = StepState::new(step).stage;
            if *stage != untouched {
                write_stage(&mut link, stage, &untouched, form);
            }
        }
        View::Quiz => write_quiz(&mut link, &state.quiz, form),
        View::Run => run::write(&mut link, &state.run),
        View::Explore => {
            write_stage(&mut link, &state.stage, &Stage::HOME, form);
            if let Some(lanes) = state.overlay.lanes {
                link.pair("overlay", "waves");
                link.pair("wave", &lanes.to_string());
            }
            write_check(&mut link, &state.check);
        }
        View::Check => {
            let stage = Stage { framing: state.check.framing, ..state.stage };
            write_stage(&mut link, &stage, &Stage::HOME, form);
            write_check(&mut link, &state.check);
        }
    }
    if state.api != Api::default() {
        link.name("api", Some(state.api));
    }
    link.name("lang", state.language);
    link.name("theme", state.theme);
    link.flag("embed", state.is_embedded);
    link.flag("lock", state.is_locked);
    link.text
}

fn write_launch(link: &mut LinkWriter, launch: &Launch) {
    link.axes("numthreads", launch.size().axes());
    let key = if launch.unit() == Unit::Threads { "threads" } else { "dispatch" };
    link.axes(key, launch.arguments());
}

fn write_stage(link: &mut LinkWriter, stage: &Stage, default: &Stage, form: Form) {
    let (launch, thread) = match form {
        Form::Shown(api) => (stage.launch(api), stage.selected(api).map(|thread| thread.global)),
        Form::Stated => (stage.launch_as_called(), Some(stage.stated_thread)),
    };
    write_launch(link, &launch);
    if let Some(thread) = thread {
        link.axes("thread", thread.0);
    }
    link.name("from", stage.typed);
    if stage.labels != default.labels {
        link.pair("cells", stage.labels.map_or("none", Into::into));
    }
    link.framing("camera", stage.framing);
    link.rotation(stage.rotation);
}

fn write_check(link: &mut LinkWriter, check: &CheckState) {
    if let Some(data) = check.data {
        link.axes("data", data.0);
    }
    if check.per_thread != CheckState::default().per_thread {
        link.axes("per", check.per_thread);
    }
    link.flag("loop", check.grid_stride);
    link.pair("index", &check.index);
    link.pair("guard", &check.guard);
    link.flag("kernel", check.has_kernel);
    link.flag("writers", check.shows_threads);
    if let Some(element) = check.picked {
        link.axes("element", element);
    }
    link.name("target", check.target);
}

fn write_kinds(link: &mut LinkWriter, key: &str, kinds: &[QuestionKind]) {
    link.pair(key, &kinds.iter().map(<&str>::from).collect::<Vec<_>>().join(","));
}

fn write_quiz(link: &mut LinkWriter, quiz: &QuizState, form: Form) {
    let is_random_set = form != Form::Stated && quiz.is_random_set();
    if !is_random_set {
        let rounds = match form {
            Form::Shown(api) => quiz.session.rounds_for(api).collect(),
            Form::Stated => quiz.session.rounds.clone(),
        };
        if rounds.is_empty() {
            link.axes("dispatch", xyz(0, 1, 1));
        }
        for (position, round) in rounds.iter().enumerate() {
            link.suffix = round_suffix(position);
            write_round(link, round);
        }
        link.suffix.clear();
    }
    let settings = &quiz.settings;
    let default = Settings::default();
    if settings.level != default.level {
        link.name("level", Some(settings.level));
    }
    if settings.kinds != default.kinds {
        write_kinds(link, "kinds", &settings.kinds);
    }
    if let Some(length) = settings.length {
        link.pair("length", &length.to_string());
    }
}

/// Writes what the questions give, and nothing that they ask for.
fn write_round(link: &mut LinkWriter, round: &Round) {
    let scenario = &round.scenario;
    if round.asks(Family::Forward) || round.asks(Family::Reverse) {
        write_launch(link, &scenario.launch);
    } else {
        link.axes("numthreads", scenario.launch.size().axes());
    }
    write_kinds(link, "ask", &round.kinds);
    if round.kinds.iter().any(|kind| kind.gives_place()) {
        link.axes("group", scenario.thread.group.0);
        link.axes("local", scenario.thread.local.0);
    } else if round.asks(Family::Reverse) {
        link.axes("thread", scenario.thread.global.0);
    } else if round.asks(Family::Flat) {
        link.pair("flat", &scenario.thread.index.to_string());
    }
    if round.asks(Family::Sizing) {
        link.axes("data", scenario.data.0);
    }
}
