//! From a fragment to a state. Whatever cannot be read falls back on its default, with a notice.

use std::str::FromStr;

use super::{HUNDREDTHS, Notice};
use crate::app::check::CheckState;
use crate::app::lesson::LessonState;
use crate::app::quiz::QuizState;
use crate::app::{Framing, Stage, State, View};
use crate::figure::{Camera, Position};
use crate::lesson::LessonStep;
use crate::model::launch::Unit;
use crate::model::{
    Api, Extent, GlobalId, GroupId, GroupSize, IdKind, Launch, LocalId, PerAxis, xyz,
};
use crate::quiz::{MAX_LENGTH, Progress, QuestionKind, Round, Scenario, Session, Settings};

const MOST_NOTICES: usize = 6;
const LONGEST_QUOTE: usize = 40;

struct Reader {
    pairs: Vec<(String, String)>,
    notices: Vec<Notice>,
}

pub fn read(fragment: &str, progress: Progress, seed: u32) -> State {
    let mut link = Reader::new(fragment.trim_start_matches('#'));
    let view = link.name("view").unwrap_or_default();
    let api = link.name("api").unwrap_or_default();
    let step =
        link.value("step", |text| LessonStep::numbered(text.parse().ok()?)).unwrap_or_default();

    // The launch in a lesson's link is that of its step, and Explore keeps the home example.
    let mut stage = Stage::HOME;
    let mut lesson = LessonState::new(step, api);
    link.stage(if view == View::Learn { &mut lesson.stage } else { &mut stage }, api);
    let data = link.value("data", |text| Extent::of_data(triple(text, 1)?).ok());

    let settings = Settings {
        level: link.name("level").unwrap_or_default(),
        kinds: link.value("kinds", kinds).unwrap_or(QuestionKind::CLASSIC.to_vec()),
        length: link.value("length", |text| {
            text.parse().ok().filter(|length| (1..=MAX_LENGTH).contains(length))
        }),
    };
    let mut quiz = QuizState::new(settings, progress, seed);
    let givens = ["ask", "numthreads", "dispatch", "threads", "thread", "group", "local", "flat"];
    if view == View::Quiz && givens.iter().any(|key| link.text(key).is_some()) {
        quiz.session = Session::of(link.round(&stage, data).into_iter().collect());
    }

    let mut state = State {
        view,
        api,
        language: link.name("lang"),
        theme: link.name("theme"),
        is_embedded: link.flag("embed"),
        is_locked: link.flag("lock"),
        stage,
        lesson,
        quiz,
        check: CheckState {
            data: data.filter(|_| view != View::Quiz),
            per_thread: link
                .value("per", |text| Some(GroupSize::new(triple(text, 1)?).ok()?.axes()))
                .unwrap_or(PerAxis::ONE),
            grid_stride: link.flag("loop"),
            index: link.text("index").unwrap_or_default().to_owned(),
            guard: link.text("guard").unwrap_or_default().to_owned(),
            target: link.name("target"),
            shows_threads: link.flag("writers"),
            picked: None,
        },
        notices: link.notices,
        revision: 0,
    };
    state.notices.truncate(MOST_NOTICES);
    state.settle();
    state
}

fn quoted(text: &str) -> String {
    text.chars().take(LONGEST_QUOTE).collect()
}

/// One to three numbers. `1,024` is refused, since it could be one number or two.
fn triple(text: &str, missing: u64) -> Option<PerAxis> {
    let number = |part: &str| part.parse().ok().filter(|_| part == "0" || !part.starts_with('0'));
    let numbers: Vec<u64> =
        text.split(',').take(4).map(|part| number(part.trim())).collect::<Option<_>>()?;
    (numbers.len() <= 3).then(|| PerAxis::padded(&numbers, missing))
}

fn kinds(text: &str) -> Option<Vec<QuestionKind>> {
    let kinds: Vec<QuestionKind> =
        text.split(',').map(|name| name.trim().parse().ok()).collect::<Option<_>>()?;
    (kinds.len() <= MAX_LENGTH).then_some(kinds)
}

fn framing(text: &str) -> Option<Framing> {
    let position = |part: &str| {
        let (cells, hundredths) = part.split_once('.').unwrap_or((part, "00"));
        let hundredths = hundredths.parse::<u8>().ok().filter(|_| hundredths.len() == 2)?;
        Some(Position::edge_of(cells.parse().ok()?).moved(f64::from(hundredths) / HUNDREDTHS))
    };
    if text == "whole" {
        return Some(Framing::Whole);
    }
    let [column, row, span] =
        text.split(',').take(4).map(position).collect::<Option<Vec<_>>>()?[..]
    else {
        return None;
    };
    let span = span.cells_from(Position::edge_of(0));
    (span > 0.0).then_some(Framing::Chosen(Camera { centre: [column, row], span }))
}

