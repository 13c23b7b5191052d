//! From a seed to a kernel. Most choices are the careful ones, or no kernel would be clean.

use fastrand::Rng;
use strum::VariantArray;
use threadgrid_model::Api;

use crate::tree::Operator::{Add, Divide, Multiply, Remainder, Subtract, Xor};
use crate::tree::*;

const GROUP_SIZES: [[u32; 2]; 10] =
    [[1, 1], [2, 1], [5, 1], [8, 1], [13, 1], [33, 1], [70, 1], [3, 2], [4, 4], [7, 5]];
const GROUP_COUNTS: [[u32; 2]; 6] = [[1, 1], [1, 1], [2, 1], [3, 1], [2, 2], [5, 3]];
const DEEPEST: usize = 3;

pub fn kernel(seed: u64) -> Kernel {
    let mut random = Rng::with_seed(seed);
    let kernel = Kernel {
        api: *random.choice(Api::VARIANTS).unwrap(),
        group_size: random.choice(GROUP_SIZES).unwrap(),
        groups: random.choice(GROUP_COUNTS).unwrap(),
        wave: random.choice([4, 8, 32]).unwrap(),
        table: (0..7).map(|_| random.u32(0..12)).collect(),
        arrays: Vec::new(),
        body: Vec::new(),
    };
    let carelessness = random.choice([0, 3, 10, 30]).unwrap();
    Generator { random, kernel, carelessness }.finish()
}

/// Which threads are sure to get to a statement together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Together {
    Nobody,
    Wave,
    Group,
}

#[derive(Clone, Copy)]
struct Context {
    together: Together,
    depth: usize,
    loops: usize,
    /// Whether the innermost loop has no barriers, so that one thread may leave it alone.
    is_in_divergent_loop: bool,
}

struct Generator {
    random: Rng,
    kernel: Kernel,
    /// The percentage of choices that are likely to be mistakes.
    carelessness: u32,
}

impl Generator {
    fn chance(&mut self, percent: u32) -> bool {
        self.random.u32(0..100) < percent
    }

