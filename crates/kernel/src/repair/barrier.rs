//! Where a barrier might end a race.

use super::edit::{Edit, ancestors, sites_at};
use crate::finding::{Cause, Evidence, KernelFinding, RaceScope};
use crate::ir::Orders;
use crate::run::Prepared;

pub fn candidates(code: &str, prepared: &Prepared, race: &KernelFinding) -> Vec<Edit> {
    let program = &prepared.program;
    let dialect = prepared.kernel.unit.dialect;
    let Evidence::Race { first, second, scope: RaceScope::Wave | RaceScope::Group, .. } =
        &race.evidence
    else {
        return Vec::new();
    };
    let site_of = |touch: &crate::finding::Touch| {
        sites_at(program, race.resource.as_deref(), touch.line)
            .find(|site| site.kind() == touch.kind)
    };
    let (Some(earlier), Some(later)) = (site_of(first), site_of(second)) else { return Vec::new() };
    let barrier = dialect.barriers[Orders::class(program.resources[later.resource].space)];
    let mut edits = Vec::new();

    // The call that is there was meant to do this. In GLSL, the barrier belongs after its fence.
    if let Cause::FenceDoesNotWait(line) | Cause::BarrierForOtherMemory(line) = race.cause
        && !dialect.rules.needs_coherent
        && let Some(statement) = program
            .barriers
            .iter()
            .find(|call| call.span.line == line)
            .and_then(|call| call.statement)
    {
        edits.push(Edit::replace(
            code,
            program.outline.statements[statement].span,
            barrier.to_owned(),
        ));
    }

    // As far out as the two accesses part, so that all threads are likely to reach it.
    let around_earlier = ancestors(program, earlier.statement);
    let mut around_later = ancestors(program, later.statement);
    around_later.retain(|(id, _)| around_earlier.iter().all(|(other, _)| other != id));
    let outermost_first = around_later.into_iter().rev().chain(ancestors(program, later.statement));
    for (_, statement) in outermost_first.filter(|(_, statement)| statement.is_in_block) {
        let edit = Edit::insert(barrier, statement.span);
        if !edits.contains(&edit) {
            edits.push(edit);
        }
    }
    edits
}