impl Reader {
    fn new(fragment: &str) -> Self {
        let mut reader = Self { pairs: Vec::new(), notices: Vec::new() };
        for pair in fragment.split('&') {
            // A link copied out of HTML has `&amp;` between its pairs.
            let pair = pair.strip_prefix("amp;").unwrap_or(pair);
            for (key, value) in form_urlencoded::parse(pair.as_bytes()) {
                let is_name = !key.is_empty()
                    && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
                if is_name && pair.contains('=') {
                    reader.pairs.push((key.to_ascii_lowercase(), value.into_owned()));
                } else {
                    reader.notices.push(Notice::MalformedKey(quoted(pair)));
                }
            }
        }
        reader
    }

    /// The last of several wins, so a key can be appended to a link.
    fn text(&self, key: &str) -> Option<&str> {
        self.pairs.iter().rev().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    fn reject(&mut self, key: &'static str) {
        self.notices
            .push(Notice::Unreadable { key, value: quoted(self.text(key).unwrap_or_default()) });
    }

    fn value<T>(&mut self, key: &'static str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = read(&self.text(key)?.trim().to_ascii_lowercase());
        if value.is_none() {
            self.reject(key);
        }
        value
    }

    fn name<T: FromStr>(&mut self, key: &'static str) -> Option<T> {
        self.value(key, |text| text.parse().ok())
    }

    fn flag(&mut self, key: &'static str) -> bool {
        self.value(key, |text| matches!(text, "0" | "1").then(|| text == "1")).unwrap_or(false)
    }

    fn id(&mut self, key: &'static str) -> Option<PerAxis> {
        self.value(key, |text| triple(text, 0))
    }

    fn stage(&mut self, stage: &mut Stage, api: Api) {
        let default = stage.launch;
        let size = self
            .value("numthreads", |text| GroupSize::new(triple(text, 1)?).ok())
            .unwrap_or(default.size());
        let mut call = |key: &'static str, unit: Unit| {
            self.value(key, |text| Launch::new(size, unit, triple(text, 1)?).ok())
        };
        let given = call("threads", Unit::Threads).or(call("dispatch", Unit::Groups));
        let given = given.unwrap_or(Launch::of_groups(size, default.groups().0));
        let launch = api.adopt(given);
        if launch.extent() != given.extent() {
            self.notices.push(Notice::RoundedUp(launch.groups().0));
        }
        let is_default = (launch.size(), launch.extent()) == (default.size(), default.extent());
        let wanted = self
            .id("thread")
            .map_or(if is_default { stage.thread } else { GlobalId(PerAxis::ZERO) }, GlobalId);
        stage.launch = launch;
        stage.thread = launch.nearest_thread(wanted).map_or(wanted, |nearest| nearest.global);
        if stage.thread != wanted {
            self.notices.push(Notice::Clamped { key: "thread", to: stage.thread });
        }
        self.place(stage);
        let labels = |text: &str| {
            if text == "none" { Some(None) } else { text.parse::<IdKind>().ok().map(Some) }
        };
        stage.labels = self.value("cells", labels).unwrap_or(stage.labels);
        stage.framing = self.value("camera", framing).unwrap_or(stage.framing);
    }

    /// `group`, `local` and `flat` name the thread another way, and outrank `thread`.
    fn place(&mut self, stage: &mut Stage) {
        let group = self.id("group");
        let local = self.id("local");
        let flat = self.value("flat", |text| text.parse().ok());
        let Some(mut thread) = stage.selected() else { return };
        if group.is_some() || local.is_some() {
            let group = group.map_or(thread.group, GroupId);
            let local = local.map_or(thread.local, LocalId);
            thread = stage.launch.nearest_in_group(group, local).unwrap_or(thread);
            for (key, is_off) in
                [("group", thread.group != group), ("local", thread.local != local)]
            {
                self.notices.extend(is_off.then_some(Notice::Clamped { key, to: thread.global }));
            }
        }
        match flat.map(|index| stage.launch.move_thread(&thread, IdKind::Index, xyz(index, 0, 0))) {
            Some(Ok(moved)) => thread = moved,
            Some(Err(_)) => self.reject("flat"),
            None => {}
        }
        stage.thread = thread.global;
    }

    fn round(&mut self, stage: &Stage, data: Option<Extent>) -> Option<Round> {
        let classic = Round::classic(stage.launch, stage.thread)?;
        let can_cover =
            |data: &Extent| Launch::new(stage.launch.size(), Unit::Threads, data.0).is_ok();
        if data.is_some_and(|data| !can_cover(&data)) {
            self.reject("data");
        }
        let scenario = Scenario {
            data: data.filter(can_cover).unwrap_or(classic.scenario.data),
            ..classic.scenario
        };
        Some(Round { scenario, kinds: self.value("ask", kinds).unwrap_or(classic.kinds) })
    }
}
