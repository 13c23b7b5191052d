//! Each API's names, syntax and limits. docs/gpu-facts.md says where to check them.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::launch::Unit;
use super::limits::{Limits, Strictness};
use super::{IdKind, Launch, PerAxis, xyz};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    EnumString,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum Api {
    #[default]
    Hlsl,
    Wgsl,
    Glsl,
    Metal,
    Cuda,
    OpenCl,
}

/// How an API's code gets at one of the four IDs.
#[derive(Clone, Copy, Debug)]
pub struct IdName {
    /// The built-in, or the name of a variable that holds `expression`.
    pub name: &'static str,
    /// Set where the API has no such built-in.
    pub expression: Option<&'static str>,
}

/// A line of code around three numbers: the text before x, before y, before z and after z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Syntax {
    /// What prose calls the three numbers.
    pub name: &'static str,
    pub parts: [&'static str; 4],
}

impl Syntax {
    pub fn filled(&self, PerAxis { x, y, z }: PerAxis) -> String {
        let [open, before_y, before_z, close] = self.parts;
        format!("{open}{x}{before_y}{y}{before_z}{z}{close}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupNoun {
    Group,
    Workgroup,
    Threadgroup,
    Block,
    WorkGroup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaunchNoun {
    Dispatch,
    Grid,
    NdRange,
}

/// What becomes of a write past the end of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrayWrite {
    DroppedOrUndefined,
    MayOverwrite,
    UndefinedWithoutRobustness,
    MayFault,
    ValidationError,
    Unprotected,
}

pub struct ApiSpec {
    pub title: &'static str,
    /// In the order of [`IdKind`].
    pub ids: [IdName; 4],
    /// The built-ins that hold the group size and the group count, where there are any.
    pub size_builtin: Option<&'static str>,
    pub count_builtin: Option<&'static str>,
    pub size_syntax: Syntax,
    /// An API has at least one of the two calls.
    pub groups_call: Option<Syntax>,
    pub threads_call: Option<Syntax>,
    pub group_noun: GroupNoun,
    pub launch_noun: LaunchNoun,
    pub thread_noun: &'static str,
    /// How to declare memory that a group shares.
    pub shared_memory: &'static str,
    /// The loosest set comes first.
    pub limits: &'static [Limits],
    /// Whether a call that counts threads must, by default, pass a multiple of the group size.
    pub needs_whole_groups: bool,
    pub rejects_empty_launch: bool,
    /// Whether the index in a smaller edge group is known to follow that group's own size.
    pub defines_edge_index: bool,
    /// The wave size, if the API promises that waves are runs of consecutive indices.
    pub promised_wave: Option<u64>,
    pub stray_write: StrayWrite,
}

impl Api {
    pub fn spec(self) -> &'static ApiSpec {
        &SPECS[self as usize]
    }

    pub fn id(self, kind: IdKind) -> IdName {
        self.spec().ids[kind as usize]
    }

    pub fn call(self, unit: Unit) -> Option<Syntax> {
        match unit {
            Unit::Groups => self.spec().groups_call,
            Unit::Threads => self.spec().threads_call,
        }
    }

    /// The launch as this API's host code would state it.
    pub fn adopt(self, launch: Launch) -> Launch {
        match (self.call(launch.unit()), launch.unit()) {
            (Some(_), _) => launch,
            (None, Unit::Groups) => launch.counting(Unit::Threads),
            (None, Unit::Threads) => launch.counting(Unit::Groups),
        }
    }

    pub fn call_of(self, launch: &Launch) -> Syntax {
        self.call(self.adopt(*launch).unit()).expect("every API has a call")
    }

    pub fn size_code(self, launch: &Launch) -> String {
        self.spec().size_syntax.filled(launch.size().axes())
    }

    pub fn call_code(self, launch: &Launch) -> String {
        self.call_of(launch).filled(self.adopt(*launch).arguments())
    }
}

const fn builtin(name: &'static str) -> IdName {
    IdName { name, expression: None }
}

const fn computed(name: &'static str, expression: &'static str) -> IdName {
    IdName { name, expression: Some(expression) }
}

const fn list(name: &'static str, open: &'static str, close: &'static str) -> Syntax {
    Syntax { name, parts: [open, ", ", ", ", close] }
}

const fn promised(source: &'static str, size: PerAxis, threads: u64) -> Limits {
    Limits {
        strictness: Strictness::BeyondPromise,
        source,
        size,
        threads,
        groups: PerAxis::splat(65_535),
        allows_long_row: None,
    }
}

const UNSTATED: PerAxis = PerAxis::splat(u64::MAX);

static SPECS: [ApiSpec; 6] = [
    ApiSpec {
        title: "HLSL",
        ids: [
            builtin("SV_GroupID"),
            builtin("SV_GroupThreadID"),
            builtin("SV_DispatchThreadID"),
            builtin("SV_GroupIndex"),
        ],
        size_builtin: None,
        count_builtin: None,
        size_syntax: list("numthreads", "[numthreads(", ")]"),
        groups_call: Some(list("Dispatch", "Dispatch(", ")")),
        threads_call: None,
        group_noun: GroupNoun::Group,
        launch_noun: LaunchNoun::Dispatch,
        thread_noun: "thread",
        shared_memory: "groupshared",
        limits: &[Limits {
            strictness: Strictness::Illegal,
            allows_long_row: Some("Direct3D 12"),
            ..promised("Direct3D 11/12", xyz(1024, 1024, 64), 1024)
        }],
        needs_whole_groups: false,
        rejects_empty_launch: false,
        defines_edge_index: true,
        promised_wave: None,
        stray_write: StrayWrite::DroppedOrUndefined,
    },
    ApiSpec {
        title: "WGSL",
        ids: [
            builtin("workgroup_id"),
            builtin("local_invocation_id"),
            builtin("global_invocation_id"),
            builtin("local_invocation_index"),
        ],
        size_builtin: None,
        count_builtin: Some("num_workgroups"),
        size_syntax: list("@workgroup_size", "@workgroup_size(", ")"),
        groups_call: Some(list("dispatchWorkgroups", "dispatchWorkgroups(", ")")),
        threads_call: None,
        group_noun: GroupNoun::Workgroup,
        launch_noun: LaunchNoun::Dispatch,
        thread_noun: "invocation",
        shared_memory: "var<workgroup>",
        limits: &[Limits {
            strictness: Strictness::BeyondDefault,
            ..promised("WebGPU", xyz(256, 256, 64), 256)
        }],
        needs_whole_groups: false,
        rejects_empty_launch: false,
        defines_edge_index: true,
        promised_wave: None,
        stray_write: StrayWrite::MayOverwrite,
    },
    ApiSpec {
        title: "GLSL",
        ids: [
            builtin("gl_WorkGroupID"),
            builtin("gl_LocalInvocationID"),
            builtin("gl_GlobalInvocationID"),
            builtin("gl_LocalInvocationIndex"),
        ],
        size_builtin: Some("gl_WorkGroupSize"),
        count_builtin: Some("gl_NumWorkGroups"),
        size_syntax: Syntax {
            name: "local_size",
            parts: ["layout(local_size_x=", ", local_size_y=", ", local_size_z=", ") in;"],
        },
        groups_call: Some(list("glDispatchCompute", "glDispatchCompute(", ")")),
        threads_call: None,
        group_noun: GroupNoun::Workgroup,
        launch_noun: LaunchNoun::Dispatch,
        thread_noun: "invocation",
        shared_memory: "shared",
        limits: &[
            promised("OpenGL 4.3", xyz(1024, 1024, 64), 1024),
            promised("Vulkan 1.4", xyz(256, 256, 64), 256),
            promised("Vulkan 1.0–1.3 / OpenGL ES 3.1", xyz(128, 128, 64), 128),
        ],
        needs_whole_groups: false,
        rejects_empty_launch: false,
        defines_edge_index: true,
        promised_wave: None,
        stray_write: StrayWrite::UndefinedWithoutRobustness,
    },
    ApiSpec {
        title: "Metal",
        ids: [
            builtin("threadgroup_position_in_grid"),
            builtin("thread_position_in_threadgroup"),
            builtin("thread_position_in_grid"),
            builtin("thread_index_in_threadgroup"),
        ],
        size_builtin: Some("threads_per_threadgroup"),
        count_builtin: Some("threadgroups_per_grid"),
        size_syntax: list("threadsPerThreadgroup", "threadsPerThreadgroup: (", ")"),
        groups_call: Some(list("dispatchThreadgroups", "dispatchThreadgroups(", ")")),
        threads_call: Some(list("dispatchThreads", "dispatchThreads(", ")")),
        group_noun: GroupNoun::Threadgroup,
        launch_noun: LaunchNoun::Grid,
        thread_noun: "thread",
        shared_memory: "threadgroup",
        limits: &[Limits {
            strictness: Strictness::BeyondUsual,
            source: "maxTotalThreadsPerThreadgroup",
            size: UNSTATED,
            threads: 1024,
            groups: UNSTATED,
            allows_long_row: None,
        }],
        needs_whole_groups: false,
        rejects_empty_launch: true,
        defines_edge_index: false,
        promised_wave: None,
        stray_write: StrayWrite::ValidationError,
    },
    ApiSpec {
        title: "CUDA",
        ids: [
            builtin("blockIdx"),
            builtin("threadIdx"),
            computed("globalId", "blockIdx * blockDim + threadIdx"),
            computed(
                "flatIndex",
                "threadIdx.z * blockDim.x * blockDim.y + threadIdx.y * blockDim.x + threadIdx.x",
            ),
        ],
        size_builtin: Some("blockDim"),
        count_builtin: Some("gridDim"),
        size_syntax: list("blockDim", "dim3 block(", ")"),
        groups_call: Some(list("gridDim", "kernel<<<dim3(", "), block>>>")),
        threads_call: None,
        group_noun: GroupNoun::Block,
        launch_noun: LaunchNoun::Grid,
        thread_noun: "thread",
        shared_memory: "__shared__",
        limits: &[Limits {
            strictness: Strictness::Illegal,
            groups: xyz(2_147_483_647, 65_535, 65_535),
            ..promised("CUDA", xyz(1024, 1024, 64), 1024)
        }],
        needs_whole_groups: false,
        rejects_empty_launch: true,
        defines_edge_index: true,
        promised_wave: Some(32),
        stray_write: StrayWrite::MayFault,
    },
    ApiSpec {
        title: "OpenCL",
        ids: [
            builtin("get_group_id"),
            builtin("get_local_id"),
            builtin("get_global_id"),
            builtin("get_local_linear_id"),
        ],
        size_builtin: Some("get_enqueued_local_size"),
        count_builtin: Some("get_num_groups"),
        size_syntax: list("local_work_size", "local_work_size = {", "}"),
        groups_call: None,
        threads_call: Some(list("global_work_size", "global_work_size = {", "}")),
        group_noun: GroupNoun::WorkGroup,
        launch_noun: LaunchNoun::NdRange,
        thread_noun: "work-item",
        shared_memory: "__local",
        // OpenCL promises a group of one and no more, so a number here would flag every launch.
        limits: &[],
        needs_whole_groups: true,
        rejects_empty_launch: false,
        defines_edge_index: true,
        promised_wave: None,
        stray_write: StrayWrite::Unprotected,
    },
];
