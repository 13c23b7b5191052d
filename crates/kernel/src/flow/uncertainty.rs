//! Finds what each address and condition depends on, without running the kernel.
//!
//! ```text
//! if (data[i] > 2.0) out[i + 1000] = 1;
//! ```
//!
//! Sample data never takes this branch, so no run would show that the write is there. Following
//! every path does: the write is guarded by sample data, and the run cannot be called clean.

use crate::finding::Doubt;
use crate::ir::{
    Access, AtomicOp, Bound, IdSource, Instruction, Label, Op, Origins, Program, ResourceRole,
    SiteAction,
};

/// After this many turns, a loop or the memory is given all the origins that are about.
const PATIENCE: usize = 12;

/// The origins of each register that is no constant. None where no thread can be.
type Path = Option<Vec<Origins>>;

struct Tracer<'a> {
    program: &'a mut Program,
    /// Those of what has been stored in each resource.
    stored: Vec<Origins>,
    /// For each label: the paths that leave it, and for a loop, those at its top.
    exits: Vec<Path>,
    tops: Vec<Path>,
}

pub fn trace(program: &mut Program) {
    let mut body = std::mem::take(&mut program.body);
    let start = vec![Origins::NONE; program.registers - program.constants.len()];
    let mut tracer = Tracer {
        stored: vec![Origins::NONE; program.resources.len()],
        exits: vec![None; program.labels.len()],
        tops: vec![None; program.labels.len()],
        program,
    };
    for turn in 0.. {
        let before = tracer.stored.clone();
        tracer.block(&body, &mut Some(start.clone()), Origins::NONE);
        if tracer.stored == before {
            break;
        }
        if turn >= PATIENCE {
            widen(&mut tracer.stored);
        }
    }
    mark_uncertain_barriers(&mut body, program);
    program.body = body;
}

fn widen(all: &mut [Origins]) {
    let union = all.iter().fold(Origins::NONE, |union, &origins| union | origins);
    all.fill(union);
}

fn join(into: &mut Path, other: Path) {
    match (into.as_mut(), other) {
        (Some(into), Some(other)) => {
            for (origins, more) in into.iter_mut().zip(other) {
                *origins |= more;
            }
        }
        (None, other) => *into = other,
        (Some(_), None) => {}
    }
}

