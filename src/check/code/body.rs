//! The statements of a kernel, written once for every language.
//!
//! No thread returns early, and every loop takes the same number of turns in a whole group, so a
//! barrier can go anywhere outside the bounds check:
//!
//! ```text
//! for (uint start = groupId.x * 64; start < count; start += groups.x * 64) {
//!     uint i = start + localId.x;
//!     // A barrier can go here: every thread of the group gets this far.
//!     if (i < count) {
//!         values[i] = 1.0;
//!     }
//! }
//! ```

use super::shape::KernelShape;
use crate::model::{Axis, PerAxis};

/// One language's way to write each piece. `$a` is an axis's letter, and `$n` its number.
pub struct KernelSyntax {
    /// The start of a declaration, of a value and of a loop's counter.
    value: &'static str,
    counter: &'static str,
    /// The suffix that makes a loop's first value unsigned.
    unsigned: &'static str,
    global_id: &'static str,
    group_id: &'static str,
    local_id: &'static str,
    group_count: &'static str,
    /// The data's size: `$s` is its name, and `$S` that with a capital.
    size: &'static str,
    /// Whether the global ID is a vector, and so short enough to use in place.
    has_id_vector: bool,
    /// For 1D, 2D and 3D data, with `$p` for the position. An empty one means a flat buffer.
    stores: [&'static str; 3],
    /// A position with `$r` axes, from the list `$p`.
    position: &'static str,
}

pub const HLSL: KernelSyntax = KernelSyntax {
    value: "uint",
    counter: "uint",
    unsigned: "",
    global_id: "id.$a",
    group_id: "groupId.$a",
    local_id: "localId.$a",
    group_count: "groups.$a",
    size: "$s",
    has_id_vector: true,
    stores: ["values[$p] = 1.0;", "image[$p] = float4(1, 1, 1, 1);", "volume[$p] = 1.0;"],
    position: "uint$r($p)",
};

pub const UNREAL: KernelSyntax = KernelSyntax {
    global_id: "Id.$a",
    group_id: "GroupId.$a",
    local_id: "LocalId.$a",
    group_count: "Groups.$a",
    size: "$S",
    stores: ["Values[$p] = 1.0;", "Image[$p] = float4(1, 1, 1, 1);", "Volume[$p] = 1.0;"],
    ..HLSL
};

pub const GLSL: KernelSyntax = KernelSyntax {
    group_id: "gl_WorkGroupID.$a",
    local_id: "gl_LocalInvocationID.$a",
    group_count: "gl_NumWorkGroups.$a",
    stores: [
        "values[$p] = 1.0;",
        "imageStore(image, ivec2($p), vec4(1.0));",
        "imageStore(volume, ivec3($p), vec4(1.0));",
    ],
    position: "$p",
    ..HLSL
};

pub const WGSL: KernelSyntax = KernelSyntax {
    value: "let",
    counter: "var",
    unsigned: "u",
    stores: [
        "values[$p] = 1.0;",
        "textureStore(image, $p, vec4f(1.0));",
        "textureStore(volume, $p, vec4f(1.0));",
    ],
    position: "vec$r($p)",
    ..HLSL
};

pub const METAL: KernelSyntax = KernelSyntax {
    stores: [
        "values[$p] = 1.0;",
        "image.write(float4(1.0), $p);",
        "volume.write(float4(1.0), $p);",
    ],
    ..HLSL
};

pub const CUDA: KernelSyntax = KernelSyntax {
    value: "size_t",
    counter: "size_t",
    global_id: "(size_t)blockIdx.$a * blockDim.$a + threadIdx.$a",
    group_id: "(size_t)blockIdx.$a",
    local_id: "threadIdx.$a",
    group_count: "(size_t)gridDim.$a",
    has_id_vector: false,
    stores: ["values[$p] = 1.0f;", "", ""],
    ..HLSL
};

pub const OPENCL: KernelSyntax = KernelSyntax {
    global_id: "get_global_id($n)",
    group_id: "get_group_id($n)",
    local_id: "get_local_id($n)",
    group_count: "get_num_groups($n)",
    stores: ["values[$p] = 1.0f;", "write_imagef(image, (int2)($p), (float4)(1.0f));", ""],
    position: "$p",
    ..CUDA
};

pub fn capitalized(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}

fn on_axis(pattern: &str, axis: Axis) -> String {
    pattern.replace("$a", axis.name()).replace("$n", &(axis as usize).to_string())
}

/// `value * factor`, without a factor of 1, and with brackets around a sum.
fn times(value: &str, factor: u64) -> String {
    match factor {
        1 => value.to_owned(),
        _ if value.contains('+') => format!("({value}) * {factor}"),
        _ => format!("{value} * {factor}"),
    }
}

struct BodyWriter<'a> {
    shape: &'a KernelShape,
    syntax: &'a KernelSyntax,
    lines: Vec<String>,
    depth: usize,
}

