//! From a fragment to a state. Whatever cannot be read falls back on its default, with a notice.

use super::pairs::{LinkReader, read_axes, round_suffix};
use super::run;
use crate::app::check::CheckState;
use crate::app::lesson::StepState;
use crate::app::notice::Notice;
use crate::app::overlay::{OverlayState, USUAL_WAVE_SIZE, WAVE_SIZES};
use crate::app::stage::{Framing, Stage};
use crate::app::state::{State, View};
use crate::lesson::LessonStep;
use crate::model::launch::Unit;
use crate::model::{
    Api, Extent, GlobalId, GroupId, GroupSize, IdKind, Launch, LocalId, PerAxis, xyz,
};
use crate::quiz::{MAX_LENGTH, QuestionKind, Round, Session, Settings};

const MOST_NOTICES: usize = 6;

const LAUNCH_KEYS: [&str; 7] =
    ["numthreads", "dispatch", "threads", "thread", "group", "local", "flat"];
const CHECK_KEYS: [&str; 8] =
    ["per", "loop", "index", "guard", "kernel", "target", "writers", "element"];
const QUIZ_KEYS: [&str; 3] = ["level", "kinds", "length"];

/// The link's own view becomes just what the link says. Work in the others stays, unless the link
/// has keys for them too.
pub fn open(state: &mut State, fragment: &str, seed: u32) {
    let mut link = LinkReader::new(fragment);
    let api_before = state.api;
    state.view = link.parsed("view").unwrap_or_default();
    // A link without `api` is in HLSL, whatever its reader prefers.
    let usual_api = if link.is_empty() { state.preferences.choices.api } else { None };
    state.api = link.parsed("api").or(usual_api).unwrap_or_default();
    state.language = link.parsed("lang");
    state.theme = link.parsed("theme");
    state.is_embedded = link.flag("embed");
    state.is_locked = link.flag("lock");

    let view = state.view;
    let exercise = link.text("step").and_then(|name| name.to_ascii_lowercase().parse().ok());
    if exercise.is_some() {
        state.lesson.exercise = exercise;
    } else if view == View::Learn || link.has_any(&["step"]) {
        let step = link.value("step", |text| LessonStep::numbered(text.parse().ok()?));
        state.lesson.step = step.unwrap_or_default();
        state.lesson.exercise = None;
    }
    if view == View::Quiz || link.has_any(&QUIZ_KEYS) {
        state.quiz.start(read_settings(&mut link), seed);
    }
    let has_data = view != View::Quiz && link.has_any(&["data"]);
    if matches!(view, View::Explore | View::Check) || has_data || link.has_any(&CHECK_KEYS) {
        state.check = read_check(&mut link, has_data);
    }
    match view {
        // The reader's own code for it stays.
        View::Learn if exercise.is_some() => {}
        View::Learn => open_step(state, &mut link),
        View::Quiz => open_exact_quiz(state, &mut link),
        View::Run => run::open(&mut state.run, &mut link, api_before),
        View::Explore | View::Check => {
            state.stage = read_stage(&mut link, Stage::HOME, state.api);
            state.overlay = read_overlay(&mut link);
            if view == View::Check {
                state.check.framing =
                    std::mem::replace(&mut state.stage.framing, Framing::Automatic);
            }
        }
    }
    state.notices = link.notices;
    state.notices.truncate(MOST_NOTICES);
}

fn open_step(state: &mut State, link: &mut LinkReader) {
    let lesson = &mut state.lesson;
    lesson.reset();
    lesson.current_mut().stage = read_stage(link, StepState::new(lesson.step).stage, state.api);
    // A figure that the link sets up is judged as it stands.

    lesson.current_mut().is_reached = lesson.is_goal_met(state.api);
}

fn open_exact_quiz(state: &mut State, link: &mut LinkReader) {
    let mut rounds = Vec::new();
    let mut length = 0;
    let mut position = 0;
    while link.has_any(&LAUNCH_KEYS) || link.has_any(&["ask"]) {
        let stage = read_stage(link, Stage::HOME, state.api);
        if position == 0 && state.stage == Stage::HOME {
            state.stage = stage;
        }
        let round = read_round(link, &stage, state.api);
        length += round.as_ref().map_or(1, |round| round.kinds.len());
        if length > MAX_LENGTH {
            link.reject("ask");
            break;
        }
        rounds.extend(round);
        position += 1;
        link.suffix = round_suffix(position);
    }
    if position > 0 {
        state.quiz.session = Session::of(rounds);
        state.quiz.is_exact = true;
    }
}

fn read_kinds(text: &str) -> Option<Vec<QuestionKind>> {
    let kinds: Vec<QuestionKind> =
        text.split(',').map(|name| name.trim().parse().ok()).collect::<Option<_>>()?;
    (kinds.len() <= MAX_LENGTH).then_some(kinds)
}

fn read_settings(link: &mut LinkReader) -> Settings {
    let read_length =
        |text: &str| text.parse().ok().filter(|length| (1..=MAX_LENGTH).contains(length));
    Settings {
        level: link.parsed("level").unwrap_or_default(),
        kinds: link.value("kinds", read_kinds).unwrap_or(QuestionKind::CLASSIC.to_vec()),
        length: link.value("length", read_length),
    }
}