impl Tracer<'_> {
    fn of(&self, registers: &[Origins], reg: u32) -> Origins {
        let constants = &self.program.constants;
        match constants.get(reg as usize) {
            Some(constant) => constant.origins,
            None => registers[reg as usize - constants.len()],
        }
    }

    fn union(&self, registers: &[Origins], regs: &[u32]) -> Origins {
        regs.iter().fold(Origins::NONE, |union, &reg| union | self.of(registers, reg))
    }

    /// `guard` is what decides whether a thread gets here. Returns, for each open label, what
    /// decides whether a thread leaves for it from this block.
    fn block(
        &mut self,
        block: &[Instruction],
        path: &mut Path,
        mut guard: Origins,
    ) -> Vec<(Label, Origins)> {
        let mut leaving = Vec::new();
        let constants = self.program.constants.len();
        for instruction in block {
            let Some(registers) = path else { break };
            let left = match instruction {
                Instruction::Compute(compute) => {
                    let mut origins = self.union(registers, &compute.inputs[..compute.op.arity()]);
                    match compute.op {
                        Op::Sample(..) => origins |= Origins::of(Doubt::Undefined),
                        Op::Across(..) => origins |= guard,
                        Op::Id(IdSource::Local(_) | IdSource::Index) => origins |= Origins::THREAD,
                        _ => {}
                    }
                    if let Some(operation) = compute.watch {
                        self.program.operations[operation].origins |= origins | guard;
                    }
                    registers[compute.output as usize - constants] = origins;
                    continue;
                }
                Instruction::Assign { variable, source, .. } => {
                    registers[*variable as usize - constants] = self.of(registers, *source) | guard;
                    continue;
                }
                Instruction::Access(access) => {
                    let loaded = self.access(access, registers, guard);
                    for &output in access.outputs.iter().flatten() {
                        registers[output as usize - constants] = loaded;
                    }
                    continue;
                }
                Instruction::Barrier(barrier) => {
                    self.program.barriers[*barrier].origins |= guard;
                    continue;
                }
                Instruction::Clear(_) | Instruction::MayOrder(_) | Instruction::Note(..) => {
                    continue;
                }
                Instruction::Exit(label) => {
                    join(&mut self.exits[*label], path.take());
                    vec![(*label, guard)]
                }
                Instruction::If { condition, then, otherwise } => {
                    let inner = guard | self.of(registers, *condition);
                    self.program.interface.decisive |= inner;
                    let mut other_path = path.clone();
                    let mut left = self.block(then, path, inner);
                    left.extend(self.block(otherwise, &mut other_path, inner));
                    join(path, other_path);
                    left
                }
                Instruction::Block { label, body } => {
                    let mut left = self.block(body, path, guard);
                    left.retain(|(target, _)| target != label);
                    join(path, self.exits[*label].take());
                    left
                }
                Instruction::Loop { label, body } => self.repeat(*label, body, path, guard),
            };
            for (label, origins) in left {
                guard |= origins;
                match leaving.iter_mut().find(|(known, _)| *known == label) {
                    Some((_, known)) => *known |= origins,
                    None => leaving.push((label, origins)),
                }
            }
        }
        leaving
    }

    /// What is known at a loop's top is kept, so an inner loop settles once and not at every visit.
    fn repeat(
        &mut self,
        label: Label,
        body: &[Instruction],
        path: &mut Path,
        guard: Origins,
    ) -> Vec<(Label, Origins)> {
        let mut turns = 0;
        join(&mut self.tops[label], path.take());
        loop {
            let top = self.tops[label].clone();
            let going_on = self.program.labels[label].origins | guard;
            let mut end = top.clone();
            let mut left = self.block(body, &mut end, going_on);
            join(&mut self.tops[label], end);
            for (_, origins) in &left {
                self.program.labels[label].origins |= *origins;
            }
            if self.tops[label] == top && self.program.labels[label].origins | guard == going_on {
                *path = self.exits[label].take();
                left.retain(|(target, _)| *target != label);
                return left;
            }
            turns += 1;
            if turns >= PATIENCE
                && let Some(top) = &mut self.tops[label]
            {
                widen(top);
            }
        }
    }

    /// Returns the origins of what it loads.
    fn access(&mut self, access: &Access, registers: &[Origins], guard: Origins) -> Origins {
        let address = self.union(registers, &access.indices);
        let value = self.union(registers, &access.inputs);
        let initial = self.initial(access);
        let site = &mut self.program.sites[access.site];
        let resource = &self.program.resources[site.resource];
        site.address_origins |= address;
        site.guard_origins |= guard;
        if !site.is_confined {
            self.program.interface.decisive |= address;
        }
        if site.writes() {
            self.stored[site.resource] |= (value | site.origins()).without(Origins::THREAD);
        }
        // Of the threads that swap in a value of their own, any may be the last, or the first.
        let replaces = matches!(
            site.action,
            SiteAction::Atomic(AtomicOp::Store | AtomicOp::Exchange | AtomicOp::CompareExchange)
        );
        if replaces && value.meets(Origins::THREAD) {
            self.stored[site.resource] |= Origins::of(Doubt::AtomicOrder);
        }
        let mut loaded = site.address_origins | initial | self.stored[site.resource];
        // An append buffer's slots are all different, in whichever order they are handed out.
        let is_atomic = matches!(site.action, SiteAction::Atomic(_));
        if is_atomic && site.writes() && resource.role != ResourceRole::Counter {
            loaded |= Origins::of(Doubt::AtomicOrder);
        }
        if resource.escapes {
            loaded |= Origins::of(Doubt::Undefined);
        }
        loaded
    }

    /// The origins of what a resource holds at the start, where `access` looks.
    fn initial(&self, access: &Access) -> Origins {
        let site = &self.program.sites[access.site];
        let resource = &self.program.resources[site.resource];
        let mut address =
            u64::from(site.offset) + site.parts.last().map_or(0, |part| u64::from(part.0));
        for (index, &reg) in site.indices.iter().zip(&access.indices) {
            match self.program.constants.get(reg as usize) {
                Some(constant) if !matches!(index.bound, Bound::Axis(_)) => {
                    address =
                        address.saturating_add(constant.bits.saturating_mul(index.stride.into()));
                }
                _ => address = u64::MAX,
            }
        }
        let per_element = resource.scalars.len().max(1);
        let whole_elements = (resource.first.len() / per_element) as u64;
        let rest =
            resource.scalars.get(resource.first.len() % per_element).map_or(0, |part| part.0);
        let stated_bytes = whole_elements * u64::from(resource.element_bytes) + u64::from(rest);
        if address < stated_bytes {
            resource.first_origins
        } else {
            resource.first_origins | resource.rest_origins
        }
    }
}

/// A barrier that this run skips may well be reached in the user's. Returns the doubt about any
/// barrier in `block`.
fn mark_uncertain_barriers(block: &mut Vec<Instruction>, program: &Program) -> Option<Doubt> {
    let mut found = None;
    for mut instruction in std::mem::take(block) {
        if let Instruction::Barrier(barrier) = instruction {
            found = found.or(program.barriers[barrier].origins.doubt());
        }
        let mut inside = None;
        for inner in instruction.blocks_mut() {
            inside = mark_uncertain_barriers(inner, program).or(inside);
        }
        block.push(instruction);
        block.extend(inside.map(Instruction::MayOrder));
        found = found.or(inside);
    }
    found
}
