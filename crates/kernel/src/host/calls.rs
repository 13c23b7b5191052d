//! The calls that launch a kernel.

use threadgrid_model::Api::{self, Cuda, Glsl, Hlsl, Metal, OpenCl, Wgsl};
use threadgrid_model::launch::Unit;

use super::language::HostLanguage::{self, C, JavaScript, Modern, Swift};
use Form::{Counts, GridAndSize, Helper, Indirect, Last, SixNumbers};

/// Where a call keeps its numbers, by the positions of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One to three group counts, from this one on.
    Counts(usize),
    /// Unreal's: the last holds every count, unless it is an offset into a buffer of them.
    Last,
    /// Unreal's helper, which is a launch by itself unless a pass uses its result.
    Helper,
    /// A grid in this unit, then a group size.
    GridAndSize(usize, Unit),
    /// Three group counts and three sizes.
    SixNumbers(usize),
    Indirect,
}

#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// Between spaces. One with `::` needs that qualifier.
    pub names: &'static str,
    /// The fewest and the most.
    pub arguments: [usize; 2],
    pub form: Form,
    pub api: Api,
    pub language: HostLanguage,
    /// The argument that says which kernel it is.
    pub kernel: Option<usize>,
    /// The first and the last of those that shift the IDs.
    pub offset: Option<[usize; 2]>,
}

const fn call(
    names: &'static str,
    arguments: [usize; 2],
    form: Form,
    api: Api,
    language: HostLanguage,
) -> Call {
    Call { names, arguments, form, api, language, kernel: None, offset: None }
}

impl Call {
    const fn kernel(self, position: usize) -> Self {
        Self { kernel: Some(position), ..self }
    }

    const fn offset(self, first: usize, last: usize) -> Self {
        Self { offset: Some([first, last]), ..self }
    }

    /// `qualifier` is the name before a `::`.
    pub fn is_named(&self, name: &str, qualifier: &str) -> bool {
        self.names
            .split(' ')
            .any(|known| known == name || known.split_once("::") == Some((qualifier, name)))
    }
}

/// The first row that fits wins.
#[rustfmt::skip]
pub const CALLS: &[Call] = &[
    // Unreal
    call("FComputeShaderUtils::Dispatch", [4, 5], Last, Hlsl, C),
    call("FComputeShaderUtils::AddPass", [5, 8], Last, Hlsl, C),
    call("GetGroupCount GetGroupCountWrapped", [1, 2], Helper, Hlsl, C),
    call("DispatchComputeShader", [5, 5], Counts(2), Hlsl, C),
    // Direct3D, then Unity
    call("Dispatch DispatchComputeShader", [3, 3], Counts(0), Hlsl, C),
    call("Dispatch", [4, 4], Counts(1), Hlsl, Modern).kernel(0),
    call("DispatchCompute", [5, 5], Counts(2), Hlsl, Modern).kernel(1),
    // Vulkan, OpenGL, Godot
    call("vkCmdDispatch", [4, 4], Counts(1), Glsl, C),
    call("vkCmdDispatchBase", [7, 7], Counts(4), Glsl, C).offset(1, 3),
    call("glDispatchCompute dispatch DispatchCompute", [3, 3], Counts(0), Glsl, C),
    call("compute_list_dispatch ComputeListDispatch cmd_dispatch", [4, 4], Counts(1), Glsl, Modern),
    // WebGPU from JavaScript, Rust and C
    call("dispatchWorkgroups", [1, 3], Counts(0), Wgsl, JavaScript),
    call("dispatch_workgroups DispatchWorkgroups", [1, 3], Counts(0), Wgsl, Modern),
    call("wgpuComputePassEncoderDispatchWorkgroups", [4, 4], Counts(1), Wgsl, C),

    call("dispatchThreadgroups", [2, 2], GridAndSize(0, Unit::Groups), Metal, Swift),
    call("dispatchThreads", [2, 2], GridAndSize(0, Unit::Threads), Metal, Swift),

    call("<<<", [2, 4], GridAndSize(0, Unit::Groups), Cuda, C),
    call("cudaLaunchKernel hipLaunchKernelGGL", [3, 64], GridAndSize(1, Unit::Groups), Cuda, C).kernel(0),
    call("cuLaunchKernel", [7, 11], SixNumbers(1), Cuda, C).kernel(0),

    call("clEnqueueNDRangeKernel", [6, 9], GridAndSize(4, Unit::Threads), OpenCl, C).kernel(1).offset(3, 3),
    call("enqueueNDRangeKernel", [3, 6], GridAndSize(2, Unit::Threads), OpenCl, C).kernel(0).offset(1, 1),

    call("DispatchIndirect", [1, 5], Indirect, Hlsl, C),
    call("vkCmdDispatchIndirect glDispatchComputeIndirect", [1, 3], Indirect, Glsl, C),
    call("dispatchWorkgroupsIndirect dispatch_workgroups_indirect", [2, 2], Indirect, Wgsl, C),
];

/// Spares nearly every token the walk through the table.
pub fn may_be_call(name: &str) -> bool {
    ["ispatch", "Kernel", "AddPass", "GetGroupCount", "<<<"].iter().any(|part| name.contains(part))
}
