//! What the user said: the code, and whichever of its inputs they have stated.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
pub use threadgrid_machine::inputs::Contents;
use threadgrid_model::Api;
use threadgrid_model::launch::Unit;

/// Numbers are text, comma-separated, and each may be an expression in the values: `(n + 63) / 64`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub api: Api,
    pub code: String,
    /// The first one, if this is missing or names none.
    pub entry: Option<String>,
    /// Used only where the code does not state it.
    pub group_size: Option<String>,
    pub dispatch: Option<String>,
    /// What `dispatch` counts.
    pub unit: Unit,
    /// By the name that the kernel writes: `width`, `params.size`, `Size.x`, `TILE`. For a buffer,
    /// its first elements. For a template's type argument, a type's name.
    pub values: BTreeMap<String, String>,
    /// One to three sizes for each name, in elements.
    pub sizes: BTreeMap<String, String>,
    pub contents: BTreeMap<String, Contents>,
    /// An exercise's own inputs: a number for each element, which all its scalars get.
    #[serde(default)]
    pub data: BTreeMap<String, Vec<f64>>,
    /// Whether a macro or a constant keeps its number, though a value has its name.
    #[serde(default)]
    pub keeps_constants: bool,
    /// Threads in a wave: a power of two, up to 128.
    pub wave: u32,
}

impl Request {
    pub const DEFAULT_WAVE: u32 = 32;
    pub const WAVE_SIZES: [u32; 6] = [4, 8, 16, 32, 64, 128];

    pub fn new(api: Api, code: &str) -> Self {
        Self {
            api,
            code: code.to_owned(),
            entry: None,
            group_size: None,
            dispatch: None,
            unit: Unit::Groups,
            values: BTreeMap::new(),
            sizes: BTreeMap::new(),
            contents: BTreeMap::new(),
            data: BTreeMap::new(),
            keeps_constants: false,
            wave: Self::DEFAULT_WAVE,
        }
    }

    pub fn set(&mut self, input: &Input, text: String) {
        match input {
            Input::GroupSize => self.group_size = Some(text),
            Input::Dispatch => self.dispatch = Some(text),
            Input::Value(name) => drop(self.values.insert(name.clone(), text)),
            Input::Size(name) => drop(self.sizes.insert(name.clone(), text)),
        }
    }

    pub fn apply(&mut self, change: &Change) {
        if let Some(code) = &change.code {
            self.code.clone_from(code);
        }
        for (input, text) in &change.inputs {
            self.set(input, text.clone());
        }
    }
}

/// One of a request's fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    GroupSize,
    Dispatch,
    Value(String),
    Size(String),
}

/// What one click does to a request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// The whole new text.
    pub code: Option<String>,
    pub inputs: Vec<(Input, String)>,
}
