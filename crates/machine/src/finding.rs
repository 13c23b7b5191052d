//! What a run found, as facts. The page puts them into words.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use threadgrid_model::{PerAxis, Thread};

/// Everything of one kind that happened to one resource.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KernelFinding {
    pub kind: FindingKind,
    /// None for a barrier.
    pub resource: Option<String>,
    /// The worst among all the times that it happened. `evidence` is of such a time.
    pub level: Severity,
    /// Why the level is only `Possible`.
    pub doubt: Option<Doubt>,
    /// Accesses that are astray or misaligned, groups at a barrier, operations of arithmetic, else elements.
    pub count: u64,
    /// Ascending, from 1. For `Unwritten`, the lines that do write.
    pub lines: Vec<u32>,
    pub evidence: Evidence,
    pub effect: Effect,
    pub cause: Cause,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum FindingKind {
    DivergentBarrier,
    BadArithmetic,
    OutOfBoundsWrite,
    OutOfBoundsRead,
    MisalignedAccess,
    Race,
    UninitialisedRead,
    Unwritten,
}

/// From the mildest up.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// It happened in this run, but need not in the user's.
    Possible,
    /// It happens whatever is uncertain, and is harmless or often meant.
    Caution,
    /// It happens whatever is uncertain, and the API forbids it or leaves the result undefined.
    Fault,
}

/// What an address, a condition or an ordering depends on, that the user has not stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Doubt {
    /// A function or type that the text does not define.
    Undefined,
    SampleData,
    /// What an atomic returned, which depends on the order of the threads.
    AtomicOrder,
    /// A variable that may have been given no value.
    UnsetVariable,
    AssumedValue,
    AssumedSize,
    AssumedLaunch,
    /// A fence and an atomic lie between two accesses, and may order them.
    HandOver,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum AccessKind {
    Read,
    Write,
    Atomic,
}

/// One thread's access.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Touch {
    pub thread: Thread,
    pub line: u32,
    pub kind: AccessKind,
}

/// One actual case. An `element` is written as code: `Tile[3][1]`, `Result[(17, 11)]`, `total`.
/// Its `place` is where it lies in its resource's picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Evidence {
    /// `size` is what the indices were held against, in their order. Empty if it is not known, as
    /// an index below zero is outside any size.
    OutOfBounds {
        touch: Touch,
        element: String,
        place: PerAxis<i64>,
        size: Vec<u64>,
    },
    /// `byte`, from the start of the resource, is no multiple of `alignment`.
    Misaligned {
        touch: Touch,
        element: String,
        place: PerAxis<i64>,
        byte: u64,
        alignment: u64,
    },
    /// We happened to run `first` first. A GPU need not.
    Race {
        first: Touch,
        second: Touch,
        element: String,
        place: PerAxis<i64>,
        scope: RaceScope,
    },
    UninitialisedRead {
        touch: Touch,
        element: String,
        place: PerAxis<i64>,
    },
    /// `arrived` of the group's `of` threads reach it, and `absent` is one that does not.
    DivergentBarrier {
        line: u32,
        present: Thread,
        absent: Thread,
        arrived: u32,
        of: u32,
    },
    /// The first of them, among `of` elements.
    Unwritten {
        element: String,
        place: PerAxis<i64>,
        of: u64,
    },
    /// `operation` has the thread's numbers, as `65536 * 40000`. Its result reaches `touch`.
    BadArithmetic {
        line: u32,
        operation: String,
        touch: Touch,
    },
}

impl Evidence {
    /// The thread that goes wrong, and its line. In a race, the one that reads.
    pub fn culprit(&self) -> Option<(Thread, u32)> {
        let touch = match self {
            Self::Race { first, .. } if first.kind == AccessKind::Read => first,
            Self::Race { second: touch, .. }
            | Self::OutOfBounds { touch, .. }
            | Self::Misaligned { touch, .. }
            | Self::UninitialisedRead { touch, .. }
            | Self::BadArithmetic { touch, .. } => touch,
            Self::DivergentBarrier { absent, line, .. } => return Some((*absent, *line)),
            Self::Unwritten { .. } => return None,
        };
        Some((touch.thread, touch.line))
    }

