//! Which fields Run shows, and what is in each: the user's text, or else what the run took.

use super::inputs::{AxisTexts, RunInputs};
use super::results::RunResults;
use super::typed::{Expecting, split_list};
use crate::kernel::report::{ResourceInfo, RunOutcome, Source, Space};
use crate::kernel::request::{Contents, Input};
use crate::model::api::Syntax;
use crate::model::format::joined;
use crate::model::launch::Unit;
use crate::model::{Api, Launch};

#[derive(Clone, Debug, PartialEq)]
pub struct LaunchFields {
    pub group_size: AxisTexts,
    pub group_size_source: Source,
    /// What the API's call counts, and so what `dispatch` does.
    pub unit: Unit,
    pub call: Syntax,
    pub dispatch: AxisTexts,
    pub dispatch_source: Source,
}

impl LaunchFields {
    /// `None` until a run has said what the code states, unless it is the launch that stops it.
    pub fn new(api: Api, inputs: &RunInputs, results: &RunResults) -> Option<Self> {
        let setup = results.setup.as_deref();
        let is_stuck = matches!(
            results.shown_outcome(),
            Some(RunOutcome::BadInput(..) | RunOutcome::Refused { .. })
        );
        if setup.is_none() && !is_stuck {
            return None;
        }
        let launch = setup.map_or(Launch::literal([1; 3], [1; 3]), |setup| setup.launch);
        let is_in_code = setup.is_some_and(|setup| setup.group_size_source == Source::Code);
        let (group_size, group_size_source) = match &inputs.group_size {
            _ if is_in_code => (AxisTexts::of(launch.size().axes()), Source::Code),
            Some(stated) => (stated.clone(), Source::User),
            None => (AxisTexts::of(launch.size().axes()), Source::Assumed),
        };
        let called = api.adopt(launch);
        let (unit, dispatch) = match &inputs.dispatch {
            Some((unit, stated)) if api.call(*unit).is_some() => (*unit, stated.clone()),
            _ => (called.unit(), AxisTexts::of(called.arguments())),
        };
        let dispatch_source =
            if inputs.dispatch.is_some() { Source::User } else { Source::Assumed };
        let call = api.call(unit)?;
        Some(Self { group_size, group_size_source, unit, call, dispatch, dispatch_source })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ValueField {
    pub name: String,
    pub text: String,
    /// `None` if the run is waiting for it.
    pub source: Option<Source>,
    pub expecting: Expecting,
    /// It is one of many that decide no address and no branch, and the user has not touched it.
    pub is_minor: bool,
}

/// Folding away so few values would save no room.
const MOST_UNFOLDED: usize = 2;

/// The run's own values, then those that it asks for or did not get as far as listing.
pub fn value_fields(code: &str, inputs: &RunInputs, results: &RunResults) -> Vec<ValueField> {
    let setup = results.setup.as_deref();
    let mut fields = Vec::new();
    for value in setup.iter().flat_map(|setup| &setup.values) {
        let is_vector = split_list(&value.text).len() > 1;
        fields.push(ValueField {
            name: value.name.clone(),
            text: value.text.clone(),
            source: Some(value.source),
            expecting: if is_vector { Expecting::List } else { Expecting::Scalar },
            is_minor: !value.is_decisive && !inputs.values.contains_key(&value.name),
        });
    }

    if fields.iter().filter(|field| field.is_minor).count() <= MOST_UNFOLDED {
        for field in &mut fields {
            field.is_minor = false;
        }
    }

    let asked_for = match results.shown_outcome() {
        Some(RunOutcome::Needs { names, .. }) => names.clone(),
        Some(RunOutcome::BadInput(Input::Value(name), _)) => vec![name.clone()],
        _ => Vec::new(),
    };
    let is_in_use = |name: &&String| {
        let root = name.split(['.', '[']).next().unwrap_or_default();
        code.contains(root) || inputs.mentions(root)
    };
    for name in asked_for.iter().chain(inputs.values.keys().filter(is_in_use)) {
        let is_resource =
            setup.is_some_and(|setup| setup.resources.iter().any(|known| known.name == *name));
        if !is_resource && !fields.iter().any(|field| field.name == *name) {
            fields.push(ValueField {
                name: name.clone(),
                text: String::new(),
                source: None,
                expecting: Expecting::Scalar,
                is_minor: false,
            });
        }
    }

    for field in &mut fields {
        if let Some(stated) = inputs.values.get(&field.name).filter(|text| !text.is_empty()) {
            field.text.clone_from(stated);
            field.source = Some(Source::User);
        }
    }
    fields
}

#[derive(Clone, Debug, PartialEq)]
pub struct ResourceField {
    pub info: ResourceInfo,
    pub size: String,
    /// `None` if it has no size.
    pub source: Option<Source>,
    pub contents: Contents,
    pub first_elements: String,
}

impl ResourceField {
    fn new(info: ResourceInfo, inputs: &RunInputs) -> Self {
        let stated = inputs.sizes.get(&info.name).filter(|text| !text.is_empty());
        let (size, source) = match (&info.size, stated) {
            (Some((axes, Source::Code)), _) => (joined(axes, ", "), Some(Source::Code)),
            (_, Some(stated)) => (stated.clone(), Some(Source::User)),
            (Some((axes, Source::Assumed)), None) => (joined(axes, ", "), Some(Source::Assumed)),
            (Some((_, Source::User)) | None, None) => (String::new(), None),
        };
        Self {
            size,
            source,
            contents: inputs.contents.get(&info.name).copied().unwrap_or_default(),
            first_elements: inputs.values.get(&info.name).cloned().unwrap_or_default(),
            info,
        }
    }

    pub fn expecting(&self) -> Expecting {
        if self.info.space == Space::Texture {
            Expecting::TextureSize
        } else {
            Expecting::BufferSize
        }
    }

    /// Whether what it holds at the start can matter.
    pub fn has_contents(&self) -> bool {
        self.info.is_read && matches!(self.info.space, Space::Buffer | Space::Texture)
    }
}

/// A size that stops the run gets a field even if no resource is known by its name.
pub fn resource_fields(inputs: &RunInputs, results: &RunResults) -> Vec<ResourceField> {
    let mut resources = results.setup.as_ref().map_or_default(|setup| setup.resources.clone());
    if let Some(RunOutcome::BadInput(Input::Size(name), _)) = results.shown_outcome()
        && !resources.iter().any(|known| known.name == *name)
    {
        resources.push(ResourceInfo {
            id: usize::MAX,
            name: name.clone(),
            space: Space::Buffer,
            size: None,
            touched: Vec::new(),
            likely_sizes: Vec::new(),
            is_read: false,
            is_written: false,
        });
    }
    resources.into_iter().map(|info| ResourceField::new(info, inputs)).collect()
}
