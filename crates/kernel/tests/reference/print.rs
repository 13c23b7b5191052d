//! Puts a kernel into the words of its language.

use threadgrid_kernel::request::{Contents, Input, Request};
use threadgrid_model::Api;
use threadgrid_model::format::joined;

use crate::tree::*;

pub fn request(kernel: &Kernel) -> Request {
    let mut printer = Printer { kernel, lines: Vec::new(), loops: 0 };
    printer.head();
    printer.block(&kernel.body);
    printer.lines.push("}".into());

    let mut request = Request::new(kernel.api, &printer.lines.join("\n"));
    request.wave = kernel.wave;
    request.set(&Input::GroupSize, joined(&kernel.group_size, ", "));
    request.set(&Input::Dispatch, joined(&kernel.groups, ", "));
    request.set(&Input::Size("table".into()), kernel.table.len().to_string());
    request.set(&Input::Value("table".into()), joined(&kernel.table, ", "));
    for array in kernel.arrays.iter().filter(|array| array.memory == Memory::Buffer) {
        request.set(&Input::Size(array.name.clone()), array.elements().to_string());
        let contents = if array.is_read { Contents::Ramp } else { Contents::Zeros };
        request.contents.insert(array.name.clone(), contents);
    }
    request
}

struct Printer<'a> {
    kernel: &'a Kernel,
    lines: Vec<String>,
    loops: usize,
}

