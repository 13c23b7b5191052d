//! What the host gives a kernel, whether the user stated it or we assumed it.

use std::collections::BTreeMap;

use threadgrid_model::{Launch, PerAxis};

use crate::report::Source;
use crate::request::{Contents, Request};
use crate::syntax::constant::Number;

#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    pub values: BTreeMap<String, Vec<Number>>,
    pub assumed: BTreeMap<String, Vec<Number>>,
    /// Those of the user's values that are no numbers, and may name types.
    pub words: BTreeMap<String, String>,
    pub sizes: BTreeMap<String, (Vec<u64>, Source)>,
    pub contents: BTreeMap<String, Contents>,
    pub data: BTreeMap<String, Vec<f64>>,
    pub keeps_constants: bool,
    pub launch: Launch,
    pub group_size_source: Source,
    pub dispatch_source: Source,
    pub wave: u32,
    pub notes: Notes,
}

/// What the program shows to its observers, besides its accesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notes {
    None,
    /// For cost.
    Branches,
    /// For following a thread.
    Working,
}

impl Given {
    /// With a first guess at the launch.
    pub fn new(values: BTreeMap<String, Vec<Number>>) -> Self {
        Self {
            values,
            assumed: BTreeMap::new(),
            words: BTreeMap::new(),
            sizes: BTreeMap::new(),
            contents: BTreeMap::new(),
            data: BTreeMap::new(),
            keeps_constants: false,
            launch: Launch::literal([64, 4, 4], PerAxis::ONE.to_array()),
            group_size_source: Source::Assumed,
            dispatch_source: Source::Assumed,
            wave: Request::DEFAULT_WAVE,
            notes: Notes::None,
        }
    }

    /// One component of a value: from `Size`, or else from `Size.x`.
    pub fn component(&self, name: &str, component: usize) -> Option<Number> {
        let whole = self.values.get(name).and_then(|numbers| numbers.get(component));
        let single =
            || self.values.get(&format!("{name}.{}", "xyzw".get(component..=component)?))?.first();
        whole.or_else(single).copied()
    }

    pub fn size(&self, name: &str) -> Option<(PerAxis, Source)> {
        self.sizes.get(name).map(|(size, source)| (PerAxis::padded(size, 1), *source))
    }
}
