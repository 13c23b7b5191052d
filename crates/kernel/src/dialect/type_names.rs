//! Each language's names for the built-in types.

use crate::scalar::Scalar::{self, *};
use crate::types::{BufferKind, Numeric, TextureType};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BuiltinType {
    Void,
    Numeric(Numeric),
    /// Its arguments give the scalar, and then any sizes: `vec3<f32>`, `matrix<float, 3, 3>`.
    Shaped(Numeric),
    /// `array<T, N>`
    Array,
    /// `ptr<function, T>`
    Pointer,
    /// It stands for its argument: `atomic<T>`, `ConstantBuffer<T>`.
    Wrapper,
    Buffer(BufferKind),
    Texture(TextureType),
    Sampler,
    /// A cooperative group: three numbers, which cuda.txt explains.
    Group,
}

pub struct TypeNames {
    /// Those that take a size at the end: `float`, `float3`, `float3x3`.
    scalars: &'static [(&'static str, Scalar)],
    /// What comes before `vec3` or `mat3`, or after it.
    prefixes: &'static [(&'static str, Scalar)],
    suffixes: &'static [(&'static str, Scalar)],
    /// Each type with its names, between spaces.
    others: &'static [(BuiltinType, &'static str)],
    /// What comes before `2D` in a texture's name, with its texel where the name settles that.
    textures: &'static [(&'static str, Option<Numeric>)],
}

impl TypeNames {
    pub fn find(&self, name: &str) -> Option<BuiltinType> {
        if name == "void" {
            return Some(BuiltinType::Void);
        }
        let other =
            self.others.iter().find(|(_, names)| names.split(' ').any(|listed| listed == name));
        let numeric = || self.sized_scalar(name).or_else(|| self.vec_or_mat(name));
        other.map(|row| row.0).or_else(numeric).or_else(|| self.texture(name))
    }

    /// Unity's and Unreal's, which other code is free to define otherwise.
    pub fn is_from_header(&self, name: &str) -> bool {
        ["real", "fixed", "MaterialFloat"].iter().any(|stem| name.starts_with(stem))
    }

    fn sized_scalar(&self, name: &str) -> Option<BuiltinType> {
        let unpacked = name.strip_prefix("packed_");
        let name = unpacked.unwrap_or(name);
        let fixed = if self.suffixes.is_empty() { FIXED_WIDTH } else { &[] };
        self.scalars.iter().chain(fixed).find_map(|&(word, scalar)| {
            let numeric = shape(name.strip_prefix(word)?, scalar)?;
            // Where vectors are `vec3`, `float3` is free for a variable.
            let is_allowed = numeric.count() == 1 || self.prefixes.is_empty();
            is_allowed.then_some(BuiltinType::Numeric(Numeric {
                is_packed: unpacked.is_some(),
                ..numeric
            }))
        })
    }

    fn vec_or_mat(&self, name: &str) -> Option<BuiltinType> {
        let (prefix, size) = name.split_once("vec").or_else(|| name.split_once("mat"))?;
        let scalar = self.prefixes.iter().find(|row| row.0 == prefix)?.1;
        let suffix = self.suffixes.iter().find(|row| size.ends_with(row.0));
        let size = &size[..size.len() - suffix.map_or(0, |row| row.0.len())];
        let mut numeric =
            shape(size, suffix.map_or(scalar, |row| row.1)).filter(|shape| shape.length > 1)?;
        if name.contains("mat") && !numeric.is_matrix() {
            numeric.vectors = numeric.length;
        }
        let takes_argument = suffix.is_none() && !self.suffixes.is_empty();
        Some(if takes_argument {
            BuiltinType::Shaped(numeric)
        } else {
            BuiltinType::Numeric(numeric)
        })
    }

    fn texture(&self, name: &str) -> Option<BuiltinType> {
        self.textures.iter().find_map(|&(prefix, texel)| {
            let kind = name.strip_prefix(prefix)?.to_ascii_lowercase().replace('_', "");
            let kind = kind.trim_end_matches("shadow").trim_end_matches("t");
            let flat = kind.trim_end_matches("array");
            let is_layered = flat != kind || flat == "cube";
            let axes = match flat {
                "1d" | "buffer" | "1dbuffer" => 1,
                "2d" | "2dms" | "2drec" | "cube" => 2,
                "3d" => 3,
                _ => return None,
            };
            let rank = Some((axes + u8::from(is_layered)).min(3));
            Some(BuiltinType::Texture(TextureType { rank, is_layered, texel }))
        })
    }
}

/// Reads the `3` of `float3`, or the `3x4` of `float3x4`.
fn shape(size: &str, scalar: Scalar) -> Option<Numeric> {
    match size.as_bytes() {
        [] => Some(Numeric::single(scalar)),
        [length @ (b'1'..=b'4' | b'8')] => Some(Numeric::vector(scalar, length - b'0')),
        b"16" => Some(Numeric::vector(scalar, 16)),
        [vectors @ b'1'..=b'4', b'x', length @ b'1'..=b'4'] => {
            Some(Numeric { vectors: vectors - b'0', ..Numeric::vector(scalar, length - b'0') })
        }
        _ => None,
    }
}

const fn plain(scalar: Scalar) -> BuiltinType {
    BuiltinType::Numeric(Numeric::single(scalar))
}

const fn texel(scalar: Scalar) -> Option<Numeric> {
    Some(Numeric::vector(scalar, 4))
}

const VECTOR: BuiltinType = BuiltinType::Shaped(Numeric::vector(F32, 4));
const MATRIX: BuiltinType = BuiltinType::Shaped(Numeric { vectors: 4, ..Numeric::vector(F32, 4) });