fn read_data(text: &str) -> Option<Extent> {
    Extent::of_data(read_axes(text, 1)?).ok()
}

fn read_size(text: &str) -> Option<GroupSize> {
    GroupSize::new(read_axes(text, 1)?).ok()
}

fn read_check(link: &mut LinkReader, has_data: bool) -> CheckState {
    CheckState {
        data: if has_data { link.value("data", read_data) } else { None },
        per_thread: link.value("per", read_size).map_or(PerAxis::ONE, GroupSize::axes),
        grid_stride: link.flag("loop"),
        index: link.text("index").unwrap_or_default().to_owned(),
        guard: link.text("guard").unwrap_or_default().to_owned(),
        has_kernel: link.flag("kernel"),
        target: link.parsed("target"),
        shows_threads: link.flag("writers"),
        picked: link.id("element"),
        ..CheckState::default()
    }
}

fn read_overlay(link: &mut LinkReader) -> OverlayState {
    let lanes =
        link.value("wave", |text| text.parse().ok().filter(|lanes| WAVE_SIZES.contains(lanes)));
    match link.text("overlay") {
        Some("waves") => return OverlayState::typical_waves(lanes.unwrap_or(USUAL_WAVE_SIZE)),
        Some(_) => link.reject("overlay"),
        None => {}
    }
    OverlayState::default()
}

fn read_launch(link: &mut LinkReader, default: &Launch) -> Launch {
    let size = link.value("numthreads", read_size).unwrap_or(default.size());
    let mut call = |key: &str, unit: Unit| {
        link.value(key, |text| Launch::new(size, unit, read_axes(text, 1)?).ok())
    };
    let given = call("threads", Unit::Threads).or(call("dispatch", Unit::Groups));
    given.unwrap_or(Launch::of_groups(size, default.groups().0))
}

fn read_stage(link: &mut LinkReader, default: Stage, api: Api) -> Stage {
    let mut stage = default;
    stage.stated_launch = read_launch(link, &default.stated_launch);
    let launch = stage.launch(api);
    if !launch.has_same_threads(&stage.stated_launch) {
        link.notices.push(Notice::RoundedUp(launch.groups().0));
    }
    match link.id("thread") {
        Some(thread) => stage.stated_thread = GlobalId(thread),
        None if launch.has_same_threads(&default.stated_launch) => {}
        None => stage.stated_thread = GlobalId::default(),
    }
    if let Some(thread) = stage.selected(api)
        && thread.global != stage.stated_thread
    {
        link.notices.push(Notice::Clamped { key: link.full_key("thread"), to: thread.global });
    }
    if let Some(thread) = read_place(link, &stage, api) {
        stage.stated_thread = thread;
    }
    if link.text("cells") == Some("none") {
        stage.labels = None;
    } else if let Some(kind) = link.parsed("cells") {
        stage.labels = Some(kind);
    }
    stage.framing = link.framing("camera").unwrap_or(default.framing);
    stage.rotation = link.rotation().unwrap_or(default.rotation);
    stage.typed = link.parsed("from");
    stage
}

/// `group`, `local` and `flat` name the thread another way, and outrank `thread`.
fn read_place(link: &mut LinkReader, stage: &Stage, api: Api) -> Option<GlobalId> {
    let group = link.id("group").map(GroupId);
    let local = link.id("local").map(LocalId);
    let flat: Option<u64> = link.parsed("flat");
    if group.is_none() && local.is_none() && flat.is_none() {
        return None;
    }
    let launch = stage.launch(api);
    let selected = stage.selected(api)?;
    let group = group.unwrap_or(selected.group);
    let local = local.unwrap_or(selected.local);
    let mut thread = launch.nearest_in_group(group, local)?;
    for (key, is_off) in [("group", thread.group != group), ("local", thread.local != local)] {
        if is_off {
            link.notices.push(Notice::Clamped { key: link.full_key(key), to: thread.global });
        }
    }
    if let Some(index) = flat {
        match launch.move_thread(&thread, IdKind::Index, xyz(index, 0, 0)) {
            Ok(moved) => thread = moved,
            Err(_) => link.reject("flat"),
        }
    }
    Some(thread.global)
}

/// `None` for an empty launch, which has no thread to ask about.
fn read_round(link: &mut LinkReader, stage: &Stage, api: Api) -> Option<Round> {
    let thread = stage.selected(api)?.global;
    // A thread that only rounding up has added needs the rounded launch.
    let stated = Round::classic(stage.stated_launch, thread);
    let mut round = stated.or_else(|| Round::classic(stage.launch(api), thread))?;
    let size = stage.stated_launch.size();
    let read_coverable = |text: &str| {
        read_data(text).filter(|data| Launch::new(size, Unit::Threads, data.0).is_ok())
    };
    round.scenario.data = link.value("data", read_coverable).unwrap_or(stage.launch(api).extent());
    if let Some(kinds) = link.value("ask", read_kinds) {
        round.kinds = kinds;
    }
    Some(round)
}
