//! Runs one thread from start to end, alone, and lists all that it does to memory.

use std::ops::Range;

use threadgrid_model::Api;

use crate::tree::*;

/// How many barriers of the group, and of the wave, a thread has passed.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Passed {
    pub barriers: usize,
    pub wave_barriers: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// Into this data variable.
    Load(usize),
    Store(Operand),
    /// The two halves of `+=` and of a copy: the first keeps what it read for the second.
    Fetch,
    StoreFetched(Option<Operand>),
    Atomic(AtomicOperator, Operand),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Operand {
    pub variable: usize,
    pub plus: u32,
}

pub struct Access {
    pub group: u32,
    pub thread: u32,
    /// Its place among its thread's accesses.
    pub order: usize,
    pub passed: Passed,
    pub action: Action,
    pub array: usize,
    /// None if it is out of bounds.
    pub element: Option<u32>,
    pub members: Range<usize>,
    is_fenced: bool,
    /// Another thread of the group, or of the wave, sees it once it has passed this many barriers.
    pub seen_after_barriers: Option<usize>,
    pub seen_after_wave_barriers: Option<usize>,
}

impl Access {
    pub fn reads(&self) -> bool {
        matches!(self.action, Action::Load(_) | Action::Fetch | Action::Atomic(..))
    }

    pub fn writes(&self) -> bool {
        !matches!(self.action, Action::Load(_) | Action::Fetch)
    }
}

/// One arrival at a barrier: which statement, in which turn of each enclosing loop.
pub type Arrival = (*const Statement, Vec<u32>);

#[derive(Default)]
pub struct Trace {
    pub accesses: Vec<Access>,
    pub barriers: Vec<Arrival>,
    pub wave_barriers: Vec<Arrival>,
    /// CUDA's later barriers take a thread that has returned as one that has arrived.
    pub is_excused: bool,
}

pub fn trace(kernel: &Kernel, group: u32, thread: u32) -> Trace {
    let mut walker = Walker {
        kernel,
        group,
        thread,
        variables: [thread; VARIABLES],
        counters: Vec::new(),
        trace: Trace::default(),
    };
    let flow = walker.block(&kernel.body);
    let mut trace = walker.trace;
    if flow == Flow::Return && kernel.api == Api::Cuda {
        trace.is_excused = true;
        for access in &mut trace.accesses {
            access.seen_after_barriers.get_or_insert(trace.barriers.len() + 1);
        }
    }
    trace
}

#[derive(PartialEq)]
enum Flow {
    Next,
    Break,
    Continue,
    Return,
}

struct Walker<'a> {
    kernel: &'a Kernel,
    group: u32,
    thread: u32,
    variables: [u32; VARIABLES],
    counters: Vec<u32>,
    trace: Trace,
}