    fn slips(&mut self) -> bool {
        self.chance(self.carelessness)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn finish(mut self) -> Kernel {
        let output = self.array("result", Memory::Buffer, Element::Scalar);
        self.kernel.arrays.push(output);
        for name in &["first", "second", "third"][..self.random.usize(1..=3)] {
            let memory = self.pick(&[Memory::Buffer, Memory::Shared]);
            let scalar = match self.kernel.api {
                Api::Wgsl | Api::Metal => Element::Atomic,
                _ => Element::Scalar,
            };
            let element = self.pick(&[Element::Scalar, scalar, Element::Struct, Element::Vector]);
            let array = self.array(name, memory, element);
            self.kernel.arrays.push(array);
        }

        let mut body = Vec::new();
        for array in 0..self.kernel.arrays.len() {
            if self.kernel.arrays[array].memory == Memory::Shared && !self.slips() {
                body.push(self.fill(array));
            }
        }
        if !self.slips() {
            body.extend(self.barrier());
        }
        let top =
            Context { together: Together::Group, depth: 0, loops: 0, is_in_divergent_loop: false };
        body.extend(self.block(top));
        self.kernel.arrays[0].is_written = true;
        let own = Place { array: 0, indices: vec![Index::Global], member: None };
        body.push(Statement::Store(own, self.data(top)));
        self.kernel.body = body;
        self.kernel
    }

    fn array(&mut self, name: &str, memory: Memory, element: Element) -> Array {
        let mut lengths = match memory {
            Memory::Buffer => vec![self.kernel.group_threads() * self.kernel.group_count()],
            Memory::Shared if self.chance(25) => self.kernel.group_size.into_iter().rev().collect(),
            Memory::Shared => vec![self.kernel.group_threads()],
        };
        if self.slips() {
            let axis = self.random.usize(..lengths.len());
            lengths[axis] = lengths[axis].saturating_add_signed(self.random.i32(-3..=3)).max(1);
        }
        let is_coherent = self.kernel.api != Api::Glsl || memory == Memory::Shared || !self.slips();
        let name = name.to_owned();
        Array { name, memory, element, lengths, is_coherent, is_read: false, is_written: false }
    }

    /// A loop in which the group's threads share out the writing of a whole array.
    fn fill(&mut self, array: usize) -> Statement {
        let filled = &self.kernel.arrays[array];
        let indices = || match filled.lengths[..] {
            [_, columns] => vec![
                Index::Counter(0).with(Divide, columns),
                Index::Counter(0).with(Remainder, columns),
            ],
            _ => vec![Index::Counter(0)],
        };
        let stores = (0..filled.element.members()).map(|member| {
            let place = Place { array, indices: indices(), member: Some(member) };
            let plus = Index::Counter(0).with(Multiply, member as u32 + 2);
            Statement::Store(place, Data { variable: 0, plus })
        });
        let mut body: Vec<Statement> = stores.collect();
        let end = Index::Constant(filled.elements());
        if self.slips() {
            body.pop();
        }
        Statement::For { start: Index::Local, end, step: self.kernel.group_threads(), body }
    }

    fn block(&mut self, context: Context) -> Vec<Statement> {
        let length = if context.depth == 0 { 3..8 } else { 1..4 };
        let mut block = Vec::new();
        for _ in 0..self.random.u32(length) {
            block.push(self.statement(context));
            let is_slip = self.slips();
            match context.together {
                Together::Group if self.chance(15) => block.extend(self.wave_barrier()),
                Together::Group if is_slip => block.extend(self.fence()),
                Together::Group => block.extend(self.barrier()),
                Together::Wave if !is_slip => block.extend(self.wave_barrier()),
                _ if is_slip && self.chance(10) => block.extend(self.barrier()),
                _ if self.chance(20) => block.extend(self.fence()),
                _ => {}
            }
        }
        block
    }

    fn barrier(&mut self) -> Vec<Statement> {
        let some = self.pick(&[Orders::Shared, Orders::Buffers]);
        let orders = if self.slips() { some } else { Orders::All };
        match (self.kernel.api, orders) {
            (Api::Cuda, _) => vec![Statement::Barrier(Orders::All)],
            (Api::Glsl, Orders::Buffers | Orders::All) => {
                vec![Statement::Fence(orders), Statement::Barrier(Orders::Shared)]
            }
            (Api::Wgsl, Orders::All) => {
                vec![Statement::Barrier(Orders::Buffers), Statement::Barrier(Orders::Shared)]
            }
            _ => vec![Statement::Barrier(orders)],
        }
    }

    fn wave_barrier(&mut self) -> Option<Statement> {
        let orders = match self.kernel.api {
            Api::Hlsl | Api::Wgsl => return None,
            Api::Cuda | Api::Glsl => Orders::All,
            Api::Metal | Api::OpenCl => self.pick(&[Orders::Shared, Orders::Buffers, Orders::All]),
        };
        Some(Statement::WaveBarrier(orders))
    }

    fn fence(&mut self) -> Option<Statement> {
        let orders = match self.kernel.api {
            Api::Wgsl | Api::Metal => return None,
            Api::Cuda => Orders::All,
            _ => self.pick(&[Orders::Shared, Orders::Buffers, Orders::All]),
        };
        Some(Statement::Fence(orders))
    }

    fn statement(&mut self, context: Context) -> Statement {
        let may_nest = context.depth < DEEPEST;
        match self.random.u32(0..20) {
            0..3 if may_nest => self.branch(context),
            3..5 if may_nest => self.repeat(context),
            5..7 if context.loops > 0 => {
                let together = match context.is_in_divergent_loop || self.slips() {
                    true => Together::Nobody,
                    false => Together::Group,
                };
                let jump = if self.random.bool() { Statement::Break } else { Statement::Continue };
                Statement::If(self.condition(together, context), vec![jump], Vec::new())
            }
            7 if self.slips() => {
                let together = self.pick(&[Together::Nobody, Together::Group]);
                let condition = self.condition(together, context);
                Statement::If(condition, vec![Statement::Return], Vec::new())
            }
            8 => Statement::SetIndex(self.random.usize(..VARIABLES), self.index(context)),
            _ => self.access(context),
        }
    }

    fn branch(&mut self, context: Context) -> Statement {
        let agreeing = self.pick(&[Together::Nobody, Together::Wave, Together::Group]);
        let together = if agreeing < context.together { agreeing } else { context.together };
        let inside = Context { together, depth: context.depth + 1, ..context };
        let condition = self.condition(agreeing, context);
        let otherwise = if self.chance(40) { self.block(inside) } else { Vec::new() };
        Statement::If(condition, self.block(inside), otherwise)
    }

    fn repeat(&mut self, context: Context) -> Statement {
        let is_divergent = self.random.bool();
        let end = match is_divergent {
            true => self.index(context).with(Remainder, 4),
            false => Index::Constant(self.random.u32(1..4)),
        };
        let together = if is_divergent { Together::Nobody } else { context.together };
        let body = self.block(Context {
            together,
            depth: context.depth + 1,
            loops: context.loops + 1,
            is_in_divergent_loop: together == Together::Nobody,
        });
        Statement::For { start: Index::Constant(0), end, step: 1, body }
    }

    fn condition(&mut self, agreeing: Together, context: Context) -> Condition {
        let left = match agreeing {
            Together::Group if self.random.bool() => Index::GroupX,
            Together::Group => Index::GroupX.combined(Add, Index::GroupY),
            Together::Wave => Index::Local.with(Divide, self.kernel.wave),
            Together::Nobody => self.index(context),
        };
        let right = Index::Constant(self.random.u32(0..3));
        let simple = match self.random.u32(0..3) {
            0 => Condition::Less(left, right.with(Add, 1)),
            1 => Condition::Equal(left, right),
            _ => Condition::Equal(left.with(Remainder, 3), right),
        };
        match self.random.u32(0..6) {
            0 | 1 => Condition::Not(Box::new(simple)),
            2 => Condition::Both(Box::new(simple), Box::new(self.condition(agreeing, context))),
            _ => simple,
        }
    }

    fn index(&mut self, context: Context) -> Index {
        match self.random.u32(0..12) {
            0 => Index::LocalX,
            1 => Index::LocalY,
            2 => Index::Global,
            3 => Index::Variable(self.random.usize(..VARIABLES)),
            4 if context.loops > 0 => Index::Counter(self.random.usize(..context.loops)),
            5 => Index::Table(Box::new(self.index(context))),
            6 => {
                let operator = self.pick(&[Add, Xor, Subtract]);
                self.index(context).combined(operator, self.index(context))
            }
            7..10 => {
                let operator = self.pick(&[Add, Subtract, Multiply, Divide, Remainder, Xor]);
                self.index(context).with(operator, self.random.u32(1..5))
            }
            _ => Index::Local,
        }
    }

    fn data(&mut self, context: Context) -> Data {
        Data { variable: self.random.usize(..VARIABLES), plus: self.index(context) }
    }

    fn access(&mut self, context: Context) -> Statement {
        let array = self.random.usize(1..self.kernel.arrays.len());
        let element = self.kernel.arrays[array].element;
        let needs_atomic_type = matches!(self.kernel.api, Api::Wgsl | Api::Metal);
        let allows_atomics =
            element == Element::Atomic || (!needs_atomic_type && element != Element::Vector);
        let mut place = self.place(array, context);
        let (is_read, is_written, statement) = match self.random.u32(0..10) {
            0 | 1 if allows_atomics => {
                let operator =
                    self.pick(&[AtomicOperator::Add, AtomicOperator::Max, AtomicOperator::Xor]);
                if self.random.bool() {
                    place.indices = self.any_within(array, context);
                }
                (true, true, Statement::Atomic(operator, place, self.data(context)))
            }
            2 if element != Element::Atomic => {
                (true, true, Statement::AddTo(place, self.data(context)))
            }
            3 if element != Element::Atomic => {
                let arrays = 1..self.kernel.arrays.len();
                let alike: Vec<usize> =
                    arrays.filter(|&other| self.kernel.arrays[other].element == element).collect();
                let source = self.pick(&alike);
                self.kernel.arrays[source].is_read = true;
                let from = Place { member: None, ..self.place(source, context) };
                (false, true, Statement::Copy { to: Place { member: None, ..place }, from })
            }
            4..7 => (false, true, Statement::Store(place, self.data(context))),
            _ => (true, false, Statement::Load(self.random.usize(..VARIABLES), place)),
        };
        self.kernel.arrays[array].is_read |= is_read;
        self.kernel.arrays[array].is_written |= is_written;
        statement
    }

    fn place(&mut self, array: usize, context: Context) -> Place {
        let member = Some(self.random.usize(..self.kernel.arrays[array].element.members()));
        let axes = self.kernel.arrays[array].lengths.len();
        let indices = match (self.slips(), self.random.bool()) {
            (true, true) => (0..axes).map(|_| self.index(context)).collect(),
            (true, false) => self.any_within(array, context),
            (false, _) => self.one_each(array, context),
        };
        Place { array, indices, member }
    }

    fn any_within(&mut self, array: usize, context: Context) -> Vec<Index> {
        let lengths = self.kernel.arrays[array].lengths.clone();
        lengths.into_iter().map(|length| self.index(context).with(Remainder, length)).collect()
    }

    /// Gives each thread an element to itself: its own, or that of another thread in its group.
    fn one_each(&mut self, array: usize, context: Context) -> Vec<Index> {
        let threads = self.kernel.group_threads();
        let [width, height] = self.kernel.group_size;
        let mut distance = self.random.u32(0..3);
        if context.together == Together::Nobody && !self.slips() {
            distance = 0;
        }
        if self.kernel.arrays[array].lengths.len() == 2 {
            let row = Index::LocalY.with(Add, distance / 2).with(Remainder, height);
            return vec![row, Index::LocalX.with(Add, distance).with(Remainder, width)];
        }
        let slot = match distance {
            0 => Index::Local,
            // A neighbour in the same wave, which a wave's barrier is enough for.
            _ if context.together == Together::Wave || self.random.bool() => {
                Index::Local.with(Xor, distance).with(Remainder, threads)
            }
            _ => Index::Local.with(Add, distance).with(Remainder, threads),
        };
        match self.kernel.arrays[array].memory {
            Memory::Shared => vec![slot],
            Memory::Buffer => {
                vec![Index::Global.combined(Subtract, Index::Local).combined(Add, slot)]
            }
        }
    }
}
