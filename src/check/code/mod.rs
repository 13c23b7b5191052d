//! The host call and the kernel that Check hands out, for each target.
//!
//! A target's template holds its host code, a line of `---`, and the frame of its kernel. `body`
//! writes what goes inside that, and `template` describes the notation.

mod body;
mod shape;
mod template;

pub use shape::KernelShape;
use strum::{EnumString, IntoStaticStr, VariantArray};

use self::body::KernelSyntax;
use crate::model::Api;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    Unreal,
    Unity,
    Direct3d12,
    Vulkan,
    OpenGl,
    Godot,
    WebGpu,
    Metal,
    Cuda,
    OpenCl,
}

struct TargetSpec {
    title: &'static str,
    api: Api,
    template: &'static str,
    syntax: &'static KernelSyntax,
    /// Text that gives away pasted code as this target's, where its API has several.
    markers: &'static [&'static str],
}

/// In the order of [`Target`].
const TARGETS: [TargetSpec; 10] = [
    TargetSpec {
        title: "Unreal (RDG)",
        api: Api::Hlsl,
        template: include_str!("templates/unreal.txt"),
        syntax: &body::UNREAL,
        markers: &["FComputeShaderUtils", "RHICmdList", ".ush"],
    },
    TargetSpec {
        title: "Unity",
        api: Api::Hlsl,
        template: include_str!("templates/unity.txt"),
        syntax: &body::HLSL,
        markers: &["#pragma kernel", "FindKernel", "Mathf.", "ComputeBuffer", "UnityEngine"],
    },
    TargetSpec {
        title: "Direct3D 12",
        api: Api::Hlsl,
        template: include_str!("templates/direct3d12.txt"),
        syntax: &body::HLSL,
        markers: &["ID3D1", "->Dispatch("],
    },
    TargetSpec {
        title: "Vulkan",
        api: Api::Glsl,
        template: include_str!("templates/vulkan.txt"),
        syntax: &body::GLSL,
        markers: &["vkCmd"],
    },
    TargetSpec {
        title: "OpenGL",
        api: Api::Glsl,
        template: include_str!("templates/opengl.txt"),
        syntax: &body::GLSL,
        markers: &["glDispatchCompute"],
    },
    TargetSpec {
        title: "Godot",
        api: Api::Glsl,
        template: include_str!("templates/godot.txt"),
        syntax: &body::GLSL,
        markers: &["#[compute]", "compute_list_", "ComputeListDispatch"],
    },
    TargetSpec {
        title: "WebGPU",
        api: Api::Wgsl,
        template: include_str!("templates/webgpu.txt"),
        syntax: &body::WGSL,
        markers: &[],
    },
    TargetSpec {
        title: "Metal",
        api: Api::Metal,
        template: include_str!("templates/metal.txt"),
        syntax: &body::METAL,
        markers: &[],
    },
    TargetSpec {
        title: "CUDA",
        api: Api::Cuda,
        template: include_str!("templates/cuda.txt"),
        syntax: &body::CUDA,
        markers: &[],
    },
    TargetSpec {
        title: "OpenCL",
        api: Api::OpenCl,
        template: include_str!("templates/opencl.txt"),
        syntax: &body::OPENCL,
        markers: &[],
    },
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SampleCode {
    pub host: String,
    pub shader: String,
}

impl Target {
    fn spec(self) -> &'static TargetSpec {
        &TARGETS[self as usize]
    }

    pub fn title(self) -> &'static str {
        self.spec().title
    }

    pub fn api(self) -> Api {
        self.spec().api
    }

    /// The most that the integers of its code hold.
    pub fn largest_size(self) -> u64 {
        match self {
            Self::Unreal | Self::Unity => i32::MAX as u64,
            Self::Cuda => u64::MAX,
            _ => u32::MAX.into(),
        }
    }

    pub fn for_api(api: Api) -> Self {
        Self::VARIANTS.iter().copied().find(|target| target.api() == api).unwrap_or(Self::Unreal)
    }

    /// The target of `api` that some pasted code was written for, if the text tells.
    pub fn recognise(api: Api, code: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|target| {
            target.api() == api && target.spec().markers.iter().any(|marker| code.contains(marker))
        })
    }

    pub fn code(self, shape: &KernelShape) -> SampleCode {
        let spec = self.spec();
        let text = template::expand(spec.template, shape, spec.syntax);
        let (host, shader) = text.split_once("\n---\n").unwrap_or_default();
        SampleCode { host: host.to_owned(), shader: shader.trim_end().to_owned() }
    }
}