/// Indented for the inside of a function.
pub fn write(shape: &KernelShape, syntax: &KernelSyntax) -> String {
    let mut body = BodyWriter { shape, syntax, lines: Vec::new(), depth: 1 };
    body.open_loops();
    let position = body.declare_position();
    body.line("// A barrier can go here: every thread of the group gets this far.");
    let inside: Vec<String> = Axis::first(shape.rank)
        .map(|axis| format!("{} < {}", position[axis], body.size(axis)))
        .collect();
    body.open(&format!("if ({})", inside.join(" && ")));
    body.line(&body.store(&position));
    while body.depth > 1 {
        body.depth -= 1;
        body.line("}");
    }
    body.lines.join("\n")
}

impl BodyWriter<'_> {
    fn line(&mut self, text: &str) {
        self.lines.push("    ".repeat(self.depth) + text);
    }

    fn open(&mut self, head: &str) {
        self.line(&format!("{head} {{"));
        self.depth += 1;
    }

    fn size(&self, axis: Axis) -> String {
        let name = self.shape.size_name(axis);
        self.syntax.size.replace("$s", name).replace("$S", &capitalized(name))
    }

    /// `startX`, or plain `start` where there is one axis.
    fn counter(&self, name: &str, axis: Axis) -> String {
        let suffix = if self.shape.rank == 1 { "" } else { axis.name() };
        name.to_owned() + &suffix.to_uppercase()
    }

    fn open_loops(&mut self) {
        let KernelSyntax { counter, unsigned, group_id, group_count, .. } = *self.syntax;
        let axes = Axis::first(self.shape.rank).rev();
        if self.shape.most_groups.is_some() {
            for axis in axes.clone() {
                let start = self.counter("start", axis);
                let tile = self.shape.tile()[axis];
                let first = times(&on_axis(group_id, axis), tile);
                let stride = times(&on_axis(group_count, axis), tile);
                let size = self.size(axis);
                self.open(&format!(
                    "for ({counter} {start} = {first}; {start} < {size}; {start} += {stride})"
                ));
            }
        }
        for axis in axes {
            let offset = self.counter("offset", axis);
            let elements = self.shape.per_thread[axis];
            if elements > 1 {
                self.open(&format!(
                    "for ({counter} {offset} = 0{unsigned}; {offset} < {elements}; {offset}++)"
                ));
            }
        }
    }

    /// The element's coordinate on one axis.
    fn coordinate(&self, axis: Axis) -> String {
        let KernelSyntax { global_id, local_id, group_count, .. } = *self.syntax;
        let id = on_axis(global_id, axis);
        if self.shape.folded_rank.is_some() {
            // A folded launch has groups of one row, so the ID on y is that of the group.
            let row = on_axis(
                if self.syntax.has_id_vector { global_id } else { self.syntax.group_id },
                Axis::Y,
            );
            return format!(
                "{row} * {} + {id}",
                times(&on_axis(group_count, Axis::X), self.shape.size.x)
            );
        }
        let elements = self.shape.per_thread[axis];
        let first = match self.shape.most_groups {
            Some(_) => format!(
                "{} + {}",
                self.counter("start", axis),
                times(&on_axis(local_id, axis), elements)
            ),
            None => times(&id, elements),
        };
        if elements > 1 { format!("{first} + {}", self.counter("offset", axis)) } else { first }
    }

    /// Whether each coordinate is simply that part of the ID vector.
    fn is_at_id(&self) -> bool {
        let is_id = |axis: Axis| self.coordinate(axis) == on_axis(self.syntax.global_id, axis);
        self.syntax.has_id_vector && Axis::ALL.into_iter().all(is_id)
    }

    /// Gives a name to each coordinate that is more than a part of the ID, and returns them all.
    fn declare_position(&mut self) -> PerAxis<String> {
        let mut position = PerAxis::from_fn(|axis| self.coordinate(axis));
        if self.is_at_id() {
            return position;
        }
        for axis in Axis::first(self.shape.rank) {
            let name = if self.shape.rank == 1 { "i" } else { axis.name() };
            self.line(&format!("{} {name} = {};", self.syntax.value, position[axis]));
            position[axis] = name.to_owned();
        }
        position
    }

    fn store(&self, position: &PerAxis<String>) -> String {
        let PerAxis { x, y, z } = position;
        let rank = self.shape.rank;
        let [buffer, ..] = self.syntax.stores;
        let store = self.syntax.stores[rank - 1];
        match rank {
            1 => buffer.replace("$p", x),
            2 if store.is_empty() => buffer.replace("$p", &format!("{y} * width + {x}")),
            3 if store.is_empty() => {
                buffer.replace("$p", &format!("({z} * height + {y}) * width + {x}"))
            }
            _ if self.is_at_id() => {
                let swizzle: String = Axis::first(rank).map(Axis::name).collect();
                store.replace("$p", &self.syntax.global_id.replace("$a", &swizzle))
            }
            _ => {
                let list = position.clone().leading(rank).join(", ");
                store.replace(
                    "$p",
                    &self.syntax.position.replace("$r", &rank.to_string()).replace("$p", &list),
                )
            }
        }
    }
}