    pub fn place(&self) -> Option<PerAxis<i64>> {
        match self {
            Self::OutOfBounds { place, .. }
            | Self::Misaligned { place, .. }
            | Self::Race { place, .. }
            | Self::UninitialisedRead { place, .. }
            | Self::Unwritten { place, .. } => Some(*place),
            Self::DivergentBarrier { .. } | Self::BadArithmetic { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RaceScope {
    Wave,
    Group,
    BetweenGroups,
}

/// What the API does about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Undefined,
    /// Direct3D 11 reads zero and drops a write. Direct3D 12, by default, leaves both undefined.
    UndefinedInDirect3d12,
    /// OpenGL reads zero and drops a write. Vulkan, without a robustness feature, promises nothing.
    UndefinedInVulkan,
    /// Direct3D: all of the group's shared memory becomes undefined.
    SpoilsSharedMemory,
    /// Zero, or in Metal the default colour.
    ReadsZero,
    Dropped,
    /// WGSL: zero, or any other element.
    ReadsAnyElement,
    /// WGSL: dropped, or written to any other element.
    WritesAnyElement,
    /// CUDA's surfaces: the kernel is stopped.
    Traps,
    /// Both threads write the same value. By the letter it is still a race.
    EqualValues,
    /// The API promises no starting value.
    AnyValue,
    /// WGSL refuses to compile it.
    CompileError,
    /// HLSL: FXC refuses to compile it, and with DXC it is undefined.
    CompileErrorOrUndefined,
    /// CUDA, and Metal on Apple silicon, do not wait for threads that have returned.
    Excused,
    /// The elements keep what they held before.
    KeepsOldContents,
    /// The result wraps around.
    Wraps,
    /// WGSL: `x / 0` is `x`, and `x % 0` is 0.
    DefinedQuotient,
}

/// The likely cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// The launch has more threads than there is data, and no guard stops the spare ones.
    SpareThreads,
    /// Only the element just past the end is touched: `<=` for `<`, or a neighbour at the edge.
    OnePastTheEnd,
    BelowZero,
    /// An unsigned index went below zero, and wrapped around to a huge one.
    UnsignedWrap,
    /// The indices would fit with x and y swapped.
    SwappedAxes,
    /// The index comes from the data, and nothing limits it.
    IndexFromData,
    /// The index goes further than the size: one of the two is wrong.
    IndexTooLarge,

    /// A pointer is cast to a wider type where a row or an offset is no multiple of that.
    CastOffStride,

    MissingBarrier,
    /// The call on this line orders memory, but makes no thread wait.
    FenceDoesNotWait(u32),
    /// The barrier on this line waits, but does not order this kind of memory.
    BarrierForOtherMemory(u32),
    /// GLSL: a barrier orders a buffer or image only if that is declared `coherent`.
    NotCoherent,
    /// Several threads read, change and write back one element. That takes an atomic.
    NeedsAtomic,
    /// The index gives several threads the same element to write.
    SameIndex,
    /// One group uses what another writes, and no barrier reaches across groups.
    AcrossGroups,
    /// WGSL: a write to one component of a vector may touch them all.
    VectorComponents,

    /// No thread writes any of the array before this.
    NeverFilled,
    /// The writes fill only part of the array, as when a guard or a halo leaves some out.
    PartlyFilled,

    /// Some threads returned before it.
    EarlyReturn,
    /// It is in a branch or loop that only some threads take.
    InsideBranch,

    /// The launch has too few threads, as when the group count is rounded down.
    LaunchTooSmall,
    /// Only elements on the border are left, which is often meant.
    Border,
    /// The index or a guard passes over them.
    Skipped,

    ZeroDivisor,
    SignedOverflow,
}

/// Something that keeps a run from being clean, though nothing was found there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unjudged {
    /// It has no size, so its bounds were not checked.
    Bounds {
        resource: String,
        lines: Vec<u32>,
    },
    /// Its indices go too far to keep track of, so races out there were not checked.
    FarElements {
        resource: String,
    },
    /// Accesses or barriers whose address or condition is uncertain.
    Uncertain {
        doubt: Doubt,
        lines: Vec<u32>,
    },
    /// The text uses this name without declaring it, and it got an assumed value. It may be a slip.
    Undeclared {
        name: String,
    },
    /// It was not run. Its result is a sample value.
    UndefinedFunction {
        name: String,
        lines: Vec<u32>,
    },
    /// Every thread reached these barriers, but under a condition on its own ID. WGSL and HLSL's
    /// FXC refuse to compile that.
    UnprovenBarrier {
        lines: Vec<u32>,
    },
    AssumedLaunch,
    /// The launch has no threads.
    NothingRan,
}
