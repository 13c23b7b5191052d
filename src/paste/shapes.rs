//! The calls and attributes that state a group size or a launch.

use crate::model::Api;
use crate::model::launch::Unit;
use crate::syntax::constant::Dialect;

/// Where a shape keeps its numbers, by argument position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A shader attribute: one to three sizes.
    Size,
    /// GLSL's `layout(local_size_x = …)`.
    Layout,
    /// One to three group counts, after skipping some arguments.
    Counts {
        skip: usize,
    },
    /// One argument that holds every group count.
    Vector {
        at: usize,
    },
    /// Unreal's helper, which is a launch by itself unless a pass uses its result.
    Helper,
    /// A grid in the given unit, then a group size.
    GridAndSize {
        at: usize,
        unit: Unit,
    },
    /// Three group counts and three sizes.
    SixNumbers {
        skip: usize,
    },
    Indirect,
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub names: &'static [&'static str],
    /// The fewest and the most arguments.
    pub arguments: [usize; 2],
    pub form: Form,
    pub api: Api,
    pub dialect: Dialect,
}

const fn shape(
    names: &'static [&'static str],
    arguments: [usize; 2],
    form: Form,
    api: Api,
    dialect: Dialect,
) -> Shape {
    Shape { names, arguments, form, api, dialect }
}

const fn counts(skip: usize) -> Form {
    Form::Counts { skip }
}

const fn grid(at: usize, unit: Unit) -> Form {
    Form::GridAndSize { at, unit }
}

use Api::{Cuda, Glsl, Hlsl, Metal, OpenCl, Wgsl};
use Dialect::{C, Decimal, JavaScript};

/// The first row that fits wins. A name with `::` needs that qualifier.
#[rustfmt::skip]
pub const SHAPES: &[Shape] = &[
    shape(&["numthreads"], [1, 3], Form::Size, Hlsl, C),
    shape(&["workgroup_size"], [1, 3], Form::Size, Wgsl, Decimal),
    shape(&["reqd_work_group_size"], [3, 3], Form::Size, OpenCl, C),
    shape(&["layout"], [1, 12], Form::Layout, Glsl, C),

    // Unreal
    shape(&["FComputeShaderUtils::Dispatch"], [4, 4], Form::Vector { at: 3 }, Hlsl, C),
    shape(&["FComputeShaderUtils::AddPass"], [5, 5], Form::Vector { at: 4 }, Hlsl, C),
    shape(&["FComputeShaderUtils::AddPass"], [6, 7], Form::Vector { at: 5 }, Hlsl, C),
    shape(&["GetGroupCount"], [2, 2], Form::Helper, Hlsl, C),
    shape(&["DispatchComputeShader"], [5, 5], counts(2), Hlsl, C),
    // Direct3D, then Unity, whose first argument is the kernel
    shape(&["Dispatch", "DispatchComputeShader"], [3, 3], counts(0), Hlsl, C),
    shape(&["Dispatch"], [4, 4], counts(1), Hlsl, Decimal),
    shape(&["DispatchCompute"], [5, 5], counts(2), Hlsl, Decimal),
    // Vulkan, OpenGL, Godot
    shape(&["vkCmdDispatch"], [4, 4], counts(1), Glsl, C),
    shape(&["vkCmdDispatchBase"], [7, 7], counts(4), Glsl, C),
    shape(&["glDispatchCompute", "dispatch", "DispatchCompute"], [3, 3], counts(0), Glsl, C),
    shape(&["compute_list_dispatch", "ComputeListDispatch", "cmd_dispatch"], [4, 4], counts(1), Glsl, Decimal),
    // WebGPU from JavaScript, Rust and C
    shape(&["dispatchWorkgroups"], [1, 3], counts(0), Wgsl, JavaScript),
    shape(&["dispatch_workgroups", "DispatchWorkgroups"], [1, 3], counts(0), Wgsl, Decimal),
    shape(&["wgpuComputePassEncoderDispatchWorkgroups"], [4, 4], counts(1), Wgsl, C),

    shape(&["dispatchThreadgroups"], [2, 2], grid(0, Unit::Groups), Metal, Decimal),
    shape(&["dispatchThreads"], [2, 2], grid(0, Unit::Threads), Metal, Decimal),

    shape(&["<<<"], [2, 4], grid(0, Unit::Groups), Cuda, C),
    shape(&["cudaLaunchKernel", "hipLaunchKernelGGL"], [3, 64], grid(1, Unit::Groups), Cuda, C),
    shape(&["cuLaunchKernel"], [7, 11], Form::SixNumbers { skip: 1 }, Cuda, C),

    shape(&["clEnqueueNDRangeKernel"], [6, 9], grid(4, Unit::Threads), OpenCl, C),
    shape(&["enqueueNDRangeKernel"], [3, 6], grid(2, Unit::Threads), OpenCl, C),

    shape(&["DispatchIndirect"], [1, 4], Form::Indirect, Hlsl, C),
    shape(&["vkCmdDispatchIndirect", "glDispatchComputeIndirect"], [1, 3], Form::Indirect, Glsl, C),
    shape(&["dispatchWorkgroupsIndirect", "dispatch_workgroups_indirect"], [2, 2], Form::Indirect, Wgsl, C),
];

impl Shape {
    pub fn is_shader(&self) -> bool {
        matches!(self.form, Form::Size | Form::Layout)
    }

    /// `qualifier` is the name before a `::`, if there is one.
    pub fn is_named(&self, name: &str, qualifier: Option<&str>) -> bool {
        self.names.iter().any(|known| match known.strip_suffix(name) {
            Some("") => true,
            Some(prefix) => {
                prefix.strip_suffix("::").is_some_and(|prefix| Some(prefix) == qualifier)
            }
            // HLSL alone ignores the case of its attributes.
            None => *known == "numthreads" && name.eq_ignore_ascii_case(known),
        })
    }
}

/// A quick test that spares nearly every token the walk through the table.
pub fn may_name_a_shape(name: &str) -> bool {
    name.len() >= 6
        && (name.len() == 10
            || ["ispatch", "_size", "Kernel", "layout", "AddPass", "GetGroupCount"]
                .iter()
                .any(|part| name.contains(part)))
        || name == "<<<"
}
