//! From a state to a fragment.

use super::HUNDREDTHS;
use crate::app::check::CheckState;
use crate::app::lesson::LessonState;
use crate::app::{Framing, Stage, State, View};
use crate::figure::Position;
use crate::model::launch::Unit;
use crate::model::{Api, Launch, PerAxis};
use crate::quiz::{Family, QuestionKind, Round, Settings};

#[derive(Default)]
struct Writer(String);

/// Has no leading `#`. A teacher's set is written as a set, and any other quiz exactly.
pub fn write(state: &State) -> String {
    written(state, state.quiz.settings.length.is_none())
}

/// As [`write`], but names the very questions on show even within a set.
pub fn exact_quiz(state: &State) -> String {
    written(state, true)
}

fn written(state: &State, is_exact: bool) -> String {
    let mut link = Writer::default();
    link.pair("view", state.view.into());
    match state.view {
        View::Learn => {
            link.pair("step", &state.lesson.step.number().to_string());
            let untouched = LessonState::new(state.lesson.step, state.api).stage;
            if state.lesson.stage != untouched {
                link.stage(&state.lesson.stage, &untouched);
            }
        }
        View::Quiz => {
            match state.quiz.session.round() {
                Some(round) if is_exact => link.round(round),
                Some(_) => {}
                None => link.launch(&state.stage.launch),
            }
            link.settings(&state.quiz.settings, is_exact);
        }
        View::Explore | View::Check => {
            link.stage(&state.stage, &Stage::HOME);
            link.check(&state.check);
        }
    }
    link.optional("api", (state.api != Api::default()).then(|| state.api.into()));
    link.optional("lang", state.language.map(Into::into));
    link.optional("theme", state.theme.map(Into::into));
    link.flag("embed", state.is_embedded);
    link.flag("lock", state.is_locked);
    link.0
}

fn decimal(position: Position) -> String {
    let rounded = position.moved(0.5 / HUNDREDTHS);
    format!("{}.{:02}", rounded.cell.max(0) as u64, (rounded.fraction * HUNDREDTHS) as u64)
}

impl Writer {
    fn pair(&mut self, key: &str, value: &str) {
        let encoded: String = form_urlencoded::byte_serialize(value.as_bytes()).collect();
        let separator = if self.0.is_empty() { "" } else { "&" };
        // Commas stay readable. A `*` would start emphasis where a link is pasted into Markdown.
        self.0 += &format!("{separator}{key}={}", encoded.replace("%2C", ",").replace('*', "%2A"));
    }

    fn optional(&mut self, key: &str, value: Option<&str>) {
        if let Some(value) = value.filter(|value| !value.is_empty()) {
            self.pair(key, value);
        }
    }

    fn flag(&mut self, key: &str, is_set: bool) {
        self.optional(key, is_set.then_some("1"));
    }

    fn numbers(&mut self, key: &str, values: PerAxis) {
        self.pair(key, &values.join(","));
    }

    fn kinds(&mut self, key: &str, kinds: &[QuestionKind]) {
        self.pair(key, &kinds.iter().map(<&str>::from).collect::<Vec<_>>().join(","));
    }

    fn launch(&mut self, launch: &Launch) {
        self.numbers("numthreads", launch.size().axes());
        self.numbers(
            if launch.unit() == Unit::Threads { "threads" } else { "dispatch" },
            launch.arguments(),
        );
    }

    fn stage(&mut self, stage: &Stage, default: &Stage) {
        self.launch(&stage.launch);
        if let Some(thread) = stage.selected() {
            self.numbers("thread", thread.global.0);
        }
        self.optional(
            "cells",
            (stage.labels != default.labels).then(|| stage.labels.map_or("none", Into::into)),
        );
        match stage.framing {
            Framing::Automatic => {}
            Framing::Whole => self.pair("camera", "whole"),
            Framing::Chosen(camera) => {
                let span = Position::edge_of(0).moved(camera.span);
                self.pair(
                    "camera",
                    &[camera.centre[0], camera.centre[1], span].map(decimal).join(","),
                );
            }
        }
    }

    /// Writes what the questions give, and nothing that they ask for.
    fn round(&mut self, round: &Round) {
        let launch = &round.scenario.launch;
        let thread = &round.scenario.thread;
        if round.asks(Family::Forward) || round.asks(Family::Reverse) {
            self.launch(launch);
        } else {
            self.numbers("numthreads", launch.size().axes());
        }
        self.kinds("ask", &round.kinds);
        if round.kinds.iter().any(|kind| kind.gives_place()) {
            self.numbers("group", thread.group.0);
            self.numbers("local", thread.local.0);
        } else if round.asks(Family::Reverse) {
            self.numbers("thread", thread.global.0);
        } else if round.asks(Family::Flat) {
            self.pair("flat", &thread.index.to_string());
        }
        if round.asks(Family::Sizing) {
            self.numbers("data", round.scenario.data.0);
        }
    }

    fn settings(&mut self, settings: &Settings, is_exact: bool) {
        let default = Settings::default();
        self.optional("level", (settings.level != default.level).then(|| settings.level.into()));
        if settings.kinds != default.kinds {
            self.kinds("kinds", &settings.kinds);
        }
        if let Some(length) = settings.length.filter(|_| !is_exact) {
            self.pair("length", &length.to_string());
        }
    }

    fn check(&mut self, check: &CheckState) {
        if let Some(data) = check.data {
            self.numbers("data", data.0);
        }
        if check.per_thread != PerAxis::ONE {
            self.numbers("per", check.per_thread);
        }
        self.flag("loop", check.grid_stride);
        self.optional("index", Some(&check.index));
        self.optional("guard", Some(&check.guard));
        self.flag("writers", check.shows_threads);
        self.optional("target", check.target.map(Into::into));
    }
}