impl Printer<'_> {
    fn head(&mut self) {
        let Kernel { api, group_size: [width, height], groups: [columns, _], .. } = *self.kernel;
        let (start, ids) = match api {
            Api::Hlsl => (
                "StructuredBuffer<uint> table;\n{buffers}\n{shared}\n[numthreads({x}, {y}, 1)]\n\
                 void main(uint3 l : SV_GroupThreadID, uint3 g : SV_GroupID) {",
                ["l.x", "l.y", "g.x", "g.y"],
            ),
            Api::Wgsl => (
                "@group(0) @binding(9) var<storage> table: array<u32>;\n{buffers}\n{shared}\n\
                 @compute @workgroup_size({x}, {y})\n\
                 fn main(@builtin(local_invocation_id) l: vec3u, @builtin(workgroup_id) g: vec3u) {",
                ["l.x", "l.y", "g.x", "g.y"],
            ),
            Api::Glsl => (
                "layout(binding = 9) readonly buffer Table { uint table[]; };\n{buffers}\n{shared}\n\
                 layout(local_size_x = {x}, local_size_y = {y}) in;\nvoid main() {",
                [
                    "gl_LocalInvocationID.x",
                    "gl_LocalInvocationID.y",
                    "gl_WorkGroupID.x",
                    "gl_WorkGroupID.y",
                ],
            ),
            Api::Metal => (
                "kernel void k({buffers} device const uint* table,\n\
                 uint3 l [[thread_position_in_threadgroup]],\n\
                 uint3 g [[threadgroup_position_in_grid]]) {\n{shared}",
                ["l.x", "l.y", "g.x", "g.y"],
            ),
            Api::Cuda => (
                "__global__ void k({buffers} const uint* table) {\n{shared}",
                ["threadIdx.x", "threadIdx.y", "blockIdx.x", "blockIdx.y"],
            ),
            Api::OpenCl => (
                "kernel void k({buffers} global const uint* table) {\n{shared}",
                ["get_local_id(0)", "get_local_id(1)", "get_group_id(0)", "get_group_id(1)"],
            ),
        };
        self.lines.push(match api {
            Api::Wgsl => "struct Triple { x: u32, y: u32, z: u32 }".into(),
            Api::OpenCl => "typedef struct { uint x; uint y; uint z; } Triple;".into(),
            _ => "struct Triple { uint x; uint y; uint z; };".into(),
        });
        let start = start
            .replace("{buffers}", &self.declarations(Memory::Buffer))
            .replace("{shared}", &self.declarations(Memory::Shared))
            .replace("{x}", &width.to_string())
            .replace("{y}", &height.to_string());
        self.lines.push(start);

        for (name, id) in ["lx", "ly", "gx", "gy"].into_iter().zip(ids) {
            self.declare(name, id);
        }
        self.declare("t", &format!("ly * {width}u + lx"));
        self.declare("id", &format!("(gy * {columns}u + gx) * {}u + t", width * height));
        for variable in 0..VARIABLES {
            self.declare(&format!("index{variable}"), "t");
            self.declare(&format!("data{variable}"), "id");
        }
    }

    fn declare(&mut self, name: &str, value: &str) {
        self.lines.push(format!("{} {name} = {value};", self.variable_word()));
    }

    fn variable_word(&self) -> &'static str {
        if self.kernel.api == Api::Wgsl { "var" } else { "uint" }
    }

    fn declarations(&self, memory: Memory) -> String {
        let mut declarations = Vec::new();
        for (binding, array) in self.kernel.arrays.iter().enumerate() {
            match array.memory {
                other if other != memory => {}
                Memory::Buffer => declarations.push(self.buffer(array, binding)),
                Memory::Shared => declarations.push(self.shared(array)),
            }
        }
        declarations.join("\n")
    }

    fn element(&self, array: &Array) -> &'static str {
        match (array.element, self.kernel.api) {
            (Element::Struct, _) => "Triple",
            (Element::Scalar, Api::Wgsl) => "u32",
            (Element::Scalar, _) => "uint",
            (Element::Atomic, Api::Wgsl) => "atomic<u32>",
            (Element::Atomic, _) => "atomic_uint",
            (Element::Vector, Api::Wgsl) => "vec4u",
            (Element::Vector, Api::Glsl) => "uvec4",
            (Element::Vector, _) => "uint4",
        }
    }

    fn buffer(&self, array: &Array, binding: usize) -> String {
        let element = self.element(array);
        let name = &array.name;
        let coherent = if array.is_coherent { "coherent" } else { "" };
        match self.kernel.api {
            Api::Hlsl => format!("RWStructuredBuffer<{element}> {name};"),
            Api::Wgsl => format!(
                "@group(0) @binding({binding}) var<storage, read_write> {name}: array<{element}>;"
            ),
            Api::Glsl => format!(
                "layout(binding = {binding}) {coherent} buffer B{binding} {{ {element} {name}[]; }};"
            ),
            Api::Metal => format!("device {element}* {name},"),
            Api::Cuda => format!("{element}* {name},"),
            Api::OpenCl => format!("global {element}* {name},"),
        }
    }

    fn shared(&self, array: &Array) -> String {
        let element = self.element(array).to_owned();
        let word = match self.kernel.api {
            Api::Wgsl => {
                let nest = |inner, length| format!("array<{inner}, {length}>");
                let nested = array.lengths.iter().rfold(element, nest);
                return format!("var<workgroup> {}: {nested};", array.name);
            }
            Api::Hlsl => "groupshared",
            Api::Glsl => "shared",
            Api::Metal => "threadgroup",
            Api::Cuda => "__shared__",
            Api::OpenCl => "local",
        };
        format!("{word} {element} {}[{}];", array.name, joined(&array.lengths, "]["))
    }

    fn block(&mut self, block: &[Statement]) {
        for statement in block {
            let last_line = self.statement(statement);
            self.lines.push(last_line);
        }
    }

    /// Returns its last line, having added any others.
    fn statement(&mut self, statement: &Statement) -> String {
        match statement {
            Statement::SetIndex(variable, to) => format!("index{variable} = {};", self.index(to)),
            Statement::Load(variable, place) => {
                format!("data{variable} = data{variable} * 31u + {};", self.load(place))
            }
            Statement::Store(place, data) => self.store(place, &self.data(data)),
            Statement::AddTo(to, data) => format!("{} += {};", self.place(to), self.data(data)),
            Statement::Atomic(operator, place, data) => {
                self.atomic(*operator, &self.place(place), &self.data(data))
            }
            Statement::Copy { to, from } => self.store(to, &self.load(from)),
            Statement::If(condition, then, otherwise) => {
                self.lines.push(format!("if ({}) {{", self.condition(condition)));
                self.block(then);
                if !otherwise.is_empty() {
                    self.lines.push("} else {".into());
                    self.block(otherwise);
                }
                "}".into()
            }
            Statement::For { start, end, step, body } => {
                let counter = format!("k{}", self.loops);
                let first = format!("{} {counter} = {}", self.variable_word(), self.index(start));
                let end = self.index(end);
                self.lines
                    .push(format!("for ({first}; {counter} < {end}; {counter} += {step}u) {{"));
                self.loops += 1;
                self.block(body);
                self.loops -= 1;
                "}".into()
            }
            Statement::Break => "break;".into(),
            Statement::Continue => "continue;".into(),
            Statement::Return => "return;".into(),
            Statement::Barrier(orders) => barrier(self.kernel.api, *orders),
            Statement::WaveBarrier(orders) => wave_barrier(self.kernel.api, *orders),
            Statement::Fence(orders) => fence(self.kernel.api, *orders),
        }
    }

    fn load(&self, place: &Place) -> String {
        let text = self.place(place);
        match (self.kernel.arrays[place.array].element, self.kernel.api) {
            (Element::Atomic, Api::Wgsl) => format!("atomicLoad(&{text})"),
            (Element::Atomic, _) => format!("atomic_load_explicit(&{text}, memory_order_relaxed)"),
            _ => text,
        }
    }

    fn store(&self, place: &Place, value: &str) -> String {
        let text = self.place(place);
        match (self.kernel.arrays[place.array].element, self.kernel.api) {
            (Element::Atomic, Api::Wgsl) => format!("atomicStore(&{text}, {value});"),
            (Element::Atomic, _) => {
                format!("atomic_store_explicit(&{text}, {value}, memory_order_relaxed);")
            }
            _ => format!("{text} = {value};"),
        }
    }

    fn atomic(&self, operator: AtomicOperator, place: &str, value: &str) -> String {
        let word = match operator {
            AtomicOperator::Add => "Add",
            AtomicOperator::Max => "Max",
            AtomicOperator::Xor => "Xor",
        };
        let lower = word.to_lowercase();
        match self.kernel.api {
            Api::Hlsl => format!("Interlocked{word}({place}, {value});"),
            Api::Glsl => format!("atomic{word}({place}, {value});"),
            Api::Wgsl | Api::Cuda => format!("atomic{word}(&{place}, {value});"),
            Api::OpenCl => format!("atomic_{lower}(&{place}, {value});"),
            Api::Metal => {
                format!("atomic_fetch_{lower}_explicit(&{place}, {value}, memory_order_relaxed);")
            }
        }
    }

    fn place(&self, place: &Place) -> String {
        let array = &self.kernel.arrays[place.array];
        let indices: Vec<String> = place.indices.iter().map(|index| self.index(index)).collect();
        let member = match place.member {
            Some(member) if array.element.members() > 1 => [".x", ".y", ".z", ".w"][member],
            _ => "",
        };
        format!("{}[{}]{member}", array.name, indices.join("]["))
    }

    fn data(&self, data: &Data) -> String {
        format!("data{} + {}", data.variable, self.index(&data.plus))
    }

    fn condition(&self, condition: &Condition) -> String {
        match condition {
            Condition::Less(left, right) => format!("{} < {}", self.index(left), self.index(right)),
            Condition::Equal(left, right) => {
                format!("{} == {}", self.index(left), self.index(right))
            }
            Condition::Not(inner) => format!("!({})", self.condition(inner)),
            Condition::Both(left, right) => {
                format!("{} && {}", self.condition(left), self.condition(right))
            }
        }
    }

    fn index(&self, index: &Index) -> String {
        match index {
            Index::Constant(number) => format!("{number}u"),
            Index::LocalX => "lx".into(),
            Index::LocalY => "ly".into(),
            Index::GroupX => "gx".into(),
            Index::GroupY => "gy".into(),
            Index::Local => "t".into(),
            Index::Global => "id".into(),
            Index::Variable(variable) => format!("index{variable}"),
            Index::Counter(depth) => format!("k{depth}"),
            Index::Table(at) => format!("table[{} % {}u]", self.index(at), self.kernel.table.len()),
            Index::Binary(left, operator, right) => {
                let sign = match operator {
                    Operator::Add => "+",
                    Operator::Subtract => "-",
                    Operator::Multiply => "*",
                    Operator::Divide => "/",
                    Operator::Remainder => "%",
                    Operator::Xor => "^",
                };
                format!("({} {sign} {})", self.index(left), self.index(right))
            }
        }
    }
}

