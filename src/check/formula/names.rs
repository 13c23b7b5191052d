//! The names that a formula can use.

use strum::VariantArray;

use crate::model::{Api, IdKind};

/// Something with a number on each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vector {
    Global,
    Local,
    Group,
    GroupSize,
    /// Smaller than `GroupSize` in an edge group.
    OwnSize,
    GroupCount,
    Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Vector(Vector),
    /// An ID, numbered row by row within a size.
    Flat(Vector, Vector),
    /// `width`, `height`, `depth` or `count`.
    Value(&'static str),
    Index,
}

const LOCAL_INDEX: Quantity = Quantity::Flat(Vector::Local, Vector::OwnSize);
const THREAD_NUMBER: Quantity = Quantity::Flat(Vector::Global, Vector::Threads);

/// Besides the names in the API table.
const NAMES: [(&str, Quantity); 21] = [
    ("id", Quantity::Vector(Vector::Global)),
    ("localId", Quantity::Vector(Vector::Local)),
    ("groupId", Quantity::Vector(Vector::Group)),
    ("localIndex", LOCAL_INDEX),
    ("groupSize", Quantity::Vector(Vector::GroupSize)),
    ("groupCount", Quantity::Vector(Vector::GroupCount)),
    ("width", Quantity::Value("width")),
    ("height", Quantity::Value("height")),
    ("depth", Quantity::Value("depth")),
    ("count", Quantity::Value("count")),
    ("N", Quantity::Value("count")),
    ("index", Quantity::Index),
    ("i", Quantity::Index),
    ("dispatch_threads_per_threadgroup", Quantity::Vector(Vector::GroupSize)),
    ("threads_per_threadgroup", Quantity::Vector(Vector::OwnSize)),
    ("get_local_size", Quantity::Vector(Vector::OwnSize)),
    ("get_global_size", Quantity::Vector(Vector::Threads)),
    ("threads_per_grid", Quantity::Vector(Vector::Threads)),
    ("workgroup_index", Quantity::Flat(Vector::Group, Vector::GroupCount)),
    ("global_invocation_index", THREAD_NUMBER),
    ("get_global_linear_id", THREAD_NUMBER),
];

pub fn quantity(name: &str) -> Option<Quantity> {
    let builtin = |api: &Api| {
        let spec = api.spec();
        Some(match IdKind::VARIANTS.iter().find(|&&kind| api.id(kind).name == name) {
            Some(IdKind::Group) => Quantity::Vector(Vector::Group),
            Some(IdKind::Local) => Quantity::Vector(Vector::Local),
            Some(IdKind::Global) => Quantity::Vector(Vector::Global),
            Some(IdKind::Index) => LOCAL_INDEX,
            None if spec.size_builtin == Some(name) => Quantity::Vector(Vector::GroupSize),
            None if spec.count_builtin == Some(name) => Quantity::Vector(Vector::GroupCount),
            None => return None,
        })
    };
    let own = NAMES.iter().find(|(known, _)| *known == name);
    own.map(|(_, quantity)| *quantity).or_else(|| Api::VARIANTS.iter().find_map(builtin))
}
