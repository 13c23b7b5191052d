//! What an API does about each kind of mistake. docs/kernels.md has the same as a table.

use crate::finding::{AccessKind, Effect, Severity};

/// The effect of a stray read, and that of a stray write.
pub type StrayEffects = (Effect, Effect);

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub buffer: StrayEffects,
    pub texture: StrayEffects,
    pub shared: StrayEffects,
    pub local: StrayEffects,
    pub zeroes_shared_memory: bool,
    /// When some threads skip a barrier, and when they have returned before it.
    pub skipped_barrier: Effect,
    pub returned_before_barrier: Effect,
    pub signed_overflow: Effect,
    pub zero_divisor: Effect,
    /// Direct3D lets a load meet an atomic anywhere, and a store meet one outside shared memory.
    pub lets_plain_access_meet_atomic: bool,
    /// Whether writing one component of a vector may write them all.
    pub writes_whole_vectors: bool,
    /// Whether a barrier orders only those buffers and images that are `coherent`.
    pub needs_coherent: bool,
}

impl Rules {
    /// Whether accesses of these kinds race if nothing orders them.
    pub fn can_race(&self, first: AccessKind, second: AccessKind, is_shared: bool) -> bool {
        use AccessKind::*;
        match (first, second) {
            (Read, Read) | (Atomic, Atomic) => false,
            (Read, Atomic) | (Atomic, Read) => !self.lets_plain_access_meet_atomic,
            (Write, Atomic) | (Atomic, Write) => !self.lets_plain_access_meet_atomic || is_shared,
            (Write, _) | (_, Write) => true,
        }
    }
}

const UNDEFINED: StrayEffects = (Effect::Undefined, Effect::Undefined);
const HARMLESS: StrayEffects = (Effect::ReadsZero, Effect::Dropped);
const CONFINED: StrayEffects = (Effect::ReadsAnyElement, Effect::WritesAnyElement);

pub const OPENCL: Rules = Rules {
    buffer: UNDEFINED,
    texture: UNDEFINED,
    shared: UNDEFINED,
    local: UNDEFINED,
    zeroes_shared_memory: false,
    skipped_barrier: Effect::Undefined,
    returned_before_barrier: Effect::Undefined,
    signed_overflow: Effect::Undefined,
    zero_divisor: Effect::Undefined,
    lets_plain_access_meet_atomic: false,
    writes_whole_vectors: false,
    needs_coherent: false,
};

pub const HLSL: Rules = Rules {
    buffer: (Effect::UndefinedInDirect3d12, Effect::UndefinedInDirect3d12),
    texture: HARMLESS,
    shared: (Effect::Undefined, Effect::SpoilsSharedMemory),
    skipped_barrier: Effect::CompileErrorOrUndefined,
    returned_before_barrier: Effect::CompileErrorOrUndefined,
    signed_overflow: Effect::Wraps,
    lets_plain_access_meet_atomic: true,
    ..OPENCL
};

pub const WGSL: Rules = Rules {
    buffer: CONFINED,
    texture: (Effect::ReadsAnyElement, Effect::Dropped),
    shared: CONFINED,
    local: CONFINED,
    zeroes_shared_memory: true,
    skipped_barrier: Effect::CompileError,
    returned_before_barrier: Effect::CompileError,
    signed_overflow: Effect::Wraps,
    zero_divisor: Effect::DefinedQuotient,
    writes_whole_vectors: true,
    ..OPENCL
};

pub const GLSL: Rules = Rules {
    texture: (Effect::UndefinedInVulkan, Effect::UndefinedInVulkan),
    signed_overflow: Effect::Wraps,
    needs_coherent: true,
    ..OPENCL
};

pub const METAL: Rules =
    Rules { texture: HARMLESS, returned_before_barrier: Effect::Excused, ..OPENCL };

pub const CUDA: Rules = Rules {
    texture: (Effect::Traps, Effect::Traps),
    returned_before_barrier: Effect::Excused,
    ..OPENCL
};

/// The level of a finding with this effect, where nothing is uncertain.
pub fn severity(effect: Effect) -> Severity {
    match effect {
        Effect::ReadsZero
        | Effect::Dropped
        | Effect::EqualValues
        | Effect::Excused
        | Effect::KeepsOldContents
        | Effect::Wraps
        | Effect::DefinedQuotient => Severity::Caution,
        Effect::Undefined
        | Effect::UndefinedInDirect3d12
        | Effect::UndefinedInVulkan
        | Effect::SpoilsSharedMemory
        | Effect::ReadsAnyElement
        | Effect::WritesAnyElement
        | Effect::Traps
        | Effect::AnyValue
        | Effect::CompileError
        | Effect::CompileErrorOrUndefined => Severity::Fault,
    }
}