fn flags(api: Api, orders: Orders) -> String {
    let [shared, buffers] = match api {
        Api::Metal => ["mem_flags::mem_threadgroup", "mem_flags::mem_device"],
        _ => ["CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE"],
    };
    match orders {
        Orders::Shared => shared.into(),
        Orders::Buffers => buffers.into(),
        Orders::All => format!("{shared} | {buffers}"),
    }
}

fn hlsl_word(orders: Orders) -> &'static str {
    match orders {
        Orders::Shared => "Group",
        Orders::Buffers => "Device",
        Orders::All => "All",
    }
}

fn barrier(api: Api, orders: Orders) -> String {
    match api {
        Api::Hlsl => format!("{}MemoryBarrierWithGroupSync();", hlsl_word(orders)),
        Api::Wgsl if orders == Orders::Shared => "workgroupBarrier();".into(),
        Api::Wgsl => "storageBarrier();".into(),
        Api::Glsl => "barrier();".into(),
        Api::Metal => format!("threadgroup_barrier({});", flags(api, orders)),
        Api::Cuda => "__syncthreads();".into(),
        Api::OpenCl => format!("barrier({});", flags(api, orders)),
    }
}

fn wave_barrier(api: Api, orders: Orders) -> String {
    match api {
        Api::Glsl => "subgroupBarrier();".into(),
        Api::Metal => format!("simdgroup_barrier({});", flags(api, orders)),
        Api::Cuda => "__syncwarp();".into(),
        Api::OpenCl => format!("sub_group_barrier({});", flags(api, orders)),
        Api::Hlsl | Api::Wgsl => unreachable!("it has no barrier for a wave"),
    }
}

fn fence(api: Api, orders: Orders) -> String {
    match (api, orders) {
        (Api::Hlsl, _) => format!("{}MemoryBarrier();", hlsl_word(orders)),
        (Api::Glsl, Orders::Shared) => "memoryBarrierShared();".into(),
        (Api::Glsl, Orders::Buffers) => "memoryBarrierBuffer();".into(),
        (Api::Glsl, Orders::All) => "memoryBarrier();".into(),
        (Api::Cuda, _) => "__threadfence();".into(),
        (Api::OpenCl, _) => format!("mem_fence({});", flags(api, orders)),
        (Api::Wgsl | Api::Metal, _) => unreachable!("none is generated"),
    }
}