impl Walker<'_> {
    fn block(&mut self, block: &[Statement]) -> Flow {
        for statement in block {
            let flow = self.statement(statement);
            if flow != Flow::Next {
                return flow;
            }
        }
        Flow::Next
    }

    fn statement(&mut self, statement: &Statement) -> Flow {
        match statement {
            Statement::SetIndex(variable, to) => self.variables[*variable] = self.index(to),
            Statement::Load(variable, place) => self.access(place, Action::Load(*variable)),
            Statement::Store(place, data) => self.access(place, Action::Store(self.operand(data))),
            Statement::AddTo(place, data) => {
                self.access(place, Action::Fetch);
                self.access(place, Action::StoreFetched(Some(self.operand(data))));
            }
            Statement::Atomic(operator, place, data) => {
                self.access(place, Action::Atomic(*operator, self.operand(data)));
            }
            Statement::Copy { to, from } => {
                self.access(from, Action::Fetch);
                self.access(to, Action::StoreFetched(None));
            }
            Statement::If(condition, then, otherwise) => {
                return self.block(if self.holds(condition) { then } else { otherwise });
            }
            Statement::For { start, end, step, body } => {
                return self.repeat(start, end, *step, body);
            }
            Statement::Break => return Flow::Break,
            Statement::Continue => return Flow::Continue,
            Statement::Return => return Flow::Return,
            Statement::Fence(orders) => self.fence(*orders),
            Statement::Barrier(orders) => {
                self.trace.barriers.push((statement, self.counters.clone()));
                self.fence(*orders);
                for access in self.trace.accesses.iter_mut().filter(|access| access.is_fenced) {
                    access.seen_after_barriers.get_or_insert(self.trace.barriers.len());
                }
            }
            Statement::WaveBarrier(orders) => {
                self.trace.wave_barriers.push((statement, self.counters.clone()));
                for access in &mut self.trace.accesses {
                    if access.is_fenced || covers(*orders, &self.kernel.arrays[access.array]) {
                        access
                            .seen_after_wave_barriers
                            .get_or_insert(self.trace.wave_barriers.len());
                    }
                }
            }
        }
        Flow::Next
    }

    fn repeat(&mut self, start: &Index, end: &Index, step: u32, body: &[Statement]) -> Flow {
        let mut counter = self.index(start);
        while counter < self.index(end) {
            self.counters.push(counter);
            let flow = self.block(body);
            self.counters.pop();
            match flow {
                Flow::Return => return Flow::Return,
                Flow::Break => break,
                Flow::Next | Flow::Continue => counter += step,
            }
        }
        Flow::Next
    }

    /// What a fence has covered is handed over by the next barrier, whatever memory that names.
    fn fence(&mut self, orders: Orders) {
        for access in &mut self.trace.accesses {
            access.is_fenced |= covers(orders, &self.kernel.arrays[access.array]);
        }
    }

    fn access(&mut self, place: &Place, action: Action) {
        let array = &self.kernel.arrays[place.array];
        let mut axes = place.indices.iter().zip(&array.lengths);
        let element = axes.try_fold(0, |outer, (index, &length)| {
            let index = self.index(index);
            if index < length { Some(outer * length + index) } else { None }
        });
        self.trace.accesses.push(Access {
            group: self.group,
            thread: self.thread,
            order: self.trace.accesses.len(),
            passed: Passed {
                barriers: self.trace.barriers.len(),
                wave_barriers: self.trace.wave_barriers.len(),
            },
            action,
            array: place.array,
            element,
            members: place.member.map_or(0..array.element.members(), |member| member..member + 1),
            is_fenced: false,
            seen_after_barriers: None,
            seen_after_wave_barriers: None,
        });
    }

    fn operand(&self, data: &Data) -> Operand {
        Operand { variable: data.variable, plus: self.index(&data.plus) }
    }

    fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Less(left, right) => self.index(left) < self.index(right),
            Condition::Equal(left, right) => self.index(left) == self.index(right),
            Condition::Not(inner) => !self.holds(inner),
            Condition::Both(left, right) => self.holds(left) && self.holds(right),
        }
    }

    fn index(&self, index: &Index) -> u32 {
        let kernel = self.kernel;
        match index {
            Index::Constant(number) => *number,
            Index::LocalX => self.thread % kernel.group_size[0],
            Index::LocalY => self.thread / kernel.group_size[0],
            Index::GroupX => self.group % kernel.groups[0],
            Index::GroupY => self.group / kernel.groups[0],
            Index::Local => self.thread,
            Index::Global => self.group * kernel.group_threads() + self.thread,
            Index::Variable(variable) => self.variables[*variable],
            Index::Counter(depth) => self.counters[*depth],
            Index::Table(at) => kernel.table[self.index(at) as usize % kernel.table.len()],
            Index::Binary(left, operator, right) => {
                let left = self.index(left);
                let right = self.index(right);
                match operator {
                    Operator::Add => left.wrapping_add(right),
                    Operator::Subtract => left.wrapping_sub(right),
                    Operator::Multiply => left.wrapping_mul(right),
                    Operator::Divide => left / right,
                    Operator::Remainder => left % right,
                    Operator::Xor => left ^ right,
                }
            }
        }
    }
}

fn covers(orders: Orders, array: &Array) -> bool {
    match array.memory {
        Memory::Shared => orders != Orders::Buffers,
        Memory::Buffer => orders != Orders::Shared && array.is_coherent,
    }
}
