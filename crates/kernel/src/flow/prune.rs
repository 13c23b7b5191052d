//! Removes what nothing uses, and stops watching operations that can reach no address.

use crate::ir::{IdSource, Instruction, Op, Program, Reg, walk};

fn reachable(edges: &[Vec<usize>], mut pending: Vec<usize>) -> Vec<bool> {
    let mut reached = vec![false; edges.len()];
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut reached[node], true) {
            pending.extend(&edges[node]);
        }
    }
    reached
}

pub fn prune(program: &mut Program) {
    let used = used_registers(program);
    remove_unused(&mut program.body, &used);
    program.constants.retain(|constant| used[constant.reg as usize]);

    let feeds_address = address_sources(program);
    let interface = &mut program.interface;
    walk(&mut program.body, &mut |instruction| {
        let Instruction::Compute(compute) = instruction else { return };
        if !feeds_address[compute.output as usize] {
            compute.watch = None;
        }
        match compute.op {
            Op::Id(IdSource::Local(axis)) => interface.local_axes[axis] = true,
            Op::Id(IdSource::Group(axis)) => interface.group_axes[axis] = true,
            _ => {}
        }
    });
}

fn used_registers(program: &mut Program) -> Vec<bool> {
    let mut operands = vec![Vec::new(); program.registers];
    let mut needed = Vec::new();
    walk(&mut program.body, &mut |instruction| {
        let inputs: Vec<usize> =
            instruction.inputs_mut().into_iter().map(|reg| *reg as usize).collect();
        match instruction {
            Instruction::Compute(compute) => operands[compute.output as usize].extend(inputs),
            Instruction::Assign { variable, .. } => operands[*variable as usize].extend(inputs),
            _ => needed.extend(inputs),
        }
    });
    reachable(&operands, needed)
}

fn remove_unused(block: &mut Vec<Instruction>, used: &[bool]) {
    block.retain_mut(|instruction| {
        for inner in instruction.blocks_mut() {
            remove_unused(inner, used);
        }
        match instruction {
            Instruction::Compute(compute) => used[compute.output as usize],
            Instruction::Assign { variable, .. } => used[*variable as usize],
            Instruction::Access(access) => {
                for output in &mut access.outputs {
                    output.take_if(|reg| !used[*reg as usize]);
                }
                true
            }
            _ => true,
        }
    });
}

/// For each register, whether it can flow into an index, in whatever order things run. A thread's
/// own array counts as one more register.
fn address_sources(program: &mut Program) -> Vec<bool> {
    let Program { body, registers, resources, sites, .. } = program;
    let mut sources = vec![Vec::new(); *registers + resources.len()];
    let mut indices = Vec::new();
    let nodes = |regs: &[Reg]| regs.iter().map(|&reg| reg as usize).collect::<Vec<_>>();
    walk(body, &mut |instruction| match instruction {
        Instruction::Compute(compute) => {
            let skipped = usize::from(matches!(compute.op, Op::Select { .. }));
            sources[compute.output as usize]
                .extend(nodes(&compute.inputs[skipped..compute.op.arity()]));
        }
        Instruction::Assign { variable, source, .. } => {
            sources[*variable as usize].push(*source as usize)
        }
        Instruction::Access(access) => {
            let site = &sites[access.site];
            if !site.is_confined {
                indices.extend(nodes(&access.indices));
            }
            if resources[site.resource].is_private() {
                let array = *registers + site.resource;
                sources[array].extend(nodes(&access.inputs));
                for &output in access.outputs.iter().flatten() {
                    sources[output as usize].push(array);
                }
            }
        }
        _ => {}
    });
    reachable(&sources, indices)
}
