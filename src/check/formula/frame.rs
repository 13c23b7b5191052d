//! The kernel around a formula: one for Check to run, and one in each language for Run to open.

use super::names::Vector;
use super::print::{FormulaSyntax, Printer};
use super::tree::Body;
use crate::kernel::WriteQuery;
use crate::kernel::request::{Input, Request};
use crate::kernel::writes::OUTPUT;
use crate::model::{Api, Axis, Extent, Launch};

struct FormulaFrame {
    /// `$VALUES` stands for one `value` for each that is used, with its name as `$v`.
    text: &'static str,
    value: &'static str,
    /// In the order of [`Vector`]. `$a` is the axis, `$A` its capital and `$n` its number, and `$s`
    /// is the group size on it.
    vectors: [&'static str; 7],
    syntax: FormulaSyntax,
}

const C: FormulaSyntax = FormulaSyntax {
    types: ["int", "uint", "int64_t", "uint64_t"],
    cast: "$t($0)",
    declaration: "$t $v = $0;",
    choice: "($0 ? $1 : $2)",
    divisor: "$0",
};

#[rustfmt::skip]
fn frame_of(api: Api) -> FormulaFrame {
    match api {
        Api::Hlsl => FormulaFrame {
            text: include_str!("frames/kernel.hlsl"),
            value: "uint $v;\n",
            vectors: ["id.$a", "localId.$a", "groupId.$a", "$su", "$su", "groups$A", "(groups$A * $su)"],
            syntax: C,
        },
        Api::Wgsl => FormulaFrame {
            text: include_str!("frames/kernel.wgsl"),
            value: "override $v: u32;\n",
            vectors: ["id.$a", "localId.$a", "groupId.$a", "$su", "$su", "groupCount.$a", "(groupCount.$a * $su)"],
            syntax: FormulaSyntax { types: ["i32", "u32", "i64", "u64"], declaration: "let $v: $t = $0;", choice: "select($2, $1, $0)", ..C },
        },
        Api::Glsl => FormulaFrame {
            text: include_str!("frames/kernel.comp"),
            value: "uniform uint $v;\n",
            vectors: ["gl_GlobalInvocationID.$a", "gl_LocalInvocationID.$a", "gl_WorkGroupID.$a", "gl_WorkGroupSize.$a", "gl_WorkGroupSize.$a",
                "gl_NumWorkGroups.$a", "(gl_NumWorkGroups.$a * gl_WorkGroupSize.$a)"],
            syntax: C,
        },
        Api::Metal => FormulaFrame {
            text: include_str!("frames/kernel.metal"),
            value: "\n    constant uint& $v,",
            vectors: ["id.$a", "localId.$a", "groupId.$a", "groupSize.$a", "ownSize.$a", "groupCount.$a", "threads.$a"],
            syntax: C,
        },
        Api::Cuda => FormulaFrame {
            text: include_str!("frames/kernel.cu"),
            value: ", unsigned $v",
            vectors: ["(blockIdx.$a * blockDim.$a + threadIdx.$a)", "threadIdx.$a", "blockIdx.$a", "blockDim.$a", "blockDim.$a",
                "gridDim.$a", "(gridDim.$a * blockDim.$a)"],
            syntax: FormulaSyntax { types: ["int", "unsigned", "long long", "size_t"], cast: "($t)($0)", ..C },
        },
        Api::OpenCl => FormulaFrame {
            text: include_str!("frames/kernel.cl"),
            value: ", uint $v",
            vectors: ["(uint)get_global_id($n)", "(uint)get_local_id($n)", "(uint)get_group_id($n)", "$su", "(uint)get_local_size($n)",
                "(uint)get_num_groups($n)", "(uint)get_global_size($n)"],
            syntax: FormulaSyntax { types: ["int", "uint", "long", "ulong"], cast: "($t)($0)", ..C },
        },
    }
}

fn values(launch: &Launch, data: Extent) -> [(&'static str, u64); 7] {
    let groups = launch.groups();
    [
        ("width", data.x),
        ("height", data.y),
        ("depth", data.z),
        ("count", data.total() as u64),
        ("groupsX", groups.x),
        ("groupsY", groups.y),
        ("groupsZ", groups.z),
    ]
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|own| own == word)
}

pub fn for_run(body: &Body, api: Api, launch: &Launch, data: Extent) -> Request {
    let frame = frame_of(api);
    let size = launch.size();
    let values = values(launch, data);
    let mut variables: Vec<String> = Vec::new();
    for name in &body.variables {
        let is_taken = |name: &String| {
            let words = [frame.text, "min max select"]
                .into_iter()
                .chain(frame.vectors)
                .chain(values.map(|(own, _)| own));
            variables.contains(name) || words.into_iter().any(|text| has_word(text, name))
        };
        let spellings = std::iter::successors(Some(name.clone()), |name| Some(format!("{name}_")));
        let free = spellings.into_iter().find(|name| !is_taken(name));
        variables.extend(free);
    }
    let component = |vector: Vector, axis: Axis| {
        let form = frame.vectors[vector as usize]
            .replace("$a", axis.name())
            .replace("$A", &axis.name().to_uppercase());
        form.replace("$n", &(axis as usize).to_string()).replace("$s", &size[axis].to_string())
    };
    let text = Printer { syntax: frame.syntax, component: &component, variables }.body(body);
    let used = values.into_iter().filter(|(name, _)| has_word(&text, name));
    let declarations: String =
        used.clone().map(|(name, _)| frame.value.replace("$v", name)).collect();
    let mut code = frame.text.replace("$VALUES", &declarations).replace("$BODY", &text);
    for axis in Axis::ALL {
        code = code.replace(&format!("${}", axis.name()), &size[axis].to_string());
    }

    let mut request = Request::new(api, &code);
    request.unit = launch.unit();
    request.set(&Input::GroupSize, size.axes().join(", "));
    request.set(&Input::Dispatch, launch.arguments().join(", "));
    request.set(
        &Input::Size(OUTPUT.into()),
        crate::model::format::joined(&data.leading(data.rank()), ", "),
    );
    request.values = used.map(|(name, value)| (name.to_owned(), value.to_string())).collect();
    request
}

/// The threads stand in one row and work out their IDs, so that a group of any size can be run.
pub fn for_check(body: &Body, launch: &Launch, data: Extent) -> String {
    let threads = launch.extent().map(|threads| threads.max(1));
    let component = |vector: Vector, axis: Axis| {
        let (size, id) = (launch.size()[axis], format!("id.{}", axis.name()));
        let group = quotient(&id, size);
        match vector {
            Vector::Global | Vector::Local | Vector::Group if threads[axis] == 1 => "0u".to_owned(),
            Vector::Global => id,
            Vector::Local => format!("({id} - group.{} * {size}u)", axis.name()),
            Vector::Group => format!("group.{}", axis.name()),
            Vector::OwnSize if !threads[axis].is_multiple_of(size) => {
                format!("min({size}u, {}u - {group} * {size}u)", threads[axis])
            }
            Vector::GroupSize | Vector::OwnSize => format!("{size}u"),
            Vector::GroupCount => format!("{}u", launch.groups()[axis]),
            Vector::Threads => format!("{}u", threads[axis]),
        }
    };
    let syntax = FormulaSyntax { divisor: "checked<$t>($0, $1u)", ..C };
    let variables = (0..body.variables.len()).map(|number| format!("v{number}")).collect();
    let constants =
        values(launch, data).map(|(name, value)| format!("static const uint {name} = {value}u;\n"));
    let group = Axis::ALL.map(|axis| quotient(&format!("id.{}", axis.name()), launch.size()[axis]));
    let row =
        if threads.y * threads.z == 1 { "0u".to_owned() } else { quotient("number.x", threads.x) };
    let slice = if threads.z == 1 { "0u".to_owned() } else { quotient("row", threads.y) };
    include_str!("frames/check.hlsl")
        .replace("$VALUES", &constants.concat())
        .replace("$SIZE", &WriteQuery::GROUP_SIZE.to_string())
        .replace("$THREADS", &launch.extent().total().to_string())
        .replace("$ROW", &row)
        .replace("$SLICE", &slice)
        .replace("$WIDTH", &threads.x.to_string())
        .replace("$HEIGHT", &threads.y.to_string())
        .replace("$GROUP", &group.join(", "))
        .replace("$BODY", &Printer { syntax, component: &component, variables }.body(body))
}

/// Dividing is by far the slowest step, and sizes are mostly powers of two.
fn quotient(number: &str, divisor: u64) -> String {
    if divisor.is_power_of_two() {
        format!("({number} >> {}u)", divisor.ilog2())
    } else {
        format!("({number} / {divisor}u)")
    }
}
