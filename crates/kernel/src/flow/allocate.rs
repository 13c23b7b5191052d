//! Lets values that are never alive together share a register. A register holds a number for
//! every thread, so few of them is what keeps a run in the processor's cache.

use std::collections::HashMap;

use crate::ir::{Instruction, Program, Reg, walk};
use crate::limits::Limit;

const MOST_REGISTERS: usize = 8192;
const UNSEEN: usize = usize::MAX;

/// Instructions are numbered in the order of [`walk`].
struct Lifetimes {
    first: Vec<usize>,
    last: Vec<usize>,
    now: usize,
    /// The loops that are open: where each starts, and the older registers that it uses.
    loops: Vec<(usize, Vec<Reg>)>,
}

impl Lifetimes {
    fn measure(&mut self, block: &mut [Instruction]) {
        for instruction in block {
            self.now += 1;
            for reg in instruction.inputs_mut() {
                self.mention(*reg);
            }
            for reg in instruction.outputs_mut() {
                self.mention(*reg);
            }
            let is_loop = matches!(instruction, Instruction::Loop { .. });
            if is_loop {
                self.loops.push((self.now, Vec::new()));
            }
            for inner in instruction.blocks_mut() {
                self.measure(inner);
            }
            if is_loop && let Some((_, carried)) = self.loops.pop() {
                // The next turn needs them again, so they outlive the loop's last instruction.
                for reg in carried {
                    self.last[reg as usize] = self.now + 1;
                }
            }
        }
    }

    fn mention(&mut self, reg: Reg) {
        let first = self.first[reg as usize].min(self.now);
        self.first[reg as usize] = first;
        self.last[reg as usize] = self.now;
        if let Some((_, carried)) = self.loops.iter_mut().find(|(start, _)| *start > first) {
            carried.push(reg);
        }
    }
}

pub fn registers(program: &mut Program) -> Result<(), Limit> {
    let count = program.registers;
    let mut lifetimes =
        Lifetimes { first: vec![UNSEEN; count], last: vec![0; count], now: 0, loops: Vec::new() };
    lifetimes.measure(&mut program.body);

    let mut assigned: Vec<Option<Reg>> = vec![None; count];
    let constants = share_constants(program, &mut assigned);
    let mut dying = vec![Vec::new(); lifetimes.now + 2];
    for reg in (0..count).filter(|&reg| assigned[reg].is_none() && lifetimes.first[reg] != UNSEEN) {
        dying[lifetimes.last[reg]].push(reg);
    }

    let mut total = constants;
    let mut free: Vec<Reg> = Vec::new();
    let mut now = 0;
    walk(&mut program.body, &mut |instruction| {
        now += 1;
        if let Instruction::Assign { source, is_last_use, .. } = instruction {
            *is_last_use = dying[now].contains(&(*source as usize));
        }
        let mut rename = |reg: &mut Reg| {
            *reg = *assigned[*reg as usize].get_or_insert_with(|| {
                free.pop().unwrap_or_else(|| {
                    total += 1;
                    total as Reg - 1
                })
            });
        };
        instruction.inputs_mut().into_iter().for_each(&mut rename);
        instruction.outputs_mut().into_iter().for_each(&mut rename);
        // Only now, so that no instruction writes a register that it reads.
        free.extend(dying[now].iter().filter_map(|&reg| assigned[reg]));
    });
    program.registers = total;
    if total - constants > MOST_REGISTERS { Err(Limit::Operations) } else { Ok(()) }
}

/// Gives equal constants one register, among the first. Returns how many that takes.
fn share_constants(program: &mut Program, assigned: &mut [Option<Reg>]) -> usize {
    let mut known = HashMap::new();
    program.constants.retain_mut(|constant| {
        let next = known.len() as Reg;
        let reg = *known.entry((constant.bits, constant.is_wide, constant.origins)).or_insert(next);
        assigned[constant.reg as usize] = Some(reg);
        constant.reg = reg;
        reg == next
    });
    known.len()
}
