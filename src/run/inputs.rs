//! The inputs that the user has stated, and the link's keys for them.

use std::collections::BTreeMap;

use super::shown::Shown;
use super::typed::split_list;
use crate::kernel::request::{Contents, Input, Request};
use crate::model::launch::Unit;
use crate::model::{Api, Axis, PerAxis};

/// A number or an expression for each axis. They are kept apart, so that a bracket left open in
/// one does not swallow the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AxisTexts(pub PerAxis<String>);

impl AxisTexts {
    /// A missing axis is 1. Anything past the third stays in z, for the run to refuse.
    pub fn read(text: &str) -> Self {
        let parts = split_list(text);
        let or_one = |text: String| if text.is_empty() { "1".to_owned() } else { text };
        let part = |at: usize| parts.get(at).copied().unwrap_or_default().to_owned();
        let rest = parts.get(2..).unwrap_or_default().join(", ");
        Self(PerAxis { x: part(0), y: part(1), z: rest }.map(or_one))
    }

    pub fn of(numbers: PerAxis) -> Self {
        Self(numbers.map(|number| number.to_string()))
    }

    /// With what was typed in one axis's field. A list, such as `8, 8`, sets them all.
    pub fn with(&self, axis: Axis, text: &str) -> Self {
        let typed = Self::read(text);
        if split_list(text).len() > 1 { typed } else { Self(self.0.clone().with(axis, typed.0.x)) }
    }

    pub fn text(&self) -> String {
        let PerAxis { x, y, z } = &self.0;
        format!("{x}, {y}, {z}")
    }
}

/// An empty value or size is one that the user cleared. It hides an example's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunInputs {
    pub entry: Option<String>,
    pub group_size: Option<AxisTexts>,
    /// With what it counts, which need not be what the API's call counts.
    pub dispatch: Option<(Unit, AxisTexts)>,
    pub values: BTreeMap<String, String>,
    pub sizes: BTreeMap<String, String>,
    pub contents: BTreeMap<String, Contents>,
    pub wave: Option<u32>,
    /// No part of the request, so changing it judges nothing anew.
    pub shown: Shown,
}

impl RunInputs {
    /// `unit` is what a dispatch counts.
    pub fn set(&mut self, input: &Input, text: String, unit: Unit) {
        match input {
            Input::GroupSize => self.group_size = Some(AxisTexts::read(&text)),
            Input::Dispatch => self.dispatch = Some((unit, AxisTexts::read(&text))),
            Input::Value(name) => drop(self.values.insert(name.clone(), text)),
            Input::Size(name) => drop(self.sizes.insert(name.clone(), text)),
        }
    }

    /// These inputs, and `defaults` for the rest.
    pub fn over(&self, mut defaults: Self) -> Self {
        let own = self.clone();
        defaults.values.extend(own.values);
        defaults.sizes.extend(own.sizes);
        defaults.contents.extend(own.contents);
        Self {
            entry: own.entry.or(defaults.entry),
            group_size: own.group_size.or(defaults.group_size),
            dispatch: own.dispatch.or(defaults.dispatch),
            wave: own.wave.or(defaults.wave),
            shown: own.shown.over(&defaults.shown),
            ..defaults
        }
    }

    /// Whether the launch or a size is an expression in this name.
    pub fn mentions(&self, name: &str) -> bool {
        let launch = self.dispatch.iter().map(|(_, axes)| axes.text());
        launch.chain(self.sizes.values().cloned()).any(|text| text.contains(name))
    }

    pub fn request(&self, api: Api, code: &str) -> Request {
        let mut request = Request::new(api, code);
        request.entry.clone_from(&self.entry);
        request.group_size = self.group_size.as_ref().map(AxisTexts::text);
        request.unit = if api.call(Unit::Groups).is_some() { Unit::Groups } else { Unit::Threads };
        if let Some((unit, axes)) = &self.dispatch {
            request.unit = *unit;
            request.dispatch = Some(axes.text());
        }
        request.values.clone_from(&self.values);
        request.values.retain(|_, text| !text.is_empty());
        request.sizes.clone_from(&self.sizes);
        request.sizes.retain(|_, text| !text.is_empty());
        request.contents.clone_from(&self.contents);
        let promised = api.spec().promised_wave.map(|lanes| lanes as u32);
        request.wave = promised.or(self.wave).unwrap_or(Request::DEFAULT_WAVE);
        request
    }

    /// False if the key is one of Run's and its value cannot be read. Numbers and expressions are
    /// taken as they are, and the run says what is wrong with them.
    pub fn read_pair(&mut self, key: &str, value: &str) -> bool {
        let list = || split_list(value).join(", ");
        match key.split_once('.').unwrap_or((key, "")) {
            ("entry", "") => self.entry = Some(value.to_owned()),
            ("numthreads", "") => self.set(&Input::GroupSize, list(), Unit::Groups),
            ("dispatch", "") => self.set(&Input::Dispatch, list(), Unit::Groups),
            ("threads", "") => self.set(&Input::Dispatch, list(), Unit::Threads),
            ("wave", "") => {
                self.wave = value.parse().ok().filter(|lanes| Request::WAVE_SIZES.contains(lanes));
                return self.wave.is_some();
            }
            ("value" | "size" | "contents", "") => {}
            ("value", name) => drop(self.values.insert(name.to_owned(), list())),
            ("size", name) => drop(self.sizes.insert(name.to_owned(), list())),
            ("contents", name) => {
                let Ok(contents) = value.to_ascii_lowercase().parse() else { return false };
                self.contents.insert(name.to_owned(), contents);
            }
            _ => return self.shown.read_pair(key, value),
        }
        true
    }

    pub fn pairs(&self) -> Vec<(String, String)> {
        let compact = |text: &str| split_list(text).join(",");
        let mut pairs = Vec::new();
        if let Some(entry) = &self.entry {
            pairs.push(("entry".to_owned(), entry.clone()));
        }
        if let Some(axes) = &self.group_size {
            pairs.push(("numthreads".to_owned(), compact(&axes.text())));
        }
        if let Some((unit, axes)) = &self.dispatch {
            let key = if *unit == Unit::Threads { "threads" } else { "dispatch" };
            pairs.push((key.to_owned(), compact(&axes.text())));
        }
        for (prefix, texts) in [("value", &self.values), ("size", &self.sizes)] {
            for (name, text) in texts {
                pairs.push((format!("{prefix}.{name}"), compact(text)));
            }
        }
        for (name, contents) in &self.contents {
            pairs.push((format!("contents.{name}"), <&str>::from(contents).to_owned()));
        }
        if let Some(lanes) = self.wave {
            pairs.push(("wave".to_owned(), lanes.to_string()));
        }
        pairs.extend(self.shown.pairs());
        pairs
    }
}
