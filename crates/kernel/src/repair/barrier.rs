//! Where a barrier might end a race.

use super::edit::{Edit, ancestors, sites_at};
use crate::finding::{Cause, Doubt, Evidence, KernelFinding, RaceScope, Touch};
use crate::ir::{Orders, Program, Site};
use crate::run::Prepared;
use crate::syntax::token::Span;

const MOST_CALLS: usize = 8;

pub fn candidates(code: &str, prepared: &Prepared, race: &KernelFinding) -> Vec<Edit> {
    let program = &prepared.program;
    let dialect = prepared.kernel.unit.dialect;
    let Evidence::Race { first, second, scope: RaceScope::Wave | RaceScope::Group, .. } =
        &race.evidence
    else {
        return Vec::new();
    };
    // What the text does not define may be the very barrier.
    if matches!(race.doubt, Some(Doubt::Undefined | Doubt::HandOver)) {
        return Vec::new();
    }
    let sites_of = |touch: &Touch| -> Vec<&Site> {
        sites_at(program, race.resource.as_deref(), touch.line)
            .filter(|site| site.kind() == touch.kind)
            .collect()
    };
    let earlier_sites = sites_of(first);
    let later_sites = sites_of(second);
    let Some(any) = later_sites.first() else { return Vec::new() };
    let barrier = dialect.barriers[Orders::class(program.resources[any.resource].space)];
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

    // A line in a function is a site for each call. The best places for each come first.
    let mut places: Vec<(usize, Span)> = Vec::new();
    for later in later_sites.into_iter().take(MOST_CALLS) {
        let earlier = earlier_sites
            .iter()
            .rfind(|site| site.statement < later.statement)
            .or(earlier_sites.last());
        places.extend(
            places_between(program, earlier.and_then(|site| site.statement), later)
                .into_iter()
                .enumerate(),
        );
    }
    places.sort_by_key(|&(rank, _)| rank);
    for (_, span) in places {
        let edit = Edit::insert(barrier, span);
        if !edits.contains(&edit) {
            edits.push(edit);
        }
    }
    edits
}

/// First as far out as the two accesses part, so that all threads are likely to come by.
fn places_between(program: &Program, earlier: Option<usize>, later: &Site) -> Vec<Span> {
    let around_earlier = ancestors(program, earlier);
    let mut apart = ancestors(program, later.statement);
    apart.retain(|(id, _)| around_earlier.iter().all(|(other, _)| other != id));
    let all = apart.into_iter().rev().chain(ancestors(program, later.statement));
    all.filter(|(_, statement)| statement.is_in_block)
        .map(|(_, statement)| statement.span)
        .collect()
}