/// The whole C family has these.
const FIXED_WIDTH: &[(&str, Scalar)] = &[
    ("bool", Bool),
    ("int", I32),
    ("uint", U32),
    ("float", F32),
    ("double", F64),
    ("int8_t", I8),
    ("uint8_t", U8),
    ("int16_t", I16),
    ("uint16_t", U16),
    ("int32_t", I32),
    ("uint32_t", U32),
    ("int64_t", I64),
    ("uint64_t", U64),
    ("float16_t", F16),
    ("float32_t", F32),
    ("float64_t", F64),
];

const C_SCALARS: &[(&str, Scalar)] = &[
    ("char", I8),
    ("uchar", U8),
    ("short", I16),
    ("ushort", U16),
    ("long", I64),
    ("ulong", U64),
    ("longlong", I64),
    ("ulonglong", U64),
    ("half", F16),
    ("__half", F16),
    ("size_t", U64),
    ("ssize_t", I64),
    ("ptrdiff_t", I64),
    ("intptr_t", I64),
    ("uintptr_t", U64),
    ("atomic_int", I32),
    ("atomic_uint", U32),
    ("atomic_long", I64),
    ("atomic_ulong", U64),
    ("atomic_float", F32),
    ("atomic_bool", Bool),
];

/// `half` and the `min16` types have 32 bits, as they do unless a compiler is told otherwise.
pub const HLSL: TypeNames = TypeNames {
    scalars: &[
        ("dword", U32),
        ("half", F32),
        ("fixed", F32),
        ("real", F32),
        ("MaterialFloat", F32),
        ("min16float", F32),
        ("min10float", F32),
        ("min16int", I32),
        ("min12int", I32),
        ("min16uint", U32),
    ],
    prefixes: &[],
    suffixes: &[],
    others: &[
        (VECTOR, "vector"),
        (MATRIX, "matrix"),
        (BuiltinType::Wrapper, "ConstantBuffer"),
        (
            BuiltinType::Buffer(BufferKind::Indexed),
            "Buffer RWBuffer StructuredBuffer RWStructuredBuffer",
        ),
        (BuiltinType::Buffer(BufferKind::Raw), "ByteAddressBuffer RWByteAddressBuffer"),
        (BuiltinType::Buffer(BufferKind::Append), "AppendStructuredBuffer ConsumeStructuredBuffer"),
        (BuiltinType::Sampler, "SamplerState SamplerComparisonState sampler"),
    ],
    textures: &[("Texture", texel(F32)), ("RWTexture", texel(F32))],
};

pub const WGSL: TypeNames = TypeNames {
    scalars: &[
        ("bool", Bool),
        ("i32", I32),
        ("u32", U32),
        ("f32", F32),
        ("f16", F16),
        ("i64", I64),
        ("u64", U64),
    ],
    prefixes: &[("", F32)],
    suffixes: &[("i", I32), ("u", U32), ("f", F32), ("h", F16)],
    others: &[
        (BuiltinType::Array, "array"),
        (BuiltinType::Pointer, "ptr"),
        (BuiltinType::Wrapper, "atomic"),
        (BuiltinType::Sampler, "sampler sampler_comparison"),
    ],
    textures: &[
        ("texture_", texel(F32)),
        ("texture_storage_", texel(F32)),
        ("texture_multisampled_", texel(F32)),
        ("texture_depth_", Some(Numeric::single(F32))),
    ],
};

pub const GLSL: TypeNames = TypeNames {
    scalars: &[],
    prefixes: &[
        ("", F32),
        ("i", I32),
        ("u", U32),
        ("b", Bool),
        ("d", F64),
        ("f16", F16),
        ("f32", F32),
        ("i8", I8),
        ("u8", U8),
        ("i16", I16),
        ("u16", U16),
        ("i32", I32),
        ("u32", U32),
        ("i64", I64),
        ("u64", U64),
    ],
    suffixes: &[],
    others: &[(BuiltinType::Sampler, "sampler samplerShadow"), (plain(U32), "atomic_uint")],
    textures: &[
        ("image", texel(F32)),
        ("iimage", texel(I32)),
        ("uimage", texel(U32)),
        ("sampler", texel(F32)),
        ("isampler", texel(I32)),
        ("usampler", texel(U32)),
        ("texture", texel(F32)),
        ("itexture", texel(I32)),
        ("utexture", texel(U32)),
    ],
};

pub const METAL: TypeNames = TypeNames {
    scalars: C_SCALARS,
    prefixes: &[],
    suffixes: &[],
    others: &[
        (VECTOR, "vec"),
        (MATRIX, "matrix"),
        (BuiltinType::Array, "array"),
        (BuiltinType::Wrapper, "atomic"),
        (BuiltinType::Sampler, "sampler"),
        (plain(U64), "simd_vote"),
    ],
    textures: &[("texture", texel(F32)), ("depth", Some(Numeric::single(F32)))],
};

pub const CUDA: TypeNames = TypeNames {
    scalars: C_SCALARS,
    prefixes: &[],
    suffixes: &[],
    others: &[
        (BuiltinType::Numeric(Numeric::vector(U32, 3)), "dim3"),
        (BuiltinType::Group, "thread_group thread_block thread_block_tile grid_group"),
        (
            BuiltinType::Texture(TextureType { rank: None, is_layered: false, texel: None }),
            "cudaTextureObject_t cudaSurfaceObject_t",
        ),
    ],
    textures: &[],
};

pub const OPENCL: TypeNames = TypeNames {
    scalars: C_SCALARS,
    prefixes: &[],
    suffixes: &[],
    others: &[(BuiltinType::Sampler, "sampler_t")],
    textures: &[("image", None)],
};
