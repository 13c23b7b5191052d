//! The host call and the shader skeleton for each target.
//!
//! A template holds the host code, a line of `---`, and the shader. `$X`, `$Y` and `$Z` are the
//! group size, `$PX`… the elements of one thread, and `$TX`… those of one group. A line may start
//! with a tag that keeps it for one kind of kernel: `1|` one element for each thread, `B|` a block
//! of elements, `L|` a grid-stride loop, `F|` a folded 1D launch. `1F|` keeps it for either.

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::model::coverage::Workload;
use crate::model::{Api, Axis, GroupSize, PerAxis};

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

const TARGETS: [(&str, Api, &str); 10] = [
    ("Unreal (RDG)", Api::Hlsl, include_str!("templates/unreal.txt")),
    ("Unity", Api::Hlsl, include_str!("templates/unity.txt")),
    ("Direct3D 12", Api::Hlsl, include_str!("templates/direct3d12.txt")),
    ("Vulkan", Api::Glsl, include_str!("templates/vulkan.txt")),
    ("OpenGL", Api::Glsl, include_str!("templates/opengl.txt")),
    ("Godot", Api::Glsl, include_str!("templates/godot.txt")),
    ("WebGPU", Api::Wgsl, include_str!("templates/webgpu.txt")),
    ("Metal", Api::Metal, include_str!("templates/metal.txt")),
    ("CUDA", Api::Cuda, include_str!("templates/cuda.txt")),
    ("OpenCL", Api::OpenCl, include_str!("templates/opencl.txt")),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub host: String,
    pub shader: String,
}

impl Target {
    pub fn title(self) -> &'static str {
        TARGETS[self as usize].0
    }

    pub fn api(self) -> Api {
        TARGETS[self as usize].1
    }

    pub fn for_api(api: Api) -> Self {
        Self::VARIANTS.iter().copied().find(|target| target.api() == api).unwrap_or(Self::Unreal)
    }

    pub fn code(self, size: GroupSize, workload: &Workload, is_folded: bool) -> Code {
        let kind = match workload {
            _ if is_folded => 'F',
            Workload { grid_stride: true, .. } => 'L',
            Workload { per_thread: PerAxis::ONE, .. } => '1',
            _ => 'B',
        };
        let mut text = String::new();
        for line in TARGETS[self as usize].2.lines() {
            let tagged = line.split_once('|').filter(|(tags, _)| {
                !tags.is_empty() && tags.chars().all(|tag| "1BLF".contains(tag))
            });
            if tagged.is_none_or(|(tags, _)| tags.contains(kind)) {
                text += tagged.map_or(line, |(_, code)| code);
                text.push('\n');
            }
        }
        let per_thread = if kind == 'B' { workload.per_thread } else { PerAxis::ONE };
        for (axis, name) in Axis::ALL.into_iter().zip(["X", "Y", "Z"]) {
            let size = size[axis];
            let per_thread = per_thread[axis];
            let tile = u128::from(size) * u128::from(per_thread);
            for (prefix, value) in [("$", size.into()), ("$P", per_thread.into()), ("$T", tile)] {
                text = text.replace(&format!("{prefix}{name}"), &value.to_string());
            }
        }
        let (host, shader) = text.split_once("\n---\n").unwrap_or_default();
        Code { host: host.to_owned(), shader: shader.trim_end().to_owned() }
    }
}
