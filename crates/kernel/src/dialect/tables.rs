//! One row for each language.

use threadgrid_model::Api;

use super::type_names::{self, TypeNames};
use crate::rules::{self, Rules};
use crate::scalar::Scalar;
use crate::syntax::grammar::Grammar;
use crate::syntax::grammar::Qualifier::*;
use crate::types::{Numeric, Packing};

/// What comparing two vectors gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Bools,
    /// `==` and `!=` give one `bool`.
    Whole,
    /// A signed integer for each component: -1 or 0.
    Masks,
}

pub struct Dialect {
    pub grammar: Grammar,
    pub types: &'static TypeNames,
    pub rules: Rules,
    /// Read before the user's text.
    pub predefined: &'static str,

    /// Runs of tokens by which a kernel in this language is told from those of the others. Each
    /// ends in a word of six letters or more.
    pub marks: &'static [&'static [&'static str]],
    /// How a kernel starts, for the message that there is none.
    pub entry_example: &'static str,
    /// An attribute that makes a function a kernel, and the name of one that needs none.
    pub entry_attribute: &'static str,
    pub entry_name: &'static str,
    /// The attribute that states the group size.
    pub size_attribute: &'static str,
    /// The statements that order shared memory, a buffer and a texture within a group.
    pub barriers: [&'static str; 3],
    /// The code for a buffer's length, and for a texture's on each axis, where that is one expression.
    pub size_queries: [&'static str; 4],
    /// If set, those are names of variables, which this method has to fill first.
    pub size_method: &'static str,
    /// Whether a global variable without `static` is one that the host sets.
    pub globals_are_uniform: bool,

    /// The types of `1` and `1.0`.
    pub integer_literal: Scalar,
    pub float_literal: Scalar,
    /// Whether `0xFFFFFFFF` and `4000000000` are 32 bits wide and unsigned. In C the second is long.
    pub has_long_literals: bool,
    /// Whether scalars narrower than `int` become `int` in arithmetic.
    pub widens_small_integers: bool,
    /// Whether a scalar beside a vector takes the vector's type.
    pub scalars_follow_vectors: bool,
    /// Whether its atomic functions take only types such as `atomic<u32>`.
    pub needs_atomic_types: bool,
    /// Whether a variable without an initial value is zero.
    pub zeroes_variables: bool,
    /// Whether an array argument is a pointer, and not a copy.
    pub passes_arrays_by_pointer: bool,
    /// Whether a word such as `local` before a pointer says where it points, and not where it is.
    pub names_pointer_spaces: bool,
    /// Whether `Texture2D<float2>` names the whole texel. Elsewhere a texture names one channel of four.
    pub names_whole_texels: bool,
    /// Whether a `for` loop's variable outlives the loop, as it does before HLSL 2021.
    pub leaks_loop_variables: bool,
    /// Whether a signed integer can be compared with an unsigned one, in every edition.
    pub mixes_signs: bool,
    /// Whether `*` between matrices is their product.
    pub multiplies_matrices: bool,
    pub comparison: Comparison,
    pub packing: Packing,
    /// Whether an integer divided by zero gives all ones.
    pub zero_divisor_gives_ones: bool,
    /// Whether a shift by the width or more shifts everything out.
    pub clamps_shifts: bool,
    /// Whether a float that is too large for an integer type gives the largest that is a float too.
    pub clamps_as_float: bool,
    /// What may stand before a built-in's name without changing it: `native_sin`, `__expf`.
    pub ignored_prefixes: &'static [&'static str],
    /// Whether an `f` after a built-in's name asks for single precision.
    pub has_float_suffix: bool,
}

impl Dialect {
    pub fn of(api: Api) -> &'static Self {
        match api {
            Api::Hlsl => &HLSL,
            Api::Wgsl => &WGSL,
            Api::Glsl => &GLSL,
            Api::Metal => &METAL,
            Api::Cuda => &CUDA,
            Api::OpenCl => &OPENCL,
        }
    }

    /// A type as this language spells it.
    pub fn spell(&self, numeric: Numeric) -> String {
        let Numeric { scalar, length, vectors, .. } = numeric;
        let (word, letter) = match scalar.concrete() {
            Scalar::I32 => ("i32", "i"),
            Scalar::U32 => ("u32", "u"),
            Scalar::Bool => ("bool", "b"),
            Scalar::F16 => ("f16", "f16"),
            _ => ("f32", ""),
        };
        let size =
            if numeric.is_matrix() { format!("{vectors}x{length}") } else { length.to_string() };
        let kind = if numeric.is_matrix() { "mat" } else { "vec" };
        match (self.grammar.is_wgsl, numeric.count()) {
            (true, 1) => word.to_owned(),
            (true, _) => format!("{kind}{size}<{word}>"),
            (false, 1) => scalar.name().to_owned(),
            _ if self.types.find("vec2").is_some() => format!("{letter}{kind}{size}"),
            _ => format!("{}{size}", scalar.name()),
        }
    }
}

/// The language of the library's formulas: everything works on each component, and literals adapt.
pub const LIBRARY: Dialect = Dialect {
    grammar: Grammar {
        is_type: |name| name == "T" || type_names::METAL.find(name).is_some(),
        ..Grammar::PLAIN
    },
    types: &type_names::METAL,
    rules: rules::OPENCL,
    predefined: "",
    marks: &[],
    entry_example: "",
    entry_attribute: "",
    entry_name: "",
    size_attribute: "",
    barriers: [""; 3],
    size_queries: [""; 4],
    size_method: "",
    globals_are_uniform: false,
    integer_literal: Scalar::AbstractInt,
    float_literal: Scalar::AbstractFloat,
    has_long_literals: false,
    widens_small_integers: false,
    scalars_follow_vectors: false,
    needs_atomic_types: false,
    zeroes_variables: false,
    passes_arrays_by_pointer: false,
    names_pointer_spaces: false,
    names_whole_texels: false,
    leaks_loop_variables: false,
    mixes_signs: true,
    multiplies_matrices: false,
    comparison: Comparison::Bools,
    packing: Packing::Tight,
    zero_divisor_gives_ones: false,
    clamps_shifts: false,
    clamps_as_float: false,
    ignored_prefixes: &[],
    has_float_suffix: false,
};

/// What CUDA, Metal and OpenCL C have from C.
const C: Dialect = Dialect {
    integer_literal: Scalar::I32,
    float_literal: Scalar::F64,
    has_long_literals: true,
    widens_small_integers: true,
    passes_arrays_by_pointer: true,
    ..LIBRARY
};

static HLSL: Dialect = Dialect {
    grammar: Grammar {
        qualifiers: &[
            (Shared, "groupshared"),
            (Uniform, "uniform"),
            (Out, "out"),
            (InOut, "inout"),
            (Ignored, "in precise row_major column_major unorm snorm globallycoherent export"),
            (Ignored, "nointerpolation noperspective centroid linear"),
        ],
        is_type: |name| type_names::HLSL.find(name).is_some(),
        entry_word: "numthreads",
        ..Grammar::PLAIN
    },
    types: &type_names::HLSL,
    rules: rules::HLSL,
    predefined: include_str!("hlsl.h"),
    marks: &[
        &["[", "numthreads"],
        &[")", ",", "numthreads"],
        &[":", "SV_DispatchThreadID"],
        &[":", "SV_GroupThreadID"],
        &[":", "SV_GroupID"],
        &[":", "SV_GroupIndex"],
    ],
    entry_example: "[numthreads(…)] void",
    entry_attribute: "numthreads",
    size_attribute: "numthreads",
    barriers: [
        "GroupMemoryBarrierWithGroupSync();",
        "DeviceMemoryBarrierWithGroupSync();",
        "DeviceMemoryBarrierWithGroupSync();",
    ],
    globals_are_uniform: true,
    leaks_loop_variables: true,
    size_queries: ["{}Length", "{}Width", "{}Height", "{}Depth"],
    size_method: "GetDimensions",
    names_whole_texels: true,
    integer_literal: Scalar::I32,
    zero_divisor_gives_ones: true,
    ..LIBRARY
};

static WGSL: Dialect = Dialect {
    grammar: Grammar {
        is_wgsl: true,
        is_type: |name| type_names::WGSL.find(name).is_some(),
        entry_word: "compute",
        ..Grammar::PLAIN
    },
    types: &type_names::WGSL,
    rules: rules::WGSL,
    marks: &[
        &["@", "compute"],
        &["@", "workgroup_size"],
        &["builtin", "(", "global_invocation_id"],
        &["builtin", "(", "local_invocation_id"],
        &["builtin", "(", "local_invocation_index"],
    ],
    entry_example: "@compute fn",
    entry_attribute: "compute",
    size_attribute: "workgroup_size",
    barriers: ["workgroupBarrier();", "storageBarrier();", "textureBarrier();"],
    size_queries: [
        "arrayLength(&{})",
        "textureDimensions({}).x",
        "textureDimensions({}).y",
        "textureDimensions({}).z",
    ],
    mixes_signs: false,
    needs_atomic_types: true,
    zeroes_variables: true,
    clamps_as_float: true,
    multiplies_matrices: true,
    packing: Packing::Aligned,
    ..LIBRARY
};

static GLSL: Dialect = Dialect {
    grammar: Grammar {
        qualifiers: &[
            (Shared, "shared"),
            (Uniform, "uniform"),
            (Buffer, "buffer"),
            (Const, "readonly"),
            (Coherent, "coherent volatile devicecoherent queuefamilycoherent workgroupcoherent"),
            (Out, "out"),
            (InOut, "inout"),
            (Ignored, "in writeonly highp mediump lowp precise nonprivate"),
        ],
        is_type: |name| type_names::GLSL.find(name).is_some(),
        entry_word: "main",
        ..Grammar::PLAIN
    },
    types: &type_names::GLSL,
    rules: rules::GLSL,
    predefined: "#define __VERSION__ 460\n",
    marks: &[
        &["layout", "(", "local_size_x"],
        &["layout", "(", "local_size_y"],
        &["layout", "(", "local_size_z"],
        &["layout", "(", "local_size_x_id"],
        &["gl_GlobalInvocationID"],
        &["gl_LocalInvocationID"],
        &["gl_LocalInvocationIndex"],
        &["gl_WorkGroupID"],
    ],
    entry_example: "void main()",
    entry_name: "main",
    barriers: [
        "barrier();",
        "memoryBarrierBuffer(); barrier();",
        "memoryBarrierImage(); barrier();",
    ],
    integer_literal: Scalar::I32,
    float_literal: Scalar::F32,
    multiplies_matrices: true,
    size_queries: [
        "uint({}.length())",
        "uint(imageSize({}).x)",
        "uint(imageSize({}).y)",
        "uint(imageSize({}).z)",
    ],
    mixes_signs: false,
    comparison: Comparison::Whole,
    packing: Packing::Aligned,
    ..LIBRARY
};

static METAL: Dialect = Dialect {
    needs_atomic_types: true,
    grammar: Grammar {
        qualifiers: &[
            (Entry, "kernel"),
            (Shared, "threadgroup"),
            (Uniform, "constant"),
            (Buffer, "device"),
            (Ignored, "thread METAL_FUNC"),
        ],
        is_type: |name| type_names::METAL.find(name).is_some(),
        entry_word: "kernel",
        ..Grammar::PLAIN
    },
    rules: rules::METAL,
    predefined: concat!("#define __METAL_VERSION__ 310\n", include_str!("cpp.h")),
    marks: &[
        &["<", "metal_stdlib"],
        &["[", "[", "kernel"],
        &["[", "[", "thread_position_in_grid"],
        &["[", "[", "thread_position_in_threadgroup"],
        &["[", "[", "thread_index_in_threadgroup"],
        &["[", "[", "threadgroup_position_in_grid"],
        &["[", "[", "buffer"],
        &["[", "[", "texture"],
    ],
    entry_example: "kernel void",
    entry_attribute: "kernel",
    size_queries: ["", "{}.get_width()", "{}.get_height()", "{}.get_depth()"],
    barriers: [
        "threadgroup_barrier(mem_flags::mem_threadgroup);",
        "threadgroup_barrier(mem_flags::mem_device);",
        "threadgroup_barrier(mem_flags::mem_texture);",
    ],
    float_literal: Scalar::F32,
    names_pointer_spaces: true,
    scalars_follow_vectors: true,
    multiplies_matrices: true,
    packing: Packing::Padded,
    ..C
};

static CUDA: Dialect = Dialect {
    grammar: Grammar {
        qualifiers: &[
            (Entry, "__global__"),
            (Shared, "__shared__"),
            (Uniform, "__constant__"),
            (Buffer, "__device__ __managed__"),
            (
                Ignored,
                "__host__ __forceinline__ __inline__ __inline __noinline__ __grid_constant__",
            ),
        ],
        is_type: |name| type_names::CUDA.find(name).is_some(),
        entry_word: "__global__",
        ..Grammar::PLAIN
    },
    types: &type_names::CUDA,
    rules: rules::CUDA,
    predefined: concat!(
        "#define __CUDACC__ 1\n#define __CUDA_ARCH__ 900\n#define __cplusplus 201703\n\
         #define CUDA_VERSION 13000\n#define CUDART_VERSION 13000\n",
        include_str!("cpp.h")
    ),
    marks: &[&["__global__"]],
    entry_example: "__global__ void",
    barriers: ["__syncthreads();"; 3],
    packing: Packing::Cuda,
    clamps_shifts: true,
    ignored_prefixes: &["__"],
    has_float_suffix: true,
    ..C
};

static OPENCL: Dialect = Dialect {
    grammar: Grammar {
        qualifiers: &[
            (Entry, "kernel __kernel"),
            (Shared, "local __local"),
            (Uniform, "constant __constant"),
            (Buffer, "global __global"),
            (Ignored, "private __private __generic __inline"),
            (Ignored, "read_only __read_only write_only __write_only read_write __read_write"),
        ],
        is_type: |name| type_names::OPENCL.find(name).is_some(),
        entry_word: "__kernel",
        has_vector_literals: true,
        ..Grammar::PLAIN
    },
    types: &type_names::OPENCL,
    predefined: "#define __OPENCL_VERSION__ 300\n#define __OPENCL_C_VERSION__ 300\n",
    marks: &[
        &["__kernel"],
        &["(", "(", "reqd_work_group_size"],
        &["get_global_id"],
        &["get_local_id"],
        &["get_group_id"],
    ],
    entry_example: "__kernel void",
    size_attribute: "reqd_work_group_size",
    size_queries: ["", "get_image_width({})", "get_image_height({})", "get_image_depth({})"],
    barriers: [
        "barrier(CLK_LOCAL_MEM_FENCE);",
        "barrier(CLK_GLOBAL_MEM_FENCE);",
        "work_group_barrier(CLK_IMAGE_MEM_FENCE);",
    ],
    scalars_follow_vectors: true,
    names_pointer_spaces: true,
    comparison: Comparison::Masks,
    packing: Packing::Padded,
    ignored_prefixes: &["native_", "half_", "fast_"],
    ..C
};
