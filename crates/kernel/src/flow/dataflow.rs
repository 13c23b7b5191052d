//! Which register feeds which, whatever the order. That shows what is unused, and which
//! operations can reach an address.

use crate::ir::{IdSource, Instruction, Op, OperationId, Program, SiteId, walk};

/// Its nodes are the registers as they were lowered, then the resources, then the sites.
#[derive(Clone, Debug, Default)]
pub struct Dataflow {
    consumers: Vec<Vec<usize>>,
    first_site: usize,
    /// The node of each operation's result.
    results: Vec<usize>,
}

/// Where an operation's result can go.
pub struct Downstream {
    pub sites: Vec<SiteId>,
    /// Whether it can come back as its own operand, as a running sum does.
    pub feeds_itself: bool,
}

impl Dataflow {
    pub fn downstream(&self, operation: OperationId) -> Downstream {
        let result = self.results[operation];
        let reached = reachable(&self.consumers, self.consumers[result].clone());
        let sites = (self.first_site..reached.len()).filter(|&node| reached[node]);
        Downstream {
            sites: sites.map(|node| node - self.first_site).collect(),
            feeds_itself: reached[result],
        }
    }
}

fn reachable(edges: &[Vec<usize>], mut pending: Vec<usize>) -> Vec<bool> {
    let mut reached = vec![false; edges.len()];
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut reached[node], true) {
            pending.extend(&edges[node]);
        }
    }
    reached
}

/// Removes what nothing uses, and stops watching operations that reach no address.
pub fn prune(program: &mut Program) -> Dataflow {
    let used = used_registers(program);
    remove_unused(&mut program.body, &used);
    program.constants.retain(|constant| used[constant.reg as usize]);

    let dataflow = connect(program);
    let mut producers = vec![Vec::new(); dataflow.consumers.len()];
    for (node, consumers) in dataflow.consumers.iter().enumerate() {
        for &consumer in consumers {
            producers[consumer].push(node);
        }
    }
    let feeds_address = reachable(&producers, (dataflow.first_site..producers.len()).collect());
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
    dataflow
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

fn connect(program: &mut Program) -> Dataflow {
    let Program { body, registers, resources, sites, operations, .. } = program;
    let first_site = *registers + resources.len();
    let mut consumers = vec![Vec::new(); first_site + sites.len()];
    let mut results = vec![0; operations.len()];
    walk(body, &mut |instruction| match instruction {
        Instruction::Compute(compute) => {
            // A condition chooses between values, and is not itself a part of the result.
            let skipped = usize::from(matches!(compute.op, Op::Select { .. }));
            for &input in &compute.inputs[skipped..compute.op.arity()] {
                consumers[input as usize].push(compute.output as usize);
            }
            if let Some(operation) = compute.watch {
                results[operation] = compute.output as usize;
            }
        }
        Instruction::Assign { variable, source, .. } => {
            consumers[*source as usize].push(*variable as usize)
        }
        Instruction::Access(access) => {
            let site = &sites[access.site];
            for &index in access.indices.iter().filter(|_| !site.is_confined) {
                consumers[index as usize].push(first_site + access.site);
            }
            // Only a thread's own memory is sure to give a value back to the thread that stored it.
            if resources[site.resource].is_private() {
                let memory = *registers + site.resource;
                for &input in &access.inputs {
                    consumers[input as usize].push(memory);
                }
                consumers[memory].extend(access.outputs.iter().flatten().map(|&reg| reg as usize));
            }
        }
        _ => {}
    });
    Dataflow { consumers, first_site, results }
}
