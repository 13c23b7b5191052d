//! What earlier passes have learnt about a kernel.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::ir::{Resource, ResourceId, gcd};
use crate::types::Type;

/// Names one declaration, as reached through one chain of calls. It is the same in every pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub fn with(self, part: impl Hash) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one((self.0, part)))
    }
}

/// All that a pointer variable is ever given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PointerFacts {
    pub targets: BTreeSet<ResourceId>,
    /// Every offset is a multiple of this many bytes.
    pub unit: u32,
    pub is_vague: bool,
}

pub struct KnownResource {
    pub key: Key,
    pub resource: Resource,
    /// That of its handle, if it has one.
    pub ty: Type,
    /// The parameter that it is a part of, if each thread gets a copy of that to change.
    pub copy_of: Option<Key>,
}

#[derive(Default)]
pub struct Facts {
    variables: HashSet<Key>,
    /// Those that are indexed by something other than a constant, or pointed into.
    in_memory: HashSet<Key>,
    pointers: HashMap<Key, PointerFacts>,
    /// The resource that each variable of a resource type is given.
    handles: HashMap<Key, ResourceId>,
    /// Names that the text assigns to, and does not declare.
    header_variables: HashSet<String>,
    /// A resource keeps its number, as a pointer can be used before the line that aims it there.
    pub resources: Vec<KnownResource>,
    ids: HashMap<Key, ResourceId>,
    is_all_variable: bool,
    have_changed: bool,
    /// The work of all passes together.
    pub effort: u64,
}

impl Facts {
    pub fn begin_pass(&mut self, is_all_variable: bool) {
        self.have_changed = false;
        self.is_all_variable = is_all_variable;
    }

    pub fn have_changed(&self) -> bool {
        self.have_changed
    }

    pub fn is_changed(&self, key: Key) -> bool {
        self.variables.contains(&key)
    }

    pub fn needs_registers(&self, key: Key) -> bool {
        self.is_all_variable || self.is_changed(key)
    }

    pub fn is_in_memory(&self, key: Key) -> bool {
        self.in_memory.contains(&key)
    }

    pub fn note_changed(&mut self, key: Key) {
        self.have_changed |= self.variables.insert(key);
    }

    pub fn note_in_memory(&mut self, key: Key) {
        self.have_changed |= self.in_memory.insert(key);
    }

    pub fn handle(&self, key: Key) -> Option<ResourceId> {
        self.handles.get(&key).copied()
    }

    pub fn note_handle(&mut self, key: Key, id: ResourceId) {
        self.have_changed |= self.handles.insert(key, id).is_none();
    }

    pub fn is_header_variable(&self, name: &str) -> bool {
        self.header_variables.contains(name)
    }

    pub fn note_header_variable(&mut self, name: &str) {
        self.have_changed |= self.header_variables.insert(name.to_owned());
    }

    /// Returns all that is known of the pointer now.
    pub fn note_pointer(
        &mut self,
        key: Key,
        targets: &[ResourceId],
        unit: u32,
        is_vague: bool,
    ) -> PointerFacts {
        let is_new = !self.pointers.contains_key(&key);
        let known = self.pointers.entry(key).or_default();
        let before = known.clone();
        known.targets.extend(targets);
        known.unit = gcd(known.unit, unit);
        known.is_vague |= is_vague;
        self.have_changed |= !is_new && *known != before;
        known.clone()
    }

    pub fn resource_for(&self, key: Key) -> Option<ResourceId> {
        self.ids.get(&key).copied()
    }

    pub fn put_resource(&mut self, known: KnownResource) -> ResourceId {
        let id = *self.ids.entry(known.key).or_insert(self.resources.len());
        match self.resources.get_mut(id) {
            Some(old) => *old = known,
            None => self.resources.push(known),
        }
        id
    }
}
