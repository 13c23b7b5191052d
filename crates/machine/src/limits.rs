//! How much a run takes on. docs/limits.md states the same numbers.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    /// Bytes of code.
    CodeSize,
    /// Tokens that macros may produce.
    Expansion,
    /// Levels of brackets, blocks, macros and calls.
    Nesting,
    /// Operations in the kernel, with every call written out.
    Operations,
    GroupThreads,
    Threads,
    /// Bytes for the data and for what the checks remember.
    Memory,
    /// Steps in the whole run. A step is one operation of one thread.
    Work,
    /// Steps in one group, past which a loop counts as endless.
    GroupWork,
}

impl Limit {
    pub const fn most(self) -> u64 {
        match self {
            Self::CodeSize => 1 << 20,
            Self::Expansion => 1_000_000,
            Self::Nesting => 200,
            Self::Operations => 200_000,
            Self::GroupThreads => 1024,
            Self::Threads => 1 << 28,
            Self::Memory => 1 << 30,
            Self::Work => 50_000_000_000,
            Self::GroupWork => 2_000_000_000,
        }
    }
}
