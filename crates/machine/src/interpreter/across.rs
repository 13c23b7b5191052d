//! Operations among the active lanes of a wave or a group. A wave is a run of consecutive lanes.

use super::mask::Mask;
use super::register::Register;
use crate::arithmetic::{self, Num, Two};
use crate::ir::Across;

pub fn compute(
    kind: Across,
    num: Num,
    [input, lane_input]: [&Register; 2],
    output: &mut Register,
    active: &Mask,
    wave: usize,
) {
    let is_wide = num.is_wide();
    let is_group = matches!(
        kind,
        Across::Reduce { is_group: true, .. } | Across::Prefix { is_group: true, .. }
    );
    let value = |lane: usize| input.bits(lane, is_wide);
    let all: Vec<usize> = active.lanes().collect();
    for lanes in all.chunk_by(|left, right| is_group || left ^ right < wave) {
        match kind {
            Across::Reduce { op, .. } => {
                let combine = |total: u64, lane: &usize| {
                    arithmetic::binary(op, num, Two(total, value(*lane)))
                };
                let total = lanes[1..].iter().fold(value(lanes[0]), combine);
                lanes.iter().for_each(|&lane| output.set_bits(lane, is_wide, total));
            }
            Across::Prefix { op, .. } => {
                let mut total = op.identity(num);
                for &lane in lanes {
                    output.set_bits(lane, is_wide, total);
                    total = arithmetic::binary(op, num, Two(total, value(lane)));
                }
            }
            Across::First => {
                lanes.iter().for_each(|&lane| output.set_bits(lane, is_wide, value(lanes[0])))
            }
            Across::Shuffle => {
                let first = lanes[0] / wave * wave;
                for &lane in lanes {
                    let wanted = lane_input.bits(lane, false) as usize;
                    let is_there = wanted < wave && active.has(first + wanted);
                    output.set_bits(
                        lane,
                        is_wide,
                        value(if is_there { first + wanted } else { lane }),
                    );
                }
            }
        }
    }
}
